//! A whole puzzle in CNF: the grid, its givens and its counts.

use super::definition::Form;
use super::grid::Cells;
use super::registry::Encoding;
use super::view::LineView;
use crate::Error;
use crate::base::outcome::Stoppable;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};
use crate::towers::{Clue, Puzzle, Side};

/// The formula's size is estimated from the views so far. Fewer than this many may be untypical,
/// so their clauses are averaged over this many.
const TYPICAL_VIEWS: u64 = 4;

/// Which counts the formula can speak of.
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
        let &Form::Cnf { score, largest } = encoding.form() else {
            let message = format!("{encoding} is an SMT encoding, and CNF is needed here");
            return Err(Error::input(message).into());
        };
        if puzzle.size() > largest {
            let message = format!("the {encoding} encoding takes grids up to {largest}x{largest}");
            return Err(Error::out_of_reach(message).into());
        }

        let cells = Cells::new(cnf, puzzle)?;
        let requires_clues = counts != Counts::Optional;
        if requires_clues {
            for (cell, height) in puzzle.givens() {
                cnf.add([cells.has(cell, height)]);
            }
        }

        let is_encoded =
            |side: Side, index: usize| counts == Counts::All || puzzle.count(side, index).is_some();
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
            let required = if requires_clues {
                puzzle.count(side, index)
            } else {
                None
            };
            let view = LineView::new(cnf, puzzle, &cells, side, index, required);
            let score = score(cnf, &view)?;
            if let Some(count) = required {
                cnf.require(&score, count);
            }
            scores.push(score);

            views_done += 1;
            let per_view = (cnf.size().clauses - grid_clauses) / views_done.max(TYPICAL_VIEWS);
            cnf.expect_clauses(per_view * all_views)?;
        }
        Ok(Self { cells, scores })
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
