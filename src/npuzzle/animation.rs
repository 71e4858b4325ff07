//! Boards as SVG, still or playing a solution.
//!
//! Time is counted in ticks. A move takes one tick, and the board rests for a few at each end.

use super::board::{Board, Slide};
use super::moves::Move;
use super::shape::Shape;
use crate::base::drawing::{canvas, label, rectangle};
use crate::{Error, Result, limits};
use itertools::Itertools;
use svg::node::element::{AnimateTransform, Group};

// Lengths are in pixels.
const CELL: usize = 60;
const BORDER: usize = 8;
/// The space between a tile and the edge of its cell.
const GAP: f64 = 2.0;
const MAX_FONT_SIZE: usize = 26;
/// A tile's number fits if its font size times its digits is at most this.
const LABEL_ROOM: usize = 84;

const TILE_COLOUR: &str = "#f4e3c1";
/// For a tile that a partial goal lets end anywhere.
const FREE_TILE_COLOUR: &str = "#9aa5b4";

const SECONDS_PER_TICK: f64 = 0.3;
const REST_TICKS: usize = 4;

/// Where a tile is at a tick. It glides from each keyframe to the next.
struct Keyframe {
    tick: usize,
    cell: usize,
}

impl Board {
    /// The board as an SVG file which, given legal moves, plays them over and over. Tiles that a
    /// partial goal does not name are grey.
    pub fn svg(&self, moves: &[Move]) -> Result<String> {
        if moves.len() > limits::ANIMATED_MOVES {
            return Err(Error::input(format!(
                "{} moves are past an animation's limit of {}",
                moves.len(),
                limits::ANIMATED_MOVES
            )));
        }
        let mut slides_by_tile: Vec<Vec<(usize, Slide)>> = Vec::new();
        slides_by_tile.resize_with(self.tiles.len(), Vec::new);
        for (tick, slide) in (REST_TICKS..).zip(self.slides(moves)) {
            slides_by_tile[usize::from(slide.tile)].push((tick, slide));
        }
        let ticks = moves.len() + 2 * REST_TICKS;

        let width = (self.width() * CELL + 2 * BORDER) as f64;
        let height = (self.height() * CELL + 2 * BORDER) as f64;
        let tray = rectangle(0.0, 0.0, width, height)
            .set("rx", 10)
            .set("fill", "#3d4a5c");
        let mut document = canvas(width, height).add(tray);
        let mut colours = vec![FREE_TILE_COLOUR; self.tiles.len()];
        for &tile in self.goal.iter().flatten() {
            colours[usize::from(tile)] = TILE_COLOUR;
        }
        for (cell, &tile) in self.tiles.iter().enumerate() {
            if tile == 0 {
                continue;
            }
            let mut drawing = draw_tile(self.shape, cell, tile, colours[usize::from(tile)]);
            let slides = &slides_by_tile[usize::from(tile)];
            if !slides.is_empty() {
                let frames = keyframes(cell, slides, ticks);
                drawing = drawing.add(motion(self.shape, &frames, ticks));
            }
            document = document.add(drawing);
        }
        Ok(document.to_string())
    }
}

/// The coordinates of a cell's top left corner.
fn corner(shape: Shape, cell: usize) -> String {
    let [row, column] = shape.place(cell);
    format!("{} {}", BORDER + column * CELL, BORDER + row * CELL)
}

fn draw_tile(shape: Shape, cell: usize, tile: u16, colour: &str) -> Group {
    let side = CELL as f64 - 2.0 * GAP;
    let face = rectangle(GAP, GAP, side, side)
        .set("rx", 6)
        .set("fill", colour);
    let digits = tile.to_string();
    let centre = CELL as f64 / 2.0;
    let font_size = (LABEL_ROOM / digits.len()).min(MAX_FONT_SIZE) as f64;
    Group::new()
        .set("transform", format!("translate({})", corner(shape, cell)))
        .add(face)
        .add(label(&digits, centre, centre, font_size).set("fill", "#222"))
}

/// The keyframes of a tile that starts in a cell, and makes each slide at its tick.
fn keyframes(start: usize, slides: &[(usize, Slide)], ticks: usize) -> Vec<Keyframe> {
    let at = |tick, cell| Keyframe { tick, cell };
    let mut frames = vec![at(0, start)];
    let mut end = start;
    for (tick, slide) in slides {
        frames.push(at(*tick, slide.from));
        frames.push(at(tick + 1, slide.to));
        end = slide.to;
    }
    frames.push(at(ticks, end));
    frames
}

fn motion(shape: Shape, frames: &[Keyframe], ticks: usize) -> AnimateTransform {
    let time = |frame: &Keyframe| format!("{:.7}", frame.tick as f64 / ticks as f64);
    let place = |frame: &Keyframe| corner(shape, frame.cell);
    AnimateTransform::new()
        .set("attributeName", "transform")
        .set("type", "translate")
        .set("dur", format!("{:.1}s", SECONDS_PER_TICK * ticks as f64))
        .set("repeatCount", "indefinite")
        .set("keyTimes", frames.iter().map(time).join(";"))
        .set("values", frames.iter().map(place).join(";"))
}
