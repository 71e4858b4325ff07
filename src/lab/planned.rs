//! One run of a benchmark, from its plan to its record.

use super::case::Expected;
use super::contestant::{Approach, Attempt, Contestant, Job};
use super::finding::Finding;
use super::reference::Reference;
use super::trial::{Trial, TrialSetup, TrialStatus};
use crate::api::wire::to_microseconds;
use crate::base::outcome::Halt;
use crate::base::schema::SCHEMA;
use crate::host::parallel;
use crate::sat::backend::fault::Fault;
use crate::{Budget, Error, ErrorKind, Result, Stop};

/// A run that is yet to be made.
pub(super) struct PlannedTrial<'a> {
    pub setup: TrialSetup,
    pub reference: &'a Reference<'a>,
    pub contestant: &'a Contestant,
}

impl PlannedTrial<'_> {
    /// The key that its record will have.
    pub fn key(&self) -> String {
        self.setup.key(&self.reference.case.id)
    }

    pub fn description(&self) -> String {
        let id = &self.reference.case.id;
        format!("{} {id}: {}", self.setup.suite, self.setup.contestant)
    }

    /// The record of the run, or `None` if it was interrupted and must be made again. Its answer
    /// has not been judged yet.
    pub fn run(self, budget: &Budget) -> Result<Option<Trial>> {
        // A thread keeps its caches, which would hand one search's work to the next.
        let expected = parallel::on_new_thread(|| self.reference.expected(budget))?;
        let job = Job {
            subject: &self.reference.case.subject,
            question: self.reference.question,
            shuffle: self.setup.shuffle,
            expected: expected.map(|expected| expected.finding),
        };
        let mut attempt = parallel::on_new_thread(|| Ok(self.contestant.attempt(&job, budget)))?;
        if let Some(Finding::Moves(length)) = job.expected
            && has_ruled_out(&attempt, length)
        {
            attempt.finding = Ok(Some(Finding::MoreMovesThan(length)));
        }
        let (status, reason) = match &attempt.finding {
            Ok(finding) => (TrialStatus::of(*finding), None),
            Err(Halt::Stopped(Stop::Interrupt)) => return Ok(None),
            Err(Halt::Stopped(reason)) => (TrialStatus::Unknown, Some(reason.name().to_owned())),
            Err(Halt::Failed(error)) if error.is_out_of_reach() => {
                (TrialStatus::Skipped, Some(error.message().to_owned()))
            }
            Err(Halt::Failed(error)) => (status_of_failure(error)?, Some(error.to_string())),
        };
        Ok(Some(self.record(status, reason, expected, attempt)))
    }

    fn record(
        self,
        status: TrialStatus,
        reason: Option<String>,
        expected: Option<Expected>,
        attempt: Attempt,
    ) -> Trial {
        let Attempt {
            finding,
            stats,
            measurement,
        } = attempt;
        let case = self.reference.case;
        let answer = finding.unwrap_or(None);
        let expected_answer = expected.map(|expected| expected.finding);
        let encoder = match &self.contestant.approach {
            Approach::Encoder(command) => Some(command.to_string()),
            _ => None,
        };
        let seconds = measurement.elapsed.as_secs_f64();
        let encode_seconds = stats.encode_time.as_secs_f64();
        let cpu_seconds = measurement.cpu_time.map(|time| time.as_secs_f64());
        Trial {
            schema: SCHEMA,
            id: case.id.clone(),
            status,
            answer: answer.map(|finding| finding.to_string()),
            expected: expected_answer.map(|finding| finding.to_string()),
            expected_from: expected.map(|expected| expected.source.to_owned()),
            reason,
            size: case.subject.size(expected_answer.or(answer)),
            engine: stats.engine.to_owned(),
            encoding: stats.encoding.map(str::to_owned),
            encoder,
            solver: stats.solver,
            solver_version: self.contestant.solver_version.clone(),
            settings: self.contestant.settings,
            ziggusat_version: env!("CARGO_PKG_VERSION").to_owned(),
            variables: stats.variables,
            clauses: stats.clauses,
            encode_seconds: to_microseconds(encode_seconds),
            solve_seconds: to_microseconds(seconds - encode_seconds),
            seconds: to_microseconds(seconds),
            cpu_seconds: cpu_seconds.map(to_microseconds),
            peak_bytes: measurement.peak_bytes,
            conflicts: stats.conflicts,
            setup: self.setup,
            warnings: case.warnings.clone(),
        }
    }
}

/// Whether an attempt that ran out of time or room had ruled out a plan of this length by then. A
/// solver that always says "unsatisfiable" ends so, and would otherwise pass for a slow one.
fn has_ruled_out(attempt: &Attempt, length: usize) -> bool {
    let is_unfinished = match &attempt.finding {
        Ok(_) | Err(Halt::Stopped(Stop::Interrupt)) => false,
        Err(Halt::Stopped(_)) => true,
        Err(Halt::Failed(error)) => error.is_out_of_reach(),
    };
    let lower_bound = attempt.stats.lower_bound;
    is_unfinished && lower_bound.is_some_and(|bound| bound > length as f64)
}

/// A failure of the machine, such as a missing program or a full disk, says nothing about the
/// contestant. It is not recorded, and ends the benchmark.
fn status_of_failure(error: &Error) -> Result<TrialStatus> {
    match (error.kind(), Fault::of(error)) {
        (ErrorKind::SelfCheck, _) | (_, Some(Fault::FalseModel)) => Ok(TrialStatus::Wrong),
        (ErrorKind::Input, _) | (_, Some(Fault::NoAnswer)) => Ok(TrialStatus::Error),
        (ErrorKind::Environment, None) => Err(error.clone()),
    }
}
