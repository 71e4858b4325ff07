//! A*: always expand the node whose cost so far plus estimate is least, and among those the deepest.

use super::{Found, Path, Report, Space, Tally};
use crate::{Budget, Stop};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A* with cycle checking: it remembers every state, and takes one up again only by a cheaper path.
pub fn astar<S: Space>(space: &S, budget: &Budget) -> Report<S::Action> {
    Tally::run(space, budget, |tally| {
        best_first(tally, IndexMap::<_, _, FxBuildHasher>::default())
    })
}

/// A* with path checking only: it drops a state that is its own ancestor, and may expand others many times.
pub fn astar_path<S: Space>(space: &S, budget: &Budget) -> Report<S::Action> {
    Tally::run(space, budget, |tally| best_first(tally, Vec::new()))
}

/// How a node was reached.
struct Arrival<A> {
    cost: u64,
    from: Option<(usize, A)>,
}

/// The nodes so far, by number. The two searches differ only in which ones they admit.
trait Nodes<T, A> {
    fn get(&self, node: usize) -> (&T, &Arrival<A>);

    fn admit(&mut self, state: T, arrival: Arrival<A>) -> Option<usize>;

    fn ancestry<'a>(&'a self, node: Option<usize>) -> impl Iterator<Item = (&'a T, &'a Arrival<A>)>
    where
        T: 'a,
        A: 'a,
    {
        std::iter::successors(node.map(|node| self.get(node)), |(_, arrival)| {
            Some(self.get(arrival.from.as_ref()?.0))
        })
    }
}

impl<T: Eq + std::hash::Hash, A> Nodes<T, A> for IndexMap<T, Arrival<A>, FxBuildHasher> {
    fn get(&self, node: usize) -> (&T, &Arrival<A>) {
        self.get_index(node)
            .expect("node numbers come from `admit`")
    }

    fn admit(&mut self, state: T, arrival: Arrival<A>) -> Option<usize> {
        match self.entry(state) {
            indexmap::map::Entry::Occupied(known) if known.get().cost <= arrival.cost => None,
            entry => Some(entry.insert_entry(arrival).index()),
        }
    }
}

impl<T: Eq, A> Nodes<T, A> for Vec<(T, Arrival<A>)> {
    fn get(&self, node: usize) -> (&T, &Arrival<A>) {
        (&self[node].0, &self[node].1)
    }

    fn admit(&mut self, state: T, arrival: Arrival<A>) -> Option<usize> {
        if self
            .ancestry(arrival.from.as_ref().map(|from| from.0))
            .any(|(ancestor, _)| *ancestor == state)
        {
            return None;
        }
        self.push((state, arrival));
        Some(self.len() - 1)
    }
}

fn best_first<S: Space>(
    tally: &mut Tally<'_, S>,
    mut nodes: impl Nodes<S::State, S::Action>,
) -> Found<S> {
    let space = tally.space;
    // Beside a node there are its queue entry and its hash, and the tables grow by doubling.
    let node_bytes = 2 * (size_of::<(S::State, Arrival<S::Action>)>() + 48) + space.heap_bytes();
    let mut room = tally.budget.bytes() / node_bytes;
    let start = space.start();
    let mut open = BinaryHeap::from([(Reverse(space.estimate(&start)), 0, 0)]);
    nodes.admit(
        start,
        Arrival {
            cost: 0,
            from: None,
        },
    );
    let mut successors = Vec::new();
    while let Some((Reverse(total), cost, node)) = open.pop() {
        let (state, arrival) = nodes.get(node);
        if arrival.cost < cost {
            continue;
        }
        tally.raise(total);
        if space.is_goal(state) {
            return Ok(Some(path(space, &nodes, node)));
        }
        tally.expand(
            state,
            arrival.from.as_ref().map(|from| nodes.get(from.0).0),
            &mut successors,
        )?;
        for (action, next, price) in successors.drain(..) {
            let cost = cost.saturating_add(price);
            if let Some(child) = nodes.admit(
                next,
                Arrival {
                    cost,
                    from: Some((node, action)),
                },
            ) {
                room = room.checked_sub(1).ok_or(Stop::Memory)?;
                open.push((
                    Reverse(cost.saturating_add(space.estimate(nodes.get(child).0))),
                    cost,
                    child,
                ));
            }
        }
    }
    Ok(None)
}

/// With an inadmissible heuristic an ancestor may have become cheaper since, so the cost is added up afresh.
fn path<S: Space>(
    space: &S,
    nodes: &impl Nodes<S::State, S::Action>,
    goal: usize,
) -> Path<S::Action> {
    let mut path = Path {
        actions: Vec::new(),
        cost: 0,
    };
    for (state, arrival) in nodes.ancestry(Some(goal)) {
        if let Some((parent, action)) = &arrival.from {
            let prices = space
                .successors(nodes.get(*parent).0)
                .filter(|(_, next, _)| next == state)
                .map(|(.., price)| price);
            path.cost = path.cost.saturating_add(prices.min().unwrap_or(0));
            path.actions.push(action.clone());
        }
    }
    path.actions.reverse();
    path
}
