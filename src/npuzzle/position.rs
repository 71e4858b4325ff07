//! A board as the engines see it.
//!
//! Each tile is named by its *home*, the cell where the goal wants it. Every goal then looks alike,
//! except for where the blank belongs, and a position is solved when its homes are in order.
//!
//! A partial goal leaves some tiles *free* to end anywhere. They get homes too, in the open cells,
//! which complete the goal to a whole one that can be reached whenever the partial one can. So an
//! engine that ignores `free` still finds a solution, if a longer one. The completion depends on
//! the board: only `free`, and the homes of the other tiles, are the same for all boards of a goal.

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
    /// By home, whether its tile may end anywhere; `free[blank_home]` says so of the blank. Read by
    /// cell, it says which cells the goal leaves open. None are set, or at least two.
    pub free: Vec<bool>,
}

/// The numbers from `least` up, `step` apart.
#[derive(Clone, Copy)]
pub(crate) struct PossibleLengths {
    pub least: usize,
    pub step: usize,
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

impl Board {
    /// The depths that a planner tries in turn.
    #[cfg(feature = "lab")]
    pub(crate) fn possible_lengths(&self) -> PossibleLengths {
        Position::of(self).possible_lengths()
    }

    /// By home, the number of its tile: the whole goal that [`Position::of`] aims at.
    pub(super) fn completed_goal(&self) -> Vec<u16> {
        let cell_of_home = inverse(&Position::of(self).homes);
        let tile_in = |&cell: &u16| self.tiles[usize::from(cell)];
        cell_of_home.iter().map(tile_in).collect()
    }
}

/// By cell, a home for its tile. A free tile that stands in an open cell is at home there, and the
/// other free tiles take the remaining open cells in order.
fn homes_of(board: &Board) -> Vec<u16> {
    let mut home_of_tile = vec![None; board.goal.len()];
    for (cell, wanted) in board.goal.iter().enumerate() {
        if let Some(tile) = *wanted {
            home_of_tile[usize::from(tile)] = Some(cell);
        }
    }
    let required_home = |cell: usize| home_of_tile[usize::from(board.tiles[cell])];
    let is_open = |cell: usize| board.goal[cell].is_none();
    let cells = 0..board.shape.cells();
    let mut unclaimed = cells
        .clone()
        .filter(|&cell| is_open(cell) && required_home(cell).is_some());
    let mut homes = Vec::with_capacity(cells.len());
    for cell in cells {
        let home = match required_home(cell) {
            Some(home) => home,
            None if is_open(cell) => cell,
            None => unclaimed.next().expect("each free tile has an open cell"),
        };
        homes.push(home as u16);
    }
    homes
}

impl Position {
    pub fn of(board: &Board) -> Self {
        let homes = homes_of(board);
        let blank = board.blank();
        let mut position = Self {
            shape: board.shape,
            blank,
            blank_home: homes[blank].into(),
            homes,
            free: board.goal.iter().map(Option::is_none).collect(),
        };
        if position.is_partial() && !position.is_solvable() {
            position.exchange_two_free_homes();
        }
        position
    }

    /// Changes to another completion of a partial goal. Exchanging the homes of two tiles always
    /// changes whether it can be reached. If only one tile and the blank are free, the other
    /// completion is the only one left to try.
    fn exchange_two_free_homes(&mut self) {
        let mut cells_of_free: Vec<usize> = (0..self.shape.cells())
            .filter(|&cell| self.free[usize::from(self.homes[cell])])
            .collect();
        if cells_of_free.len() > 2 {
            cells_of_free.retain(|&cell| cell != self.blank);
        }
        let [.., one, other] = cells_of_free[..] else {
            unreachable!("a partial goal has at least two free tiles");
        };
        self.homes.swap(one, other);
        self.blank_home = self.homes[self.blank].into();
    }

    /// A position with a whole goal. `homes` is a permutation, and has each cell's tile's home.
    pub fn whole(shape: Shape, homes: Vec<u16>, blank_home: usize) -> Self {
        debug_assert_eq!(homes.len(), shape.cells());
        let blank = homes
            .iter()
            .position(|&home| usize::from(home) == blank_home)
            .expect("every position has a blank");
        Self {
            shape,
            homes,
            blank,
            blank_home,
            free: vec![false; shape.cells()],
        }
    }

    /// The position that stands at a whole goal.
    pub fn solved(shape: Shape, blank_home: usize) -> Self {
        let homes = (0..shape.cells()).map(|cell| cell as u16).collect();
        Self::whole(shape, homes, blank_home)
    }

    /// The position whose start is this one's goal, and whose goal is this one's start. Of a
    /// partial goal it takes the completion, so it may be further from its goal than this one is.
    pub fn reversed(&self) -> Self {
        Self::whole(self.shape, inverse(&self.homes), self.blank)
    }

    /// Whether some tiles may end anywhere.
    pub fn is_partial(&self) -> bool {
        self.free.contains(&true)
    }

    /// Whether the blank may end in any open cell.
    pub fn is_blank_free(&self) -> bool {
        self.free[self.blank_home]
    }

    /// The lengths that a solution may have, as far as the Manhattan distance and parity tell.
    pub fn possible_lengths(&self) -> PossibleLengths {
        if self.is_blank_free() {
            return PossibleLengths {
                least: self.manhattan(),
                step: 1,
            };
        }
        let of_blank = self.shape.distance(self.blank, self.blank_home);
        let further = self.manhattan().saturating_sub(of_blank);
        PossibleLengths {
            least: of_blank + further.next_multiple_of(2),
            step: 2,
        }
    }

    /// Whether each tile that is not free is home, and the blank too unless it is free.
    pub fn is_solved(&self) -> bool {
        let mut homes = self.homes.iter().map(|&home| usize::from(home)).enumerate();
        homes.all(|(cell, home)| cell == home || self.free[home])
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

    /// Whether moves can bring every tile home. The module `solvability` gives the argument.
    pub fn is_solvable(&self) -> bool {
        let distance = self.shape.distance(self.blank, self.blank_home);
        self.swaps() % 2 == distance % 2
    }

    /// The fewest swaps of any two cells that sort the board.
    pub fn swaps(&self) -> usize {
        cycles(&self.homes, 0).map(|(length, _)| length - 1).sum()
    }

    /// The cell and home of each tile that is not free, without the blank.
    pub fn required_tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        self.tiles().filter(|&(_, home)| !self.free[home])
    }

    /// Each tile's cell and home, without the blank.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        self.homes
            .iter()
            .map(|&home| usize::from(home))
            .enumerate()
            .filter(|&(cell, _)| cell != self.blank)
    }

    /// The sum of the distances from home of the tiles that are not free.
    pub fn manhattan(&self) -> usize {
        self.required_tiles()
            .map(|(cell, home)| self.shape.distance(cell, home))
            .sum()
    }
}
