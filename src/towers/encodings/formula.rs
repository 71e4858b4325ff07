//! A whole puzzle in CNF: the grid, its givens, its counts and its constraints.

use super::cnf_terms::GridCircuit;
use super::definition::Form;
use super::grid::Cells;
use super::registry::Encoding;
use super::terms::Terms;
use super::view::LineView;
use crate::Error;
use crate::base::outcome::Stoppable;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};
use crate::sat::integer::Integer;
use crate::towers::{Clue, Puzzle, Quantity, Side};
use std::ops::RangeInclusive;

/// The formula's size is estimated from the views so far. Fewer than this many may be untypical,
/// so their clauses are averaged over this many.
const TYPICAL_VIEWS: u64 = 4;

/// Which counts the formula can speak of, beside those that a constraint or a quantity needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counts {
    /// Only the known ones. The others cost nothing, since they can be read off the grid.
    Known,
    /// All 4N, the known ones required.
    All,
    /// The known ones, not required; nor are the givens. Each can be assumed on its own.
    Optional,
}

/// The literals of one grid and its counts, whose clauses are in a [`Cnf`].
pub struct GridFormula {
    pub cells: Cells,
    /// In the order of [`Puzzle::places`]; empty where the formula does not speak of the count.
    pub scores: Vec<Unary>,
}

impl GridFormula {
    pub fn new(
        cnf: &mut Cnf<'_>,
        puzzle: &Puzzle,
        encoding: Encoding,
        counts: Counts,
    ) -> Stoppable<Self> {
        let (formula, _) = Self::observing(cnf, puzzle, encoding, counts, &[])?;
        Ok(formula)
    }

    /// The formula, and in it the value of each quantity.
    pub fn observing(
        cnf: &mut Cnf<'_>,
        puzzle: &Puzzle,
        encoding: Encoding,
        counts: Counts,
        quantities: &[Quantity],
    ) -> Stoppable<(Self, Vec<Integer>)> {
        let terms = Terms::new(puzzle, quantities)?;
        Self::with_terms(cnf, puzzle, encoding, counts, &terms)
    }

    /// The formula that requires neither clues nor constraints, and the truth of each constraint.
    pub fn with_optional_constraints(
        cnf: &mut Cnf<'_>,
        puzzle: &Puzzle,
        encoding: Encoding,
    ) -> Stoppable<(Self, Vec<Integer>)> {
        let terms = Terms::new(puzzle, &[])?.without_requiring();
        Self::with_terms(cnf, puzzle, encoding, Counts::Optional, &terms)
    }

    fn with_terms(
        cnf: &mut Cnf<'_>,
        puzzle: &Puzzle,
        encoding: Encoding,
        counts: Counts,
        terms: &Terms<'_>,
    ) -> Stoppable<(Self, Vec<Integer>)> {
        let &Form::Cnf { score, largest } = encoding.form() else {
            let message = format!("{encoding} is an SMT encoding, and CNF is needed here");
            return Err(Error::input(message).into());
        };
        if puzzle.size() > largest {
            let message = format!("the {encoding} encoding takes grids up to {largest}x{largest}");
            return Err(Error::out_of_reach(message).into());
        }

        let requires_clues = counts != Counts::Optional;
        let circuit = GridCircuit::plan(puzzle, terms, requires_clues)?;
        let cells = Cells::new(cnf, puzzle)?;
        if requires_clues {
            for (cell, height) in puzzle.givens() {
                cnf.add([cells.has(cell, height)]);
            }
        }

        let is_encoded = |side: Side, index: usize| {
            let is_in_terms = circuit.count_values(side, index).is_some();
            counts == Counts::All || puzzle.count(side, index).is_some() || is_in_terms
        };
        let all_views = puzzle
            .places()
            .filter(|&(side, index)| is_encoded(side, index))
            .count() as u64;
        let grid_clauses = cnf.size().clauses;
        let mut views_done = 0;
        let mut scores = Vec::new();
        for (side, index) in puzzle.places() {
            if !is_encoded(side, index) {
                scores.push(Unary::default());
                continue;
            }
            let left_by_terms = circuit.count_values(side, index);
            let allowed = match puzzle.count(side, index) {
                Some(count) if requires_clues => count..=count,
                _ => range_around(left_by_terms).unwrap_or(0..=puzzle.largest_count()),
            };
            let view = LineView::new(cnf, puzzle, &cells, side, index, allowed);
            let score = score(cnf, &view)?;
            if let Some(count) = view.count() {
                cnf.require(&score, count);
            }
            if left_by_terms.is_some() {
                view.bound_score(cnf, &score);
            }
            scores.push(score);

            views_done += 1;
            let per_view = (cnf.size().clauses - grid_clauses) / views_done.max(TYPICAL_VIEWS);
            cnf.expect_clauses(per_view * all_views)?;
        }
        let observed = circuit.encode(cnf, &cells, &scores)?;
        Ok((Self { cells, scores }, observed))
    }

    /// The literals that hold together exactly when the clue does.
    pub fn literals(&self, size: usize, clue: Clue) -> [Lit; 2] {
        match clue {
            Clue::Count { side, index, count } => {
                self.scores[side as usize * size + index].equals(count)
            }
            Clue::Cell {
                row,
                column,
                height,
            } => [self.cells.has(row * size + column, height), Lit::TRUE],
        }
    }

    /// Requires this grid and another to differ but show the same counts. Both must be of the same
    /// puzzle, and made with [`Counts::All`].
    pub fn require_ambiguous_pair(&self, cnf: &mut Cnf<'_>, other: &Self) {
        debug_assert_eq!(self.scores.len(), other.scores.len());
        for (own, others) in self.scores.iter().zip(&other.scores) {
            for score in 1..=own.0.len().max(others.0.len()) {
                cnf.implies(own.at_least(score), others.at_least(score));
                cnf.implies(others.at_least(score), own.at_least(score));
            }
        }
        let mut differences = Vec::new();
        for (cell, height, own) in self.cells.all() {
            differences.push(cnf.and([own, !other.cells.has(cell, height)]));
        }
        cnf.add(differences);
    }
}

/// From the first of these rising counts to the last, if there are any.
fn range_around(counts: Option<&[i64]>) -> Option<RangeInclusive<usize>> {
    let counts = counts?;
    Some(*counts.first()? as usize..=*counts.last()? as usize)
}
