//! Boards on one line, and the board after each move.

use itertools::Itertools;
use ziggusat::api::npuzzle::NpuzzleAnswer;
use ziggusat::api::{Answer, Record};
use ziggusat::npuzzle::{Board, Format, Goal, Notation, Solution};

pub fn on_one_line(board: &Board) -> String {
    Format::Slashes
        .write(board, None)
        .expect("slashes hold any board")
}

/// Rows between slashes, with `*` for a tile that the goal leaves free.
pub fn tiles_on_one_line(tiles: &[Option<usize>], width: usize) -> String {
    let spelt = |tile: &Option<usize>| match tile {
        Some(number) => number.to_string(),
        None => "*".to_owned(),
    };
    let mut rows = tiles
        .chunks(width)
        .map(|row| row.iter().map(spelt).join(" "));
    rows.join("/")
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
        board.goal_text()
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
