//! One line as seen from one side: what a visibility encoding is given.
//!
//! Positions count from 0 at the viewer. The line's *score* is what its count must equal: the
//! number of towers seen, or with sums their total height.

use super::grid::Cells;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};
use crate::towers::{Puzzle, Side};
use itertools::Itertools;
use std::ops::RangeInclusive;

pub struct LineView<'a> {
    puzzle: &'a Puzzle,
    cells: &'a Cells,
    /// The line's cells, nearest first.
    line: Vec<usize>,
    /// The scores that the formula allows. An encoding may rule out all others.
    pub scores: RangeInclusive<usize>,
    /// By position: no tower up to there can be taller than this.
    ceilings: Vec<usize>,
}

impl<'a> LineView<'a> {
    /// Also states the edge rule: a tower must leave enough taller ones to make up the count.
    pub fn new(
        cnf: &mut Cnf<'_>,
        puzzle: &'a Puzzle,
        cells: &'a Cells,
        side: Side,
        index: usize,
        scores: RangeInclusive<usize>,
    ) -> Self {
        let line: Vec<usize> = side.sight(puzzle.size(), index).collect();
        let tallest = puzzle.tallest();
        let mut ceilings = vec![tallest; line.len()];
        let has_edge_rule = cnf.redundant && !puzzle.rules().sums;
        if has_edge_rule {
            for (at, &cell) in line.iter().enumerate() {
                let taller_needed = scores.start().saturating_sub(at + 1);
                ceilings[at] = tallest - taller_needed;
                for height in ceilings[at] + 1..=tallest {
                    cnf.add([!cells.has(cell, height)]);
                }
            }
        }
        Self {
            puzzle,
            cells,
            line,
            scores,
            ceilings,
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

    pub fn has_sums(&self) -> bool {
        self.puzzle.rules().sums
    }

    /// What a cell can hold, a park included.
    pub fn heights(&self) -> RangeInclusive<usize> {
        self.puzzle.heights()
    }

    /// What a visible tower adds to the score.
    pub fn weight(&self, height: usize) -> usize {
        self.puzzle.rules().weight(height)
    }

    /// The score, if only one is allowed.
    pub fn count(&self) -> Option<usize> {
        self.scores.clone().exactly_one().ok()
    }

    /// The score past which a sum need not count.
    pub fn cap(&self) -> usize {
        match self.count() {
            Some(count) => count + 1,
            None => self.puzzle.largest_count().min(self.scores.end() + 1),
        }
    }

    /// The edge rule for a score that is not known: a tall tower near the viewer keeps it low.
    pub fn bound_score(&self, cnf: &mut Cnf<'_>, score: &Unary) {
        if !cnf.redundant || self.puzzle.rules().sums || self.count().is_some() {
            return;
        }
        for at in 0..self.len() {
            for height in 1..=self.tallest() {
                let most_seen = at + 1 + (self.tallest() - height);
                cnf.implies(self.has(at, height), !score.at_least(most_seen + 1));
            }
        }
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
    pub fn score_term(&self, cnf: &mut Cnf<'_>, at: usize, seen: Lit) -> Unary {
        if !self.puzzle.rules().sums {
            return Unary::weighted(seen, 1);
        }
        let mut at_least = Vec::new();
        for height in 1..=self.tallest() {
            let is_tall = cnf.or((height..=self.tallest()).map(|taller| self.has(at, taller)));
            at_least.push(cnf.and([seen, is_tall]));
        }
        Unary(at_least)
    }

    /// The tallest tower among the first 0, 1, 2, ... cells.
    pub fn running_maximum(&self, cnf: &mut Cnf<'_>) -> Vec<Unary> {
        let mut maxima = vec![Unary::default()];
        for at in 0..self.len() {
            let maximum = self.new_maximum(cnf, at);
            for height in 1..=self.ceilings[at] {
                let reached_before = maxima[at].at_least(height);
                let reached = maximum.at_least(height);
                let passed = maximum.at_least(height + 1);
                let is_here = self.has(at, height);
                cnf.implies(reached_before, reached);
                cnf.implies(passed, reached);
                cnf.implies(is_here, reached);
                cnf.add([!reached, passed, reached_before, is_here]);
            }
            maxima.push(maximum);
        }
        maxima
    }

    /// The literals of the maximum up to a position, as yet without clauses.
    fn new_maximum(&self, cnf: &mut Cnf<'_>, at: usize) -> Unary {
        // Towers differ in height, so k of them reach at least k.
        let floor = if cnf.redundant {
            (at + 1).saturating_sub(self.parks())
        } else {
            0
        };
        let mut at_least = Vec::new();
        for height in 1..=self.ceilings[at] {
            if height <= floor {
                at_least.push(Lit::TRUE);
            } else {
                at_least.push(cnf.variable());
            }
        }
        Unary(at_least)
    }

    /// The score, given for each value the literals of which one holds exactly when the score is
    /// that value. If the count is known, the caller must have ruled out every other value.
    pub fn score_from(&self, cnf: &mut Cnf<'_>, by_score: &[Vec<Lit>]) -> Unary {
        if let Some(count) = self.count() {
            return Unary::constant(count);
        }
        let mut at_least = vec![Lit::FALSE; by_score.len() + 1];
        for score in (1..by_score.len()).rev() {
            let is_higher = at_least[score + 1];
            at_least[score] = cnf.or(by_score[score].iter().copied().chain([is_higher]));
        }
        Unary(at_least.split_off(1))
    }
}
