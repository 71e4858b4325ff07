//! Solves one of the two hardest 8-puzzles, by IDA* and by SAT planning.

use std::time::Duration;
use ziggusat::npuzzle::{Board, Engine, Solver};
use ziggusat::{Budget, Outcome};

fn main() -> ziggusat::Result<()> {
    let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
    let budget = Budget::default().timeout(Duration::from_secs(60));
    for engine in [Engine::Idastar, Engine::Sat] {
        let mut solver = Solver::default().engine(engine).budget(budget.clone());
        match solver.solve(&board)? {
            Outcome::Found(solution) => {
                println!("{engine}: {} moves, {solution}", solution.moves().len());
            }
            Outcome::Impossible => println!("{engine}: unsolvable"),
            Outcome::Unknown(why) => println!("{engine}: {why}"),
        }
    }
    Ok(())
}
