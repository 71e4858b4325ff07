//! A* and IDA* over any state space.
//!
//! These are written for clarity, and are the oracle for the tuned N-puzzle search. A state is **expanded**
//! when its successors are asked for. Each successor is **generated**, unless it is the state just left.
//!
//! ```
//! use ziggusat::search::{self, Space};
//!
//! struct CountTo(u32);
//!
//! impl Space for CountTo {
//!     type State = u32;
//!     type Action = u32;
//!
//!     fn start(&self) -> u32 { 0 }
//!     fn is_goal(&self, &count: &u32) -> bool { count == self.0 }
//!     fn successors(&self, &count: &u32) -> impl Iterator<Item = (u32, u32, u64)> {
//!         [1, 2].into_iter().map(move |step| (step, count + step, 1))
//!     }
//! }
//!
//! let report = search::astar(&CountTo(15), &ziggusat::Budget::default());
//! assert_eq!(report.outcome.found().map(|path| path.cost), Some(8));
//! ```

mod astar;
mod idastar;

pub use astar::{astar, astar_path};
pub use idastar::idastar;

use crate::{Budget, Outcome, Stop};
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

    /// The heuristic. If it never exceeds the true cost to a goal, the path found is a cheapest one.
    fn estimate(&self, _state: &Self::State) -> u64 {
        0
    }

    /// The bytes that a state owns on the heap, for the memory budget.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// Told each time that the search raises the least that a path can cost, going by the heuristic.
    fn on_bound(&self, _cost: u64) {}
}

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
    /// With an admissible heuristic, no path costs less than this.
    pub bound: u64,
}

/// The bookkeeping that the searches share.
struct Tally<'a, S> {
    space: &'a S,
    budget: Budget,
    expanded: u64,
    generated: u64,
    bound: u64,
}

type Found<S> = Result<Option<Path<<S as Space>::Action>>, Stop>;

impl<'a, S: Space> Tally<'a, S> {
    fn run(
        space: &'a S,
        budget: &Budget,
        search: impl FnOnce(&mut Self) -> Found<S>,
    ) -> Report<S::Action> {
        let mut tally = Self {
            space,
            budget: budget.started(),
            expanded: 0,
            generated: 0,
            bound: 0,
        };
        let outcome = search(&mut tally).map_or_else(Outcome::Unknown, |path| {
            path.map_or(Outcome::Impossible, Outcome::Found)
        });
        Report {
            outcome,
            expanded: tally.expanded,
            generated: tally.generated,
            bound: tally.bound,
        }
    }

    fn raise(&mut self, bound: u64) {
        if bound > self.bound {
            self.bound = bound;
            self.space.on_bound(bound);
        }
    }

    /// Appends the successors of `state`, other than its `parent`, to `out`.
    fn expand(
        &mut self,
        state: &S::State,
        parent: Option<&S::State>,
        out: &mut Vec<(S::Action, S::State, u64)>,
    ) -> Result<(), Stop> {
        self.budget.check()?;
        let before = out.len();
        out.extend(
            self.space
                .successors(state)
                .filter(|(_, next, _)| Some(next) != parent),
        );
        self.expanded += 1;
        self.generated += (out.len() - before) as u64;
        Ok(())
    }
}
