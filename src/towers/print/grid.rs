//! A grid with its heights and the counts around it, at any scale.

use super::font::Face;
use super::scene::{Anchor, BLACK, Colour, Lettering, Point, Scene};
use super::setup::Ink;
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::{PARK, Side};
use crate::towers::solution::Solution;

// These lengths are shares of a cell's side.
/// The room for the counts on each side of the grid.
pub(super) const COUNT_ROOM: f64 = 0.75;
/// From the frame to the middle of a count.
const COUNT_DISTANCE: f64 = 0.43;
const COUNT_FONT: f64 = 0.48;
const WIDEST_COUNT: f64 = 0.64;
const HEIGHT_FONT: f64 = 0.58;
const GIVEN_PARK_RADIUS: f64 = 0.14;
const FOUND_PARK_RADIUS: f64 = 0.08;
/// How far the dash of a diagonal reaches into a cell from its corner.
const DASH: f64 = 0.2;

/// The lines have these thicknesses in cells of this side or more, and are thinner in smaller ones.
const FULL_STROKE_CELL: f64 = 24.0;
const CELL_STROKE: f64 = 0.6;
const BOX_STROKE: f64 = 2.4;
const FRAME_STROKE: f64 = 2.6;
/// A thinner line may not print.
const THINNEST_STROKE: f64 = 0.4;

const DIAGONAL_SHADE: Colour = Colour(0xe4, 0xe4, 0xe4);

pub(super) struct GridPicture<'a> {
    pub puzzle: &'a Puzzle,
    /// What fills the cells that are not given.
    pub solution: Option<&'a Solution>,
    pub ink: Ink,
    /// The top left corner of the frame.
    pub corner: Point,
    /// The side of a cell.
    pub cell: f64,
}

impl GridPicture<'_> {
    pub fn draw(&self, scene: &mut Scene) {
        if self.puzzle.rules().diagonals {
            self.draw_diagonals(scene);
        }
        self.draw_lines(scene);
        self.draw_counts(scene);
        self.draw_heights(scene);
    }

    /// The point that is so many cells to the right of the corner, and so many below it.
    fn point(&self, across: f64, down: f64) -> Point {
        let (left, top) = self.corner;
        (left + across * self.cell, top + down * self.cell)
    }

    fn thickness(&self, full: f64) -> f64 {
        let scale = (self.cell / FULL_STROKE_CELL).min(1.0);
        (full * scale).max(THINNEST_STROKE)
    }

    fn draw_diagonals(&self, scene: &mut Scene) {
        let size = self.puzzle.size() as f64;
        for row in 0..self.puzzle.size() {
            let row = row as f64;
            match self.ink {
                Ink::Colour => {
                    for column in [row, size - 1.0 - row] {
                        scene.square(self.point(column, row), self.cell, DIAGONAL_SHADE);
                    }
                }
                // The dashes leave the middle of each cell free for its height.
                Ink::Black => {
                    let thickness = self.thickness(CELL_STROKE);
                    for start in [row, row + 1.0 - DASH] {
                        let end = start + DASH;
                        scene.line(self.point(start, start), self.point(end, end), thickness);
                        let mirrored = |down: f64| self.point(size - down, down);
                        scene.line(mirrored(start), mirrored(end), thickness);
                    }
                }
            }
        }
    }

    fn draw_lines(&self, scene: &mut Scene) {
        let size = self.puzzle.size();
        let (box_width, box_height) = self.puzzle.rules().boxes.unwrap_or((size, size));
        for index in 0..=size {
            let thickness = |box_side: usize| {
                if index == 0 || index == size {
                    self.thickness(FRAME_STROKE)
                } else if index % box_side == 0 {
                    self.thickness(BOX_STROKE)
                } else {
                    self.thickness(CELL_STROKE)
                }
            };
            let at = index as f64;
            let end = size as f64;
            scene.line(
                self.point(at, 0.0),
                self.point(at, end),
                thickness(box_width),
            );
            scene.line(
                self.point(0.0, at),
                self.point(end, at),
                thickness(box_height),
            );
        }
    }

    fn draw_heights(&self, scene: &mut Scene) {
        let size = self.puzzle.size();
        let shown = self.solution.map_or(self.puzzle, Solution::as_puzzle);
        for (cell, height) in shown.givens() {
            let (row, column) = (cell / size, cell % size);
            let centre = self.point(column as f64 + 0.5, row as f64 + 0.5);
            let (face, radius, colour) = if self.puzzle.cell(row, column).is_some() {
                (Face::Bold, GIVEN_PARK_RADIUS, BLACK)
            } else {
                (Face::Regular, FOUND_PARK_RADIUS, self.ink.answers())
            };
            if height == PARK {
                scene.dot(centre, radius * self.cell, colour);
            } else {
                let lettering = Lettering::black(face.at(HEIGHT_FONT * self.cell), Anchor::Middle);
                scene.text(&height.to_string(), centre, lettering.coloured(colour));
            }
        }
    }

    fn draw_counts(&self, scene: &mut Scene) {
        let before = -COUNT_DISTANCE;
        let after = self.puzzle.size() as f64 + COUNT_DISTANCE;
        let font = Face::Regular.at(COUNT_FONT * self.cell);
        for (side, index) in self.puzzle.places() {
            let Some(count) = self.puzzle.count(side, index) else {
                continue;
            };
            let along = index as f64 + 0.5;
            let centre = match side {
                Side::Top => self.point(along, before),
                Side::Bottom => self.point(along, after),
                Side::Left => self.point(before, along),
                Side::Right => self.point(after, along),
            };
            let text = count.to_string();
            let font = font.shrunk_to(&text, WIDEST_COUNT * self.cell);
            scene.text(&text, centre, Lettering::black(font, Anchor::Middle));
        }
    }
}
