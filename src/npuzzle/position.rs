//! A board as the engines see it.
//!
//! Each tile is named by its *home*, the cell where the goal wants it. Every goal then looks alike,
//! except for where the blank belongs, and a position is solved when its homes are in order.

use super::board::Board;
use super::moves::Move;
use super::shape::Shape;
use smallvec::SmallVec;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub shape: Shape,
    /// By cell, the home of its tile. `homes[blank]` is always `blank_home`.
    pub homes: Vec<u16>,
    pub blank: usize,
    pub blank_home: usize,
}

/// The inverse of a permutation.
pub(super) fn inverse(permutation: &[u16]) -> Vec<u16> {
    let mut inverse = vec![0; permutation.len()];
    for (at, &value) in permutation.iter().enumerate() {
        inverse[usize::from(value)] = at as u16;
    }
    inverse
}

/// The length of each cycle of a permutation, and whether `marked` is on it.
pub(super) fn cycles(permutation: &[u16], marked: usize) -> impl Iterator<Item = (usize, bool)> {
    let mut seen = SmallVec::<[bool; 32]>::from_elem(false, permutation.len());
    (0..permutation.len()).filter_map(move |first| {
        if seen[first] {
            return None;
        }
        let mut length = 0;
        let mut has_mark = false;
        let mut at = first;
        while !seen[at] {
            seen[at] = true;
            length += 1;
            has_mark |= at == marked;
            at = usize::from(permutation[at]);
        }
        Some((length, has_mark))
    })
}

impl Position {
    pub fn of(board: &Board) -> Self {
        let home_of_tile = inverse(&board.goal);
        let homes = board
            .tiles
            .iter()
            .map(|&tile| home_of_tile[usize::from(tile)])
            .collect();
        Self {
            shape: board.shape,
            homes,
            blank: board.blank(),
            blank_home: home_of_tile[0].into(),
        }
    }

    pub fn solved(shape: Shape, blank_home: usize) -> Self {
        Self {
            shape,
            homes: (0..shape.cells()).map(|cell| cell as u16).collect(),
            blank: blank_home,
            blank_home,
        }
    }

    /// The position whose start is this one's goal, and whose goal is this one's start.
    pub fn reversed(&self) -> Self {
        Self {
            shape: self.shape,
            homes: inverse(&self.homes),
            blank: self.blank_home,
            blank_home: self.blank,
        }
    }

    pub fn is_solved(&self) -> bool {
        self.homes.is_sorted()
    }

    /// Moves the blank to a neighbouring cell.
    pub fn shift(&mut self, source: usize) {
        debug_assert_eq!(self.shape.distance(self.blank, source), 1);
        self.homes.swap(self.blank, source);
        self.blank = source;
    }

    /// Makes a move that is known to be legal.
    pub fn play(&mut self, step: Move) {
        self.shift(self.blank.wrapping_add_signed(self.shape.offset(step)));
    }

    /// The fewest swaps of any two cells that sort the board.
    pub fn swaps(&self) -> usize {
        cycles(&self.homes, 0).map(|(length, _)| length - 1).sum()
    }

    /// Each tile's cell and home, without the blank.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        self.homes
            .iter()
            .map(|&home| usize::from(home))
            .enumerate()
            .filter(|&(cell, _)| cell != self.blank)
    }

    /// The sum of the tiles' distances from home.
    pub fn manhattan(&self) -> usize {
        self.tiles()
            .map(|(cell, home)| self.shape.distance(cell, home))
            .sum()
    }
}
