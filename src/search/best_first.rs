//! Best-first search: keep a frontier, and expand the node that an [`Order`] puts first.
//!
//! A node is tested for the goal when it leaves the frontier, in every order, so that their counts
//! of nodes can be compared.

use super::expanded_node::{ChildNode, ExpandedNode};
use super::expander::{Expander, PathResult};
use super::history::History;
use super::nodes::{Arrival, Nodes};
use super::order::Order;
use super::report::Path;
use super::space::Space;
use crate::Stop;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A node in the open list. The greatest is expanded first, and the fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OpenEntry {
    priority: Reverse<u64>,
    tie_break: u64,
    node: usize,
}

impl OpenEntry {
    fn new(order: Order, node: usize, cost: u64, estimate: u64) -> Self {
        Self {
            priority: Reverse(order.priority(node, cost, estimate)),
            tie_break: order.tie_break(cost),
            node,
        }
    }
}

/// The costs of the actions that a search has met.
#[derive(Clone, Copy)]
enum ActionCosts {
    NoneYet,
    All(u64),
    Mixed,
}

impl ActionCosts {
    fn with(self, cost: u64) -> Self {
        match self {
            Self::NoneYet => Self::All(cost),
            Self::All(same) if same == cost => self,
            _ => Self::Mixed,
        }
    }
}

pub fn best_first<S: Space>(
    expander: &mut Expander<'_, S>,
    order: Order,
    mut nodes: impl Nodes<S::State, S::Action>,
) -> PathResult<S::Action> {
    let space = expander.space;
    let mut nodes_left = expander.budget.bytes() / bytes_per_node(expander);
    let start = space.start();
    let first_estimate = estimate(space, order, &start);
    expander.raise_bound(first_estimate);
    let mut open = BinaryHeap::from([OpenEntry::new(order, 0, 0, first_estimate)]);
    let at_start = Arrival {
        cost: 0,
        from: None,
    };
    nodes.admit(start, at_start);
    let mut history = History::default();
    history.opened(0);

    let mut action_costs = ActionCosts::NoneYet;
    let mut successors = Vec::new();
    let mut children = Vec::new();
    while let Some(entry) = open.pop() {
        let (state, arrival) = nodes.get(entry.node);
        let cost_so_far = arrival.cost;
        if order.tie_break(cost_so_far) != entry.tie_break {
            // The node has since been reached more cheaply, and that made an entry of its own.
            continue;
        }
        expander.raise_bound(order.bound(entry.priority.0));
        if order == Order::Arrival && matches!(action_costs, ActionCosts::All(_)) {
            // No goal is fewer actions away, and so many actions cost the same on every path.
            expander.raise_bound(cost_so_far);
        }
        if space.is_goal(state) {
            return Ok(Some(path_to(space, &nodes, entry.node)));
        }

        let parent = arrival.parent().map(|parent| nodes.state(parent));
        expander.expand(state, parent, &mut successors)?;
        children.clear();
        for (action, next, action_cost) in successors.drain(..) {
            action_costs = action_costs.with(action_cost);
            let cost = cost_so_far.saturating_add(action_cost);
            let from = Some((entry.node, action));
            if let Some(child) = nodes.admit(next, Arrival { cost, from }) {
                let estimate = estimate(space, order, nodes.state(child));
                open.push(OpenEntry::new(order, child, cost, estimate));
                children.push(child);
            }
        }
        if expander.is_observed() {
            let expanded = describe(space, order, &nodes, &mut history, entry.node, &children);
            expander.notify(&expanded)?;
        }
        nodes_left = nodes_left.checked_sub(children.len()).ok_or(Stop::Memory)?;
    }
    Ok(None)
}

fn estimate<S: Space>(space: &S, order: Order, state: &S::State) -> u64 {
    if order.uses_estimate() {
        space.estimate(state)
    } else {
        0
    }
}

/// Enters an expansion in the history, and describes it for the observer.
fn describe<'a, S: Space>(
    space: &S,
    order: Order,
    nodes: &'a impl Nodes<S::State, S::Action>,
    history: &mut History,
    node: usize,
    children: &[usize],
) -> ExpandedNode<'a, S::State, S::Action> {
    history.expanded(node);
    let mut child_nodes = Vec::new();
    for (index, &child) in children.iter().enumerate() {
        if children[..index].contains(&child) {
            // A second, cheaper action led to the same state.
            continue;
        }
        history.opened(child);
        let (state, arrival) = nodes.get(child);
        let (_, action) = arrival.from.as_ref().expect("a child has a parent");
        child_nodes.push(ChildNode {
            action,
            state,
            cost: arrival.cost,
            estimate: estimate(space, order, state),
        });
    }
    let (state, arrival) = nodes.get(node);
    ExpandedNode {
        state,
        cost: arrival.cost,
        estimate: estimate(space, order, state),
        parent: arrival
            .parent()
            .and_then(|parent| history.latest_expansion(parent)),
        children: child_nodes,
        frontier: history.waiting(),
    }
}

/// What a node takes of the memory budget.
fn bytes_per_node<S: Space>(expander: &Expander<'_, S>) -> usize {
    // A node's entry in the open list, its hash and its slot in the hash table.
    const INDEX_BYTES: usize = 48;
    // The tables grow by doubling, so they may be half empty.
    const GROWTH: usize = 2;
    let mut table_bytes = size_of::<(S::State, Arrival<S::Action>)>() + INDEX_BYTES;
    if expander.is_observed() {
        table_bytes += History::BYTES_PER_NODE;
    }
    GROWTH * table_bytes + expander.space.heap_bytes()
}

/// The path from the start to a node. With a weight or an inadmissible heuristic an ancestor may
/// have become cheaper since the node was reached, so the cost is added up afresh.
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
