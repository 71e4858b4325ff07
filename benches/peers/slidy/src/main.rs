//! Solves 15-puzzles with the solver that slidy names as its fastest for a metric.
//!
//! Its argument is the metric, `single` or `multi`. It reads a board from each line, such as
//! `1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15`. It prints the CPU seconds that the tables took, and
//! then for each board the fewest moves and the CPU seconds.

use cpu_time::ProcessTime;
use slidy::puzzle::puzzle::Puzzle;
use slidy::solver::solver::Solver;
use slidy::solver::{Solver4x4Mtm, Solver4x4Stm};
use std::error::Error;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let start = ProcessTime::now();
    match std::env::args().nth(1).as_deref() {
        Some("single") => {
            let solver = Solver4x4Stm::default();
            solve_each(start, |board| Ok(solver.solve(board)?.len_stm()))
        }
        Some("multi") => {
            let solver = Solver4x4Mtm::default();
            solve_each(start, |board| Ok(solver.solve(board)?.len_mtm()))
        }
        _ => Err("give the metric: single or multi".into()),
    }
}

/// The tables have been built since `tables_start`.
fn solve_each(
    tables_start: ProcessTime,
    fewest_moves: impl Fn(&Puzzle) -> Result<u64>,
) -> Result<()> {
    println!("{}", tables_start.elapsed().as_secs_f64());
    for line in std::io::stdin().lines() {
        let board: Puzzle = line?.parse()?;
        let start = ProcessTime::now();
        let length = fewest_moves(&board)?;
        println!("{length} {}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
