//! The problem that a search is given.

use std::hash::Hash;

/// A problem to search.
pub trait Space {
    /// A situation.
    type State: Clone + Eq + Hash;
    /// A way from one state to the next.
    type Action: Clone;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// Whether a state ends the search.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Each action that a state allows, the state that it leads to, and its cost.
    fn successors(
        &self,
        state: &Self::State,
    ) -> impl Iterator<Item = (Self::Action, Self::State, u64)>;

    /// The heuristic. If it never exceeds the true cost to a goal, A* and IDA* find a cheapest
    /// path.
    fn estimate(&self, _state: &Self::State) -> u64 {
        0
    }

    /// The bytes that a state owns on the heap, for the memory budget.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// Called each time that the search raises its bound: the least that a path can cost, if the
    /// heuristic is admissible.
    fn on_bound(&self, _cost: u64) {}
}
