//! IDA*: depth-first search under a bound on cost plus estimate. After each iteration the bound
//! rises to the least value that exceeded it.

use super::expander::{Expander, PathResult};
use super::report::{Path, Report};
use super::space::Space;
use crate::{Budget, Stop};

/// IDA* with path checking. It keeps only the current path, and so expands states again in each
/// iteration.
pub fn idastar<S: Space>(space: &S, budget: &Budget) -> Report<S::Action> {
    let mut expander = Expander::new(space, budget);
    let result = deepen(&mut expander);
    expander.into_report(result)
}

fn deepen<S: Space>(expander: &mut Expander<'_, S>) -> PathResult<S::Action> {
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
        expander.expand(&node.state, parent, &mut successors)?;
        // In reverse, so that the first successor is popped first.
        for (action, state, action_cost) in successors.drain(..).rev() {
            stack.push(PathNode {
                state,
                action: Some(action),
                cost: node.cost.saturating_add(action_cost),
                depth: node.depth + 1,
            });
        }
        ancestors.push(node);
    }
    match next_bound {
        Some(next) => Ok(IterationEnd::NextBound(next)),
        None => Ok(IterationEnd::Exhausted),
    }
}
