//! The beams of one pass, one on each thread, and how they differ.

use super::features::offset_from_centre;
use super::pace::Pace;
use super::score::Scorer;
use super::stages::{Pass, PassResult};
use super::weights;
use super::work::Work;
use crate::base::locks::{into_inner, lock};
use crate::host::parallel;
use crate::npuzzle::metric::Metric;
use crate::npuzzle::position::Position;
use crate::{Budget, Stop};
use std::sync::Mutex;

/// Each further pair of threads weighs the squared distances this many percent more or less.
const VARIATION_PERCENT: i32 = 8;

/// What the beams of a pass have in common.
pub struct Portfolio<'a> {
    pub start: &'a Position,
    pub metric: Metric,
    /// The most moves that a solution may have.
    pub moves_allowed: usize,
    pub earlier_passes: usize,
}

/// What one thread's beam gave, and its nodes.
pub struct Attempt {
    pub result: Result<PassResult, Stop>,
    pub work: Work,
}

impl Portfolio<'_> {
    pub fn attempt_on_threads(&self, threads: usize, pace: &Pace, budget: &Budget) -> Vec<Attempt> {
        let attempts = Mutex::new(Vec::new());
        let attempt = |thread: usize| {
            let attempt = self.attempt(thread, pace.clone(), budget);
            lock(&attempts).push(attempt);
            Ok::<(), std::convert::Infallible>(())
        };
        let Ok(()) = parallel::spread(budget, threads, || &attempt);
        into_inner(attempts)
    }

    /// One thread's part of a pass. Beams that differ a little soon take different ways, so every
    /// other one goes from the goal to the start, and the weights vary.
    fn attempt(&self, thread: usize, pace: Pace, budget: &Budget) -> Attempt {
        let is_partial = self.start.is_partial();
        // The passes take turns in direction, but one that has all of the time takes the better.
        let turn = match pace {
            Pace::Fixed(_) => self.earlier_passes + thread,
            Pace::Timed(_) => thread,
        };
        let is_backwards = !is_partial && self.is_easier_backwards() == turn.is_multiple_of(2);
        let variant = if is_partial { thread } else { thread / 2 };
        let mut pass = Pass {
            metric: self.metric,
            scorer: &self.scorer(variant),
            pace,
            moves_allowed: self.moves_allowed,
            budget,
            work: Work::default(),
        };
        let result = if is_backwards {
            pass.run(&self.start.reversed()).map(turned_round)
        } else {
            pass.run(self.start)
        };
        Attempt {
            result,
            work: pass.work,
        }
    }

    /// A beam does best where the blank ends near the centre, with room on all sides.
    fn is_easier_backwards(&self) -> bool {
        let offset = |cell: usize| offset_from_centre(self.start.shape, cell);
        offset(self.start.blank) < offset(self.start.blank_home)
    }

    /// Variant 0 has the fitted weights. The others go further above and below them in turn.
    fn scorer(&self, variant: usize) -> Scorer {
        let weights = weights::of(self.metric);
        let mut scorer = if self.start.is_partial() {
            Scorer::of_distances(weights)
        } else {
            Scorer::new(weights)
        };
        let steps = variant.div_ceil(2) as i32;
        let change = (scorer.squared_distance * VARIATION_PERCENT / 100).max(1) * steps;
        if variant % 2 == 1 {
            scorer.squared_distance += change;
        } else {
            scorer.squared_distance -= change.min(scorer.squared_distance);
        }
        scorer
    }
}

/// The result for a position, from that for its reverse.
fn turned_round(mut result: PassResult) -> PassResult {
    if let Some(moves) = &mut result.moves {
        moves.reverse();
        for step in moves {
            *step = step.opposite();
        }
    }
    result
}
