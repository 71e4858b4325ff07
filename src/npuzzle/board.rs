//! A board and its goal.
//!
//! A board's tiles and its goal are each a permutation of `0..cells`, row by row, with 0 for the
//! blank. Every constructor checks that, so the rest of the crate relies on it.

use super::moves::Move;
use super::shape::Shape;
use crate::{Error, Result, limits};
use std::fmt;

// Tiles and cells are stored as `u16`.
const _: () = assert!(limits::BOARD_SIDE * limits::BOARD_SIDE - 1 <= u16::MAX as usize);

/// The arrangement to reach. `parse` reads a name, or a board in any text format.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 3/4 5 6/7 8 0`.
    #[default]
    BlankLast,
    /// `0 1 2/3 4 5/6 7 8`.
    BlankFirst,
    /// Clockwise from the top left, spiralling in to the blank: `1 2 3/8 0 4/7 6 5`.
    Snail,
    /// These tiles, row by row, in the shape of the board.
    Tiles(Vec<usize>),
    /// The tiles of this board, which must have the same shape.
    Board(Board),
}

impl Goal {
    /// The goals that have names.
    pub const NAMED: &'static [Self] = &[Self::BlankLast, Self::BlankFirst, Self::Snail];

    /// `blank-last`, `blank-first` or `snail`.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::BlankLast => Some("blank-last"),
            Self::BlankFirst => Some("blank-first"),
            Self::Snail => Some("snail"),
            Self::Tiles(_) | Self::Board(_) => None,
        }
    }

    fn tiles(&self, shape: Shape) -> Result<Vec<u16>> {
        let cells = shape.cells();
        match self {
            Self::BlankLast => Ok((1..=cells).map(|tile| (tile % cells) as u16).collect()),
            Self::BlankFirst => Ok((0..cells).map(|tile| tile as u16).collect()),
            Self::Snail => Ok(snail(shape)),
            Self::Tiles(tiles) => permutation("the goal", shape, tiles),
            Self::Board(goal) if goal.shape == shape => Ok(goal.tiles.clone()),
            Self::Board(goal) => Err(Error::input(format!(
                "the goal is {}, but the board is {shape}",
                goal.shape
            ))),
        }
    }
}

/// The name, or the tiles.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tiles(tiles) => f.write_str(&itertools::join(tiles, " ")),
            Self::Board(goal) => f.write_str(&itertools::join(&goal.tiles, " ")),
            named => f.write_str(named.name().unwrap_or_default()),
        }
    }
}

/// Numbers the cells clockwise from the top left, turning at an edge or at a numbered cell.
fn snail(shape: Shape) -> Vec<u16> {
    // The moves that take the blank right, down, left and up. The first is the current heading.
    let mut headings = [Move::Left, Move::Up, Move::Right, Move::Down];
    let mut tiles = vec![0; shape.cells()];
    let mut cell = 0;
    for tile in 1..shape.cells() {
        tiles[cell] = tile as u16;
        let ahead = shape.source(cell, headings[0]);
        if ahead.is_none_or(|next| tiles[next] != 0) {
            headings.rotate_left(1);
        }
        cell = cell.wrapping_add_signed(shape.offset(headings[0]));
    }
    tiles
}

/// The shape with these sides, if a board may have them.
pub(super) fn shape(width: usize, height: usize) -> Result<Shape> {
    if width.max(height) > limits::BOARD_SIDE {
        return Err(Error::input(format!(
            "a {width}x{height} board is past the limit of {} cells a side",
            limits::BOARD_SIDE
        )));
    }
    if width.min(height) < 2 {
        return Err(Error::input(format!(
            "a board is at least 2x2, not {width}x{height}"
        )));
    }
    Ok(Shape { width, height })
}

/// Where the first tile stands that is out of range or repeated, and what is wrong with it.
pub(super) fn first_fault(tiles: &[usize]) -> Option<(usize, String)> {
    let mut seen = vec![false; tiles.len()];
    let mut first_bad = None;
    for (at, &tile) in tiles.iter().enumerate() {
        if tile < tiles.len() && !seen[tile] {
            seen[tile] = true;
        } else if first_bad.is_none() {
            first_bad = Some(at);
        }
    }
    // There are as many tiles as numbers, so one is bad exactly when one is missing.
    let at = first_bad?;
    let missing = tile_name(seen.iter().position(|&is_seen| !is_seen)?);
    let bad = tile_name(tiles[at]);
    let fault = if tiles[at] < tiles.len() {
        format!("has {bad} twice, and lacks {missing}")
    } else {
        let largest = tiles.len() - 1;
        format!("has {bad} though its tiles run to {largest}, and lacks {missing}")
    };
    Some((at, fault))
}

fn tile_name(tile: usize) -> String {
    if tile == 0 {
        "the blank".to_owned()
    } else {
        format!("tile {tile}")
    }
}

/// The tiles as they are stored, if they fill the shape once each. Errors call them `what`.
fn permutation(what: &str, shape: Shape, tiles: &[usize]) -> Result<Vec<u16>> {
    if tiles.len() != shape.cells() {
        return Err(Error::input(format!(
            "{what} has {} tiles, but {shape} takes {}, the blank included",
            tiles.len(),
            shape.cells()
        )));
    }
    match first_fault(tiles) {
        Some((_, fault)) => Err(Error::input(format!("{what} {fault}"))),
        None => Ok(tiles.iter().map(|&tile| tile as u16).collect()),
    }
}

/// Tiles on a rectangle, and the goal for them. It need not be solvable.
///
/// `parse` reads any text [`Format`](super::Format), and `Display` draws the rows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) shape: Shape,
    pub(super) tiles: Vec<u16>,
    pub(super) goal: Vec<u16>,
}

/// One move, as the tile that makes it and the cells that it slides between.
pub(super) struct Slide {
    pub tile: u16,
    pub from: usize,
    pub to: usize,
}

impl Board {
    /// A board with these tiles, row by row, and the goal [`Goal::BlankLast`].
    pub fn new(width: usize, height: usize, tiles: &[usize]) -> Result<Self> {
        let solved = Self::solved(width, height, &Goal::BlankLast)?;
        Ok(Self {
            tiles: permutation("the board", solved.shape, tiles)?,
            ..solved
        })
    }

    /// A board that stands at its goal.
    pub fn solved(width: usize, height: usize, goal: &Goal) -> Result<Self> {
        let shape = shape(width, height)?;
        let goal = goal.tiles(shape)?;
        Ok(Self {
            shape,
            tiles: goal.clone(),
            goal,
        })
    }

    /// The same tiles with another goal.
    pub fn with_goal(&self, goal: &Goal) -> Result<Self> {
        Ok(Self {
            goal: goal.tiles(self.shape)?,
            ..self.clone()
        })
    }

    /// Cells across.
    pub fn width(&self) -> usize {
        self.shape.width
    }

    /// Cells down.
    pub fn height(&self) -> usize {
        self.shape.height
    }

    /// The tiles, row by row.
    pub fn tiles(&self) -> Vec<usize> {
        self.tiles.iter().map(|&tile| tile.into()).collect()
    }

    /// The goal, by name if it has one.
    pub fn goal(&self) -> Goal {
        for named in Goal::NAMED {
            if matches!(named.tiles(self.shape), Ok(tiles) if tiles == self.goal) {
                return named.clone();
            }
        }
        Goal::Tiles(self.goal.iter().map(|&tile| tile.into()).collect())
    }

    /// The board after a move, if there is a tile to make it.
    pub fn after(&self, step: Move) -> Option<Self> {
        let blank = self.blank();
        let source = self.shape.source(blank, step)?;
        let mut next = self.clone();
        next.tiles.swap(blank, source);
        Some(next)
    }

    /// What each move does, up to the first that is not legal.
    pub(super) fn slides(&self, moves: &[Move]) -> impl Iterator<Item = Slide> {
        let mut tiles = self.tiles.clone();
        let mut blank = self.blank();
        moves.iter().map_while(move |&step| {
            let from = self.shape.source(blank, step)?;
            let slide = Slide {
                tile: tiles[from],
                from,
                to: blank,
            };
            tiles.swap(from, blank);
            blank = from;
            Some(slide)
        })
    }

    /// The blank's cell.
    pub(super) fn blank(&self) -> usize {
        self.tiles
            .iter()
            .position(|&tile| tile == 0)
            .expect("every board has a blank")
    }
}
