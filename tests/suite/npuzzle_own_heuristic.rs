//! A user's heuristic in a search and in an audit, and where one heuristic beats several.

use crate::oracle;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use ziggusat::npuzzle::{Board, Engine, Goal, Heuristic, OwnHeuristic, Solver};
use ziggusat::{Error, ErrorKind, Outcome};

const ENGINES: [Engine; 4] = [
    Engine::Greedy,
    Engine::Astar,
    Engine::AstarPath,
    Engine::Idastar,
];

fn misplaced(board: &Board) -> f64 {
    let mut count = 0.0;
    for (tile, wanted) in board.tiles().into_iter().zip(board.goal_tiles()) {
        if wanted.is_some_and(|wanted| wanted != 0 && wanted != tile) {
            count += 1.0;
        }
    }
    count
}

fn with_own(estimate: impl Fn(&Board) -> f64 + Send + Sync + 'static) -> Solver {
    Solver::default().own_heuristic(OwnHeuristic::new("mine", estimate))
}

#[test]
fn a_copy_of_a_heuristic_searches_as_the_original_but_proves_nothing() {
    let board: Board = "4 1 3/7 2 6/5 8 0".parse().unwrap();
    for goal in [Goal::BlankLast, Goal::Fringe] {
        let board = board.with_goal(&goal).unwrap();
        for engine in ENGINES {
            let mut original = Solver::default()
                .engine(engine)
                .heuristic(Heuristic::Misplaced);
            let mut copy = with_own(misplaced).engine(engine);
            let expected = original.solve(&board).unwrap().found().unwrap();
            let solution = copy.solve(&board).unwrap().found().unwrap();
            assert_eq!(solution.moves(), expected.moves());
            assert_eq!(copy.stats().expanded, original.stats().expanded);
            assert!(!solution.is_optimal());
        }
    }
}

#[test]
fn the_first_error_of_a_heuristic_ends_the_search_or_the_audit() {
    const GOOD_CALLS: u64 = 20;
    let board: Board = "8 6 7/2 5 4/3 0 1".parse().unwrap();
    let calls = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&calls);
    let failing = OwnHeuristic::fallible("failing", move |_| {
        if counter.fetch_add(1, Relaxed) < GOOD_CALLS {
            Ok(0.0)
        } else {
            Err(Error::new(ErrorKind::Environment, "it broke"))
        }
    });
    let solver = Solver::default().own_heuristic(failing);
    for engine in ENGINES {
        let mut solver = solver.clone().engine(engine);
        assert_eq!(solver.solve(&board).unwrap_err().message(), "it broke");
        assert_eq!(calls.swap(0, Relaxed), GOOD_CALLS + 1);
        assert!(solver.stats().expanded <= GOOD_CALLS);
    }
    assert_eq!(solver.audit(&board).unwrap_err().message(), "it broke");
    assert_eq!(calls.load(Relaxed), GOOD_CALLS + 1);
}

#[test]
fn an_estimate_that_is_no_cost_is_refused_with_its_board() {
    let board: Board = "1 2/0 3".parse().unwrap();
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        let error = with_own(move |_| bad).solve(&board).unwrap_err();
        assert_eq!(
            error.message(),
            format!("the heuristic mine is {bad} on 1 2/0 3")
        );
    }
    let mut without_function = Solver::default().heuristic(Heuristic::Own);
    assert_eq!(
        without_function.solve(&board).unwrap_err().kind(),
        ErrorKind::Input
    );
}

#[test]
fn an_audit_counts_where_an_own_heuristic_overestimates() {
    let goal = [3, 1, 0, 4, 2, 5];
    let inflated = |board: &Board| 1.5 * misplaced(board);
    let mut expected = 0;
    for (tiles, cost) in oracle::distances(3, &goal, [1; 4]) {
        expected += u64::from(inflated(&oracle::board(3, &tiles, &goal)) > cost as f64);
    }
    let audits = with_own(inflated)
        .audit(&oracle::board(3, &goal, &goal))
        .unwrap()
        .unwrap();
    let own = audits.last().unwrap();
    assert_eq!((own.heuristic, own.name.as_str()), (Heuristic::Own, "mine"));
    assert_eq!(own.overestimates, expected);
    let counterexample = own.counterexample.as_ref().unwrap();
    assert_eq!((counterexample.value, counterexample.against), (1.5, 1.0));
    assert_eq!(audits[0].comparisons.last().unwrap().other_name, "mine");
}

#[test]
fn a_heuristic_that_is_above_0_at_the_goal_is_not_consistent() {
    let board = Board::solved(2, 2, &Goal::BlankLast).unwrap();
    let audits = with_own(|_| 1.0).audit(&board).unwrap().unwrap();
    let own = audits.last().unwrap();
    assert!(own.inconsistency.is_none() && !own.is_consistent());
}

#[test]
fn the_boards_where_one_heuristic_beats_several_are_counted_and_the_cheapest_kept() {
    let goal = [1, 2, 3, 4, 5, 0];
    let others = [Heuristic::Misplaced, Heuristic::Manhattan];
    let mut winning_costs = Vec::new();
    for (tiles, cost) in oracle::distances(3, &goal, [1; 4]) {
        let board = oracle::board(3, &tiles, &goal);
        let values = Solver::default().estimates(&board).unwrap().unwrap();
        let value = |heuristic| values.iter().find(|(of, _)| *of == heuristic).unwrap().1;
        if others
            .iter()
            .all(|&other| value(Heuristic::Gaschnig) > value(other))
        {
            winning_costs.push(cost as f64);
        }
    }
    winning_costs.sort_by(f64::total_cmp);

    let board = oracle::board(3, &goal, &goal);
    let outcome = Solver::default().advantage(&board, Heuristic::Gaschnig, &others, 3);
    let advantage = outcome.unwrap().found().unwrap();
    assert_eq!(advantage.states, 360);
    assert_eq!(advantage.wins, winning_costs.len() as u64);
    assert_eq!(advantage.examples.len(), 3);
    for (win, cost) in advantage.examples.iter().zip(winning_costs) {
        assert_eq!(win.cost, cost);
        assert_eq!(win.others[0], misplaced(&win.board));
        assert!(win.others.iter().all(|&other| win.value > other));
    }

    let never = with_own(misplaced).advantage(&board, Heuristic::Own, &others, 3);
    assert!(matches!(never, Ok(Outcome::Impossible)));
}
