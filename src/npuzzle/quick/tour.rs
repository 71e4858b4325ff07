//! Keeping the blank on the move over a large board.
//!
//! While the tiles are far from home, the blank soon sorts the ones around it as well as they can
//! be sorted there, and every way out of that region raises the score. So the beam is pulled to one
//! random cell after another. The pull is no stronger than it must be, which leaves the beam free
//! to choose a good way there.

use super::beam::Beam;
use super::layout::Place;
use super::node::BeamNode;
use super::score::Scorer;
use crate::base::random::{self, Random};
use crate::npuzzle::shape::Shape;
use rand::RngExt;

/// The blank tours while the tiles are this far from home on average.
const MIN_MEAN_DISTANCE: f32 = 5.5;

/// The pull is a share of what a tile's squared distance weighs, times that mean distance. The
/// share rises by this after a layer that comes no nearer, and falls by this after one that does.
const RISE: f32 = 0.15;
const FALL: f32 = 0.03;
const MAX_SHARE: f32 = 16.0;

pub struct Tour {
    shape: Shape,
    squared_distance_weight: f32,
    random: Random,
    target: Place,
    /// How far the blank was from the target in the last layer.
    gap: u32,
    share: f32,
}

impl Tour {
    pub fn new(shape: Shape, scorer: &Scorer) -> Self {
        Self {
            shape,
            squared_distance_weight: scorer.squared_distance as f32,
            random: random::stream(0, 0),
            target: [shape.height / 2, shape.width / 2].map(|index| index as u8),
            gap: u32::MAX,
            share: 0.0,
        }
    }

    /// Pulls the beam's next layer along, if its `best` node is far enough from the goal for that,
    /// and says whether it is.
    pub fn steer(&mut self, beam: &mut Beam<'_>, best: BeamNode) -> bool {
        let mean_distance = best.summary.distance as f32 / self.shape.cells() as f32;
        if mean_distance < MIN_MEAN_DISTANCE {
            return false;
        }
        let along = |axis: usize| u32::from(best.blank[axis].abs_diff(self.target[axis]));
        let gap = along(0) + along(1);
        if gap <= 1 {
            self.choose_target();
            return true;
        }
        let change = if gap < self.gap { -FALL } else { RISE };
        self.share = (self.share + change).clamp(0.0, MAX_SHARE);
        self.gap = gap;
        let pull = self.share * self.squared_distance_weight * mean_distance;
        beam.pull_towards(self.target, pull as i32);
        true
    }

    fn choose_target(&mut self) {
        for axis in 0..2 {
            self.target[axis] = self.random.random_range(0..self.shape.extent(axis) as u32) as u8;
        }
        self.gap = u32::MAX;
        self.share = 0.0;
    }
}
