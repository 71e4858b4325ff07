//! A board and its goal.
//!
//! A board's tiles are a permutation of `0..cells`, row by row, with 0 for the blank. So is a
//! *whole* goal. A *partial* goal leaves at least two cells open to any tile, and has no tile twice
//! in the others. Every constructor checks that, so the rest of the crate relies on it.

use super::arrangement::{self, as_goal, part_of_blank_last, permutation};
use super::moves::Move;
use super::shape::Shape;
use crate::base::words::counted;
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
    /// Only the first row of [`BlankLast`](Self::BlankLast): `1 2 3/* * */* * *`.
    FirstRow,
    /// Only the first row and column of [`BlankLast`](Self::BlankLast): `1 2 3/4 * */7 * *`.
    Fringe,
    /// These tiles, row by row, in the shape of the board. `None` stands for anything, the blank
    /// included.
    Partial(Vec<Option<usize>>),
    /// The same as [`Partial`](Self::Partial), in rows, which must have the board's shape.
    PartialRows(Vec<Vec<Option<usize>>>),
}

impl Goal {
    /// The goals that have names and place every tile.
    pub const NAMED: &'static [Self] = &[Self::BlankLast, Self::BlankFirst, Self::Snail];

    /// The goals that have names and place only some tiles.
    pub const NAMED_PARTIAL: &'static [Self] = &[Self::FirstRow, Self::Fringe];

    /// `blank-last`, `blank-first`, `snail`, `first-row` or `fringe`.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Self::BlankLast => Some("blank-last"),
            Self::BlankFirst => Some("blank-first"),
            Self::Snail => Some("snail"),
            Self::FirstRow => Some("first-row"),
            Self::Fringe => Some("fringe"),
            Self::Tiles(_) | Self::Board(_) | Self::Partial(_) | Self::PartialRows(_) => None,
        }
    }

    /// What each cell must hold. Either no cell is open, or at least two are.
    fn entries(&self, shape: Shape) -> Result<Vec<Option<u16>>> {
        let entries = match self {
            Self::BlankLast => as_goal(&arrangement::blank_last(shape)),
            Self::BlankFirst => (0..shape.cells()).map(|tile| Some(tile as u16)).collect(),
            Self::Snail => as_goal(&arrangement::snail(shape)),
            Self::Tiles(tiles) => as_goal(&permutation("the goal", shape, tiles)?),
            Self::Board(goal) => {
                check_same_shape(goal.shape, shape)?;
                as_goal(&goal.tiles)
            }
            Self::FirstRow => part_of_blank_last(shape, |[row, _]| row == 0),
            Self::Fringe => part_of_blank_last(shape, |[row, column]| row == 0 || column == 0),
            Self::Partial(entries) => arrangement::partial(shape, entries)?,
            Self::PartialRows(rows) => {
                check_same_shape(shape_of_rows(rows)?, shape)?;
                arrangement::partial(shape, &rows.concat())?
            }
        };
        Ok(arrangement::with_lone_gap_filled(entries))
    }
}

/// The name, or the tiles, with `*` for a cell that may hold anything.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tiles(tiles) => f.write_str(&itertools::join(tiles, " ")),
            Self::Board(goal) => f.write_str(&itertools::join(&goal.tiles, " ")),
            Self::Partial(entries) => f.write_str(&row_text(entries)),
            Self::PartialRows(rows) => {
                let rows = rows.iter().map(|row| row_text(row));
                f.write_str(&itertools::join(rows, "/"))
            }
            named => f.write_str(named.name().unwrap_or_default()),
        }
    }
}

fn row_text(entries: &[Option<usize>]) -> String {
    let text = |entry: &Option<usize>| match entry {
        Some(tile) => tile.to_string(),
        None => "*".to_owned(),
    };
    itertools::join(entries.iter().map(text), " ")
}

fn shape_of_rows(rows: &[Vec<Option<usize>>]) -> Result<Shape> {
    let width = rows.first().map_or(0, Vec::len);
    for (number, row) in (1..).zip(rows) {
        if row.len() != width {
            return Err(Error::input(format!(
                "row {number} of the goal has {}, but row 1 has {width}",
                counted(row.len(), "tile")
            )));
        }
    }
    Ok(Shape {
        width,
        height: rows.len(),
    })
}

fn check_same_shape(of_goal: Shape, of_board: Shape) -> Result<()> {
    if of_goal != of_board {
        let message = format!("the goal is {of_goal}, but the board is {of_board}");
        return Err(Error::input(message));
    }
    Ok(())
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

/// Tiles on a rectangle, and the goal for them. It need not be solvable.
///
/// `parse` reads any text [`Format`](super::Format), and `Display` draws the rows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) shape: Shape,
    pub(super) tiles: Vec<u16>,
    /// By cell, the tile that must end there, or `None` if any may.
    pub(super) goal: Vec<Option<u16>>,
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

    /// A board that stands at its goal. The cells that a partial goal leaves open have the other
    /// tiles in rising order, and then the blank.
    pub fn solved(width: usize, height: usize, goal: &Goal) -> Result<Self> {
        let shape = shape(width, height)?;
        let goal = goal.entries(shape)?;
        Ok(Self {
            shape,
            tiles: arrangement::filled(&goal),
            goal,
        })
    }

    /// The same tiles with another goal.
    pub fn with_goal(&self, goal: &Goal) -> Result<Self> {
        Ok(Self {
            goal: goal.entries(self.shape)?,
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
        for named in Goal::NAMED.iter().chain(Goal::NAMED_PARTIAL) {
            if matches!(named.entries(self.shape), Ok(entries) if entries == self.goal) {
                return named.clone();
            }
        }
        let entries = self.goal_tiles();
        if self.has_partial_goal() {
            Goal::Partial(entries)
        } else {
            Goal::Tiles(entries.into_iter().flatten().collect())
        }
    }

    /// The tile that the goal wants in each cell, row by row, or `None` where any will do.
    pub fn goal_tiles(&self) -> Vec<Option<usize>> {
        self.goal
            .iter()
            .map(|entry| entry.map(usize::from))
            .collect()
    }

    /// The goal's name, or else its rows, as in `1 2 3/* * 0`. It parses as the same goal.
    pub fn goal_text(&self) -> String {
        if let Some(name) = self.goal().name() {
            return name.to_owned();
        }
        itertools::join(self.goal_tiles().chunks(self.width()).map(row_text), "/")
    }

    /// Whether more than one arrangement meets the goal.
    pub fn has_partial_goal(&self) -> bool {
        self.goal.contains(&None)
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
