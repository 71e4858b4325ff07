//! Constraints in CNF: a circuit with a gate for each term, whose inputs are cells and counts.

use super::grid::Cells;
use super::terms::Terms;
use crate::Result;
use crate::base::outcome::Stoppable;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::Cnf;
use crate::sat::integer::{Circuit, Integer, Operator, Wire};
use crate::towers::constraints::tree::{Bounds, Node, Term};
use crate::towers::{Puzzle, Side};
use rustc_hash::FxHashMap;

/// What an input of the circuit stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum GridInput {
    Cell(usize),
    Count(Side, usize),
}

/// It is planned before the formula's first clause, so it knows which counts are needed, and one
/// that is too large is refused at once.
pub(super) struct GridCircuit<'a> {
    puzzle: &'a Puzzle,
    /// Whether the formula requires the puzzle's clues, which then stand as constants.
    requires_clues: bool,
    circuit: Circuit<'a>,
    /// In the circuit's order.
    inputs: Vec<(GridInput, Wire)>,
    wires: FxHashMap<Term, Wire>,
    observed: Vec<Wire>,
}

impl<'a> GridCircuit<'a> {
    pub fn plan(puzzle: &'a Puzzle, terms: &'a Terms<'_>, requires_clues: bool) -> Result<Self> {
        let mut planned = Self {
            puzzle,
            requires_clues,
            circuit: Circuit::default(),
            inputs: Vec::new(),
            wires: FxHashMap::default(),
            observed: Vec::new(),
        };
        for term in terms.needed() {
            let wire = planned.gate(terms.tree.node(term), terms.tree.bounds(term))?;
            planned.wires.insert(term, wire);
        }
        let required = planned.wires_of(&terms.required);
        planned.circuit.require(&required);
        planned.observed = planned.wires_of(&terms.observed);
        Ok(planned)
    }

    fn wires_of(&self, terms: &[Term]) -> Vec<Wire> {
        terms.iter().map(|term| self.wires[term]).collect()
    }

    fn gate(&mut self, node: &'a Node, bounds: Bounds) -> Result<Wire> {
        let wire = |term: Term| self.wires[&term];
        let circuit = &mut self.circuit;
        match *node {
            Node::Constant(value) => circuit.constant(value),
            Node::Cell(cell) => self.input(GridInput::Cell(cell), bounds),
            Node::Count { side, index, .. } => self.input(GridInput::Count(side, index), bounds),
            Node::Negate(a) => circuit.unary(wire(a), |x| -x),
            Node::Abs(a) => circuit.unary(wire(a), i64::abs),
            Node::Div(a, divisor) => circuit.unary(wire(a), move |x| x / divisor),
            Node::Mod(a, divisor) => circuit.unary(wire(a), move |x| x % divisor),
            Node::Not(a) => circuit.unary(wire(a), |x| 1 - x),
            Node::In(a, ref members) => {
                circuit.unary(wire(a), move |x| members.binary_search(&x).is_ok().into())
            }
            Node::Plus(a, b) => circuit.binary(Operator::Sum, [wire(a), wire(b)]),
            Node::Times(a, b) => circuit.binary(Operator::Product, [wire(a), wire(b)]),
            Node::Max(a, b) => circuit.binary(Operator::Maximum, [wire(a), wire(b)]),
            Node::Less(a, b) => circuit.binary(Operator::Less, [wire(a), wire(b)]),
            Node::Equal(a, b) => circuit.equal([wire(a), wire(b)]),
            Node::If(condition, a, b) => circuit.choice(wire(condition), [wire(a), wire(b)]),
            Node::And(ref terms) => circuit.all(terms.iter().map(|&term| wire(term)).collect()),
        }
    }

    fn input(&mut self, input: GridInput, bounds: Bounds) -> Result<Wire> {
        let size = self.puzzle.size();
        let clue = match input {
            GridInput::Cell(cell) => self.puzzle.cell(cell / size, cell % size),
            GridInput::Count(side, index) => self.puzzle.count(side, index),
        };
        let wire = match clue.map(|value| value as i64) {
            Some(value) if self.requires_clues && bounds.contains(value) => {
                self.circuit.input([value])?
            }
            _ => self.circuit.input(bounds.low..=bounds.high)?,
        };
        self.inputs.push((input, wire));
        Ok(wire)
    }

    /// If a term speaks of this count, the values that the constraints leave it, in rising order.
    pub fn count_values(&self, side: Side, index: usize) -> Option<&[i64]> {
        let wanted = GridInput::Count(side, index);
        let &(_, wire) = self.inputs.iter().find(|(input, _)| *input == wanted)?;
        Some(self.circuit.values(wire))
    }

    /// Writes the clauses, and gives the observed terms. `scores` are in the order of
    /// [`Puzzle::places`].
    pub fn encode(
        &self,
        cnf: &mut Cnf<'_>,
        cells: &Cells,
        scores: &[Unary],
    ) -> Stoppable<Vec<Integer>> {
        let mut inputs = Vec::new();
        for &(input, _) in &self.inputs {
            inputs.push(match input {
                GridInput::Cell(cell) => {
                    let choice = |height: usize| (height as i64, cells.has(cell, height));
                    Integer::from_direct(self.puzzle.heights().map(choice))
                }
                GridInput::Count(side, index) => {
                    Integer::from_unary(cnf, &scores[side as usize * self.puzzle.size() + index])
                }
            });
        }
        self.circuit.encode(cnf, &inputs, &self.observed)
    }
}
