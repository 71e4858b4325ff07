//! `bench run`: which runs to make, and where they go.

use super::agreement::Agreement;
use super::contestant::{Contestant, Question};
use super::lineup::Lineup;
use super::log::Log;
use super::record::LabRecord;
use super::schedule::{PlannedTrial, run_all};
use super::suite::{Subject, Suite};
use super::trial::{Trial, TrialSetup};
use crate::api::wire::to_microseconds;
use crate::host::sequencer::Consumer;
use crate::{Budget, Error, Progress, Result, Shard};
use itertools::iproduct;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

/// What each run gets where the budget has no timeout.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const DEFAULT_SUITE: &str = "towers-small";
const MAX_REPEATS: u32 = 1000;

/// The options of `run`. The budget's timeout is for each run, and is 10 s by default. Each of the
/// budget's threads makes one run at a time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RunOptions {
    /// Files of puzzles, or names of [built-in suites](super::built_in_suites). The default is
    /// `towers-small`.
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

impl RunOptions {
    pub(super) fn run(&self, budget: &Budget, emit: Consumer<'_, LabRecord>) -> Result<()> {
        if !(1..=MAX_REPEATS).contains(&self.repeats.unwrap_or(1)) {
            return Err(Error::input(format!(
                "option `repeats` runs from 1 to {MAX_REPEATS}"
            )));
        }
        let timeout = budget.time_allowed().unwrap_or(DEFAULT_TIMEOUT);
        let suites = self.load_suites(budget)?;
        let (mut log, earlier) = match &self.output {
            Some(path) => Log::resume(path).map(|(log, trials)| (Some(log), trials))?,
            None => (None, Vec::new()),
        };
        let mut agreement = Agreement::of(&earlier)?;
        let done: FxHashSet<String> = earlier.iter().map(Trial::key).collect();
        let mut plan = self.plan(&suites, timeout);
        plan.retain(|planned| !done.contains(&planned.setup.key(&planned.case.id)));

        let mut added = 0;
        let ended = run_all(plan, &budget.clone().timeout(timeout), &mut |trial| {
            if let Some(log) = &mut log {
                log.add(&trial)?;
            }
            added += 1;
            // A run that contradicts another is recorded too, as the evidence.
            let agreed = agreement.add(&trial);
            let flow = emit(LabRecord::Trial(trial));
            agreed.map(|()| flow)
        });
        if let Some(path) = &self.output {
            let total = earlier.len() + added;
            let runs = if total == 1 { "run" } else { "runs" };
            let note = format!("{} has {total} {runs}, {added} of them new", path.display());
            budget.report(Progress::Note(&note));
        }
        ended
    }

    fn load_suites(&self, budget: &Budget) -> Result<Vec<(Suite, Vec<Contestant>)>> {
        let default = [DEFAULT_SUITE.to_owned()];
        let names = if self.suites.is_empty() {
            &default[..]
        } else {
            &self.suites
        };
        let untimed = budget.clone().timeout(Duration::MAX);
        let mut suites = Vec::new();
        for name in names {
            let suite = Suite::load(name, &untimed)?;
            for warning in suite.cases.iter().flat_map(|case| &case.warnings) {
                budget.report(Progress::Note(&format!("{name}: {warning}")));
            }
            if let Some(case) = suite.cases.first() {
                let contestants = self.lineup.contestants(&case.subject)?;
                suites.push((suite, contestants));
            }
        }
        Ok(suites)
    }

    /// The shard's runs. Contestants take turns on each puzzle, so that all meet the same noise.
    fn plan<'a>(
        &self,
        suites: &'a [(Suite, Vec<Contestant>)],
        timeout: Duration,
    ) -> Vec<PlannedTrial<'a>> {
        let repeats = 1..=self.repeats.unwrap_or(1);
        let every_run = suites.iter().flat_map(|(suite, contestants)| {
            iproduct!([suite], repeats.clone(), &suite.cases, contestants)
        });
        let mut plan = Vec::new();
        for (position, (suite, repeat, case, contestant)) in every_run.enumerate() {
            if self.shard.is_some_and(|shard| !shard.takes(position)) {
                continue;
            }
            let question = match case.subject {
                Subject::Towers(_) => self.query,
                Subject::Npuzzle(_) => Question::Solve,
            };
            let setup = TrialSetup {
                suite: suite.name.clone(),
                query: question.to_string(),
                contestant: contestant.name.clone(),
                repeat,
                shuffle: self
                    .shuffle
                    .map(|seed| seed.wrapping_add(u64::from(repeat - 1))),
                timeout: to_microseconds(timeout.as_secs_f64()),
                puzzle: case.object(),
            };
            plan.push(PlannedTrial {
                setup,
                question,
                case,
                contestant,
            });
        }
        plan
    }
}
