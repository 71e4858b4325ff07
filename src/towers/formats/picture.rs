//! Drawing the text picture: counts around a framed grid, with a wall between boxes. The variants
//! and the constraints stand above it, where they are clearly its own in a batch.

use crate::towers::puzzle::Puzzle;
use crate::towers::rules::{PARK, Rules, Side};
use crate::towers::solution::Solution;
use std::fmt;

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Drawing::new(self, self).text(self.constraints()))
    }
}

impl Solution {
    /// The text picture, with a `*` after each cell that differs in `other`. It leaves out the
    /// constraints, so that two pictures fit side by side.
    pub fn picture_against(&self, other: &Self) -> String {
        Drawing::new(self.as_puzzle(), other.as_puzzle()).text([])
    }
}

struct Drawing<'a> {
    puzzle: &'a Puzzle,
    /// Cells that differ here are marked.
    other: &'a Puzzle,
    /// The digits of the widest number.
    digits: usize,
    /// Without boxes, the whole grid is one.
    box_width: usize,
    box_height: usize,
}

impl<'a> Drawing<'a> {
    fn new(puzzle: &'a Puzzle, other: &'a Puzzle) -> Self {
        let side = puzzle.size().max(1);
        let (box_width, box_height) = puzzle.rules().boxes.unwrap_or((side, side));
        let digits = puzzle.largest_count().max(side).to_string().len();
        Self {
            puzzle,
            other,
            digits,
            box_width,
            box_height,
        }
    }

    fn text(&self, constraints: impl IntoIterator<Item = &'a str>) -> String {
        let mut lines = Vec::new();
        if self.puzzle.rules() != Rules::default() {
            lines.push(format!("rules: {}", self.puzzle.rules()));
        }
        for constraint in constraints {
            lines.push(format!("where: {constraint}"));
        }
        lines.push(self.counts(Side::Top));
        lines.push(self.frame());
        for row in 0..self.puzzle.size() {
            if row > 0 && row.is_multiple_of(self.box_height) {
                lines.push(self.frame());
            }
            lines.push(self.row(row));
        }
        lines.push(self.frame());
        lines.push(self.counts(Side::Bottom));
        // A grid without cells has no counts.
        lines.retain(|line| !line.is_empty());
        lines.join("\n")
    }

    fn entry(&self, number: Option<usize>) -> String {
        let digits = self.digits;
        match number {
            None => format!("{:>digits$}", "."),
            Some(PARK) => format!("{:>digits$}", "x"),
            Some(number) => format!("{number:>digits$}"),
        }
    }

    /// The pieces for all the columns, with `wall` between boxes.
    fn across(&self, wall: &str, piece: impl Fn(usize) -> String) -> String {
        let mut text = String::new();
        for column in 0..self.puzzle.size() {
            if column > 0 && column.is_multiple_of(self.box_width) {
                text += wall;
            }
            text += &piece(column);
        }
        text
    }

    fn counts(&self, side: Side) -> String {
        let counts = self.across("  ", |index| {
            self.entry(self.puzzle.count(side, index)) + " "
        });
        let margin = " ".repeat(self.digits);
        format!("{margin}   {counts}").trim_end().to_owned()
    }

    fn frame(&self) -> String {
        let strokes = self.across("+-", |_| "-".repeat(self.digits + 1));
        format!("{} +-{strokes}+", " ".repeat(self.digits))
    }

    fn row(&self, row: usize) -> String {
        let cells = self.across("| ", |column| {
            let cell = self.puzzle.cell(row, column);
            let mark = if cell == self.other.cell(row, column) {
                " "
            } else {
                "*"
            };
            self.entry(cell) + mark
        });
        let left = self.entry(self.puzzle.count(Side::Left, row));
        let right = self.entry(self.puzzle.count(Side::Right, row));
        format!("{left} | {cells}| {}", right.trim_start())
    }
}
