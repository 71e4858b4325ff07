//! A user's encoder as a contestant: a program that reads a puzzle's JSON and prints DIMACS.
//!
//! Its variables mean nothing to us, so a model shows only that its formula has one. Whether the
//! formula is right is seen from the expected answers.

use super::case::Subject;
use super::finding::Finding;
use super::outside_formula::OutsideFormula;
use crate::base::clock::Instant;
use crate::base::outcome::Stoppable;
use crate::npuzzle::Board;
use crate::sat::{Command, Options};
use crate::{Budget, Stats};
use serde_json::Value;

pub(super) struct EncoderRun<'a> {
    pub command: &'a Command,
    pub options: &'a Options,
    /// One budget for all the formulas of a puzzle, so it must have been started.
    pub budget: &'a Budget,
    pub stats: &'a mut Stats,
}

impl EncoderRun<'_> {
    pub fn answer(&mut self, subject: &Subject, expected: Option<Finding>) -> Stoppable<Finding> {
        if let Subject::Npuzzle(board) = subject {
            return self.plan(board, subject.object(), expected);
        }
        if self.is_satisfiable(&subject.object())? {
            Ok(Finding::Solvable)
        } else {
            Ok(Finding::Impossible)
        }
    }

    /// Tries the depths that the built-in encodings try. It ends at an expected length, since a
    /// formula that is never satisfiable would otherwise pass for a slow one.
    fn plan(
        &mut self,
        board: &Board,
        mut object: Value,
        expected: Option<Finding>,
    ) -> Stoppable<Finding> {
        if !board.is_solvable() {
            return Ok(Finding::Impossible);
        }
        let lengths = board.possible_lengths();
        let mut depth = lengths.least;
        loop {
            object["depth"] = depth.into();
            if self.is_satisfiable(&object)? {
                return Ok(Finding::Moves(depth));
            }
            if matches!(expected, Some(Finding::Moves(length)) if length <= depth) {
                return Ok(Finding::MoreMovesThan(depth));
            }
            depth += lengths.step;
        }
    }

    fn is_satisfiable(&mut self, puzzle: &Value) -> Stoppable<bool> {
        let start = Instant::now();
        let name = format!("the output of `{}`", self.command);
        let read = |output| OutsideFormula::read(output, &name, self.budget);
        let formula = self
            .command
            .encode(&format!("{puzzle}\n"), self.budget, read);
        self.stats.encode_time += start.elapsed();
        formula?.solve(self.options, self.budget, self.stats)
    }
}
