//! Moves, and the geometry of a board.
//!
//! A move as a number indexes tables throughout the engines: bit 1 is its axis (0 if it changes the
//! row, 1 if the column), and bit 0 tells the two moves of an axis apart.

use crate::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// The way that a tile slides into the blank.
///
/// `Display` writes its letter. `parse` reads its letter or its name, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// The tile below the blank slides up.
    Up,
    /// The tile above the blank slides down.
    Down,
    /// The tile right of the blank slides left.
    Left,
    /// The tile left of the blank slides right.
    Right,
}

impl Move {
    /// The four moves.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one. It is also the way that the blank goes.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// `up`, `down`, `left` or `right`.
    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// The move whose letter or name this is, in any letter case.
    pub(super) fn named(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|step| {
            let name = step.name();
            text.eq_ignore_ascii_case(name) || text.eq_ignore_ascii_case(&name[..1])
        })
    }

    /// The coordinate that the move changes: 0 for the row, 1 for the column.
    pub(crate) fn axis(self) -> usize {
        self as usize / 2
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::named(text.trim()).ok_or_else(|| {
            Error::input(format!("there is no move called \"{text}\""))
                .with_hint("write U, D, L or R, or up, down, left or right")
        })
    }
}

/// A board's width and height. Cells are numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub width: usize,
    pub height: usize,
}

impl Shape {
    pub fn cells(self) -> usize {
        self.width * self.height
    }

    /// A cell's row and column.
    pub fn place(self, cell: usize) -> [usize; 2] {
        [cell / self.width, cell % self.width]
    }

    pub fn cell(self, [row, column]: [usize; 2]) -> usize {
        row * self.width + column
    }

    /// How many rows (axis 0) or columns (axis 1) there are.
    pub fn extent(self, axis: usize) -> usize {
        [self.height, self.width][axis]
    }

    /// The cells of a row (axis 0) or a column (axis 1).
    pub fn line(self, axis: usize, index: usize) -> impl Iterator<Item = usize> + Clone {
        let (first, stride) = if axis == 0 {
            (index * self.width, 1)
        } else {
            (index, self.width)
        };
        (0..self.extent(1 - axis)).map(move |at| first + at * stride)
    }

    /// The Manhattan distance between two cells.
    pub fn distance(self, from: usize, to: usize) -> usize {
        let [from_row, from_column] = self.place(from);
        let [to_row, to_column] = self.place(to);
        from_row.abs_diff(to_row) + from_column.abs_diff(to_column)
    }

    /// What a move adds to the blank's cell number.
    pub fn offset(self, step: Move) -> isize {
        let width = self.width as isize;
        [width, -width, 1, -1][step as usize]
    }

    /// The cell whose tile makes the move, and which the blank goes to.
    pub fn source(self, blank: usize, step: Move) -> Option<usize> {
        self.moves(blank)
            .find(|&(legal, _)| legal == step)
            .map(|(_, source)| source)
    }

    /// Each move that the blank allows, with its source.
    pub fn moves(self, blank: usize) -> impl Iterator<Item = (Move, usize)> + Clone {
        let [row, column] = self.place(blank);
        let legal = [
            row + 1 < self.height,
            row > 0,
            column + 1 < self.width,
            column > 0,
        ];
        Move::ALL
            .into_iter()
            .filter(move |&step| legal[step as usize])
            .map(move |step| (step, blank.wrapping_add_signed(self.offset(step))))
    }

    /// What [`moves`](Self::moves) gives for each cell, so that a hot loop need not divide.
    pub fn move_table(self) -> Vec<Vec<(Move, usize)>> {
        (0..self.cells())
            .map(|blank| self.moves(blank).collect())
            .collect()
    }

    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.moves(cell).map(|(_, neighbour)| neighbour)
    }

    /// The move that takes the blank to a neighbouring cell.
    pub fn move_between(self, blank: usize, source: usize) -> Option<Move> {
        self.moves(blank)
            .find(|&(_, cell)| cell == source)
            .map(|(step, _)| step)
    }

    /// The moves of the blank's walk through these cells, as far as each is next to the one before.
    pub fn moves_through(self, cells: &[usize]) -> Vec<Move> {
        cells
            .windows(2)
            .map_while(|pair| self.move_between(pair[0], pair[1]))
            .collect()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
