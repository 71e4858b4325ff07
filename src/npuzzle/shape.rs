//! The geometry of a board: its cells, its lines, and the moves that each cell allows the blank.

use super::moves::Move;
use std::fmt;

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
