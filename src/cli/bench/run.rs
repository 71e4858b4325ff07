//! `bench run`.

use super::contestants::{Attempt, Contestant, Field, Question};
use super::log::{self, Answers, Job, Log};
use super::suites::{self, Case, Subject};
use crate::cli::batch::Batch;
use crate::cli::context::Context;
use crate::cli::record::{SCHEMA, rounded};
use crate::cli::sources::{Item, Items};
use crate::cli::{Exit, counted};
use clap::{Args, ValueEnum};
use itertools::iproduct;
use rustc_hash::FxHashSet;
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;
use ziggusat::{ErrorKind, Outcome, Result, Stats, Stop, Threads};

/// What each run gets without `--timeout`.
const USUAL_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct Run {
    #[arg(value_name = "SUITE", default_value = "towers-small", help = format!("A file of puzzles, or one of {}", suites::names()))]
    suites: Vec<String>,
    /// What to ask of a Towers puzzle
    #[arg(long, default_value = "solve")]
    query: Question,
    /// Runs of each job
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1000))]
    repeats: u32,
    /// Renumber each formula's variables and reorder its clauses, differently for each repeat
    #[arg(long, value_name = "SEED")]
    shuffle: Option<u64>,
    #[command(flatten)]
    field: Field,
}

/// What the jobs share.
struct Ledger {
    log: Option<Log>,
    answers: Answers,
    finished: usize,
}

impl Run {
    pub fn run(&self, context: &Context, path: Option<&Path>) -> Result<Exit> {
        let timeout = context.flags.timeout.unwrap_or(USUAL_TIMEOUT);
        let mut heats = Vec::new();
        for name in &self.suites {
            let cases = suites::load(name, &context.budget.clone().timeout(Duration::MAX))?;
            heats.extend(
                cases
                    .first()
                    .map(|case| self.field.contestants(&case.subject))
                    .transpose()?
                    .map(|contestants| (cases, contestants)),
            );
        }
        let (log, earlier) = path.map(Log::resume).transpose()?.unzip();
        let (earlier, mut answers) = (earlier.unwrap_or_default(), Answers::default());
        earlier.iter().try_for_each(|run| answers.check(run))?;
        let done: FxHashSet<String> = earlier.iter().map(|run| run.job.key(&run.id)).collect();

        let mut jobs = Vec::new();
        // Contestants take turns on each puzzle, so that all meet the same noise.
        let all = heats
            .iter()
            .flat_map(|(cases, contestants)| iproduct!(1..=self.repeats, cases, contestants));
        for (_, (repeat, case, contestant)) in all.enumerate().filter(|&(position, _)| {
            context
                .flags
                .shard
                .is_none_or(|shard| shard.takes(position))
        }) {
            let job = self.job(case, contestant, repeat, timeout)?;
            jobs.extend((!done.contains(&job.key(&case.id))).then_some((job, case, contestant)));
        }
        let (total, ledger, failed) = (
            jobs.len(),
            Mutex::new(Ledger {
                log,
                answers,
                finished: 0,
            }),
            AtomicBool::new(false),
        );
        let budget = context
            .hungry_budget(context.jobs)
            .timeout(timeout)
            .threads(Threads::new(1));
        let items = Items::new(
            jobs.into_iter()
                .take_while(|_| !failed.load(Relaxed))
                .map(|job| Item::made(Ok(job))),
        );
        let exit =
            Batch::new(context)
                .whole()
                .json(false)
                .run(items, |(job, case, contestant), reply| {
                    let lock = || ledger.lock().unwrap_or_else(PoisonError::into_inner);
                    context.console.measure(
                        &format!("{} {}: {}", case.suite, case.id, contestant.name),
                        lock().finished as u64,
                        total as u64,
                    );
                    // A thread keeps its caches, which would hand one contestant's work to the next.
                    let attempt =
                        || contestant.attempt(&case.subject, self.query, job.shuffle, &budget);
                    let attempt = thread::scope(|scope| scope.spawn(attempt).join())
                        .unwrap_or_else(|panic| resume_unwind(panic));
                    let result = record(attempt, job, case, contestant).and_then(|run| {
                        let (Some(run), mut ledger) = (run, lock()) else {
                            return Ok(());
                        };
                        let line = serde_json::to_string(&run).unwrap_or_default();
                        match &mut ledger.log {
                            Some(log) => log.add(&line)?,
                            None => reply.line(&line),
                        }
                        ledger.finished += 1;
                        ledger.answers.check(&run)
                    });
                    result.inspect_err(|_| failed.store(true, Relaxed))
                });
        if let Some(path) = path {
            let finished = ledger
                .into_inner()
                .unwrap_or_else(PoisonError::into_inner)
                .finished;
            context.console.note(&format!(
                "{} has {}, {finished} of them new",
                path.display(),
                counted(earlier.len() + finished, "run")
            ));
        }
        Ok(exit)
    }

    fn job(
        &self,
        case: &Case,
        contestant: &Contestant,
        repeat: u32,
        timeout: Duration,
    ) -> Result<Job> {
        let query = if matches!(case.subject, Subject::Towers(_)) {
            self.query
        } else {
            Question::Solve
        };
        Ok(Job {
            suite: case.suite.clone(),
            query: query
                .to_possible_value()
                .map(|value| value.get_name().to_owned())
                .unwrap_or_default(),
            contestant: contestant.name.clone(),
            repeat,
            shuffle: self
                .shuffle
                .map(|seed| seed.wrapping_add((repeat - 1).into())),
            timeout: rounded(timeout.as_secs_f64()),
            puzzle: case.object()?,
        })
    }
}

/// The record of an attempt, or `None` if it was interrupted and must be made again.
fn record(
    attempt: Result<Attempt>,
    job: Job,
    case: &Case,
    contestant: &Contestant,
) -> Result<Option<log::Run>> {
    let ((status, answer, reason), size, stats, seconds) = match attempt {
        Ok(Attempt {
            outcome,
            size,
            stats,
            seconds,
        }) => {
            let verdict = match outcome {
                Outcome::Found(answer) => ("solved", answer, None),
                Outcome::Impossible => ("impossible", Some("impossible".to_owned()), None),
                Outcome::Unknown(Stop::Interrupt) => return Ok(None),
                Outcome::Unknown(why) => ("unknown", None, Some(why.name().to_owned())),
            };
            (verdict, size, stats, seconds)
        }
        Err(error) if error.kind() == ErrorKind::Input => (
            ("skipped", None, Some(error.message().to_owned())),
            None,
            Stats::default(),
            0.0,
        ),
        Err(error) => return Err(error),
    };
    Ok(Some(log::Run {
        schema: SCHEMA,
        id: case.id.clone(),
        status: status.to_owned(),
        answer,
        reason,
        size,
        engine: stats.engine.to_owned(),
        encoding: stats.encoding.map(str::to_owned),
        solver: stats.solver,
        solver_version: contestant.version.clone(),
        ziggusat_version: env!("CARGO_PKG_VERSION").to_owned(),
        variables: stats.variables,
        clauses: stats.clauses,
        encode_seconds: rounded(stats.encode_time.as_secs_f64()),
        solve_seconds: rounded(seconds - stats.encode_time.as_secs_f64()),
        seconds: rounded(seconds),
        job,
    }))
}
