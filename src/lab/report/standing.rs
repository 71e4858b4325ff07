//! How one contestant did on one suite.

use super::results::{ContestantRuns, median_cost, par2};
use super::section::Section;
use super::statistics::{self, ALPHA, mean, median};
use crate::base::schema::SCHEMA;
use crate::lab::trial::{Trial, TrialStatus};
use crate::lab::words::counted;
use itertools::Itertools;
use serde::Serialize;

/// How one contestant did on one suite.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    schema: u32,
    /// The heading that the standings of one table share: the suite, the question and the timeout.
    pub id: String,
    status: &'static str,
    /// The contestant's name.
    pub contestant: String,
    /// The versions of its solver.
    pub solver_versions: Vec<String>,
    /// The different puzzles under the heading.
    pub puzzles: usize,
    /// The contestant's runs.
    pub runs: usize,
    /// Those that answered their question rightly.
    pub solved: usize,
    /// Those whose answer is wrong.
    pub wrong: usize,
    /// Whether it has a wrong answer anywhere in the report, and so is compared with no other.
    pub disqualified: bool,
    /// Whether it is the best, and every other that is not disqualified is shown to be slower.
    pub winner: bool,
    /// The mean time over puzzles, with each unsolved run counted as twice the timeout.
    pub par2: f64,
    /// The 95% bootstrap interval of that, if it ran on two puzzles or more.
    pub par2_interval: Option<[f64; 2]>,
    /// Its comparison with the best contestant, unless it is the best.
    pub against_best: Option<PairedComparison>,
    /// The median over puzzles of the slowest repeat's time over the fastest's.
    pub spread: Option<f64>,
    /// Its score on the puzzles that are known to have a solution.
    pub satisfiable: Option<Score>,
    /// Its score on those that are known to have none.
    pub unsatisfiable: Option<Score>,
    /// The score of the best contestant for each puzzle, which all under a heading share.
    pub virtual_best: Option<Score>,
    /// The median time over all runs, unless half or more are unsolved.
    pub median_seconds: Option<f64>,
    /// The same for processor time, if that is known of every solved run.
    pub median_cpu_seconds: Option<f64>,
    /// The same for conflicts.
    pub median_conflicts: Option<f64>,
    /// The highest peak of memory that is known of its runs.
    pub peak_bytes: Option<u64>,
    /// The median number of variables of its formulas.
    pub variables: Option<u64>,
    /// The median number of clauses of its formulas.
    pub clauses: Option<u64>,
    /// Sentences about its runs that are wrong, have failed or are missing.
    pub warnings: Vec<String>,
}

/// A result on some of a suite's puzzles.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The puzzles.
    pub puzzles: usize,
    /// The runs on them.
    pub runs: usize,
    /// Those that answered their question rightly.
    pub solved: usize,
    /// As in [`Standing::par2`].
    pub par2: f64,
    /// As in [`Standing::par2_interval`].
    pub par2_interval: Option<[f64; 2]>,
}

/// A contestant beside the best one, on the puzzles that both have run.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PairedComparison {
    /// The best contestant's name.
    pub best: String,
    /// The puzzles that both have run.
    pub puzzles: usize,
    /// Those on which this contestant is the faster.
    pub faster_on: usize,
    /// Its PAR-2 over the best's.
    pub ratio: f64,
    /// The 95% bootstrap interval of that, if there are two puzzles or more.
    pub ratio_interval: Option<[f64; 2]>,
    /// The two-sided p-value of a paired permutation test.
    pub p_value: f64,
    /// Whether the interval lies above 1, and the p-value is below 0.05.
    pub shown_slower: bool,
}

impl Score {
    /// There is none without runs.
    fn of(runs: &ContestantRuns<'_>) -> Option<Self> {
        let scores = runs.scores();
        if scores.is_empty() {
            return None;
        }
        Some(Self {
            puzzles: scores.len(),
            runs: runs.trials().count(),
            solved: runs.trials().filter_map(Trial::seconds_to_decide).count(),
            par2: rounded(mean(&scores)),
            par2_interval: statistics::mean_interval(&scores).map(|ends| ends.map(rounded)),
        })
    }
}

impl PairedComparison {
    /// There is none without a shared puzzle.
    fn of(runs: &ContestantRuns<'_>, best: &ContestantRuns<'_>) -> Option<Self> {
        let paired = runs.paired_with(best);
        let pairs = paired
            .map(|(_, own, best)| (par2(own), par2(best)))
            .collect_vec();
        if pairs.is_empty() {
            return None;
        }
        let ratio_interval = statistics::ratio_interval(&pairs).map(|ends| ends.map(rounded));
        let p_value = statistics::permutation_test(&pairs);
        Some(Self {
            best: best.name.to_owned(),
            puzzles: pairs.len(),
            faster_on: pairs.iter().filter(|(own, best)| own < best).count(),
            ratio: rounded(statistics::ratio(pairs)),
            ratio_interval,
            p_value: rounded(p_value),
            shown_slower: ratio_interval.is_some_and(|[low, _]| low > 1.0) && p_value < ALPHA,
        })
    }
}

impl Standing {
    /// The standings under one heading, the best first and the disqualified last.
    pub(super) fn all(section: &Section<'_>) -> Vec<Self> {
        let mut standings = Vec::new();
        for (place, runs) in section.ranked.iter().enumerate() {
            let mut standing = Self::new(section, runs, false);
            if place > 0 {
                standing.against_best = PairedComparison::of(runs, &section.ranked[0]);
            }
            standings.push(standing);
        }
        if let [best, others @ ..] = &mut standings[..] {
            best.winner = !others.is_empty() && others.iter().all(Self::is_shown_slower);
        }
        for runs in &section.disqualified {
            standings.push(Self::new(section, runs, true));
        }
        let virtual_best = Score::of(&section.virtual_best);
        for standing in &mut standings {
            standing.virtual_best = virtual_best.clone();
        }
        standings
    }

    pub(super) fn is_shown_slower(&self) -> bool {
        let comparison = self.against_best.as_ref();
        comparison.is_some_and(|comparison| comparison.shown_slower)
    }

    /// The figures that need no other contestant.
    fn new(section: &Section<'_>, runs: &ContestantRuns<'_>, disqualified: bool) -> Self {
        let score = Score::of(runs).expect("a contestant is known only from its runs");
        let score_where = |is_satisfiable: bool| {
            let is_wanted =
                |puzzle: usize| section.puzzles[puzzle].is_satisfiable == Some(is_satisfiable);
            Score::of(&runs.only(is_wanted))
        };
        let median_size = |size: fn(&Trial) -> u64| {
            let sizes = runs.trials().map(size).filter(|&size| size > 0);
            median(sizes.map(|size| size as f64)).map(|median| median.round() as u64)
        };
        let versions = runs.trials().filter_map(|run| run.solver_version.clone());
        Self {
            schema: SCHEMA,
            id: section.heading.clone(),
            status: "reported",
            contestant: runs.name.to_owned(),
            solver_versions: versions.unique().collect(),
            puzzles: section.puzzles.len(),
            runs: score.runs,
            solved: score.solved,
            wrong: count(runs, TrialStatus::Wrong),
            disqualified,
            winner: false,
            par2: score.par2,
            par2_interval: score.par2_interval,
            against_best: None,
            spread: runs.spread().map(rounded),
            satisfiable: score_where(true),
            unsatisfiable: score_where(false),
            virtual_best: None,
            median_seconds: median_cost(runs.trials(), |run| Some(run.seconds)).map(rounded),
            median_cpu_seconds: median_cost(runs.trials(), |run| run.cpu_seconds).map(rounded),
            median_conflicts: median_cost(runs.trials(), |run| Some(run.conflicts? as f64)),
            peak_bytes: runs.trials().filter_map(|run| run.peak_bytes).max(),
            variables: median_size(|run| run.variables),
            clauses: median_size(|run| run.clauses),
            warnings: warnings(section, runs, disqualified),
        }
    }
}

fn warnings(section: &Section<'_>, runs: &ContestantRuns<'_>, disqualified: bool) -> Vec<String> {
    let mut warnings = Vec::new();
    let wrong = count(runs, TrialStatus::Wrong);
    if wrong > 0 {
        warnings.push(format!(
            "disqualified by {}",
            counted(wrong, "wrong answer")
        ));
    } else if disqualified {
        warnings.push("disqualified by a wrong answer under another heading".to_owned());
    }
    for (status, what) in [
        (TrialStatus::Error, "failed"),
        (TrialStatus::Skipped, "skipped as too large"),
    ] {
        let count = count(runs, status);
        if count > 0 {
            warnings.push(format!("{} {what}", counted(count, "run")));
        }
    }
    let (ran, all) = (runs.by_puzzle.len(), section.puzzles.len());
    if ran < all {
        warnings.push(format!("ran on only {ran} of the {all} puzzles"));
    }
    warnings
}

fn count(runs: &ContestantRuns<'_>, status: TrialStatus) -> usize {
    runs.trials().filter(|run| run.status == status).count()
}

/// To six decimals, as runs are recorded.
fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}
