//! One contestant's runs on a suite, by puzzle.

use super::statistics::{mean, median};
use crate::lab::trial::Trial;
use itertools::Itertools;
use std::collections::BTreeMap;

pub(super) const VIRTUAL_BEST: &str = "virtual best";

/// In PAR-2, a run without a right answer counts as this many timeouts.
const PENALTY: f64 = 2.0;

#[derive(Clone)]
pub(super) struct ContestantRuns<'a> {
    pub name: &'a str,
    /// The repeats on each puzzle, by its number in the section. No list is empty.
    pub by_puzzle: BTreeMap<usize, Vec<&'a Trial>>,
}

impl<'a> ContestantRuns<'a> {
    pub fn new(name: &'a str) -> Self {
        Self {
            name,
            by_puzzle: BTreeMap::new(),
        }
    }

    /// On each puzzle, the runs of the contestant that does best on it.
    pub fn virtual_best(contestants: &[Self]) -> Self {
        let mut best = Self::new(VIRTUAL_BEST);
        for contestant in contestants {
            for (&puzzle, repeats) in &contestant.by_puzzle {
                let so_far = best.by_puzzle.get(&puzzle);
                if so_far.is_none_or(|so_far| par2(repeats) < par2(so_far)) {
                    best.by_puzzle.insert(puzzle, repeats.clone());
                }
            }
        }
        best
    }

    pub fn only(&self, is_wanted: impl Fn(usize) -> bool) -> Self {
        let mut part = self.clone();
        part.by_puzzle.retain(|&puzzle, _| is_wanted(puzzle));
        part
    }

    pub fn trials(&self) -> impl Iterator<Item = &'a Trial> {
        self.by_puzzle.values().flatten().copied()
    }

    /// Its PAR-2 on each puzzle.
    pub fn scores(&self) -> Vec<f64> {
        self.by_puzzle.values().map(|runs| par2(runs)).collect()
    }

    /// For each puzzle that both have run, its number and this one's and the other's repeats.
    pub fn paired_with<'s>(
        &'s self,
        other: &'s Self,
    ) -> impl Iterator<Item = (usize, &'s [&'a Trial], &'s [&'a Trial])> {
        self.by_puzzle.iter().filter_map(|(&puzzle, own)| {
            Some((puzzle, &own[..], &other.by_puzzle.get(&puzzle)?[..]))
        })
    }

    /// The median over puzzles of the slowest repeat's time over the fastest's. A puzzle counts if
    /// it was repeated and ever solved.
    pub fn spread(&self) -> Option<f64> {
        let mut ratios = Vec::new();
        for repeats in self.by_puzzle.values() {
            let is_solved = repeats.iter().any(|run| run.seconds_to_decide().is_some());
            if repeats.len() > 1 && is_solved {
                let times = repeats.iter().map(|run| time_up_to_timeout(run));
                let (fastest, slowest) = times.minmax().into_option()?;
                ratios.push(slowest / fastest);
            }
        }
        median(ratios)
    }
}

/// No time is zero, so that any two have a ratio and each has a logarithm.
fn seconds_or(trial: &Trial, timeouts: f64) -> f64 {
    const SHORTEST_SECONDS: f64 = 1e-6;
    let seconds = trial.seconds_to_decide();
    let seconds = seconds.unwrap_or(timeouts * trial.setup.timeout);
    seconds.max(SHORTEST_SECONDS)
}

/// The run's time, or the timeout if it has no right answer.
pub(super) fn time_up_to_timeout(trial: &Trial) -> f64 {
    seconds_or(trial, 1.0)
}

pub(super) fn par2(repeats: &[&Trial]) -> f64 {
    let times = repeats.iter().map(|trial| seconds_or(trial, PENALTY));
    mean(&times.collect_vec())
}

/// The median of a cost, with unsolved runs as the dearest. There is none if half or more are
/// unsolved, or if the cost of a solved run is not known.
pub(super) fn median_cost<'a>(
    trials: impl IntoIterator<Item = &'a Trial>,
    cost: fn(&Trial) -> Option<f64>,
) -> Option<f64> {
    let mut costs = Vec::new();
    for trial in trials {
        if trial.seconds_to_decide().is_some() {
            costs.push(cost(trial)?);
        } else {
            costs.push(f64::INFINITY);
        }
    }
    median(costs).filter(|median| median.is_finite())
}
