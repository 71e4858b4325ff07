//! Sharing an iteration among threads.
//!
//! The top of the tree is searched once, down to a depth at which it is wide enough. Each path to
//! that depth is a task, and the tasks are handed out in the order of a search on one thread.

use super::depth_first::DepthFirstSearch;
use super::incremental::IncrementalHeuristic;
use super::iteration::{EarlyExit, Iteration, IterationCounts, IterationResult, SubtreeSearch};
use crate::host::parallel;
use crate::npuzzle::Move;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

/// An iteration gets one task for this many nodes of the iteration before.
const PREVIOUS_NODES_PER_TASK: u64 = 10_000;
const MAX_TASKS_PER_THREAD: u64 = 4096;
/// An iteration that would have fewer tasks runs on the calling thread.
const MIN_TASKS: u64 = 8;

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
) -> IterationResult {
    let threads = iteration.budget.thread_count() as u64;
    let wanted = iteration.previous_nodes / PREVIOUS_NODES_PER_TASK;
    let tasks = wanted.min(MAX_TASKS_PER_THREAD * threads);
    if threads == 1 || tasks < MIN_TASKS {
        let exit = search.search_below(&[]).err();
        let counts = search.take_counts();
        return IterationResult { counts, exit };
    }

    let mut splitter = DepthFirstSearch::new(iteration, heuristic.clone());
    let mut result = match splitter.split(tasks as usize) {
        Ok(prefixes) => run_in_parallel(iteration, &search, &prefixes),
        Err(exit) => IterationResult {
            counts: IterationCounts::default(),
            exit: Some(exit),
        },
    };
    result.counts.merge(splitter.take_counts());
    result
}

fn run_in_parallel(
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
            let ended = search.search_below(&prefixes[task]);
            let mut totals = totals.lock().unwrap_or_else(PoisonError::into_inner);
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
    let totals = totals.into_inner().unwrap_or_else(PoisonError::into_inner);
    let exit = match totals.solution {
        Some(moves) => Some(EarlyExit::Solved(moves)),
        None => first_exit,
    };
    IterationResult {
        counts: totals.counts,
        exit,
    }
}
