//! Boards as SVG, still or playing a solution.

use super::notation::slides;
use super::{Board, Move};
use crate::base::drawing::{canvas, label, rectangle};
use crate::{Error, Result, limits};
use itertools::Itertools;
use svg::node::element::{AnimateTransform, Group};

const CELL: usize = 60;
const BORDER: usize = 8;
/// Seconds that a move takes, and moves' worth of rest at each end.
const PACE: f64 = 0.3;
const REST: usize = 4;

impl Board {
    /// The board as an SVG file which, given legal moves, plays them over and over.
    pub fn svg(&self, moves: &[Move]) -> Result<String> {
        if moves.len() > limits::ANIMATED_MOVES {
            return Err(Error::input(format!(
                "{} moves are past an animation's limit of {}",
                moves.len(),
                limits::ANIMATED_MOVES
            )));
        }
        let corner = |cell: usize| {
            format!(
                "{} {}",
                BORDER + cell % self.width() * CELL,
                BORDER + cell / self.width() * CELL
            )
        };
        let journeys = slides(self, moves)
            .enumerate()
            .map(|(made, (tile, target))| (tile, (REST + made, target)))
            .into_group_map();
        let ticks = moves.len() + 2 * REST;
        let draw = |(cell, tile): (usize, &u16)| {
            let (side, digits) = (CELL as f64, tile.to_string());
            let face = Group::new()
                .set("transform", format!("translate({})", corner(cell)))
                .add(
                    rectangle(2.0, 2.0, side - 4.0, side - 4.0)
                        .set("rx", 6)
                        .set("fill", "#f4e3c1"),
                )
                .add(
                    label(
                        &digits,
                        side / 2.0,
                        side / 2.0,
                        (84 / digits.len()).min(26) as f64,
                    )
                    .set("fill", "#222"),
                );
            let Some(journey) = journeys.get(tile) else {
                return face;
            };
            let mut keys = vec![(0, cell)];
            for &(tick, target) in journey {
                keys.extend([(tick, keys[keys.len() - 1].1), (tick + 1, target)]);
            }
            keys.push((ticks, keys[keys.len() - 1].1));
            let motion = AnimateTransform::new()
                .set("attributeName", "transform")
                .set("type", "translate")
                .set("dur", format!("{:.1}s", PACE * ticks as f64))
                .set("repeatCount", "indefinite")
                .set(
                    "keyTimes",
                    keys.iter()
                        .map(|&(tick, _)| format!("{:.7}", tick as f64 / ticks as f64))
                        .join(";"),
                )
                .set(
                    "values",
                    keys.iter().map(|&(_, cell)| corner(cell)).join(";"),
                );
            face.add(motion)
        };
        let [width, height] =
            [self.width(), self.height()].map(|cells| (cells * CELL + 2 * BORDER) as f64);
        let tray = canvas(width, height).add(
            rectangle(0.0, 0.0, width, height)
                .set("rx", 10)
                .set("fill", "#3d4a5c"),
        );
        Ok(self
            .tiles
            .iter()
            .enumerate()
            .filter(|&(_, &tile)| tile != 0)
            .map(draw)
            .fold(tray, svg::Document::add)
            .to_string())
    }
}
