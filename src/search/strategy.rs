//! The searches by name.

use super::best_first::best_first;
use super::expanded_node::ExpandedNode;
use super::expander::{Expander, Observer};
use super::idastar::deepen;
use super::nodes::{CycleChecking, PathChecking};
use super::order::Order;
use super::report::Report;
use super::space::Space;
use super::weight::Weight;
use crate::Budget;
use std::ops::ControlFlow;

/// A search, chosen at run time. Each is also a function, which says what it promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// See [`breadth_first`].
    BreadthFirst,
    /// See [`greedy`].
    Greedy,
    /// See [`astar`].
    Astar,
    /// See [`weighted_astar`].
    WeightedAstar(Weight),
    /// See [`astar_path`].
    AstarPath,
    /// See [`idastar`].
    Idastar,
}

impl Strategy {
    /// Searches the space.
    pub fn run<S: Space>(self, space: &S, budget: &Budget) -> Report<S::Action> {
        self.search(space, budget, None)
    }

    /// Searches the space, and shows `observer` each expansion. The search is the same as without
    /// it, unless it breaks off, which ends the search with
    /// [`Stop::Interrupt`](crate::Stop::Interrupt).
    pub fn observe<S: Space>(
        self,
        space: &S,
        budget: &Budget,
        mut observer: impl FnMut(&ExpandedNode<'_, S::State, S::Action>) -> ControlFlow<()>,
    ) -> Report<S::Action> {
        self.search(space, budget, Some(&mut observer))
    }

    fn search<'a, S: Space>(
        self,
        space: &'a S,
        budget: &Budget,
        observer: Option<Observer<'a, S>>,
    ) -> Report<S::Action> {
        let mut expander = Expander::new(space, budget, observer);
        let mut with_cycle_checking =
            |order: Order| best_first(&mut expander, order, CycleChecking::new(order.reopens()));
        let result = match self {
            Self::BreadthFirst => with_cycle_checking(Order::Arrival),
            Self::Greedy => with_cycle_checking(Order::Estimate),
            Self::Astar => with_cycle_checking(Order::Sum),
            Self::WeightedAstar(weight) => with_cycle_checking(Order::WeightedSum(weight)),
            Self::AstarPath => best_first(&mut expander, Order::Sum, PathChecking::new()),
            Self::Idastar => deepen(&mut expander),
        };
        expander.into_report(result)
    }
}

/// Breadth-first search, which finds a path of the fewest actions and asks for no estimate. It
/// expands no state twice.
pub fn breadth_first<S: Space>(space: &S, budget: &Budget) -> Report<S::Action> {
    Strategy::BreadthFirst.run(space, budget)
}

/// Greedy best-first search, which expands the node with the least estimate, and no state twice.
/// Its path may cost any amount more than the cheapest.
pub fn greedy<S: Space>(space: &S, budget: &Budget) -> Report<S::Action> {
    Strategy::Greedy.run(space, budget)
}

/// A* with cycle checking: it remembers every state, and reopens one only for a cheaper path.
pub fn astar<S: Space>(space: &S, budget: &Budget) -> Report<S::Action> {
    Strategy::Astar.run(space, budget)
}

/// A* on cost plus `weight` times estimate. With an admissible heuristic its path costs at most
/// `weight` times the cheapest, and up to a weight of 1 it is a cheapest one.
pub fn weighted_astar<S: Space>(space: &S, weight: Weight, budget: &Budget) -> Report<S::Action> {
    Strategy::WeightedAstar(weight).run(space, budget)
}

/// A* with path checking only: it drops a state that is its own ancestor, and may expand others
/// many times.
pub fn astar_path<S: Space>(space: &S, budget: &Budget) -> Report<S::Action> {
    Strategy::AstarPath.run(space, budget)
}

/// IDA* with path checking. It keeps only the current path, and so expands states again in each
/// iteration.
pub fn idastar<S: Space>(space: &S, budget: &Budget) -> Report<S::Action> {
    Strategy::Idastar.run(space, budget)
}
