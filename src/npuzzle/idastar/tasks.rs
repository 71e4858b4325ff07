//! Sharing an iteration among threads.
//!
//! The top of the tree is searched once, down to a depth at which it is wide enough. Each path to
//! that depth is a task, and the tasks are handed out in the order of a search on one thread.

use super::depth_first::DepthFirstSearch;
use super::incremental::IncrementalHeuristic;
use super::iteration::{
    EarlyExit, Iteration, IterationCounts, IterationResult, SubtreeSearch, Wanted,
};
use crate::base::locks::{into_inner, lock};
use crate::host::parallel;
use crate::npuzzle::Move;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

/// An iteration gets one task for this many nodes of the iteration before.
const PREVIOUS_NODES_PER_TASK: u64 = 10_000;
const MAX_TASKS_PER_THREAD: u64 = 4096;
/// An iteration that would have fewer tasks runs on the calling thread.
const MIN_TASKS: u64 = 8;
/// Where each solution is wanted, the tasks run in rounds of this many for each thread. A round's
/// solutions are handed over at its end, by the calling thread.
const ROUND_TASKS_PER_THREAD: usize = 128;

/// What the finished tasks have given.
struct TaskTotals {
    counts: IterationCounts,
    solution: Option<Vec<Move>>,
}

/// Runs an iteration with `search`. The `heuristic` serves to cut a large one into tasks.
pub fn run(
    iteration: &Iteration<'_>,
    heuristic: &impl IncrementalHeuristic,
    mut search: impl SubtreeSearch,
    mut wanted: Wanted<'_>,
) -> IterationResult {
    let threads = iteration.budget.thread_count() as u64;
    let useful = iteration.previous_nodes / PREVIOUS_NODES_PER_TASK;
    let tasks = useful.min(MAX_TASKS_PER_THREAD * threads);
    if threads == 1 || tasks < MIN_TASKS {
        let exit = search.search_below(&[], &mut wanted).err();
        let counts = search.take_counts();
        return IterationResult { counts, exit };
    }

    let mut splitter = DepthFirstSearch::new(iteration, heuristic.clone());
    let mut result = match splitter.split(tasks as usize) {
        Ok(prefixes) => match wanted {
            Wanted::First => find_first(iteration, &search, &prefixes),
            Wanted::Each(_) => find_each(iteration, &search, &prefixes, &mut wanted),
        },
        Err(exit) => IterationResult {
            counts: IterationCounts::default(),
            exit: Some(exit),
        },
    };
    result.counts.merge(splitter.take_counts());
    result
}

fn find_first(
    iteration: &Iteration<'_>,
    search: &impl SubtreeSearch,
    prefixes: &[Vec<Move>],
) -> IterationResult {
    let totals = Mutex::new(TaskTotals {
        counts: IterationCounts::default(),
        solution: None,
    });
    let new_worker = || {
        let mut search = search.clone();
        let totals = &totals;
        move |task: usize| {
            let ended = search.search_below(&prefixes[task], &mut Wanted::First);
            let mut totals = lock(totals);
            totals.counts.merge(search.take_counts());
            if let Err(EarlyExit::Solved(moves)) = &ended {
                totals.solution.get_or_insert_with(|| moves.clone());
                iteration.is_solved.store(true, Relaxed);
            }
            ended
        }
    };
    let first_exit = parallel::spread(iteration.budget, prefixes.len(), new_worker).err();

    // A task that gave way to a solution may have reported before the task that found it.
    let totals = into_inner(totals);
    let exit = match totals.solution {
        Some(moves) => Some(EarlyExit::Solved(moves)),
        None => first_exit,
    };
    IterationResult {
        counts: totals.counts,
        exit,
    }
}

fn find_each(
    iteration: &Iteration<'_>,
    search: &impl SubtreeSearch,
    prefixes: &[Vec<Move>],
    wanted: &mut Wanted<'_>,
) -> IterationResult {
    let mut counts = IterationCounts::default();
    for round in prefixes.chunks(ROUND_TASKS_PER_THREAD * iteration.budget.thread_count()) {
        let (result, solutions) = collect_solutions(iteration, search, round);
        counts.merge(result.counts);
        // What was found before a stop is still handed over.
        for moves in solutions {
            if let Err(exit) = wanted.take(moves) {
                let exit = Some(exit);
                return IterationResult { counts, exit };
            }
        }
        if result.exit.is_some() {
            return IterationResult { counts, ..result };
        }
    }
    IterationResult { counts, exit: None }
}

/// The solutions below the prefixes, in the order of the prefixes.
fn collect_solutions(
    iteration: &Iteration<'_>,
    search: &impl SubtreeSearch,
    prefixes: &[Vec<Move>],
) -> (IterationResult, Vec<Vec<Move>>) {
    let totals = Mutex::new((IterationCounts::default(), vec![Vec::new(); prefixes.len()]));
    let new_worker = || {
        let mut search = search.clone();
        let totals = &totals;
        move |task: usize| {
            let mut solutions = Vec::new();
            let mut keep = |moves: &[Move]| {
                solutions.push(moves.to_vec());
                ControlFlow::Continue(())
            };
            let ended = search.search_below(&prefixes[task], &mut Wanted::Each(&mut keep));
            let mut totals = lock(totals);
            let (counts, solutions_by_task) = &mut *totals;
            counts.merge(search.take_counts());
            solutions_by_task[task] = solutions;
            ended
        }
    };
    let exit = parallel::spread(iteration.budget, prefixes.len(), new_worker).err();
    let (counts, solutions_by_task) = into_inner(totals);
    (IterationResult { counts, exit }, solutions_by_task.concat())
}
