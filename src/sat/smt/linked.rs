//! Z3 in process.

use super::script::{Script, Sort};
use crate::base::outcome::Stoppable;
use crate::{Budget, Error, Stop};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;
use z3::ast::{BV, Bool, Int};
use z3::{Model, Params, SatResult, Solver};

/// How often the budget is checked while Z3 works.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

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
        let verdict = self.check_within_budget();
        // An interrupt may have landed after the verdict, and would spoil the model.
        self.budget.check()?;
        match verdict {
            SatResult::Unsat => Ok(None),
            SatResult::Sat => match self.values() {
                Some(values) => Ok(Some(values)),
                None => Err(Error::self_check("Z3's model lacks a value").into()),
            },
            SatResult::Unknown => Err(Stop::Solver.into()),
        }
    }

    /// Keeps the unknowns from having all these values again.
    pub fn forbid(&mut self, values: &[usize]) {
        let values = values.iter().map(|&value| value as i64);
        self.forbid_all(&self.script.unknowns, self.script.sort, values);
    }

    /// Keeps the observed constants from having all these values again.
    pub fn forbid_observed(&mut self, values: &[i64]) {
        let values = values.iter().copied();
        self.forbid_all(&self.script.observed, self.script.observed_sort, values);
    }

    fn forbid_all(&self, names: &[String], sort: Sort, values: impl Iterator<Item = i64>) {
        let mut equalities = Vec::new();
        for (name, value) in names.iter().zip(values) {
            let name = name.as_str();
            equalities.push(match sort {
                Sort::Integer => Int::new_const(name).eq(Int::from_i64(value)),
                Sort::Bits(width) => BV::new_const(name, width).eq(BV::from_i64(value, width)),
            });
        }
        self.solver.assert(Bool::and(&equalities).not());
    }

    /// Z3 polls nothing of ours, so a second thread checks the budget and interrupts it.
    fn check_within_budget(&self) -> SatResult {
        let handle = self.solver.get_context().handle();
        let budget = self.budget;
        // Nothing is sent. Dropping the sender ends the second thread.
        let (sender, receiver) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while receiver.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    if budget.check().is_err() {
                        handle.interrupt();
                    }
                }
            });
            let verdict = self.solver.check();
            drop(sender);
            verdict
        })
    }

    fn values(&self) -> Option<Vec<usize>> {
        let model = self.solver.get_model()?;
        let mut values = Vec::new();
        for name in &self.script.unknowns {
            values.push(self.value(&model, name)? as usize);
        }
        Some(values)
    }

    fn value(&self, model: &Model, name: &str) -> Option<u64> {
        match self.script.sort {
            Sort::Integer => model.eval(&Int::new_const(name), true)?.as_u64(),
            Sort::Bits(width) => model.eval(&BV::new_const(name, width), true)?.as_u64(),
        }
    }
}
