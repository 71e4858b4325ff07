//! A board and its goal.

use super::Move;
use super::moves::Shape;
use super::position::Position;
use crate::{Error, Result, limits};
use std::fmt;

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
        Self::NAMED
            .iter()
            .position(|named| named == self)
            .map(|at| ["blank-last", "blank-first", "snail"][at])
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

fn snail(shape: Shape) -> Vec<u16> {
    let (mut tiles, mut cell) = (vec![0; shape.cells()], 0);
    let mut headings = [Move::Left, Move::Up, Move::Right, Move::Down];
    for tile in 1..shape.cells() {
        tiles[cell] = tile as u16;
        if shape
            .source(cell, headings[0])
            .is_none_or(|next| tiles[next] != 0)
        {
            headings.rotate_left(1);
        }
        cell = shape.source(cell, headings[0]).unwrap_or(cell);
    }
    tiles
}

pub(super) fn shape(width: usize, height: usize) -> Result<Shape> {
    if width.max(height) > limits::BOARD_SIDE {
        Err(Error::input(format!(
            "a {width}x{height} board is past the limit of {} cells a side",
            limits::BOARD_SIDE
        )))
    } else if width.min(height) < 2 {
        Err(Error::input(format!(
            "a board is at least 2x2, not {width}x{height}"
        )))
    } else {
        Ok(Shape { width, height })
    }
}

/// Where the first tile stands that is out of range or repeated, and what is wrong with it.
pub(super) fn first_fault(tiles: &[usize]) -> Option<(usize, String)> {
    let mut seen = vec![false; tiles.len()];
    let at = tiles.iter().position(|&tile| {
        seen.get_mut(tile)
            .is_none_or(|seen| std::mem::replace(seen, true))
    })?;
    let name = |tile: usize| {
        if tile == 0 {
            "the blank".to_owned()
        } else {
            format!("tile {tile}")
        }
    };
    tiles
        .iter()
        .filter(|&&tile| tile < tiles.len())
        .for_each(|&tile| seen[tile] = true);
    let missing = seen
        .iter()
        .position(|&seen| !seen)
        .map(name)
        .unwrap_or_default();
    let fault = if tiles[at] < tiles.len() {
        "twice".to_owned()
    } else {
        format!("though its tiles run to {}", tiles.len() - 1)
    };
    Some((
        at,
        format!("has {} {fault}, and lacks {missing}", name(tiles[at])),
    ))
}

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
        let named = Goal::NAMED.iter().find(|named| {
            named
                .tiles(self.shape)
                .is_ok_and(|tiles| tiles == self.goal)
        });
        named
            .cloned()
            .unwrap_or_else(|| Goal::Tiles(self.goal.iter().map(|&tile| tile.into()).collect()))
    }

    /// The board after a move, if there is a tile to make it.
    pub fn after(&self, step: Move) -> Option<Self> {
        let mut next = self.clone();
        next.tiles
            .swap(self.blank(), self.shape.source(self.blank(), step)?);
        Some(next)
    }

    /// Whether the goal can be reached.
    pub fn is_solvable(&self) -> bool {
        self.obstacle().is_none()
    }

    /// Why the goal cannot be reached, if it cannot.
    pub fn obstacle(&self) -> Option<String> {
        let position = Position::of(self);
        let (swaps, distance) = (
            position.swaps(),
            self.shape.distance(position.blank, position.blank_home),
        );
        let parity = |number: usize| {
            if number.is_multiple_of(2) {
                "even"
            } else {
                "odd"
            }
        };
        (swaps % 2 != distance % 2).then(|| {
            format!(
                "sorting the tiles takes an {} number of swaps, but the blank needs an {} number of moves to get home, and each move is one swap",
                parity(swaps),
                parity(distance)
            )
        })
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
            .unwrap_or_default()
    }
}
