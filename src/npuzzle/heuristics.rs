//! The heuristics by name, and where each is proved admissible. `estimator` computes them.

use super::costs::{Costs, UNIT};
use super::metric::Metric;
use super::moves::Move;
use super::shape::Shape;
use super::tile_run::TileRun;
use crate::base::named::by_name;

/// Estimates of the number of moves that a board needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// Always 0.
    Zero,
    /// The tiles that are not at home.
    Misplaced,
    /// The sum of the tiles' distances from home.
    Manhattan,
    /// The pairs of tiles whose reading order differs from the goal's.
    Inversions,
    /// The fewest moves if any tile may jump into the blank.
    Gaschnig,
    /// Manhattan, plus two for each tile that must leave its home row or column to let others by.
    Conflict,
    /// Additive pattern databases. Partial goals and boards of over 36 cells have none, and there
    /// it is the same as `Conflict`.
    Pdb,
    /// The solver's [`OwnHeuristic`](super::OwnHeuristic). It is not in [`ALL`](Self::ALL), and
    /// `parse` does not know it.
    Own,
}

by_name!(Heuristic, "heuristic");

impl Heuristic {
    /// Every built-in heuristic.
    pub const ALL: &'static [Self] = &[
        Self::Zero,
        Self::Misplaced,
        Self::Manhattan,
        Self::Inversions,
        Self::Gaschnig,
        Self::Conflict,
        Self::Pdb,
    ];

    /// The name that the command line and `parse` use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Zero => "zero",
            Self::Misplaced => "misplaced",
            Self::Manhattan => "manhattan",
            Self::Inversions => "inversions",
            Self::Gaschnig => "gaschnig",
            Self::Conflict => "conflict",
            Self::Pdb => "pdb",
            Self::Own => "own",
        }
    }

    /// Whether no move can lower the estimate by more than it costs, which makes the estimate
    /// admissible.
    pub(super) fn is_proved_admissible(self, shape: Shape, metric: Metric, costs: Costs) -> bool {
        if self == Self::Own {
            return false;
        }
        let drop_per_tile = |step: Move| match (self, step) {
            (Self::Zero, _) => 0,
            // In reading order, a tile that changes rows passes `width - 1` others, and a tile
            // that stays in its row passes none.
            (Self::Inversions, Move::Up | Move::Down) => shape.width as u64 - 1,
            (Self::Inversions, Move::Left | Move::Right) => 0,
            _ => 1,
        };
        Move::ALL.into_iter().all(|step| {
            let tiles = TileRun::longest(shape, metric, step.axis()) as u64;
            costs.price(step) >= tiles * drop_per_tile(step) * UNIT
        })
    }
}
