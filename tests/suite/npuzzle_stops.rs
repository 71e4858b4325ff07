//! The N-puzzle's engines, stopped at every place where they check their budget.
//!
//! A call is run once for each k, with a budget that says "stop" from its k-th check on, until the
//! call finishes before that check. Wherever the stop lands, all that the call says must be true.

use crate::oracle;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;
use ziggusat::npuzzle::{Board, Costs, Encoding, Engine, Heuristic, Solver, Tables};
use ziggusat::{Budget, Outcome, Progress, Stats, Stop, Threads, sat};

const GOAL: [usize; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const HARDEST: [usize; 9] = [8, 6, 7, 2, 5, 4, 3, 0, 1];
/// Few enough nodes that a search can be stopped at each one.
const EASY: [usize; 9] = [4, 1, 3, 8, 0, 7, 2, 6, 5];

/// A solvable board and the cost of its cheapest solution.
struct Case {
    board: Board,
    optimum: f64,
}

fn eight_puzzle(tiles: [usize; 9]) -> Case {
    static DISTANCES: LazyLock<HashMap<Vec<usize>, u64>> =
        LazyLock::new(|| oracle::distances(3, &GOAL, [1; 4]));
    Case {
        board: oracle::board(3, &tiles, &GOAL),
        optimum: DISTANCES[&tiles[..]] as f64,
    }
}

/// What a call had done when it was stopped.
struct StoppedCall {
    /// The cost of its solution, if it gave one all the same.
    cost: Option<f64>,
    stats: Stats,
}

/// Runs the solver with a stop at its k-th budget check, and asserts that it says nothing false.
/// `None` means that it finished before that check.
fn stop_at(k: usize, solver: &Solver, budget: &Budget, case: &Case) -> Option<StoppedCall> {
    let checks = Arc::new(AtomicUsize::new(0));
    let bounds = Arc::new(Mutex::new(Vec::new()));
    let counter = Arc::clone(&checks);
    let reported = Arc::clone(&bounds);
    let mut budget = budget
        .clone()
        .stop_when(move || counter.fetch_add(1, Relaxed) + 1 >= k);
    budget = budget.on_progress(move |progress| {
        if let Progress::LowerBound(bound) = progress {
            reported.lock().unwrap().push(bound);
        }
    });
    let mut solver = solver.clone().budget(budget);
    let outcome = solver.solve(&case.board).unwrap();
    let was_stopped = checks.load(Relaxed) >= k;
    let stats = solver.stats().clone();

    let context = format!(
        "check {k}, optimum {}: {outcome:?} {solver:?}",
        case.optimum
    );
    for bound in bounds.lock().unwrap().iter().chain(&stats.lower_bound) {
        assert!(*bound <= case.optimum, "bound {bound} at {context}");
    }
    if let Some(best) = solver.best() {
        let is_true = best.cost() >= case.optimum && !best.is_optimal();
        assert!(is_true && was_stopped, "{context}");
    }
    let cost = match outcome {
        Outcome::Impossible => panic!("impossible at {context}"),
        Outcome::Unknown(why) => {
            assert!(was_stopped && why == Stop::Interrupt, "{context}");
            None
        }
        Outcome::Found(solution) => {
            assert!(solution.cost() >= case.optimum, "{context}");
            if solution.is_optimal() {
                assert_eq!(solution.cost(), case.optimum, "{context}");
            } else {
                assert_eq!(stats.engine, "quick", "{context}");
            }
            Some(solution.cost())
        }
    };
    if was_stopped {
        Some(StoppedCall { cost, stats })
    } else {
        None
    }
}

/// A call that is never stopped, and so must give a true answer.
fn finish(solver: &Solver, budget: &Budget, case: &Case) {
    assert!(stop_at(usize::MAX, solver, budget, case).is_none());
}

fn stop_everywhere_within(solver: &Solver, budget: &Budget, case: &Case) -> Vec<StoppedCall> {
    // Tables and automata are built once and kept. With them in place, every call has the same
    // checks, so none is skipped.
    finish(solver, budget, case);
    let mut calls = Vec::new();
    while let Some(call) = stop_at(calls.len() + 1, solver, budget, case) {
        calls.push(call);
    }
    calls
}

fn stop_everywhere(solver: &Solver, case: &Case) -> Vec<StoppedCall> {
    stop_everywhere_within(solver, &Budget::default(), case)
}

/// The figures of the calls that gave no answer, though their bound had reached the optimum.
fn unknown_at_last_bound<'a>(calls: &'a [StoppedCall], case: &Case) -> Vec<&'a Stats> {
    calls
        .iter()
        .filter(|call| call.cost.is_none() && call.stats.lower_bound == Some(case.optimum))
        .map(|call| &call.stats)
        .collect()
}

/// A stop between two iterations is easy to get right. This asserts that one landed within the
/// last, where a search that took it for the iteration's end would pass the optimum.
#[track_caller]
fn assert_stopped_within_last_iteration(calls: &[StoppedCall], case: &Case) {
    let late = unknown_at_last_bound(calls, case);
    let is_within = late.iter().any(|stats| stats.expanded > late[0].expanded);
    assert!(is_within, "{} stops: {late:?}", calls.len());
}

#[test]
fn a_stopped_generic_search_says_nothing_false() {
    let case = eight_puzzle(EASY);
    for engine in [Engine::Astar, Engine::AstarPath, Engine::Idastar] {
        let solver = Solver::default()
            .engine(engine)
            .textbook(true)
            .heuristic(Heuristic::Manhattan);
        assert_stopped_within_last_iteration(&stop_everywhere(&solver, &case), &case);
    }
}

#[test]
fn stopped_idastar_without_tables_says_nothing_false() {
    let case = eight_puzzle(HARDEST);
    for heuristic in [Heuristic::Manhattan, Heuristic::Conflict] {
        let solver = Solver::default()
            .engine(Engine::Idastar)
            .heuristic(heuristic);
        let calls = stop_everywhere(&solver, &case);
        assert!(calls.iter().any(|call| call.stats.expanded > 0));
    }

    // On this narrow board the Manhattan distance is weak, so the iterations are long.
    let tiles = [7, 0, 3, 1, 2, 4, 6, 5];
    let goal = [1, 2, 3, 4, 5, 6, 7, 0];
    let narrow = Case {
        board: oracle::board(4, &tiles, &goal),
        optimum: oracle::distances(4, &goal, [1; 4])[&tiles[..]] as f64,
    };
    let solver = Solver::default().heuristic(Heuristic::Manhattan);
    // These stops also land in the building of the automaton, unless another test has built it.
    let mut k = 1;
    while stop_at(k, &solver, &Budget::default(), &narrow).is_some() {
        k += 1;
    }
    assert_stopped_within_last_iteration(&stop_everywhere(&solver, &narrow), &narrow);
}

#[test]
fn stopped_idastar_with_tables_says_nothing_false_on_one_thread_or_several() {
    // With tables, only a board that is too large for the oracle has long iterations. Its optimum
    // is that of IDA* with linear conflicts, which takes too long to repeat here.
    let case = Case {
        board: Board::new(
            4,
            4,
            &[12, 2, 10, 14, 5, 0, 4, 15, 13, 11, 9, 8, 1, 6, 3, 7],
        )
        .unwrap(),
        optimum: 56.0,
    };
    let solver = Solver::default().heuristic(Heuristic::Pdb);
    for threads in [1, 2] {
        let budget = Budget::default().threads(Threads::new(threads));
        let calls = stop_everywhere_within(&solver, &budget, &case);
        assert_stopped_within_last_iteration(&calls, &case);
    }
}

#[test]
fn stopped_idastar_with_costs_says_nothing_false() {
    // The board is too large for the oracle, so that the iterations are long. A* gives its optimum.
    let tiles = [10, 2, 4, 1, 6, 14, 9, 8, 0, 5, 7, 3, 11, 12, 13, 15];
    let board = Board::new(4, 4, &tiles).unwrap();
    let solver = Solver::default().costs("up=2".parse().unwrap());
    let mut astar = solver.clone().engine(Engine::Astar);
    let optimum = astar.solve(&board).unwrap().found().unwrap().cost();
    let case = Case { board, optimum };
    let calls = stop_everywhere(&solver.engine(Engine::Idastar), &case);
    assert_stopped_within_last_iteration(&calls, &case);
}

#[test]
fn a_stopped_search_with_costs_on_a_small_board_says_nothing_false() {
    let costs: Costs = "up=3,left=0.5".parse().unwrap();
    let tiles = [2, 6, 4, 7, 1, 3, 5, 0];
    let goal = [1, 2, 3, 4, 5, 6, 7, 0];
    let halves = oracle::distances(4, &goal, [6, 2, 1, 2])[&tiles[..]];
    let case = Case {
        board: oracle::board(4, &tiles, &goal),
        optimum: halves as f64 / 2.0,
    };
    let solver = Solver::default().costs(costs);
    assert!(!unknown_at_last_bound(&stop_everywhere(&solver, &case), &case).is_empty());
    for engine in [Engine::Astar, Engine::AstarPath, Engine::Idastar] {
        let generic = solver.clone().engine(engine).textbook(true);
        assert_stopped_within_last_iteration(&stop_everywhere(&generic, &case), &case);
    }
}

fn planner(backend: sat::Backend) -> Solver {
    let mut options = sat::Options::default();
    options.backend = Some(backend);
    Solver::default().encoding(Encoding::ADDRESS).sat(options)
}

#[test]
fn a_stopped_planner_says_nothing_false() {
    let case = eight_puzzle(EASY);
    for backend in [sat::Backend::Varisat, sat::Backend::Cadical] {
        let mut solver = planner(backend);
        let calls = stop_everywhere(&solver, &case);

        // Once the last formula is loaded there is one check before its SAT solver starts, so any
        // other stop came from within the solver.
        assert!(solver.solve(&case.board).unwrap().found().is_some());
        let mut loaded = unknown_at_last_bound(&calls, &case);
        loaded.retain(|stats| stats.clauses == solver.stats().clauses);
        assert!(loaded.len() > 1, "{} stops: {solver:?}", calls.len());
    }
}

/// A timeout makes the quick engine go on shortening. This one never passes.
fn ample_time() -> Budget {
    Budget::default().timeout(Duration::from_secs(24 * 3600))
}

#[test]
fn stopped_quick_never_calls_a_longer_solution_optimal() {
    let case = eight_puzzle(HARDEST);
    let solver = Solver::default().engine(Engine::Quick);
    let calls = stop_everywhere_within(&solver, &ample_time(), &case);
    let is_longer = |call: &StoppedCall| call.cost.is_some_and(|cost| cost > case.optimum);
    assert!(calls.iter().any(|call| call.cost.is_none()));
    assert!(
        calls
            .iter()
            .any(|call| is_longer(call) && call.stats.expanded > 0)
    );
}

#[test]
fn quick_never_gives_a_longer_solution_for_a_later_stop() {
    let case = eight_puzzle(HARDEST);
    let solver = Solver::default().engine(Engine::Quick);
    let calls = stop_everywhere_within(&solver, &ample_time(), &case);
    let costs: Vec<f64> = calls.iter().filter_map(|call| call.cost).collect();
    assert!(
        costs.is_sorted_by(|earlier, later| earlier >= later),
        "{costs:?}"
    );
    assert!(costs.first() > costs.last(), "{costs:?}");
}

#[test]
fn an_unsolvable_board_is_impossible_however_soon_the_stop_comes() {
    let tiles = [2, 1, 3, 4, 5, 0];
    let goal = [1, 2, 3, 4, 5, 0];
    assert!(!oracle::distances(3, &goal, [1; 4]).contains_key(&tiles[..]));
    let board = oracle::board(3, &tiles, &goal);
    let mut solvers = vec![
        planner(sat::Backend::Varisat),
        Solver::default().textbook(true),
        Solver::default().costs("left=2".parse().unwrap()),
    ];
    for &engine in Engine::ALL {
        solvers.push(Solver::default().engine(engine));
    }
    for solver in solvers {
        let mut solver = solver.budget(Budget::default().stop_when(|| true));
        let outcome = solver.solve(&board).unwrap();
        assert_eq!(outcome, Outcome::Impossible, "{solver:?}");
    }
}

/// The name and the bytes of each table in the store's folder.
fn table_files(tables: &Tables) -> Vec<(std::ffi::OsString, Vec<u8>)> {
    let mut files = Vec::new();
    for file in tables.list().unwrap() {
        let name = file.path.file_name().unwrap().to_owned();
        files.push((name, std::fs::read(&file.path).unwrap()));
    }
    files
}

#[test]
fn auto_says_nothing_false_while_it_builds_tables_and_leaves_them_sound() {
    let case = eight_puzzle(HARDEST);
    let sound_folder = tempfile::tempdir().unwrap();
    let sound = Tables::in_folder(sound_folder.path());
    sound
        .build(&case.board, &Budget::default())
        .unwrap()
        .unwrap();
    let sound_files = table_files(&sound);

    let mut files_left_by_stops = Vec::new();
    for k in 1.. {
        let folder = tempfile::tempdir().unwrap();
        let tables = Tables::in_folder(folder.path());
        let solver = Solver::default().tables(tables.clone());
        if stop_at(k, &solver, &Budget::default(), &case).is_none() {
            break;
        }
        // Another process would find these files, and this one also has what is in memory.
        let left = table_files(&tables);
        assert!(left.iter().all(|file| sound_files.contains(file)), "{k}");
        files_left_by_stops.push(left.len());
        let with_tables = solver.heuristic(Heuristic::Pdb);
        finish(&with_tables, &Budget::default(), &case);
        assert!(table_files(&tables) == sound_files, "{k}");
    }
    // Stops landed before the first table was done, between the two, and in the search afterwards.
    files_left_by_stops.dedup();
    assert_eq!(files_left_by_stops, [0, 1, 2]);
}

#[test]
fn a_build_that_is_stopped_halfway_says_so_and_can_be_repeated() {
    let case = eight_puzzle(HARDEST);
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::in_folder(folder.path());
    let is_halfway = Arc::new(AtomicBool::new(false));
    let budget = Budget::default()
        .cancel_flag(Arc::clone(&is_halfway))
        .on_progress(move |progress| {
            if matches!(progress, Progress::Building { done, total, .. } if 2 * done > total) {
                is_halfway.store(true, Relaxed);
            }
        });
    let stopped = tables.build(&case.board, &budget).unwrap();
    assert_eq!(stopped.unwrap_err(), Stop::Interrupt);
    assert!(tables.list().unwrap().is_empty());

    tables
        .build(&case.board, &Budget::default())
        .unwrap()
        .unwrap();
    let solver = Solver::default().tables(tables).heuristic(Heuristic::Pdb);
    finish(&solver, &Budget::default(), &case);
}
