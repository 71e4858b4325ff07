//! `bench run`: which runs to make, and where they go.

use super::case::Subject;
use super::contestant::Contestant;
use super::judge::Judge;
use super::lineup::Lineup;
use super::log::Log;
use super::planned::PlannedTrial;
use super::question::Question;
use super::record::LabRecord;
use super::reference::Reference;
use super::schedule::run_all;
use super::suite::Suite;
use super::trial::{Trial, TrialSetup, TrialStatus};
use super::words::counted;
use crate::api::wire::to_microseconds;
use crate::host::parallel::lock_or_help;
use crate::host::sequencer::Consumer;
use crate::{Budget, Error, Progress, Result, Shard};
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

/// What each run gets where the budget has no timeout.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const DEFAULT_SUITE: &str = "towers-small";
const MAX_REPEATS: u32 = 1000;

/// The options of `run`. The budget's timeout is for each run, and is 10 s by default. Each of the
/// budget's threads makes one run at a time.
///
/// A wrong answer, a contestant that fails and a puzzle that cannot be read do not stop the other
/// runs. The call ends with their error, also if the runs were in the file already.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RunOptions {
    /// Files of puzzles, DIMACS files or folders of them, or names of
    /// [built-in suites](super::built_in_suites). The default is `towers-small`.
    pub suites: Vec<String>,
    /// What to ask of a Towers puzzle.
    pub query: Question,
    /// How often to run each contestant on each puzzle, if not once.
    pub repeats: Option<u32>,
    /// A seed by which to renumber each formula's variables and reorder its clauses, differently
    /// for each repeat.
    pub shuffle: Option<u64>,
    /// The contestants.
    #[serde(flatten)]
    pub lineup: Lineup,
    /// Makes only a part of the runs.
    pub shard: Option<Shard>,
    /// A file to add the runs to. Those that it has already are not made again.
    pub output: Option<PathBuf>,
}

/// A suite, and who takes part in it.
struct Contest {
    suite: Suite,
    contestants: Vec<Contestant>,
}

impl RunOptions {
    pub(super) fn run(&self, budget: &Budget, emit: Consumer<'_, LabRecord>) -> Result<()> {
        if !(1..=MAX_REPEATS).contains(&self.repeats.unwrap_or(1)) {
            return Err(Error::input(format!(
                "option `repeats` runs from 1 to {MAX_REPEATS}"
            )));
        }
        let timeout = budget.time_allowed().unwrap_or(DEFAULT_TIMEOUT);
        let contests = self.load_contests(budget)?;
        let references = contests.iter().map(|contest| self.references(contest));
        let references = references.collect_vec();
        let plan = self.plan(&contests, &references, timeout);
        let keys = plan.iter().map(PlannedTrial::key).unique().collect_vec();
        let log = Mutex::new(match &self.output {
            Some(path) => Log::resume(path)?,
            None => Log::default(),
        });
        self.make_runs(plan, &log, &budget.clone().timeout(timeout), emit)?;

        let log = lock_or_help(&log);
        let made = keys.iter().filter_map(|key| log.trials().get(key));
        let mut trials = made.cloned().collect_vec();
        let judge = Judge::of(log.trials().values());
        for trial in &mut trials {
            judge.mark(trial);
        }
        judge.check_answers(&trials)?;
        judge.check_agreement(&trials)?;
        check_failures(&trials, &contests)
    }

    /// Makes those of the runs that the log does not have.
    fn make_runs(
        &self,
        mut plan: Vec<PlannedTrial<'_>>,
        log: &Mutex<Log>,
        budget: &Budget,
        emit: Consumer<'_, LabRecord>,
    ) -> Result<()> {
        let mut judge = Judge::of(lock_or_help(log).trials().values());
        plan.retain(|planned| !lock_or_help(log).trials().contains_key(&planned.key()));
        let is_wanted = |planned: &PlannedTrial<'_>| {
            let mut log = lock_or_help(log);
            log.refresh()?;
            Ok(!log.trials().contains_key(&planned.key()))
        };
        let mut added = 0;
        let ended = run_all(plan, budget, &is_wanted, &mut |mut trial| {
            judge.hear(&trial);
            judge.mark(&mut trial);
            if !lock_or_help(log).add(&trial)? {
                return Ok(ControlFlow::Continue(()));
            }
            added += 1;
            Ok(emit(LabRecord::Trial(trial)))
        });
        if let Some(path) = &self.output {
            let runs = counted(lock_or_help(log).trials().len(), "run");
            let note = format!("{} has {runs}, {added} of them new", path.display());
            budget.report(Progress::Note(&note));
        }
        ended
    }

    fn load_contests(&self, budget: &Budget) -> Result<Vec<Contest>> {
        let default = [DEFAULT_SUITE.to_owned()];
        let names = if self.suites.is_empty() {
            &default[..]
        } else {
            &self.suites
        };
        let untimed = budget.clone().timeout(Duration::MAX);
        let mut contests = Vec::new();
        for name in names.iter().unique() {
            let suite = Suite::load(name, &untimed)?;
            for warning in suite.cases.iter().flat_map(|case| &case.warnings) {
                budget.report(Progress::Note(&format!("{name}: {warning}")));
            }
            for error in &suite.unreadable {
                budget.report(Progress::Warning(&format!("left out: {error}")));
            }
            let Some(subject) = suite.cases.first().map(|case| &case.subject) else {
                continue;
            };
            if matches!(subject, Subject::Formula(_)) && self.lineup.needs_puzzles() {
                let warning = format!("{name} holds formulas, so only the solvers run on it");
                budget.report(Progress::Warning(&warning));
            }
            let question = subject.question(self.query);
            let is_shuffled = self.shuffle.is_some();
            let contestants = self.lineup.contestants(subject, question, is_shuffled)?;
            let contestants = contestants
                .into_iter()
                .unique_by(|contestant| contestant.name.clone())
                .collect();
            contests.push(Contest { suite, contestants });
        }
        Ok(contests)
    }

    fn references<'a>(&'a self, contest: &'a Contest) -> Vec<Reference<'a>> {
        let cases = contest.suite.cases.iter();
        let cache = &self.lineup.cache;
        cases
            .map(|case| Reference::new(case, self.query, cache))
            .collect()
    }

    /// The shard's runs. Contestants take turns on each puzzle, so that all meet the same noise.
    fn plan<'a>(
        &self,
        contests: &'a [Contest],
        references: &'a [Vec<Reference<'a>>],
        timeout: Duration,
    ) -> Vec<PlannedTrial<'a>> {
        let repeats = 1..=self.repeats.unwrap_or(1);
        let every_run = contests
            .iter()
            .zip(references)
            .flat_map(|(contest, cases)| {
                iproduct!(
                    [&contest.suite],
                    repeats.clone(),
                    cases,
                    &contest.contestants
                )
            });
        let mut plan = Vec::new();
        for (position, (suite, repeat, reference, contestant)) in every_run.enumerate() {
            if self.shard.is_some_and(|shard| !shard.takes(position)) {
                continue;
            }
            let setup = TrialSetup {
                suite: suite.name.clone(),
                query: reference.question.to_string(),
                contestant: contestant.name.clone(),
                repeat,
                shuffle: self
                    .shuffle
                    .map(|seed| seed.wrapping_add(u64::from(repeat - 1))),
                timeout: to_microseconds(timeout.as_secs_f64()),
                puzzle: reference.case.subject.object(),
            };
            plan.push(PlannedTrial {
                setup,
                reference,
                contestant,
            });
        }
        plan
    }
}

/// It is an error if a run has failed, or if a puzzle was left out.
fn check_failures(trials: &[Trial], contests: &[Contest]) -> Result<()> {
    let failed = trials
        .iter()
        .filter(|trial| trial.status == TrialStatus::Error);
    if let Some(first) = failed.clone().next() {
        return Err(Error::environment(format!(
            "{} failed, first that of {} on {} of {}: {}",
            counted(failed.count(), "run"),
            first.setup.contestant,
            first.id,
            first.setup.suite,
            first.reason.as_deref().unwrap_or_default()
        )));
    }
    let unreadable = contests
        .iter()
        .flat_map(|contest| &contest.suite.unreadable);
    if let Some(first) = unreadable.clone().next() {
        return Err(Error::input(format!(
            "{} could not be read, first {}",
            counted(unreadable.count(), "puzzle"),
            first.message()
        )));
    }
    Ok(())
}
