//! Z3 in process.

use super::script::{Script, Sort};
use crate::base::outcome::Stoppable;
use crate::{Budget, Error};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;
use z3::ast::{BV, Bool, Int};
use z3::{Params, SatResult, Solver};

/// The version of Z3, if there is one.
pub fn z3_version() -> Option<String> {
    Some(z3::full_version().to_owned())
}

pub(crate) struct Z3<'a> {
    script: &'a Script,
    budget: &'a Budget,
    solver: Solver,
}

impl<'a> Z3<'a> {
    pub fn load(script: &'a Script, budget: &'a Budget) -> Stoppable<Self> {
        let solver = Solver::new();
        let mut params = Params::new();
        // Z3 would otherwise take over the program's signal handler.
        params.set_bool("ctrl_c", false);
        solver.set_params(&params);
        solver.from_string(script.text.as_str());
        // A script that Z3 cannot parse is dropped in silence.
        if solver.get_assertions().is_empty() && script.text.contains("(assert") {
            return Err(Error::self_check("Z3 did not accept the SMT-LIB script").into());
        }
        Ok(Self {
            script,
            budget,
            solver,
        })
    }

    /// The unknowns' values in a model, or `None` if there is no model.
    pub fn solve(&mut self) -> Stoppable<Option<Vec<usize>>> {
        self.budget.check()?;
        let verdict = self.watched_check();
        // An interrupt may have landed after the verdict, and would spoil the model.
        self.budget.check()?;
        match verdict {
            SatResult::Unsat => Ok(None),
            SatResult::Sat => {
                Ok(Some(self.values().ok_or_else(|| {
                    Error::self_check("Z3's model lacks a value")
                })?))
            }
            SatResult::Unknown => Err(Error::environment(format!(
                "Z3 gave up: {}",
                self.solver.get_reason_unknown().unwrap_or_default()
            ))
            .into()),
        }
    }

    /// Keeps the unknowns from having all these values again.
    pub fn forbid(&mut self, values: &[usize]) {
        let equal = |(name, &value): (&String, &usize)| match self.script.sort {
            Sort::Integer => Int::new_const(name.as_str()).eq(Int::from_u64(value as u64)),
            Sort::Bits(width) => {
                BV::new_const(name.as_str(), width).eq(BV::from_u64(value as u64, width))
            }
        };
        let equalities: Vec<Bool> = self.script.unknowns.iter().zip(values).map(equal).collect();
        self.solver.assert(Bool::and(&equalities).not());
    }

    fn watched_check(&self) -> SatResult {
        let (handle, budget) = (self.solver.get_context().handle(), self.budget);
        let (finished, waiting) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while waiting.recv_timeout(Duration::from_millis(20))
                    == Err(RecvTimeoutError::Timeout)
                {
                    if budget.check().is_err() {
                        handle.interrupt();
                    }
                }
            });
            let verdict = self.solver.check();
            drop(finished);
            verdict
        })
    }

    fn values(&self) -> Option<Vec<usize>> {
        let model = self.solver.get_model()?;
        let value = |name: &String| match self.script.sort {
            Sort::Integer => model.eval(&Int::new_const(name.as_str()), true)?.as_u64(),
            Sort::Bits(width) => model
                .eval(&BV::new_const(name.as_str(), width), true)?
                .as_u64(),
        };
        self.script
            .unknowns
            .iter()
            .map(|name| value(name).map(|value| value as usize))
            .collect()
    }
}
