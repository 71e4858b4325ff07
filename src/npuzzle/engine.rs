//! The engines by name, and what each gives back.

use super::moves::Move;
use crate::base::named::named_enum;

named_enum! {
    /// The ways to solve a board.
    #[derive(Default)]
    Engine, "engine" {
        /// The fastest way to a cheapest solution. The choice may change between releases.
        #[default]
        Auto = "auto",
        /// Bounded-depth planning with a SAT solver.
        Sat = "sat",
        /// IDA*.
        Idastar = "idastar",
        /// A* with cycle checking.
        Astar = "astar",
        /// A* with path checking only.
        AstarPath = "astar-path",
        /// Any size, fast and not optimally. With a timeout, it spends that time on shortening its
        /// answer.
        Quick = "quick",
        /// Breadth-first search, which takes no heuristic.
        Bfs = "bfs",
        /// Greedy best-first search, by the heuristic alone. It is fast and not optimal.
        Greedy = "greedy",
    }
}

impl Engine {
    /// Whether it expands one board after another until it meets the goal.
    pub(crate) fn is_tree_search(self) -> bool {
        !matches!(self, Self::Sat | Self::Quick)
    }
}

/// An engine's answer, before the checker has seen it.
pub(super) struct UncheckedSolution {
    pub moves: Vec<Move>,
    /// Whether the engine has proved that no solution is cheaper.
    pub optimal: bool,
}
