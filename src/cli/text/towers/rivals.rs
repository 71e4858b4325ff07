//! Two solutions of one puzzle, side by side.

use super::framed::{FramedGrid, Spot, padded, widest_number};
use super::picture::picture;
use crate::cli::text::layout::Layout;
use ziggusat::api::towers::Rivals;
use ziggusat::towers::{Puzzle, Rules, Solution};

pub fn shared_counts(grids: &[Solution; 2], colour: bool) -> Layout {
    let headline = "two grids with the same counts; they differ at *";
    Layout::prose(headline, side_by_side(&grids[0].edges(), grids, colour))
}

pub fn with_suggestion(puzzle: &Puzzle, rivals: &Rivals, colour: bool) -> String {
    let mut text = side_by_side(puzzle, &rivals.grids, colour);
    text += "\nThey differ at *. The counts are those that were given.";
    if let Some(clue) = rivals.suggestion {
        let effect = if rivals.makes_unique {
            "makes the first the only solution"
        } else {
            "keeps the first and rules out the second"
        };
        text += &format!("\nAdding {clue} {effect}.");
    }
    text
}

/// The two grids within the counts of `puzzle`. Their rules stand once above them.
fn side_by_side(puzzle: &Puzzle, [one, other]: &[Solution; 2], colour: bool) -> String {
    let mut lines = Vec::new();
    if puzzle.rules() != Rules::default() {
        lines.push(picture(&format!("rules: {}", puzzle.rules()), colour));
    }
    let left = against(puzzle, one.as_puzzle(), other.as_puzzle());
    let right = against(puzzle, other.as_puzzle(), one.as_puzzle());
    let width = left.lines().map(str::len).max().unwrap_or(0);
    for (left, right) in left.lines().zip(right.lines()) {
        let left = picture(&format!("{left:width$}"), colour);
        lines.push(format!("{left}     {}", picture(&right, colour)));
    }
    lines.join("\n")
}

/// One grid within the counts of `puzzle`, with a `*` after each cell that differs in `other`.
fn against(puzzle: &Puzzle, grid: &Puzzle, other: &Puzzle) -> String {
    let width = widest_number(puzzle);
    let entry = |spot| match spot {
        Spot::Count(side, index) => vec![padded(puzzle.count(side, index), width)],
        Spot::Cell(row, column) => {
            let height = grid.cell(row, column);
            let differs = height != other.cell(row, column);
            vec![padded(height, width) + if differs { "*" } else { " " }]
        }
    };
    FramedGrid::new(puzzle, 1, entry).text()
}
