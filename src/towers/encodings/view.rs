//! One line as seen from one side: what a visibility encoding is given.

use super::Cells;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};
use crate::towers::{Puzzle, Side};
use std::ops::RangeInclusive;

pub struct View<'a> {
    puzzle: &'a Puzzle,
    cells: &'a Cells,
    /// The line's cells, nearest first.
    line: Vec<usize>,
    /// The score that will be required, if that is known. An encoding may then rule out all others.
    pub count: Option<usize>,
    /// By position: no tower up to there can be taller than this.
    ceilings: Vec<usize>,
    redundant: bool,
}

impl<'a> View<'a> {
    /// Also states the edge rule: a tower must leave enough taller ones to make up the count.
    pub fn new(
        cnf: &mut Cnf<'_>,
        puzzle: &'a Puzzle,
        cells: &'a Cells,
        place: (Side, usize),
        count: Option<usize>,
    ) -> Self {
        let (line, tallest): (Vec<usize>, _) = (
            place.0.sight(puzzle.size(), place.1).collect(),
            puzzle.tallest(),
        );
        let edge_count = count
            .filter(|_| cnf.redundant && !puzzle.rules().sums)
            .unwrap_or(0);
        let ceilings: Vec<usize> = (0..line.len())
            .map(|at| tallest.min(tallest + 1 + at - edge_count))
            .collect();
        for (&cell, &ceiling) in line.iter().zip(&ceilings) {
            for height in ceiling + 1..=tallest {
                cnf.add([!cells.has(cell, height)]);
            }
        }
        Self {
            puzzle,
            cells,
            line,
            count,
            ceilings,
            redundant: cnf.redundant,
        }
    }

    pub fn len(&self) -> usize {
        self.line.len()
    }

    pub fn tallest(&self) -> usize {
        self.puzzle.tallest()
    }

    pub fn parks(&self) -> usize {
        self.puzzle.rules().parks
    }

    /// What a cell can hold, a park included.
    pub fn heights(&self) -> RangeInclusive<usize> {
        self.puzzle.heights()
    }

    /// What a visible tower adds to the score.
    pub fn weight(&self, height: usize) -> usize {
        self.puzzle.rules().weight(height)
    }

    /// The score past which a sum need not count.
    pub fn cap(&self) -> usize {
        self.count
            .map_or(self.puzzle.largest_count(), |count| count + 1)
    }

    /// "The cell at this position has this height."
    pub fn has(&self, at: usize, height: usize) -> Lit {
        if height > self.ceilings[at] {
            Lit::FALSE
        } else {
            self.cells.has(self.line[at], height)
        }
    }

    /// What the cell at a position adds to the score, given when it is `seen`.
    pub fn worth(&self, cnf: &mut Cnf<'_>, at: usize, seen: Lit) -> Unary {
        if !self.puzzle.rules().sums {
            return Unary::weighted(seen, 1);
        }
        let mut at_least = |height: usize| {
            let tall = cnf.or((height..=self.tallest()).map(|taller| self.has(at, taller)));
            cnf.and([seen, tall])
        };
        Unary((1..=self.tallest()).map(&mut at_least).collect())
    }

    /// The tallest tower among the first 0, 1, 2, ... cells.
    pub fn running_maximum(&self, cnf: &mut Cnf<'_>) -> Vec<Unary> {
        let mut maxima = vec![Unary::default()];
        for at in 0..self.len() {
            // Towers differ in height, so k of them reach at least k.
            let floor = if self.redundant {
                (at + 1).saturating_sub(self.parks())
            } else {
                0
            };
            let after = Unary(
                (1..=self.ceilings[at])
                    .map(|height| {
                        if height <= floor {
                            Lit::TRUE
                        } else {
                            cnf.variable()
                        }
                    })
                    .collect(),
            );
            for height in 1..=self.ceilings[at] {
                let (was, is, taller) = (
                    maxima[at].at_least(height),
                    after.at_least(height),
                    after.at_least(height + 1),
                );
                cnf.implies(was, is);
                cnf.implies(taller, is);
                cnf.implies(self.has(at, height), is);
                cnf.add([!is, taller, was, self.has(at, height)]);
            }
            maxima.push(after);
        }
        maxima
    }

    /// The score, given for each value the literals of which one holds exactly when the score is that value.
    pub fn score_from(&self, cnf: &mut Cnf<'_>, by_score: &[Vec<Lit>]) -> Unary {
        if let Some(count) = self.count {
            return Unary::constant(count);
        }
        let mut at_least = vec![Lit::FALSE; by_score.len() + 1];
        for (score, literals) in by_score.iter().enumerate().skip(1).rev() {
            at_least[score] = cnf.or(literals.iter().copied().chain([at_least[score + 1]]));
        }
        Unary(at_least.split_off(1))
    }
}
