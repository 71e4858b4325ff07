//! What a search gives back.

use crate::Outcome;

/// A way from the start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path<A> {
    /// The actions, in order.
    pub actions: Vec<A>,
    /// Their total cost.
    pub cost: u64,
}

/// How a search ended, and how much work it did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<A> {
    /// The path, or that no goal can be reached, or why the search stopped.
    pub outcome: Outcome<Path<A>>,
    /// States whose successors were asked for.
    pub expanded: u64,
    /// Successors, other than the state just left.
    pub generated: u64,
    /// With an admissible heuristic, no path costs less than this. So a path that costs no more is
    /// proved cheapest.
    pub bound: u64,
}
