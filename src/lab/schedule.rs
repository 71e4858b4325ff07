//! Making the runs of a benchmark, one on each thread, and recording them in order.

use super::contestant::{Attempt, Contestant, Question};
use super::suite::Case;
use super::trial::{Trial, TrialSetup, TrialStatus};
use crate::api::memory::with_memory_share;
use crate::api::wire::to_microseconds;
use crate::base::schema::SCHEMA;
use crate::host::parallel;
use crate::host::sequencer::Sequencer;
use crate::{Budget, Outcome, Progress, Result, Stats, Stop, Threads};
use std::ops::ControlFlow;
use std::sync::Mutex;

/// About how many bytes the record of a run owns on the heap.
const TRIAL_BYTES: usize = 4096;

/// A run that is yet to be made.
pub(super) struct PlannedTrial<'a> {
    pub setup: TrialSetup,
    pub question: Question,
    pub case: &'a Case,
    pub contestant: &'a Contestant,
}

/// Makes the runs and gives them to `keep` in order, until that breaks or anything fails.
pub(super) fn run_all(
    plan: Vec<PlannedTrial<'_>>,
    budget: &Budget,
    keep: &mut (dyn FnMut(Trial) -> Result<ControlFlow<()>> + Send),
) -> Result<()> {
    let mut ended = Ok(());
    let mut consumer = |trial: Result<Trial>| {
        trial.and_then(&mut *keep).unwrap_or_else(|error| {
            ended = Err(error);
            ControlFlow::Break(())
        })
    };
    let sequencer = Sequencer::new(&mut consumer, |_| TRIAL_BYTES);
    let run_budget = with_memory_share(budget, budget.thread_count())
        .threads(Threads::new(1))
        .stop_when(sequencer.closed_test());
    let total = plan.len() as u64;
    let queue = Mutex::new(plan.into_iter().zip(0..));
    let next = || {
        let mut queue = parallel::lock_or_help(&queue);
        if run_budget.is_interrupted() {
            return None;
        }
        Some((queue.next()?, sequencer.take_turn()))
    };
    parallel::on_every_thread(budget, &|| {
        while let Some(((planned, done), turn)) = next() {
            let PlannedTrial { setup, case, .. } = &planned;
            let task = format!("{} {}: {}", setup.suite, case.id, setup.contestant);
            budget.report(Progress::Working {
                task: &task,
                done,
                total,
            });
            if let Some(trial) = planned.run(&run_budget).transpose() {
                turn.send(trial);
            }
        }
    });
    budget.report(Progress::Working {
        task: "",
        done: total,
        total,
    });
    drop(sequencer);
    ended
}

impl PlannedTrial<'_> {
    /// The record of the run, or `None` if it was interrupted and must be made again.
    fn run(self, budget: &Budget) -> Result<Option<Trial>> {
        // A thread keeps its caches, which would hand one contestant's work to the next.
        let attempt = parallel::on_new_thread(|| {
            self.contestant.attempt(
                &self.case.subject,
                self.question,
                self.setup.shuffle,
                budget,
            )
        });
        let Attempt {
            outcome,
            size,
            stats,
            seconds,
        } = match attempt {
            Ok(attempt) => attempt,
            Err(error) if error.is_out_of_reach() => {
                let mut trial = self.record(TrialStatus::Skipped, &Stats::default(), 0.0);
                trial.reason = Some(error.message().to_owned());
                return Ok(Some(trial));
            }
            Err(error) => return Err(error),
        };
        let (status, answer, reason) = match outcome {
            Outcome::Found(answer) => (TrialStatus::Solved, answer, None),
            Outcome::Impossible => (TrialStatus::Impossible, Some("impossible".to_owned()), None),
            Outcome::Unknown(Stop::Interrupt) => return Ok(None),
            Outcome::Unknown(reason) => {
                (TrialStatus::Unknown, None, Some(reason.name().to_owned()))
            }
        };
        Ok(Some(Trial {
            answer,
            reason,
            size,
            ..self.record(status, &stats, seconds)
        }))
    }

    fn record(self, status: TrialStatus, stats: &Stats, seconds: f64) -> Trial {
        let encode_seconds = stats.encode_time.as_secs_f64();
        Trial {
            schema: SCHEMA,
            id: self.case.id.clone(),
            status,
            answer: None,
            reason: None,
            size: None,
            engine: stats.engine.to_owned(),
            encoding: stats.encoding.map(str::to_owned),
            solver: stats.solver.clone(),
            solver_version: self.contestant.solver_version.clone(),
            ziggusat_version: env!("CARGO_PKG_VERSION").to_owned(),
            variables: stats.variables,
            clauses: stats.clauses,
            encode_seconds: to_microseconds(encode_seconds),
            solve_seconds: to_microseconds(seconds - encode_seconds),
            seconds: to_microseconds(seconds),
            setup: self.setup,
            warnings: self.case.warnings.clone(),
        }
    }
}
