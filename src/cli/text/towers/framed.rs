//! A framed grid with its four sides, like a puzzle's picture, in which each place holds lines of
//! text. A column is as wide and a row as high as its largest entry.

use ziggusat::towers::{Clue, PARK, Puzzle, Side};

/// A place, with its row and column or its index counted from 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    Cell(usize, usize),
    Count(Side, usize),
}

/// A height or a count as pictures have it.
pub fn symbol(value: usize) -> String {
    if value == PARK {
        "x".to_owned()
    } else {
        value.to_string()
    }
}

/// A value, or a dot for an unknown one, with spaces before it to fill the width.
pub fn padded(value: Option<usize>, width: usize) -> String {
    match value {
        Some(value) => format!("{:>width$}", symbol(value)),
        None => format!("{:>width$}", "."),
    }
}

/// The digits of the widest height or given count.
pub fn widest_number(puzzle: &Puzzle) -> usize {
    let mut largest = puzzle.size();
    for clue in puzzle.clues() {
        if let Clue::Count { count, .. } = clue {
            largest = largest.max(count);
        }
    }
    largest.to_string().len()
}

/// The lines of one place.
pub type Entry = Vec<String>;

pub struct FramedGrid {
    top: Vec<Entry>,
    bottom: Vec<Entry>,
    left: Vec<Entry>,
    right: Vec<Entry>,
    rows: Vec<Vec<Entry>>,
    /// The width and height of the boxes, between which walls are drawn.
    boxes: Option<(usize, usize)>,
    /// The spaces between two columns of one box.
    spacing: usize,
}

impl FramedGrid {
    /// A grid with the puzzle's size and boxes.
    pub fn new(puzzle: &Puzzle, spacing: usize, entry: impl Fn(Spot) -> Entry) -> Self {
        let indices = 0..puzzle.size();
        let along = |side| {
            indices
                .clone()
                .map(|index| entry(Spot::Count(side, index)))
                .collect()
        };
        let cells = |row| {
            indices
                .clone()
                .map(|column| entry(Spot::Cell(row, column)))
                .collect()
        };
        Self {
            top: along(Side::Top),
            bottom: along(Side::Bottom),
            left: along(Side::Left),
            right: along(Side::Right),
            rows: indices.clone().map(cells).collect(),
            boxes: puzzle.rules().boxes,
            spacing,
        }
    }

    pub fn text(&self) -> String {
        let size = self.rows.len();
        if size == 0 {
            return String::new();
        }
        let (box_width, box_height) = self.boxes.unwrap_or((size, size));
        let columns = Columns {
            margin: widest(&self.left),
            widths: (0..size).map(|column| self.width(column)).collect(),
            box_width,
            spacing: self.spacing,
        };
        // Rows of several lines would run together without a gap.
        let needs_gaps = (0..size).any(|row| self.height(row) > 1);

        let mut lines = columns.outside(&self.top);
        lines.push(columns.frame());
        for (row, cells) in self.rows.iter().enumerate() {
            if row > 0 && row.is_multiple_of(box_height) {
                lines.push(columns.frame());
            } else if row > 0 && needs_gaps {
                lines.push(columns.gap());
            }
            for line in 0..self.height(row) {
                let left = line_of(&self.left[row], line);
                let right = line_of(&self.right[row], line);
                lines.push(columns.line(left, &lines_of(cells, line), right, '|'));
            }
        }
        lines.push(columns.frame());
        lines.extend(columns.outside(&self.bottom));
        lines.join("\n")
    }

    fn width(&self, column: usize) -> usize {
        let cells = self.rows.iter().map(|row| &row[column]);
        widest(cells.chain([&self.top[column], &self.bottom[column]]))
    }

    fn height(&self, row: usize) -> usize {
        highest(
            self.rows[row]
                .iter()
                .chain([&self.left[row], &self.right[row]]),
        )
    }
}

struct Columns {
    /// The width of the left side.
    margin: usize,
    widths: Vec<usize>,
    box_width: usize,
    spacing: usize,
}

impl Columns {
    fn line(&self, left: &str, cells: &[&str], right: &str, wall: char) -> String {
        let mut line = format!("{left:>margin$}", margin = self.margin);
        for (column, (cell, &width)) in cells.iter().zip(&self.widths).enumerate() {
            if column.is_multiple_of(self.box_width) {
                line += &format!(" {wall} {cell:width$}");
            } else {
                line += &" ".repeat(self.spacing);
                line += &format!("{cell:width$}");
            }
        }
        line += &format!(" {wall} {right}");
        line.trim_end().to_owned()
    }

    fn gap(&self) -> String {
        self.line("", &vec![""; self.widths.len()], "", '|')
    }

    fn frame(&self) -> String {
        let walls = self.gap().trim_start().replace(' ', "-").replace('|', "+");
        format!("{} {walls}", " ".repeat(self.margin))
    }

    /// The lines of the top or the bottom side.
    fn outside(&self, side: &[Entry]) -> Vec<String> {
        (0..highest(side))
            .map(|line| self.line("", &lines_of(side, line), "", ' '))
            .collect()
    }
}

fn line_of(entry: &Entry, line: usize) -> &str {
    entry.get(line).map_or("", String::as_str)
}

fn lines_of(entries: &[Entry], line: usize) -> Vec<&str> {
    entries.iter().map(|entry| line_of(entry, line)).collect()
}

fn widest<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> usize {
    let lines = entries.into_iter().flatten();
    lines.map(String::len).max().unwrap_or(0)
}

fn highest<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> usize {
    entries.into_iter().map(Vec::len).max().unwrap_or(0)
}
