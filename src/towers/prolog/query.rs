//! The question that a query is.

use super::bindings::Bindings;
use super::interpreter::Interpreter;
use super::program::QueryProgram;
use crate::towers::questions::Count;
use crate::towers::solver::Solver;
use crate::{Error, Result, Stats};
use itertools::Itertools;
use std::ops::ControlFlow;

impl Solver {
    /// Gives `visit` every answer to a conjunction of Prolog goals, in no promised order, until it
    /// breaks.
    ///
    /// The goals are `ntower/3`, `plain_ntower/3`, `ambiguous/4`, `speedup/1`, `=`, `\=`, `is`, and
    /// comparisons such as `#<` and `<`. What they demand of a grid narrows its search, wherever
    /// they stand. An error in a goal may come after some answers, as in Prolog.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use ziggusat::towers::{Count, Solver};
    ///
    /// let mut answers = Vec::new();
    /// let goals = "ntower(2, T, _), T = [[A, B]|_], A #< B.";
    /// let count = Solver::default().query(goals, |bindings, _| {
    ///     answers.push(bindings.to_string());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(count, Count::Exactly(1));
    /// assert_eq!(answers, ["T = [[1,2],[2,1]],\nA = 1,\nB = 2"]);
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn query(
        &mut self,
        goals: &str,
        mut visit: impl FnMut(Bindings, &Stats) -> ControlFlow<()>,
    ) -> Result<Count> {
        let ended = self.ask(|engine, stats| {
            if engine.sat.proof.is_some() {
                let error = Error::input("a query is not one formula, so it has no proof");
                return Err(error.with_hint("leave out option `proof`").into());
            }
            let program = QueryProgram::compile(goals)?;
            let mut interpreter = Interpreter {
                engine,
                heap: program.heap,
                shown: &program.shown,
                visit: &mut visit,
                answers: 0,
                stats: stats.clone(),
            };
            let ended = interpreter.run(&program.goals.iter().collect_vec(), Vec::new(), stats);
            *stats = interpreter.stats;
            stats.solutions = interpreter.answers;
            ended
        });
        Count::of_listing(ended, self.stats().solutions)
    }
}
