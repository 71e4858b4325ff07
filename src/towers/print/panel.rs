//! One puzzle as a picture: a title, the grid with its counts around it, and below it the variants
//! and the constraints.

use super::font::fitting_size;
use super::wrap;
use crate::base::drawing::{canvas, label, rectangle};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::{PARK, Side};
use crate::towers::solution::Solution;
use crate::{Error, Result};
use svg::Node;
use svg::node::element::{Circle, Group, Rectangle};

/// The side of a cell.
const CELL: f64 = 40.0;
/// The height of the strips for the title and the variants.
const CAPTION: f64 = 26.0;
/// From the top or bottom of the panel to the middle of a caption's text.
const CAPTION_INSET: f64 = CAPTION * 0.65;
const PARK_RADIUS: u32 = 5;

const TITLE_FONT: f64 = 16.0;
const VARIANTS_FONT: f64 = 13.0;
const CONSTRAINT_FONT: f64 = 10.0;
const HEIGHT_FONT: f64 = 23.0;
const COUNT_FONT: f64 = 19.0;

/// The width of a character of a constraint, whose font has a fixed pitch.
const CONSTRAINT_PITCH: f64 = 0.625 * CONSTRAINT_FONT;
/// The height of a line of constraints.
const CONSTRAINT_LINE: f64 = 13.0;
/// The room on either side of the constraints.
const CONSTRAINT_MARGIN: f64 = 10.0;

const CELL_STROKE: f64 = 0.7;
const BOX_STROKE: f64 = 2.0;
const FRAME_STROKE: f64 = 2.5;

const ANSWER_COLOUR: &str = "#1f5fbf";
const DIAGONAL_COLOUR: &str = "#e4e4e4";
const VARIANTS_COLOUR: &str = "#555";

/// One puzzle as it is drawn.
#[derive(Clone, Debug)]
pub struct Panel {
    title: String,
    puzzle: Puzzle,
    solution: Option<Solution>,
}

impl Panel {
    /// The puzzle under a title, without its solution.
    pub fn new(title: impl Into<String>, puzzle: Puzzle) -> Self {
        Self {
            title: title.into(),
            puzzle,
            solution: None,
        }
    }

    /// The same with the other cells filled in, in blue. It is an error if the solution is another
    /// puzzle's.
    pub fn with_solution(mut self, solution: &Solution) -> Result<Self> {
        let Ok(solution) = Solution::checked(&self.puzzle, &solution.grid()) else {
            return Err(Error::input(
                "the solution does not solve the panel's puzzle",
            ));
        };
        self.solution = Some(solution);
        Ok(self)
    }

    /// The panel as an SVG file.
    pub fn svg(&self) -> String {
        let (width, height) = self.extent();
        canvas(width, height).add(self.draw()).to_string()
    }

    pub(super) fn without_solution(&self) -> Self {
        Self::new(&self.title, self.puzzle.clone())
    }

    pub(super) fn grid_size(&self) -> usize {
        self.puzzle.size()
    }

    /// The width and height.
    pub(super) fn extent(&self) -> (f64, f64) {
        let (width, height) = self.extent_above_constraints();
        let lines = self.constraint_lines().len();
        (width, height + lines as f64 * CONSTRAINT_LINE)
    }

    /// The counts take the room of one cell on each side.
    fn extent_above_constraints(&self) -> (f64, f64) {
        let width = (self.puzzle.size() + 2) as f64 * CELL;
        (width, width + 2.0 * CAPTION)
    }

    fn constraint_lines(&self) -> Vec<String> {
        let (width, _) = self.extent_above_constraints();
        let characters = (width - 2.0 * CONSTRAINT_MARGIN) / CONSTRAINT_PITCH;
        wrap::lines(self.puzzle.constraints(), characters as usize)
    }

    pub(super) fn draw(&self) -> Group {
        let (width, height) = self.extent_above_constraints();

        let font = fitting_size(&self.title, width, TITLE_FONT);
        let title = label(&self.title, width / 2.0, CAPTION_INSET, font).set("font-weight", "bold");

        let offset = format!("translate({CELL} {})", CELL + CAPTION);
        let mut grid = Group::new().set("transform", offset);
        self.draw_lines(&mut grid);
        self.draw_heights(&mut grid);
        self.draw_counts(&mut grid);

        let text = self.puzzle.rules().to_string();
        let font = fitting_size(&text, width, VARIANTS_FONT);
        let variants =
            label(&text, width / 2.0, height - CAPTION_INSET, font).set("fill", VARIANTS_COLOUR);

        let mut panel = Group::new().add(title).add(grid).add(variants);
        // The constraints move up into the strip of the variants if that is empty.
        let top = if text.is_empty() {
            height - CAPTION_INSET
        } else {
            height
        };
        self.draw_constraints(&mut panel, top);
        panel
    }

    fn draw_constraints(&self, panel: &mut Group, top: f64) {
        for (index, line) in self.constraint_lines().iter().enumerate() {
            // SVG drops the spaces at the start of a text.
            let words = line.trim_start();
            let indent = (line.len() - words.len()) as f64 * CONSTRAINT_PITCH;
            let y = top + index as f64 * CONSTRAINT_LINE;
            let text = label(words, CONSTRAINT_MARGIN + indent, y, CONSTRAINT_FONT)
                .set("font-family", "monospace")
                .set("text-anchor", "start");
            panel.append(text);
        }
    }

    fn draw_lines(&self, grid: &mut Group) {
        let size = self.puzzle.size();
        let rules = self.puzzle.rules();
        for row in 0..size {
            for column in 0..size {
                let mut cell = outline(row, column, (1, 1), CELL_STROKE);
                let is_on_diagonal = row == column || row + column == size - 1;
                if rules.diagonals && is_on_diagonal {
                    cell.assign("fill", DIAGONAL_COLOUR);
                }
                grid.append(cell);
            }
        }
        if let Some((width, height)) = rules.boxes {
            for row in (0..size).step_by(height) {
                for column in (0..size).step_by(width) {
                    grid.append(outline(row, column, (width, height), BOX_STROKE));
                }
            }
        }
        grid.append(outline(0, 0, (size, size), FRAME_STROKE));
    }

    fn draw_heights(&self, grid: &mut Group) {
        let size = self.puzzle.size();
        let shown = self
            .solution
            .as_ref()
            .map_or(&self.puzzle, Solution::as_puzzle);
        for (cell, height) in shown.givens() {
            let (row, column) = (cell / size, cell % size);
            let (x, y) = (centre(column as f64), centre(row as f64));
            let is_given = self.puzzle.cell(row, column).is_some();
            let colour = if is_given { "black" } else { ANSWER_COLOUR };
            if height == PARK {
                let dot = Circle::new()
                    .set("cx", x)
                    .set("cy", y)
                    .set("r", PARK_RADIUS);
                grid.append(dot.set("fill", colour));
            } else {
                let weight = if is_given { "bold" } else { "normal" };
                let number = label(&height.to_string(), x, y, HEIGHT_FONT);
                grid.append(number.set("fill", colour).set("font-weight", weight));
            }
        }
    }

    fn draw_counts(&self, grid: &mut Group) {
        // A count stands a tenth of a cell nearer to the grid than a further cell would.
        let before = centre(-0.9);
        let after = centre(self.puzzle.size() as f64 - 0.1);
        for (side, index) in self.puzzle.places() {
            let Some(count) = self.puzzle.count(side, index) else {
                continue;
            };
            let along = centre(index as f64);
            let (x, y) = match side {
                Side::Top => (along, before),
                Side::Bottom => (along, after),
                Side::Left => (before, along),
                Side::Right => (after, along),
            };
            grid.append(label(&count.to_string(), x, y, COUNT_FONT));
        }
    }
}

/// The border of a block of cells, given its top left cell and its width and height in cells.
fn outline(row: usize, column: usize, (width, height): (usize, usize), stroke: f64) -> Rectangle {
    let length = |cells: usize| cells as f64 * CELL;
    rectangle(length(column), length(row), length(width), length(height))
        .set("fill", "none")
        .set("stroke", "black")
        .set("stroke-width", stroke)
}

/// The coordinate of the middle of a row or column.
fn centre(index: f64) -> f64 {
    ((index + 0.5) * CELL).round()
}
