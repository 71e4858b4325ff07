//! A* and IDA* on small graphs, against Bellman-Ford.

use crate::oracle;
use rand::RngExt;
use ziggusat::search::{self, Space};
use ziggusat::{Budget, Outcome};

const STATES: usize = 7;

/// Edges as from, to and cost. Loops, parallel edges and free ones are all there.
struct Graph(Vec<(usize, usize, u64)>);

impl Space for Graph {
    type State = usize;
    type Action = usize;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, &state: &usize) -> bool {
        state == STATES - 1
    }

    fn successors(&self, &state: &usize) -> impl Iterator<Item = (usize, usize, u64)> {
        self.0
            .iter()
            .enumerate()
            .filter(move |(_, edge)| edge.0 == state)
            .map(|(at, edge)| (at, edge.1, edge.2))
    }
}

#[test]
fn each_search_finds_the_cheapest_path_or_proves_that_there_is_none() {
    let mut random = oracle::random(3);
    for edges in (0..300).map(|round| round % 20) {
        let mut edge = |_| {
            (
                random.random_range(0..STATES),
                random.random_range(0..STATES),
                random.random_range(0..4),
            )
        };
        let graph = Graph((0..edges).map(&mut edge).collect());
        let mut costs = [None; STATES];
        costs[0] = Some(0);
        for &(from, to, cost) in graph.0.iter().cycle().take(edges * STATES) {
            costs[to] = costs[to]
                .into_iter()
                .chain(costs[from].map(|before| before + cost))
                .min();
        }
        for run in [search::astar, search::astar_path, search::idastar] {
            let found = run(&graph, &Budget::default()).outcome;
            let walked = found.map(|path| {
                (
                    path.cost,
                    path.actions.iter().map(|&edge| graph.0[edge].2).sum(),
                )
            });
            assert_eq!(
                walked,
                costs[STATES - 1].map_or(Outcome::Impossible, |cost| Outcome::Found((cost, cost)))
            );
        }
    }
}
