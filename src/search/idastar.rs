//! IDA*: depth-first search under a bound on cost plus estimate, which rises to the least value that passed it.

use super::{Found, Path, Report, Space, Tally};
use crate::Budget;

/// IDA* with path checking. It keeps only the path in hand, and so expands states again in each round.
pub fn idastar<S: Space>(space: &S, budget: &Budget) -> Report<S::Action> {
    Tally::run(space, budget, |tally| {
        let mut next_bound = Some(space.estimate(&space.start()));
        while let Some(bound) = next_bound.take() {
            tally.raise(bound);
            if let Some(path) = round(tally, bound, &mut next_bound)? {
                return Ok(Some(path));
            }
        }
        Ok(None)
    })
}

struct Visit<S: Space> {
    state: S::State,
    action: Option<S::Action>,
    cost: u64,
    depth: usize,
}

fn round<S: Space>(tally: &mut Tally<'_, S>, bound: u64, next_bound: &mut Option<u64>) -> Found<S> {
    let space = tally.space;
    let mut waiting = vec![Visit::<S> {
        state: space.start(),
        action: None,
        cost: 0,
        depth: 0,
    }];
    let (mut path, mut successors) = (Vec::<Visit<S>>::new(), Vec::new());
    while let Some(visit) = waiting.pop() {
        path.truncate(visit.depth);
        if path.iter().any(|earlier| earlier.state == visit.state) {
            continue;
        }
        let total = visit.cost.saturating_add(space.estimate(&visit.state));
        if total > bound {
            *next_bound = Some(next_bound.map_or(total, |least| least.min(total)));
        } else if space.is_goal(&visit.state) {
            let cost = visit.cost;
            return Ok(Some(Path {
                actions: path
                    .into_iter()
                    .chain([visit])
                    .filter_map(|step| step.action)
                    .collect(),
                cost,
            }));
        } else {
            tally.expand(
                &visit.state,
                path.last().map(|parent| &parent.state),
                &mut successors,
            )?;
            let child = |(action, state, price)| Visit {
                state,
                action: Some(action),
                cost: visit.cost.saturating_add(price),
                depth: visit.depth + 1,
            };
            waiting.extend(successors.drain(..).rev().map(child));
            path.push(visit);
        }
    }
    Ok(None)
}
