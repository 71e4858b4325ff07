//! A grid in mid-game, with some of its places pointed out.

use super::candidates::pencil_marks;
use super::framed::{Entry, FramedGrid, Spot, padded, widest_number};
use super::picture::picture;
use ziggusat::towers::{CandidateGrid, Clue, Puzzle, Step};

/// The places that a picture points out.
#[derive(Default)]
pub struct Highlights {
    /// These stand in brackets.
    pub spoken_of: Vec<Spot>,
    /// These have a `*` after them instead.
    pub starred: Vec<Spot>,
}

impl Highlights {
    /// Adds the cells and counts that a step speaks of.
    pub fn add_step(&mut self, step: &Step) {
        for &(row, column) in &step.cells {
            self.spoken_of.push(Spot::Cell(row, column));
        }
        for clue in &step.counts {
            if let Clue::Count { side, index, .. } = *clue {
                self.spoken_of.push(Spot::Count(side, index));
            }
        }
    }

    fn around(&self, spot: Spot, text: &str) -> String {
        if self.starred.contains(&spot) {
            format!(" {text}*")
        } else if self.spoken_of.contains(&spot) {
            format!("[{text}]")
        } else {
            format!(" {text} ")
        }
    }
}

/// The givens, with the player's entries and pencil marks.
pub fn as_played(puzzle: &Puzzle, highlights: &Highlights, colour: bool) -> String {
    let width = widest_number(puzzle);
    draw(puzzle, highlights, colour, |row, column| {
        let height = puzzle.cell(row, column).or(puzzle.entry(row, column));
        let marks = puzzle.marks(row, column);
        if height.is_none() && !marks.is_empty() {
            pencil_marks(&marks, puzzle.size())
        } else {
            vec![padded(height, width)]
        }
    })
}

/// The towers that are placed, and the candidates of every other cell.
pub fn with_candidates(
    puzzle: &Puzzle,
    candidates: &CandidateGrid,
    highlights: &Highlights,
    colour: bool,
) -> String {
    let width = widest_number(puzzle);
    draw(puzzle, highlights, colour, |row, column| {
        let heights = candidates.cell(row, column);
        if candidates.is_placed(row, column) {
            vec![padded(heights.first().copied(), width)]
        } else {
            pencil_marks(&heights, puzzle.size())
        }
    })
}

fn draw(
    puzzle: &Puzzle,
    highlights: &Highlights,
    colour: bool,
    cell: impl Fn(usize, usize) -> Entry,
) -> String {
    let width = widest_number(puzzle);
    let entry = |spot| {
        let lines = match spot {
            Spot::Cell(row, column) => cell(row, column),
            Spot::Count(side, index) => vec![padded(puzzle.count(side, index), width)],
        };
        let highlighted = lines.iter().map(|line| highlights.around(spot, line));
        highlighted.collect()
    };
    picture(&FramedGrid::new(puzzle, 0, entry).text(), colour)
}
