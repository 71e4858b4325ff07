//! Solves a Towers puzzle, and proves that its solution is the only one.

use ziggusat::Outcome;
use ziggusat::towers::{Puzzle, Solver, Uniqueness};

fn main() -> ziggusat::Result<()> {
    let puzzle: Puzzle = "5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2".parse()?;
    match Solver::default().unique(&puzzle)? {
        Outcome::Found(Uniqueness::Unique(solution)) => println!("{solution}"),
        Outcome::Found(Uniqueness::Ambiguous(one, other)) => {
            println!("not unique:\n{}", one.picture_against(&other))
        }
        Outcome::Impossible => println!("no solution"),
        Outcome::Unknown(why) => println!("gave up: {why}"),
    }
    Ok(())
}
