//! Watches three searches find a way through a small map. Each takes another road.

use std::ops::ControlFlow;
use ziggusat::search::{Space, Strategy};
use ziggusat::{Budget, Outcome};

/// From where, to where, and how long.
const ROADS: [(char, char, u64); 7] = [
    ('S', 'A', 2),
    ('A', 'B', 2),
    ('B', 'G', 2),
    ('S', 'C', 6),
    ('C', 'D', 1),
    ('D', 'G', 1),
    ('A', 'G', 9),
];

struct Map;

impl Space for Map {
    type State = char;
    type Action = char;

    fn start(&self) -> char {
        'S'
    }

    fn is_goal(&self, &town: &char) -> bool {
        town == 'G'
    }

    fn successors(&self, &town: &char) -> impl Iterator<Item = (char, char, u64)> {
        let roads = ROADS.into_iter().filter(move |&(from, _, _)| from == town);
        roads.map(|(_, to, length)| (to, to, length))
    }

    /// The distance as the crow flies.
    fn estimate(&self, town: &char) -> u64 {
        match town {
            'S' => 5,
            'A' => 4,
            'B' | 'C' => 2,
            'D' => 1,
            _ => 0,
        }
    }
}

fn main() {
    for strategy in [Strategy::BreadthFirst, Strategy::Greedy, Strategy::Astar] {
        println!("{strategy:?}");
        let report = strategy.observe(&Map, &Budget::default(), |node| {
            println!(
                "  {}: g = {}, h = {}, {} waiting",
                node.state, node.cost, node.estimate, node.frontier
            );
            ControlFlow::Continue(())
        });
        match report.outcome {
            Outcome::Found(path) => {
                println!("  S{} costs {}", String::from_iter(path.actions), path.cost);
            }
            Outcome::Impossible => println!("  there is no way"),
            Outcome::Unknown(why) => println!("  {why}"),
        }
    }
}
