//! Writes a heuristic, audits it, and searches with it.

use ziggusat::Outcome;
use ziggusat::npuzzle::{Board, Engine, Heuristic, OwnHeuristic, Solver};

/// The tiles that are out of their row, plus those that are out of their column.
fn out_of_line(board: &Board) -> f64 {
    let width = board.width();
    let goal = board.goal_tiles();
    let mut count = 0;
    for (cell, tile) in board.tiles().into_iter().enumerate() {
        let home = goal.iter().position(|&wanted| wanted == Some(tile));
        if tile != 0
            && let Some(home) = home
        {
            count += u32::from(cell / width != home / width);
            count += u32::from(cell % width != home % width);
        }
    }
    count.into()
}

fn main() -> ziggusat::Result<()> {
    let board: Board = "8 2 6/4 1 5/0 7 3".parse()?;
    let astar = Solver::default().engine(Engine::Astar);
    let own = astar
        .clone()
        .own_heuristic(OwnHeuristic::new("out-of-line", out_of_line));

    match own.audit(&board)? {
        Ok(audits) => {
            for audit in audits {
                println!(
                    "{} overestimates {} boards",
                    audit.name, audit.overestimates
                );
            }
        }
        Err(why) => println!("{why}"),
    }

    for (name, mut solver) in [
        ("misplaced", astar.clone().heuristic(Heuristic::Misplaced)),
        ("out-of-line", own),
        ("manhattan", astar.heuristic(Heuristic::Manhattan)),
    ] {
        match solver.solve(&board)? {
            Outcome::Found(solution) => {
                let expanded = solver.stats().expanded;
                println!("{name}: {} moves, {expanded} expanded", solution.cost());
            }
            Outcome::Impossible => println!("{name}: unsolvable"),
            Outcome::Unknown(why) => println!("{name}: {why}"),
        }
    }
    Ok(())
}
