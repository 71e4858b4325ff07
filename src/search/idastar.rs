//! IDA*: depth-first search under a bound on cost plus estimate. After each iteration the bound
//! rises to the least value that exceeded it.

use super::expanded_node::{ChildNode, ExpandedNode};
use super::expander::{Expander, PathResult};
use super::report::Path;
use super::space::Space;
use crate::Stop;

pub fn deepen<S: Space>(expander: &mut Expander<'_, S>) -> PathResult<S::Action> {
    let space = expander.space;
    let mut bound = space.estimate(&space.start());
    loop {
        expander.raise_bound(bound);
        match search_within(expander, bound)? {
            IterationEnd::Goal(path) => return Ok(Some(path)),
            IterationEnd::NextBound(next) => bound = next,
            IterationEnd::Exhausted => return Ok(None),
        }
    }
}

enum IterationEnd<A> {
    Goal(Path<A>),
    /// The least cost plus estimate that exceeded the bound.
    NextBound(u64),
    /// The bound cut nothing off, so no goal can be reached.
    Exhausted,
}

struct PathNode<S: Space> {
    state: S::State,
    /// The action that led here. The start has none.
    action: Option<S::Action>,
    /// The number of the expansion that generated it. The start has none.
    parent: Option<u64>,
    cost: u64,
    depth: usize,
}

/// One iteration. It keeps its own stack, so that a long path cannot overflow the thread's.
fn search_within<S: Space>(
    expander: &mut Expander<'_, S>,
    bound: u64,
) -> Result<IterationEnd<S::Action>, Stop> {
    let space = expander.space;
    let mut stack = vec![PathNode::<S> {
        state: space.start(),
        action: None,
        parent: None,
        cost: 0,
        depth: 0,
    }];
    let mut ancestors: Vec<PathNode<S>> = Vec::new();
    let mut successors = Vec::new();
    let mut next_bound: Option<u64> = None;
    while let Some(node) = stack.pop() {
        ancestors.truncate(node.depth);
        if ancestors.iter().any(|earlier| earlier.state == node.state) {
            continue;
        }
        let cost_plus_estimate = node.cost.saturating_add(space.estimate(&node.state));
        if cost_plus_estimate > bound {
            if next_bound.is_none_or(|least| cost_plus_estimate < least) {
                next_bound = Some(cost_plus_estimate);
            }
            continue;
        }
        if space.is_goal(&node.state) {
            let cost = node.cost;
            ancestors.push(node);
            let actions = ancestors
                .into_iter()
                .filter_map(|node| node.action)
                .collect();
            return Ok(IterationEnd::Goal(Path { actions, cost }));
        }
        let parent = ancestors.last().map(|parent| &parent.state);
        let expansion = expander.expanded();
        expander.expand(&node.state, parent, &mut successors)?;
        let first_child = stack.len();
        // In reverse, so that the first successor is popped first.
        for (action, state, action_cost) in successors.drain(..).rev() {
            stack.push(PathNode {
                state,
                action: Some(action),
                parent: Some(expansion),
                cost: node.cost.saturating_add(action_cost),
                depth: node.depth + 1,
            });
        }
        if expander.is_observed() {
            expander.notify(&describe(space, &node, &stack, first_child))?;
        }
        ancestors.push(node);
    }
    match next_bound {
        Some(next) => Ok(IterationEnd::NextBound(next)),
        None => Ok(IterationEnd::Exhausted),
    }
}

/// Describes for the observer a node whose children are on the stack from `first_child` on.
fn describe<'a, S: Space>(
    space: &S,
    node: &'a PathNode<S>,
    stack: &'a [PathNode<S>],
    first_child: usize,
) -> ExpandedNode<'a, S::State, S::Action> {
    let mut children = Vec::new();
    for child in stack[first_child..].iter().rev() {
        children.push(ChildNode {
            action: child.action.as_ref().expect("an action leads to a child"),
            state: &child.state,
            cost: child.cost,
            estimate: space.estimate(&child.state),
        });
    }
    ExpandedNode {
        state: &node.state,
        cost: node.cost,
        estimate: space.estimate(&node.state),
        parent: node.parent,
        children,
        frontier: stack.len(),
    }
}
