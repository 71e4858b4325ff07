//! The checker, through which every move list passes before anyone sees it.
//!
//! It replays the moves on a copy of the tiles, and has its own rule for which tile slides. So it
//! shares nothing with the engines, and a mistake in their geometry cannot hide here.

use super::board::Board;
use super::moves::Move;
use super::violation::Violation;

/// What is wrong with these moves as a solution. An empty list means that they solve the board.
///
/// Nothing after an impossible move is judged.
pub fn violations(board: &Board, moves: &[Move]) -> Vec<Violation> {
    let width = board.width();
    let height = board.height();
    let mut tiles = board.tiles();
    let mut blank = board.blank();
    for (index, &step) in moves.iter().enumerate() {
        let row = blank / width;
        let column = blank % width;
        let sliding = match step {
            Move::Up if row + 1 < height => blank + width,
            Move::Down if row > 0 => blank - width,
            Move::Left if column + 1 < width => blank + 1,
            Move::Right if column > 0 => blank - 1,
            _ => {
                let number = index + 1;
                return vec![Violation::IllegalMove { number, step }];
            }
        };
        tiles.swap(blank, sliding);
        blank = sliding;
    }

    let mut misplaced = 0;
    let mut is_blank_misplaced = false;
    for (&tile, wanted) in tiles.iter().zip(board.goal_tiles()) {
        match wanted {
            Some(0) if tile != 0 => is_blank_misplaced = true,
            Some(wanted) if tile != wanted => misplaced += 1,
            _ => {}
        }
    }
    if misplaced > 0 {
        return vec![Violation::Unsolved { misplaced }];
    }
    if is_blank_misplaced {
        return vec![Violation::MisplacedBlank];
    }
    Vec::new()
}

/// The same as [`violations`], with each as a sentence.
pub fn check(board: &Board, moves: &[Move]) -> Vec<String> {
    let found = violations(board, moves);
    found.iter().map(Violation::to_string).collect()
}
