//! The heuristics' values, and their audit against Dijkstra's algorithm.

use crate::oracle;
use itertools::Itertools;
use ziggusat::npuzzle::{Board, Goal, Heuristic, Move, Solver};

fn estimate(board: &Board, heuristic: Heuristic) -> f64 {
    let values = Solver::default().estimates(board).unwrap().unwrap();
    let (_, value) = values.iter().find(|(of, _)| *of == heuristic).unwrap();
    *value as f64
}

#[test]
fn heuristics_have_their_textbook_values() {
    let board = "1 2 3/5 4 0/8 7 6".parse().unwrap();
    for (heuristic, expected) in [
        (Heuristic::Zero, 0.0),
        (Heuristic::Misplaced, 5.0),
        (Heuristic::Manhattan, 5.0),
        (Heuristic::Inversions, 4.0),
        (Heuristic::Gaschnig, 7.0),
        (Heuristic::Conflict, 9.0),
    ] {
        assert_eq!(estimate(&board, heuristic), expected, "{heuristic}");
    }
}

#[test]
fn the_audit_of_the_8_puzzle_has_the_known_counts() {
    let board = Board::solved(3, 3, &Goal::BlankLast).unwrap();
    for (costs, expected) in [
        ("left=1", [0, 0, 0, 1000, 0]),
        ("left=0.5", [0, 100, 6424, 11807, 162]),
    ] {
        let solver = Solver::default().costs(costs.parse().unwrap());
        let audits = solver.audit(&board).unwrap().unwrap();
        assert!(audits.iter().all(|audit| audit.states == 181_440));
        let overestimates = audits.iter().map(|audit| audit.overestimates).collect_vec();
        assert_eq!(overestimates[..5], expected);
    }
}

/// Whether some move lowers the heuristic by more than it costs.
fn breaks_consistency(board: &Board, heuristic: Heuristic, costs: [f64; 4]) -> bool {
    for (step, cost) in Move::ALL.into_iter().zip(costs) {
        if let Some(next) = board.after(step)
            && estimate(board, heuristic) > cost + estimate(&next, heuristic)
        {
            return true;
        }
    }
    false
}

#[test]
fn an_audit_agrees_with_a_plain_sweep() {
    let goal = [3, 1, 0, 4, 2, 5];
    let costs = [1.0, 0.5, 1.0, 2.0];
    let mut states = Vec::new();
    for (tiles, halves) in oracle::distances(3, &goal, costs.map(|cost| (2.0 * cost) as u64)) {
        states.push((oracle::board(3, &tiles, &goal), halves as f64 / 2.0));
    }

    let solver = Solver::default().costs("down=0.5,right=2".parse().unwrap());
    for audit in solver.audit(&states[0].0).unwrap().unwrap() {
        let heuristic = audit.heuristic;
        let mut overestimated_costs = Vec::new();
        let mut is_consistent = true;
        for (board, cost) in &states {
            if estimate(board, heuristic) > *cost {
                overestimated_costs.push(*cost);
            }
            if breaks_consistency(board, heuristic, costs) {
                is_consistent = false;
            }
        }
        assert_eq!(audit.overestimates, overestimated_costs.len() as u64);
        let cheapest = overestimated_costs.into_iter().reduce(f64::min);
        assert_eq!(audit.counterexample.map(|found| found.against), cheapest);
        assert_eq!(audit.inconsistency.is_none(), is_consistent, "{heuristic}");

        assert_eq!(audit.comparisons.len(), Heuristic::ALL.len() - 1);
        for comparison in audit.comparisons {
            let other = comparison.other;
            let below = states
                .iter()
                .filter(|(board, _)| estimate(board, heuristic) < estimate(board, other));
            assert_ne!(other, heuristic);
            assert_eq!(
                comparison.below,
                below.count() as u64,
                "{heuristic} {other}"
            );
        }
    }
}
