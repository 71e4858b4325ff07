//! A*: expand the node whose cost so far plus estimate is least, and among those the deepest.

use super::expander::{Expander, PathResult};
use super::nodes::{Arrival, CycleChecking, Nodes, PathChecking};
use super::report::{Path, Report};
use super::space::Space;
use crate::{Budget, Stop};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A* with cycle checking: it remembers every state, and reopens one only for a cheaper path.
pub fn astar<S: Space>(space: &S, budget: &Budget) -> Report<S::Action> {
    let mut expander = Expander::new(space, budget);
    let result = best_first(&mut expander, CycleChecking::new());
    expander.into_report(result)
}

/// A* with path checking only: it drops a state that is its own ancestor, and may expand others
/// many times.
pub fn astar_path<S: Space>(space: &S, budget: &Budget) -> Report<S::Action> {
    let mut expander = Expander::new(space, budget);
    let result = best_first(&mut expander, PathChecking::new());
    expander.into_report(result)
}

/// A node in the open list. The greatest is expanded first, and the fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OpenEntry {
    cost_plus_estimate: Reverse<u64>,
    cost: u64,
    node: usize,
}

fn best_first<S: Space>(
    expander: &mut Expander<'_, S>,
    mut nodes: impl Nodes<S::State, S::Action>,
) -> PathResult<S::Action> {
    let space = expander.space;
    let mut nodes_left = expander.budget.bytes() / bytes_per_node(space);
    let start = space.start();
    let mut open = BinaryHeap::from([OpenEntry {
        cost_plus_estimate: Reverse(space.estimate(&start)),
        cost: 0,
        node: 0,
    }]);
    let at_start = Arrival {
        cost: 0,
        from: None,
    };
    nodes.admit(start, at_start);

    let mut successors = Vec::new();
    while let Some(entry) = open.pop() {
        let (state, arrival) = nodes.get(entry.node);
        if arrival.cost < entry.cost {
            // The node has since been reached more cheaply, and that made an entry of its own.
            continue;
        }
        expander.raise_bound(entry.cost_plus_estimate.0);
        if space.is_goal(state) {
            return Ok(Some(path_to(space, &nodes, entry.node)));
        }
        let parent = arrival.parent().map(|parent| nodes.state(parent));
        expander.expand(state, parent, &mut successors)?;
        for (action, next, action_cost) in successors.drain(..) {
            let cost = entry.cost.saturating_add(action_cost);
            let from = Some((entry.node, action));
            let Some(child) = nodes.admit(next, Arrival { cost, from }) else {
                continue;
            };
            if nodes_left == 0 {
                return Err(Stop::Memory);
            }
            nodes_left -= 1;
            let estimate = space.estimate(nodes.state(child));
            open.push(OpenEntry {
                cost_plus_estimate: Reverse(cost.saturating_add(estimate)),
                cost,
                node: child,
            });
        }
    }
    Ok(None)
}

/// What a node takes of the memory budget.
fn bytes_per_node<S: Space>(space: &S) -> usize {
    // A node's entry in the open list, its hash and its slot in the hash table.
    const INDEX_BYTES: usize = 48;
    // The tables grow by doubling, so they may be half empty.
    const GROWTH: usize = 2;
    let node_bytes = size_of::<(S::State, Arrival<S::Action>)>();
    GROWTH * (node_bytes + INDEX_BYTES) + space.heap_bytes()
}

/// The path from the start to a node. With an inadmissible heuristic an ancestor may have become
/// cheaper since the node was reached, so the cost is added up afresh.
fn path_to<S: Space>(
    space: &S,
    nodes: &impl Nodes<S::State, S::Action>,
    goal: usize,
) -> Path<S::Action> {
    let mut actions = Vec::new();
    let mut cost: u64 = 0;
    let mut node = goal;
    loop {
        let (state, arrival) = nodes.get(node);
        let Some((parent, action)) = &arrival.from else {
            break;
        };
        let step_cost = cheapest_step(space, nodes.state(*parent), state);
        cost = cost.saturating_add(step_cost);
        actions.push(action.clone());
        node = *parent;
    }
    actions.reverse();
    Path { actions, cost }
}

/// The cost of the cheapest action from a state to one of its successors.
fn cheapest_step<S: Space>(space: &S, from: &S::State, to: &S::State) -> u64 {
    space
        .successors(from)
        .filter(|(_, next, _)| next == to)
        .map(|(_, _, cost)| cost)
        .min()
        .unwrap_or(0)
}
