//! Solves 15-puzzles with the solver that slidy names as its fastest for single moves.
//!
//! It reads a board from each line, such as `1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15`. It prints the
//! CPU seconds that the tables took, and then for each board the fewest moves and the CPU seconds.

use cpu_time::ProcessTime;
use slidy::puzzle::puzzle::Puzzle;
use slidy::solver::Solver4x4Stm;
use slidy::solver::solver::Solver;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let start = ProcessTime::now();
    let solver = Solver4x4Stm::default();
    println!("{}", start.elapsed().as_secs_f64());

    for line in std::io::stdin().lines() {
        let board: Puzzle = line?.parse()?;
        let start = ProcessTime::now();
        let length: u64 = solver.solve(&board)?.len_stm();
        println!("{length} {}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
