//! Boards and goals in words, and the board after each move.

use ziggusat::api::npuzzle::NpuzzleAnswer;
use ziggusat::api::{Answer, Record};
use ziggusat::npuzzle::{Board, Format, Goal, Notation, Solution};

pub fn on_one_line(board: &Board) -> String {
    Format::Slashes
        .write(board, None)
        .expect("slashes hold any board")
}

/// The goal's name, or else its tiles.
pub fn goal(board: &Board) -> String {
    let goal = board.goal();
    match goal.name() {
        Some(name) => name.to_owned(),
        None => {
            let solved = Board::solved(board.width(), board.height(), &goal);
            on_one_line(&solved.expect("a board's own goal fits it"))
        }
    }
}

/// A note for a record whose text is a board without its goal, unless that is the usual one.
pub fn note_on_lost_goal(record: &Record) -> Option<String> {
    let Answer::Npuzzle(
        NpuzzleAnswer::Generated { board, .. } | NpuzzleAnswer::Converted { board, .. },
    ) = &record.answer
    else {
        return None;
    };
    if board.goal() == Goal::BlankLast {
        return None;
    }
    Some(format!(
        "this format does not hold the goal: read it with --goal '{}', or use --json",
        goal(board)
    ))
}

/// The board before the first move and after each.
pub fn steps(
    board: &Board,
    solution: &Solution,
    notation: Notation,
) -> impl Iterator<Item = String> {
    let mut now = board.clone();
    let after_moves = solution
        .moves()
        .iter()
        .zip(1u64..)
        .map_while(move |(&step, number)| {
            let spelt = notation.write(&now, &[step]);
            now = now.after(step)?;
            Some(format!("\nmove {number}: {spelt}\n{now}"))
        });
    std::iter::once(format!("\nstart\n{board}")).chain(after_moves)
}
