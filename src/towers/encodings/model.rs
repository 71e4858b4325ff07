//! A whole puzzle in CNF: the grid, its givens and its counts.

use super::{Cells, Encoding, Form, View};
use crate::Error;
use crate::base::outcome::Stoppable;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};
use crate::towers::{Clue, Puzzle, Side};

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
        let Form::Cnf { score, largest } = encoding.definition.form else {
            return Err(Error::input(format!(
                "{encoding} is an SMT encoding, and CNF is needed here"
            ))
            .into());
        };
        if puzzle.size() > largest {
            return Err(Error::out_of_reach(format!(
                "the {encoding} encoding takes grids up to {largest}x{largest}"
            ))
            .into());
        }
        let cells = Cells::new(cnf, puzzle)?;
        if counts != Counts::Optional {
            puzzle
                .givens()
                .for_each(|(cell, height)| cnf.add([cells.has(cell, height)]));
        }
        let (mut scores, grid_clauses, mut encoded) = (Vec::new(), cnf.size().clauses, 0);
        let is_encoded = |&(side, index): &(Side, usize)| {
            counts == Counts::All || puzzle.count(side, index).is_some()
        };
        let views = puzzle.places().filter(is_encoded).count() as u64;
        for (side, index) in puzzle.places() {
            if !is_encoded(&(side, index)) {
                scores.push(Unary::default());
                continue;
            }
            let required = puzzle
                .count(side, index)
                .filter(|_| counts != Counts::Optional);
            let view = View::new(cnf, puzzle, &cells, (side, index), required);
            let score = score(cnf, &view);
            required
                .into_iter()
                .for_each(|count| cnf.require(&score, count));
            scores.push(score);
            encoded += 1;
            // The whole is estimated from the views so far; under four may be untypical, and count for less.
            cnf.expect_clauses((cnf.size().clauses - grid_clauses) / encoded.max(4) * views)?;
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

    /// Requires another grid of the same puzzle, also made with [`Counts::All`], to differ but show the same counts.
    pub fn require_ambiguous_pair(&self, cnf: &mut Cnf<'_>, other: &Self) {
        for (own, others) in self.scores.iter().zip(&other.scores) {
            for score in 1..=own.0.len().max(others.0.len()) {
                cnf.implies(own.at_least(score), others.at_least(score));
                cnf.implies(others.at_least(score), own.at_least(score));
            }
        }
        let differences: Vec<Lit> = self
            .cells
            .all()
            .map(|(cell, height, own)| cnf.and([own, !other.cells.has(cell, height)]))
            .collect();
        cnf.add(differences);
    }
}
