//! The generic searches on a counter that goes from 0 to 15 by steps of 1 or 2.

use ziggusat::Budget;
use ziggusat::search::{self, Space};

struct Counter {
    target: u64,
}

impl Space for Counter {
    type State = u64;
    type Action = u64;

    fn start(&self) -> u64 {
        0
    }

    fn is_goal(&self, &count: &u64) -> bool {
        count == self.target
    }

    fn successors(&self, &count: &u64) -> impl Iterator<Item = (u64, u64, u64)> {
        [1, 2]
            .into_iter()
            .map(move |step| (step, count + step, 1))
            .filter(|&(_, next, _)| next <= self.target)
    }

    fn estimate(&self, &count: &u64) -> u64 {
        (self.target - count).div_ceil(2)
    }
}

fn main() {
    let (space, budget) = (Counter { target: 15 }, Budget::default());
    let reports = [
        search::astar(&space, &budget),
        search::astar_path(&space, &budget),
        search::idastar(&space, &budget),
    ];
    for (name, report) in ["A*", "A* with path checking", "IDA*"]
        .into_iter()
        .zip(reports)
    {
        if let Some(path) = report.outcome.found() {
            println!(
                "{name}: {} moves {:?}, {} expanded",
                path.cost, path.actions, report.expanded
            );
        }
    }
}
