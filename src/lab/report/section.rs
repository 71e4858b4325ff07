//! The runs that can be compared: those of one suite, question and timeout, shuffled or not.

use super::results::ContestantRuns;
use super::statistics::mean;
use crate::lab::judge::Judge;
use crate::lab::trial::{Trial, TrialStatus};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// What any of the runs on a puzzle have shown of it.
pub(super) struct PuzzleFacts {
    pub is_satisfiable: Option<bool>,
    pub size: Option<usize>,
}

pub(super) struct Section<'a> {
    pub heading: String,
    pub timeout: f64,
    /// What a puzzle's size is.
    pub size_label: &'static str,
    /// In an order that does not depend on that of the runs, and so neither does any resampling.
    pub puzzles: Vec<PuzzleFacts>,
    /// The best first. One that has run fewer puzzles comes later, whatever its score on them.
    pub ranked: Vec<ContestantRuns<'a>>,
    /// Those with a wrong answer in any section.
    pub disqualified: Vec<ContestantRuns<'a>>,
    pub virtual_best: ContestantRuns<'a>,
}

impl<'a> Section<'a> {
    /// The sections in the order in which they first appear. The judge has marked the runs.
    pub fn all(trials: &'a [Trial], judge: &Judge) -> Vec<Self> {
        let mut by_heading: IndexMap<String, Vec<&Trial>> = IndexMap::new();
        let mut disqualified = FxHashSet::default();
        for trial in trials {
            by_heading.entry(heading(trial)).or_default().push(trial);
            if trial.status == TrialStatus::Wrong {
                disqualified.insert(trial.setup.contestant.as_str());
            }
        }
        let section =
            |(heading, trials): (_, Vec<_>)| Self::new(heading, &trials, &disqualified, judge);
        by_heading.into_iter().map(section).collect()
    }

    fn new(
        heading: String,
        trials: &[&'a Trial],
        disqualified: &FxHashSet<&str>,
        judge: &Judge,
    ) -> Self {
        let mut by_puzzle: BTreeMap<(&str, String), Vec<&Trial>> = BTreeMap::new();
        for trial in trials {
            let puzzle = (trial.id.as_str(), trial.setup.puzzle.to_string());
            by_puzzle.entry(puzzle).or_default().push(trial);
        }
        let mut puzzles = Vec::new();
        let mut contestants = BTreeMap::new();
        for (number, trials) in by_puzzle.values().enumerate() {
            let right = || trials.iter().filter(|run| run.status != TrialStatus::Wrong);
            puzzles.push(PuzzleFacts {
                is_satisfiable: trials.iter().find_map(|run| judge.is_satisfiable(run)),
                size: right().find_map(|run| run.size),
            });
            for &trial in trials {
                let name = trial.setup.contestant.as_str();
                let runs = contestants.entry(name).or_insert(ContestantRuns::new(name));
                runs.by_puzzle.entry(number).or_default().push(trial);
            }
        }
        let in_order = contestants.into_values().sorted_by(|one, other| {
            let by_puzzles = other.by_puzzle.len().cmp(&one.by_puzzle.len());
            by_puzzles.then(mean(&one.scores()).total_cmp(&mean(&other.scores())))
        });
        let (disqualified, ranked): (Vec<_>, Vec<_>) =
            in_order.partition(|runs| disqualified.contains(runs.name));
        Self {
            heading,
            timeout: trials[0].setup.timeout,
            size_label: size_label(trials[0]),
            puzzles,
            virtual_best: ContestantRuns::virtual_best(&ranked),
            ranked,
            disqualified,
        }
    }
}

fn heading(trial: &Trial) -> String {
    let setup = &trial.setup;
    let shuffled = if setup.shuffle.is_some() {
        ", shuffled"
    } else {
        ""
    };
    format!(
        "{}, {}, {} s{shuffled}",
        setup.suite, setup.query, setup.timeout
    )
}

fn size_label(trial: &Trial) -> &'static str {
    let has = |key: &str| trial.setup.puzzle.get(key).is_some();
    if has("tiles") {
        "moves of the shortest solution"
    } else if has("file") {
        "scale"
    } else {
        "grid size"
    }
}
