//! The generic searches on small graphs, against Bellman-Ford.

use crate::oracle;
use rand::RngExt;
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use ziggusat::search::{self, Report, Space, Strategy, Weight};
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
struct Graph {
    edges: Vec<Edge>,
    estimates: [u64; STATES],
}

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
        self.edges
            .iter()
            .enumerate()
            .filter(move |(_, edge)| edge.from == state)
            .map(|(index, edge)| (index, edge.to, edge.cost))
    }

    fn estimate(&self, &state: &usize) -> u64 {
        self.estimates[state]
    }
}

fn weighted(weight: f64) -> Strategy {
    Strategy::WeightedAstar(Weight::new(weight).unwrap())
}

fn strategies() -> [Strategy; 7] {
    [
        Strategy::BreadthFirst,
        Strategy::Greedy,
        Strategy::Astar,
        weighted(0.5),
        weighted(2.5),
        Strategy::AstarPath,
        Strategy::Idastar,
    ]
}

/// Graphs of up to 24 edges, among them loops, parallel edges and free ones. Their estimates are
/// admissible, and seldom consistent.
fn random_graphs() -> Vec<Graph> {
    let mut random = oracle::random(3);
    let mut graphs = Vec::new();
    for index in 0..1000 {
        let edges = (0..index % 25).map(|_| Edge {
            from: random.random_range(0..STATES),
            to: random.random_range(0..STATES),
            cost: random.random_range(0..4),
        });
        let edges: Vec<Edge> = edges.collect();
        let estimates = std::array::from_fn(|state| {
            let most = bellman_ford(&edges, state, |edge| edge.cost).unwrap_or(9);
            random.random_range(0..=most)
        });
        graphs.push(Graph { edges, estimates });
    }
    graphs
}

/// The cost of a cheapest path from a state to the goal, if there is a path.
fn bellman_ford(edges: &[Edge], start: usize, cost: fn(&Edge) -> u64) -> Option<u64> {
    let mut costs = [None; STATES];
    costs[start] = Some(0);
    for _ in 0..STATES {
        for edge in edges {
            if let Some(before) = costs[edge.from]
                && costs[edge.to].is_none_or(|known| before + cost(edge) < known)
            {
                costs[edge.to] = Some(before + cost(edge));
            }
        }
    }
    costs[GOAL]
}

fn optimum(graph: &Graph) -> Option<u64> {
    bellman_ford(&graph.edges, 0, |edge| edge.cost)
}

/// The cost of the actions, which must lead from the start to the goal.
fn replay(graph: &Graph, actions: &[usize]) -> u64 {
    let mut state = 0;
    let mut cost = 0;
    for &action in actions {
        let edge = &graph.edges[action];
        assert_eq!(edge.from, state);
        state = edge.to;
        cost += edge.cost;
    }
    assert_eq!(state, GOAL);
    cost
}

#[test]
fn astar_and_idastar_find_the_cheapest_path_or_prove_that_there_is_none() {
    for graph in random_graphs() {
        let optimum = optimum(&graph);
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
        let optimum = optimum(&graph);
        for strategy in strategies() {
            for allowed in 0..strategy.run(&graph, &Budget::default()).expanded {
                let checks = AtomicU64::new(0);
                let is_over = move || checks.fetch_add(1, Relaxed) >= allowed;
                let report = strategy.run(&graph, &Budget::default().stop_when(is_over));
                assert_eq!(report.outcome, Outcome::Unknown(Stop::Interrupt));
                assert_eq!(report.expanded, allowed);
                assert!(optimum.is_none_or(|cost| report.bound <= cost));
            }
        }
    }
}

#[test]
fn every_search_finds_a_path_if_there_is_one_and_its_bound_is_true() {
    for graph in random_graphs() {
        let optimum = optimum(&graph);
        for strategy in strategies() {
            let report = strategy.run(&graph, &Budget::default());
            let Some(least) = optimum else {
                assert_eq!(report.outcome, Outcome::Impossible);
                continue;
            };
            let path = report.outcome.found().unwrap();
            assert_eq!(replay(&graph, &path.actions), path.cost, "{strategy:?}");
            assert!(report.bound <= least, "{strategy:?}");
        }
    }
}

#[test]
fn breadth_first_search_finds_the_fewest_actions() {
    for graph in random_graphs() {
        let path = search::breadth_first(&graph, &Budget::default())
            .outcome
            .found();
        let fewest = bellman_ford(&graph.edges, 0, |_| 1);
        assert_eq!(path.map(|path| path.actions.len() as u64), fewest);
    }
}

#[test]
fn weighted_astar_stays_within_its_weight_of_the_cheapest() {
    let mut costlier_paths = 0;
    for graph in random_graphs() {
        let Some(least) = optimum(&graph) else {
            continue;
        };
        for weight in [0.0, 0.5, 1.0, 1.5, 3.0] {
            let report =
                search::weighted_astar(&graph, Weight::new(weight).unwrap(), &Budget::default());
            let cost = report.outcome.found().unwrap().cost;
            assert!(cost as f64 <= weight.max(1.0) * least as f64);
            costlier_paths += usize::from(cost > least);
        }
    }
    assert!(costlier_paths > 0, "the weight has no effect");
}

#[test]
fn greedy_search_follows_the_estimate_whatever_the_cost() {
    let edges = [(0, 1, 1), (1, GOAL, 2), (0, 2, 50), (2, GOAL, 1)];
    let graph = Graph {
        edges: edges.map(|(from, to, cost)| Edge { from, to, cost }).into(),
        estimates: [3, 2, 1, 0, 0, 0, 0],
    };
    let report = search::greedy(&graph, &Budget::default());
    assert_eq!(report.outcome.found().unwrap().actions, [2, 3]);
    assert_eq!((report.expanded, report.bound), (2, 3));
}

#[test]
fn a_weight_is_from_0_to_1000_with_three_decimals() {
    assert_eq!(Weight::new(1.1 + 0.1).unwrap().to_string(), "1.2");
    for bad in [-1.0, 1000.001, 1.0005, f64::NAN, f64::INFINITY] {
        assert!(Weight::new(bad).is_err(), "{bad}");
    }
}

#[test]
fn an_observer_sees_each_expansion_as_a_child_of_its_parent_and_changes_nothing() {
    for graph in random_graphs() {
        for strategy in strategies() {
            // By expansion, the state and cost of each child.
            let mut children_of: Vec<Vec<(usize, u64)>> = Vec::new();
            let observed = strategy.observe(&graph, &Budget::default(), |node| {
                let arrival = (*node.state, node.cost);
                match node.parent {
                    Some(parent) => assert!(children_of[parent as usize].contains(&arrival)),
                    None => assert_eq!(arrival, (0, 0)),
                }
                if strategy != Strategy::BreadthFirst {
                    assert_eq!(node.estimate, graph.estimates[*node.state]);
                }
                let mut children = Vec::new();
                for child in &node.children {
                    let edge = &graph.edges[*child.action];
                    assert_eq!((edge.from, edge.to), (*node.state, *child.state));
                    assert_eq!(child.cost, node.cost + edge.cost);
                    children.push((*child.state, child.cost));
                }
                children_of.push(children);
                ControlFlow::Continue(())
            });
            let plain = strategy.run(&graph, &Budget::default());
            assert_eq!(children_of.len() as u64, plain.expanded);
            assert_eq!(observed.outcome, plain.outcome);
        }
    }
}

#[test]
fn the_frontier_counts_each_waiting_state_once() {
    for graph in random_graphs() {
        for strategy in [Strategy::Astar, weighted(2.5)] {
            let mut waiting = HashMap::from([(0, 0)]);
            strategy.observe(&graph, &Budget::default(), |node| {
                assert_eq!(waiting.remove(node.state), Some(node.cost));
                for child in &node.children {
                    waiting.insert(*child.state, child.cost);
                }
                assert_eq!(node.frontier, waiting.len());
                ControlFlow::Continue(())
            });
        }
    }
}

#[test]
fn breadth_first_and_greedy_search_expand_no_state_twice() {
    for graph in random_graphs() {
        for strategy in [Strategy::BreadthFirst, Strategy::Greedy] {
            let mut expanded = HashSet::new();
            strategy.observe(&graph, &Budget::default(), |node| {
                assert!(expanded.insert(*node.state));
                ControlFlow::Continue(())
            });
        }
    }
}

#[test]
fn an_observer_can_break_a_search_off() {
    let graph = Graph {
        edges: Vec::from_iter((0..GOAL).map(|from| Edge {
            from,
            to: from + 1,
            cost: 1,
        })),
        estimates: [0; STATES],
    };
    for strategy in strategies() {
        let report = strategy.observe(&graph, &Budget::default(), |_| ControlFlow::Break(()));
        assert_eq!(report.outcome, Outcome::Unknown(Stop::Interrupt));
        assert_eq!(report.expanded, 1);
    }
}
