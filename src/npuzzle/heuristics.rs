//! The textbook heuristics, each computed from scratch. None counts the blank.
//!
//! A board is given as `homes`: by cell, the home of its tile. Axis 0 is the one along which a move
//! changes a tile's row, and its lines are the rows. Axis 1 is the same for columns.

use super::costs::UNIT;
use super::pdb::PdbLookup;
use super::position::{Position, cycles};
use super::shape::Shape;
use super::{Costs, Move};
use crate::base::named::named_enum;
use smallvec::SmallVec;

named_enum! {
    /// Estimates of the number of moves that a board needs.
    Heuristic, "heuristic" {
        /// Always 0.
        Zero = "zero",
        /// The tiles that are not at home.
        Misplaced = "misplaced",
        /// The sum of the tiles' distances from home.
        Manhattan = "manhattan",
        /// The pairs of tiles whose reading order differs from the goal's.
        Inversions = "inversions",
        /// The fewest moves if any tile may jump into the blank.
        Gaschnig = "gaschnig",
        /// Manhattan, plus two for each tile that must leave its home row or column to let others
        /// by.
        Conflict = "conflict",
        /// Additive pattern databases; on boards of over 36 cells, which have none, the same as
        /// `Conflict`.
        Pdb = "pdb",
    }
}

impl Heuristic {
    /// Whether no move can lower the estimate by more than it costs, which makes the estimate
    /// admissible.
    pub(super) fn is_proved_admissible(self, shape: Shape, costs: Costs) -> bool {
        let largest_drop = |step: Move| match (self, step) {
            (Self::Zero, _) => 0,
            // In reading order, a tile that changes rows passes `width - 1` others, and a tile
            // that stays in its row passes none.
            (Self::Inversions, Move::Up | Move::Down) => shape.width as u64 - 1,
            (Self::Inversions, Move::Left | Move::Right) => 0,
            _ => 1,
        };
        Move::ALL
            .into_iter()
            .all(|step| costs.price(step) >= largest_drop(step) * UNIT)
    }
}

/// A row or column that no board has.
const NO_LINE: u16 = u16::MAX;

/// Computes the heuristics for boards of one shape and goal.
#[derive(Clone)]
pub(super) struct Estimator {
    shape: Shape,
    blank_home: u16,
    /// By cell: its row and column.
    places: Vec<[u16; 2]>,
    /// By home: the row and column where its tile belongs. The blank belongs to [`NO_LINE`].
    home_lines: Vec<[u16; 2]>,
}

impl Estimator {
    pub fn new(position: &Position) -> Self {
        let shape = position.shape;
        let places: Vec<[u16; 2]> = (0..shape.cells())
            .map(|cell| shape.place(cell).map(|index| index as u16))
            .collect();
        let mut home_lines = places.clone();
        home_lines[position.blank_home] = [NO_LINE; 2];
        Self {
            shape,
            blank_home: position.blank_home as u16,
            places,
            home_lines,
        }
    }

    /// `lookup` serves `Pdb`, where the board has tables.
    pub fn estimate(&self, heuristic: Heuristic, homes: &[u16], lookup: Option<&PdbLookup>) -> u64 {
        debug_assert_eq!(homes.len(), self.shape.cells());
        let value = match (heuristic, lookup) {
            (Heuristic::Zero, _) => 0,
            (Heuristic::Misplaced, _) => self.misplaced(homes),
            (Heuristic::Manhattan, _) => {
                self.distance_along(homes, 0) + self.distance_along(homes, 1)
            }
            (Heuristic::Inversions, _) => self.inversions(homes),
            (Heuristic::Gaschnig, _) => self.gaschnig(homes),
            (Heuristic::Pdb, Some(lookup)) => lookup.estimate(homes),
            (Heuristic::Conflict, _) | (Heuristic::Pdb, None) => self.conflict_bound(homes),
        };
        value as u64
    }

    /// The Manhattan distance between two cells.
    pub fn distance_between(&self, from: usize, to: usize) -> i32 {
        let from = self.places[from];
        let to = self.places[to];
        i32::from(from[0].abs_diff(to[0])) + i32::from(from[1].abs_diff(to[1]))
    }

    /// The part of the Manhattan distance that lies along one axis.
    pub fn distance_along(&self, homes: &[u16], axis: usize) -> usize {
        let distance = |(cell, home): (usize, usize)| {
            usize::from(self.places[cell][axis].abs_diff(self.places[home][axis]))
        };
        self.tiles(homes).map(distance).sum()
    }

    /// A lower bound on the moves along one axis, from the distance and the linear conflicts.
    pub fn moves_along(&self, homes: &[u16], axis: usize) -> usize {
        let mut moves = self.distance_along(homes, axis);
        for line in 0..self.shape.extent(axis) {
            moves += 2 * self.linear_conflicts(homes, axis, line);
        }
        moves
    }

    /// The value of [`Heuristic::Conflict`].
    #[inline]
    pub fn conflict_bound(&self, homes: &[u16]) -> usize {
        self.moves_along(homes, 0) + self.moves_along(homes, 1)
    }

    /// How [`moves_along`](Self::moves_along), or without `conflicts` the distance, would change if
    /// the tile at `source` slid into the blank along `axis`. The board is left as it was.
    #[inline]
    pub fn change_along(
        &self,
        homes: &mut [u16],
        source: usize,
        blank: usize,
        axis: usize,
        conflicts: bool,
    ) -> i32 {
        debug_assert_eq!(homes[blank], self.blank_home);
        let line_of = |cell: usize| i32::from(self.places[cell][axis]);
        let home = line_of(homes[source].into());
        let from = line_of(source);
        let to = line_of(blank);
        let distance_change = (to - home).abs() - (from - home).abs();
        if !conflicts {
            return distance_change;
        }

        // A tile takes part only in the conflicts of its home line.
        let enters_or_leaves_home_line = home == from || home == to;
        if !enters_or_leaves_home_line {
            return distance_change;
        }
        let before = self.linear_conflicts(homes, axis, home as usize);
        homes.swap(source, blank);
        let after = self.linear_conflicts(homes, axis, home as usize);
        homes.swap(source, blank);
        distance_change + 2 * (after as i32 - before as i32)
    }

    /// Of the tiles that are in a line and belong there, how many must leave it to let the others
    /// by. That is all but a longest increasing subsequence.
    fn linear_conflicts(&self, homes: &[u16], axis: usize, line: usize) -> usize {
        // At `i`: the least value that ends an increasing subsequence of `i + 1` tiles.
        let mut least_ends = SmallVec::<[u16; 16]>::new();
        let mut conflicts = 0;
        for cell in self.shape.line(axis, line) {
            let home = self.home_lines[usize::from(homes[cell])];
            if usize::from(home[axis]) != line {
                continue;
            }
            let place_in_line = home[1 - axis];
            match least_ends.iter_mut().find(|end| **end > place_in_line) {
                Some(end) => {
                    *end = place_in_line;
                    conflicts += 1;
                }
                None => least_ends.push(place_in_line),
            }
        }
        conflicts
    }

    /// Each tile's cell and home, in reading order.
    fn tiles(&self, homes: &[u16]) -> impl Iterator<Item = (usize, usize)> {
        homes
            .iter()
            .enumerate()
            .filter(|&(_, &home)| home != self.blank_home)
            .map(|(cell, &home)| (cell, home.into()))
    }

    fn misplaced(&self, homes: &[u16]) -> usize {
        self.tiles(homes)
            .filter(|(cell, home)| cell != home)
            .count()
    }

    fn inversions(&self, homes: &[u16]) -> usize {
        // The homes of the tiles so far, as a set of bits.
        let mut seen = SmallVec::<[u64; 4]>::from_elem(0, homes.len().div_ceil(64));
        let mut inversions = 0;
        for (_, home) in self.tiles(homes) {
            let word = home / 64;
            let bit = home % 64;
            let mut larger = (seen[word] >> bit).count_ones();
            for higher_word in &seen[word + 1..] {
                larger += higher_word.count_ones();
            }
            inversions += larger as usize;
            seen[word] |= 1 << bit;
        }
        inversions
    }

    /// Each misplaced tile takes one jump, and a cycle without the blank takes one more to open it.
    fn gaschnig(&self, homes: &[u16]) -> usize {
        let mut jumps = 0;
        for (length, has_blank) in cycles(homes, self.blank_home.into()) {
            if has_blank {
                jumps += length - 1;
            } else if length > 1 {
                jumps += length + 1;
            }
        }
        jumps
    }
}
