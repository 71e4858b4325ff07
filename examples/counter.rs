//! The generic searches on a counter that goes from 0 to 15 by steps of 1 or 2.

use ziggusat::search::{self, Report, Space};
use ziggusat::{Budget, Outcome};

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

    /// No step covers more than 2, so this never overestimates.
    fn estimate(&self, &count: &u64) -> u64 {
        (self.target - count).div_ceil(2)
    }
}

fn print(name: &str, report: Report<u64>) {
    match report.outcome {
        Outcome::Found(path) => println!(
            "{name}: {} moves {:?}, {} expanded",
            path.cost, path.actions, report.expanded
        ),
        Outcome::Impossible => println!("{name}: the target cannot be reached"),
        Outcome::Unknown(why) => println!("{name}: {why}"),
    }
}

fn main() {
    let counter = Counter { target: 15 };
    let budget = Budget::default();
    print("A*", search::astar(&counter, &budget));
    print(
        "A* with path checking",
        search::astar_path(&counter, &budget),
    );
    print("IDA*", search::idastar(&counter, &budget));
}
