//! A* and IDA* on small graphs, against Bellman-Ford.

use crate::oracle;
use rand::RngExt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use ziggusat::search::{self, Report, Space};
use ziggusat::{Budget, Outcome, Stop};

const STATES: usize = 7;
const GOAL: usize = STATES - 1;

type SearchFunction = fn(&Graph, &Budget) -> Report<usize>;
const SEARCHES: [SearchFunction; 3] = [search::astar, search::astar_path, search::idastar];

struct Edge {
    from: usize,
    to: usize,
    cost: u64,
}

/// An action is the index of an edge.
struct Graph(Vec<Edge>);

impl Space for Graph {
    type State = usize;
    type Action = usize;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, &state: &usize) -> bool {
        state == GOAL
    }

    fn successors(&self, &state: &usize) -> impl Iterator<Item = (usize, usize, u64)> {
        self.0
            .iter()
            .enumerate()
            .filter(move |(_, edge)| edge.from == state)
            .map(|(index, edge)| (index, edge.to, edge.cost))
    }
}

/// Graphs of up to 19 edges, among them loops, parallel edges and free ones.
fn random_graphs() -> Vec<Graph> {
    let mut random = oracle::random(3);
    let mut graphs = Vec::new();
    for index in 0..300 {
        let edges = (0..index % 20).map(|_| Edge {
            from: random.random_range(0..STATES),
            to: random.random_range(0..STATES),
            cost: random.random_range(0..4),
        });
        graphs.push(Graph(edges.collect()));
    }
    graphs
}

/// The cost of a cheapest path to the goal, if there is a path.
fn bellman_ford(graph: &Graph) -> Option<u64> {
    let mut costs = [None; STATES];
    costs[0] = Some(0);
    for _ in 0..STATES {
        for edge in &graph.0 {
            if let Some(before) = costs[edge.from]
                && costs[edge.to].is_none_or(|known| before + edge.cost < known)
            {
                costs[edge.to] = Some(before + edge.cost);
            }
        }
    }
    costs[GOAL]
}

/// The cost of the actions, which must lead from the start to the goal.
fn replay(graph: &Graph, actions: &[usize]) -> u64 {
    let mut state = 0;
    let mut cost = 0;
    for &action in actions {
        let edge = &graph.0[action];
        assert_eq!(edge.from, state);
        state = edge.to;
        cost += edge.cost;
    }
    assert_eq!(state, GOAL);
    cost
}

#[test]
fn each_search_finds_the_cheapest_path_or_proves_that_there_is_none() {
    for graph in random_graphs() {
        let optimum = bellman_ford(&graph);
        for search in SEARCHES {
            match search(&graph, &Budget::default()).outcome {
                Outcome::Found(path) => {
                    assert_eq!(Some(path.cost), optimum);
                    assert_eq!(replay(&graph, &path.actions), path.cost);
                }
                Outcome::Impossible => assert_eq!(optimum, None),
                Outcome::Unknown(why) => panic!("stopped without a limit: {why}"),
            }
        }
    }
}

#[test]
fn a_search_stopped_at_any_budget_check_is_unknown_with_a_true_bound() {
    for graph in random_graphs() {
        let optimum = bellman_ford(&graph);
        for search in SEARCHES {
            for allowed in 0..search(&graph, &Budget::default()).expanded {
                let checks = AtomicU64::new(0);
                let is_over = move || checks.fetch_add(1, Relaxed) >= allowed;
                let report = search(&graph, &Budget::default().stop_when(is_over));
                assert_eq!(report.outcome, Outcome::Unknown(Stop::Interrupt));
                assert_eq!(report.expanded, allowed);
                assert!(optimum.is_none_or(|cost| report.bound <= cost));
            }
        }
    }
}
