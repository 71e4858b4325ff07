//! The nodes that a best-first search keeps. Cycle checking and path checking differ only in which
//! ones they admit.
//!
//! Nodes are numbered from 0, and a node keeps its number. Following parents always ends at the
//! start.

use indexmap::IndexMap;
use indexmap::map::Entry;
use rustc_hash::FxBuildHasher;
use std::hash::Hash;

/// How a node was reached.
pub struct Arrival<A> {
    /// The cost of the whole path.
    pub cost: u64,
    /// The parent's number and the action taken there. The start has none.
    pub from: Option<(usize, A)>,
}

impl<A> Arrival<A> {
    pub fn parent(&self) -> Option<usize> {
        self.from.as_ref().map(|(parent, _)| *parent)
    }
}

/// A store of nodes with states of type `T` and actions of type `A`.
pub trait Nodes<T, A> {
    fn get(&self, node: usize) -> (&T, &Arrival<A>);

    fn state<'a>(&'a self, node: usize) -> &'a T
    where
        A: 'a,
    {
        let (state, _) = self.get(node);
        state
    }

    /// Stores the node and gives its number, unless it is not worth expanding.
    fn admit(&mut self, state: T, arrival: Arrival<A>) -> Option<usize>;
}

/// One node for each state.
pub struct CycleChecking<T, A> {
    arrivals: IndexMap<T, Arrival<A>, FxBuildHasher>,
    /// Whether a cheaper arrival from any parent replaces the known one. Otherwise only a cheaper
    /// action from the same parent does, so that no state is expanded twice.
    reopens: bool,
}

impl<T, A> CycleChecking<T, A> {
    pub fn new(reopens: bool) -> Self {
        Self {
            arrivals: IndexMap::default(),
            reopens,
        }
    }
}

impl<T: Eq + Hash, A> Nodes<T, A> for CycleChecking<T, A> {
    fn get(&self, node: usize) -> (&T, &Arrival<A>) {
        self.arrivals
            .get_index(node)
            .expect("node numbers come from `admit`")
    }

    fn admit(&mut self, state: T, arrival: Arrival<A>) -> Option<usize> {
        let entry = self.arrivals.entry(state);
        if let Entry::Occupied(known) = &entry {
            let known = known.get();
            let may_replace = self.reopens || known.parent() == arrival.parent();
            if known.cost <= arrival.cost || !may_replace {
                return None;
            }
        }
        Some(entry.insert_entry(arrival).index())
    }
}

/// One node for each path that repeats no state.
pub struct PathChecking<T, A>(Vec<(T, Arrival<A>)>);

impl<T, A> PathChecking<T, A> {
    pub fn new() -> Self {
        Self(Vec::new())
    }
}

impl<T: Eq, A> Nodes<T, A> for PathChecking<T, A> {
    fn get(&self, node: usize) -> (&T, &Arrival<A>) {
        let (state, arrival) = &self.0[node];
        (state, arrival)
    }

    fn admit(&mut self, state: T, arrival: Arrival<A>) -> Option<usize> {
        let mut ancestor = arrival.parent();
        while let Some(node) = ancestor {
            let (earlier_state, earlier_arrival) = self.get(node);
            if *earlier_state == state {
                return None;
            }
            ancestor = earlier_arrival.parent();
        }
        self.0.push((state, arrival));
        Some(self.0.len() - 1)
    }
}
