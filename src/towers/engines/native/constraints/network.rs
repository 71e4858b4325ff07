//! The terms of a puzzle's constraints, with what each can be in the grid that was last filtered.
//!
//! A search keeps no state for them. Each call compares its grid with the last, and works again
//! only on the terms that read a changed cell.

use super::domain::Domain;
use super::inference;
use super::scope::Scope;
use crate::base::bits::several;
use crate::limits::TOWERS_SIZE;
use crate::towers::constraints::Constraints;
use crate::towers::constraints::tree::{Bounds, Node, Term};
use crate::towers::line::{LineRule, MaximaFilter};
use crate::towers::{Puzzle, Side};

/// A constraint that reads more cells than this is not worth branching on for its own sake.
const MAX_CONFLICT_CELLS: usize = 8;

/// The terms that are looked at, at most, to find a constraint's cells.
const MAX_CONFLICT_TERMS: usize = 256;

/// The vectors of terms are indexed as the tree is.
pub struct ConstraintNetwork {
    rule: LineRule,
    largest_count: usize,
    /// A count that the puzzle gives is a constant here, since the line filter enforces it.
    nodes: Vec<Node>,
    scopes: Vec<Scope>,
    /// The terms that a constraint needs and that depend on the grid, operands first.
    variable_terms: Vec<Term>,
    /// The truth values that must all be true.
    roots: Vec<Term>,
    /// The symbols of each cell, as `values` has them.
    cells: Vec<u32>,
    /// Cells that count as changed in the next call, whatever they then hold.
    stale: Scope,
    values: Vec<Domain>,
    /// What each term that is `pending` must be.
    wanted: Vec<Domain>,
    /// The terms whose wanted values are yet to be passed down, 64 to a word.
    pending: Vec<u64>,
    /// The root on whose behalf each term is pending.
    origins: Vec<usize>,
    /// The cells of the last small constraint to fail, until it has been passed.
    last_conflict: Vec<usize>,
    maxima: MaximaFilter,
}

impl ConstraintNetwork {
    pub fn new(puzzle: &Puzzle, constraints: &Constraints) -> Self {
        let tree = constraints.tree();
        let size = puzzle.size();
        let mut roots = Vec::new();
        for root in constraints.roots() {
            roots.extend(tree.conjuncts(root));
        }
        let mut network = Self {
            rule: LineRule::of(puzzle),
            largest_count: puzzle.largest_count(),
            nodes: vec![Node::Constant(0); tree.len()],
            scopes: vec![Scope::default(); tree.len()],
            variable_terms: Vec::new(),
            roots,
            cells: vec![0; size * size],
            stale: Scope::ALL,
            values: vec![Domain::EMPTY; tree.len()],
            wanted: vec![Domain::EMPTY; tree.len()],
            pending: vec![0; tree.len().div_ceil(64)],
            origins: vec![0; tree.len()],
            last_conflict: Vec::new(),
            maxima: MaximaFilter::default(),
        };
        for term in tree.needed_by(&network.roots, |node| matches!(node, Node::Count { .. })) {
            network.add(puzzle, term, tree.node(term).clone());
        }
        network
    }

    fn add(&mut self, puzzle: &Puzzle, term: Term, mut node: Node) {
        let size = puzzle.size();
        let mut scope = Scope::default();
        match node {
            Node::Cell(cell) => scope = Scope::of_cell(cell, size),
            Node::Count { side, index, .. } => match puzzle.count(side, index) {
                Some(count) => node = Node::Constant(count as i64),
                None => {
                    for cell in side.sight(size, index) {
                        scope.add(Scope::of_cell(cell, size));
                    }
                }
            },
            _ => {
                for operand in node.operands() {
                    scope.add(self.scopes[operand.index()]);
                }
            }
        }
        if scope.rows == 0 {
            self.values[term.index()] = inference::result(&node, &self.values);
        } else {
            self.variable_terms.push(term);
        }
        self.nodes[term.index()] = node;
        self.scopes[term.index()] = scope;
    }

    /// Narrows the cells, which are sets of symbols whose lines have been filtered. It gives the
    /// lines that hold the cells of the undecided constraints, or else the cells of one that fails.
    /// More may follow from a second call.
    pub fn filter(&mut self, cells: &mut [u32]) -> Result<Scope, Scope> {
        let size = self.rule.size();
        for (cell, (known, &now)) in self.cells.iter_mut().zip(&*cells).enumerate() {
            if *known != now {
                *known = now;
                self.stale.add(Scope::of_cell(cell, size));
            }
        }
        // A failure leaves the stale cells stale, so that the next call redoes this one's work.
        let undecided = self.run_passes(cells).map_err(|failed| {
            self.last_conflict = self.few_cells_of(failed).unwrap_or_default();
            self.scopes[failed]
        })?;
        if !self
            .last_conflict
            .iter()
            .any(|&cell| several(self.cells[cell]))
        {
            self.last_conflict.clear();
        }
        Ok(undecided)
    }

    /// The cells to branch on first. A constraint that fails for reasons of its own would otherwise
    /// fail again below every choice that has nothing to do with it. This is Lecoutre and others'
    /// reasoning from the last conflict.
    pub fn last_conflict(&self) -> &[usize] {
        &self.last_conflict
    }

    /// The cells that a term reads, if they are few and it reads no count.
    fn few_cells_of(&self, term: usize) -> Option<Vec<usize>> {
        let mut cells = Vec::new();
        let mut unvisited = vec![term];
        for _ in 0..MAX_CONFLICT_TERMS {
            let Some(term) = unvisited.pop() else {
                return Some(cells);
            };
            match self.nodes[term] {
                Node::Count { .. } => return None,
                Node::Cell(cell) if cells.contains(&cell) => {}
                Node::Cell(_) if cells.len() == MAX_CONFLICT_CELLS => return None,
                Node::Cell(cell) => cells.push(cell),
                ref node => unvisited.extend(node.operands().iter().map(|term| term.index())),
            }
        }
        None
    }

    /// In this and the passes, an error is the term that has failed.
    fn run_passes(&mut self, cells: &mut [u32]) -> Result<Scope, usize> {
        self.pass_up()?;
        let undecided = self.require_roots()?;
        self.stale = self.pass_down(cells)?;
        Ok(undecided)
    }

    fn pass_up(&mut self) -> Result<(), usize> {
        for position in 0..self.variable_terms.len() {
            let term = self.variable_terms[position].index();
            if !self.scopes[term].overlaps(self.stale) {
                continue;
            }
            let value = match self.nodes[term] {
                Node::Cell(cell) => {
                    Domain::from_bits(self.rule.lowest() as i64, self.cells[cell].into())
                }
                Node::Count { side, index, .. } => self.possible_counts(side, index),
                ref node => inference::result(node, &self.values),
            };
            if value.is_empty() {
                return Err(term);
            }
            self.values[term] = value;
        }
        Ok(())
    }

    fn require_roots(&mut self) -> Result<Scope, usize> {
        self.pending.fill(0);
        let mut undecided = Scope::default();
        for root in &self.roots {
            let root = root.index();
            let scope = self.scopes[root];
            if self.values[root].high == 0 {
                return Err(root);
            }
            if self.values[root].low == 1 {
                continue;
            }
            undecided.add(scope.lines());
            if scope.overlaps(self.stale) {
                self.wanted[root] = Domain::TRUE;
                self.origins[root] = root;
                self.pending[root / 64] |= 1 << (root % 64);
            }
        }
        Ok(undecided)
    }

    /// Takes the pending terms from last to first, so that each comes after all its users. It gives
    /// the cells that it has narrowed.
    fn pass_down(&mut self, cells: &mut [u32]) -> Result<Scope, usize> {
        let mut narrowed = Scope::default();
        for word in (0..self.pending.len()).rev() {
            while let Some(bit) = self.pending[word].checked_ilog2() {
                self.pending[word] ^= 1 << bit;
                let term = 64 * word + bit as usize;
                if !self.enforce(term, cells) {
                    return Err(self.origins[term]);
                }
            }
        }
        for (cell, (known, now)) in self.cells.iter().zip(&*cells).enumerate() {
            if known != now {
                narrowed.add(Scope::of_cell(cell, self.rule.size()));
            }
        }
        Ok(narrowed)
    }

    /// Passes on what one term must be; false if it cannot.
    fn enforce(&mut self, term: usize, cells: &mut [u32]) -> bool {
        let wanted = self.wanted[term];
        if wanted.is_empty() {
            return false;
        }
        match self.nodes[term] {
            Node::Cell(cell) => {
                cells[cell] &= wanted.window(self.rule.lowest() as i64) as u32;
                cells[cell] != 0
            }
            Node::Count { side, index, .. } => self.keep_counts(side, index, wanted, cells),
            ref node => {
                inference::operands(node, wanted, &self.values, |operand, allowed| {
                    let operand = operand.index();
                    let (word, bit) = (&mut self.pending[operand / 64], 1 << (operand % 64));
                    let before = if (*word & bit) == 0 {
                        self.values[operand]
                    } else {
                        self.wanted[operand]
                    };
                    let after = before.intersect(allowed);
                    if after != before {
                        self.wanted[operand] = after;
                        self.origins[operand] = self.origins[term];
                        *word |= bit;
                    }
                });
                true
            }
        }
    }

    fn possible_counts(&mut self, side: Side, index: usize) -> Domain {
        let line = line_from(&self.cells, self.rule.size(), side, index);
        let line = &line[..self.rule.size()];
        let counts = self
            .maxima
            .possible_counts(self.rule, self.largest_count, line);
        let (Some(low), Some(high)) = (counts.clone().next(), counts.clone().next_back()) else {
            return Domain::EMPTY;
        };
        let bounds = Bounds::around([low as i64, high as i64]);
        Domain::within(bounds, counts.map(|count| count as i64))
    }

    fn keep_counts(&mut self, side: Side, index: usize, wanted: Domain, cells: &mut [u32]) -> bool {
        let size = self.rule.size();
        let mut line = line_from(cells, size, side, index);
        let is_wanted = |count: usize| wanted.contains(count as i64);
        let largest = wanted.high as usize;
        if !self
            .maxima
            .keep_counts(self.rule, largest, is_wanted, &mut line[..size])
        {
            return false;
        }
        for (cell, symbols) in side.sight(size, index).zip(line) {
            cells[cell] = symbols;
        }
        true
    }
}

/// The cells seen from a place on the edge, nearest first.
fn line_from(cells: &[u32], size: usize, side: Side, index: usize) -> [u32; TOWERS_SIZE] {
    let mut line = [0; TOWERS_SIZE];
    for (symbols, cell) in line.iter_mut().zip(side.sight(size, index)) {
        *symbols = cells[cell];
    }
    line
}
