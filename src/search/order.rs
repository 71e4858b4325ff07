//! The order in which a best-first search expands its nodes, which is all that tells breadth-first
//! search, greedy search and the kinds of A* apart.

use super::weight::Weight;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// First in, first out.
    Arrival,
    /// By the estimate alone.
    Estimate,
    /// By cost plus estimate.
    Sum,
    /// By cost plus weight times estimate.
    WeightedSum(Weight),
}

impl Order {
    pub fn uses_estimate(self) -> bool {
        self != Self::Arrival
    }

    /// Whether a known state goes back on the frontier when a cheaper path reaches it. That is what
    /// bounds the cost of the answer, so the orders that promise no cost do without it.
    pub fn reopens(self) -> bool {
        matches!(self, Self::Sum | Self::WeightedSum(_))
    }

    /// The node with the least priority is expanded next. Nodes are numbered as they arrive.
    pub fn priority(self, node: usize, cost: u64, estimate: u64) -> u64 {
        match self {
            Self::Arrival => node as u64,
            Self::Estimate => estimate,
            Self::Sum => cost.saturating_add(estimate),
            Self::WeightedSum(weight) => {
                let scaled_cost = cost.saturating_mul(Weight::ONE.thousandths);
                scaled_cost.saturating_add(estimate.saturating_mul(weight.thousandths))
            }
        }
    }

    /// Among equal priorities the greatest of these goes first. With equal sums the costlier node
    /// is the nearer to a goal, and with equal estimates the cheaper one gives the better path.
    pub fn tie_break(self, cost: u64) -> u64 {
        match self {
            Self::Sum | Self::WeightedSum(_) => cost,
            Self::Arrival | Self::Estimate => u64::MAX - cost,
        }
    }

    /// The least that a path can cost if this is the least priority on the frontier, and the
    /// heuristic is admissible.
    ///
    /// With reopening, some node of a cheapest path is always on the frontier at its true cost. Its
    /// priority is at most the path's cost, times the weight if that is above 1.
    pub fn bound(self, least_priority: u64) -> u64 {
        match self {
            Self::Arrival | Self::Estimate => 0,
            Self::Sum => least_priority,
            Self::WeightedSum(weight) => {
                least_priority.div_ceil(weight.max(Weight::ONE).thousandths)
            }
        }
    }
}
