//! The textbook heuristics, each computed from scratch. None counts the blank.

use super::costs::UNIT;
use super::moves::Shape;
use super::pdb::PdbLookup;
use super::position::{Position, cycles};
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
        /// Manhattan, plus two for each tile that must leave its home row or column to let others by.
        Conflict = "conflict",
        /// Additive pattern databases; on boards of over 36 cells, which have none, the same as `Conflict`.
        Pdb = "pdb",
    }
}

impl Heuristic {
    /// Whether no move can lower the estimate by more than it costs, which makes the estimate admissible.
    pub(super) fn is_proved_admissible(self, shape: Shape, costs: Costs) -> bool {
        let largest_drop = |step: Move| match self {
            Self::Zero => 0,
            // A tile that changes rows passes the others of a row's length.
            Self::Inversions => [shape.width as u64 - 1, 0][step.axis()],
            _ => 1,
        };
        Move::ALL
            .into_iter()
            .all(|step| costs.price(step) >= largest_drop(step) * UNIT)
    }
}

/// What the heuristics need to know of a shape and goal.
#[derive(Clone)]
pub(super) struct Estimator {
    pub shape: Shape,
    blank_home: u16,
    /// Each cell's row and column.
    places: Vec<[u16; 2]>,
    /// The same for a tile's home, except that the blank belongs to no line.
    lines: Vec<[u16; 2]>,
}

impl Estimator {
    pub fn new(position: &Position) -> Self {
        let shape = position.shape;
        let places: Vec<[u16; 2]> = (0..shape.cells())
            .map(|cell| shape.place(cell).map(|index| index as u16))
            .collect();
        let mut lines = places.clone();
        lines[position.blank_home] = [u16::MAX; 2];
        Self {
            shape,
            blank_home: position.blank_home as u16,
            places,
            lines,
        }
    }

    /// `lookup` serves `Pdb`, where the board has tables.
    pub fn estimate(&self, heuristic: Heuristic, homes: &[u16], lookup: Option<&PdbLookup>) -> u64 {
        let value = match (heuristic, lookup) {
            (Heuristic::Zero, _) => 0,
            (Heuristic::Misplaced, _) => self
                .tiles(homes)
                .filter(|&(cell, home)| cell != home)
                .count(),
            (Heuristic::Manhattan, _) => self.distance(homes, 0) + self.distance(homes, 1),
            (Heuristic::Inversions, _) => self.inversions(homes),
            (Heuristic::Gaschnig, _) => self.gaschnig(homes),
            (Heuristic::Pdb, Some(lookup)) => lookup.estimate(homes),
            (Heuristic::Conflict | Heuristic::Pdb, _) => {
                self.moves_along(homes, 0) + self.moves_along(homes, 1)
            }
        };
        value as u64
    }

    fn tiles(&self, homes: &[u16]) -> impl Iterator<Item = (usize, usize)> {
        homes
            .iter()
            .enumerate()
            .filter(|&(_, &home)| home != self.blank_home)
            .map(|(cell, &home)| (cell, home.into()))
    }

    /// The rows (axis 0) or columns that the tiles are from home.
    pub fn distance(&self, homes: &[u16], axis: usize) -> usize {
        self.tiles(homes)
            .map(|(cell, home)| {
                usize::from(self.places[cell][axis].abs_diff(self.places[home][axis]))
            })
            .sum()
    }

    pub fn distance_between(&self, from: usize, to: usize) -> i32 {
        self.places[from]
            .iter()
            .zip(self.places[to])
            .map(|(from, to)| i32::from(from.abs_diff(to)))
            .sum()
    }

    /// The least number of moves that change rows (axis 0) or columns, by distance and linear conflicts.
    pub fn moves_along(&self, homes: &[u16], axis: usize) -> usize {
        self.distance(homes, axis)
            + 2 * (0..self.shape.extent(axis))
                .map(|line| self.leavers(homes, axis, line))
                .sum::<usize>()
    }

    /// Of the tiles that are in a line and belong there, how many must leave it: all but a longest run in order.
    pub fn leavers(&self, homes: &[u16], axis: usize, line: usize) -> usize {
        let residents = self
            .shape
            .line(axis, line)
            .map(|cell| self.lines[usize::from(homes[cell])])
            .filter(|home| usize::from(home[axis]) == line);
        let (mut run_ends, mut leavers) = (SmallVec::<[u16; 16]>::new(), 0);
        for home in residents {
            match run_ends.iter_mut().find(|end| **end > home[1 - axis]) {
                Some(end) => (*end, leavers) = (home[1 - axis], leavers + 1),
                None => run_ends.push(home[1 - axis]),
            }
        }
        leavers
    }

    /// How a tile's slide, not yet made, changes the distance and the doubled leavers along its axis.
    #[inline]
    pub fn change_along(
        &self,
        homes: &mut [u16],
        source: usize,
        blank: usize,
        axis: usize,
        conflicts: bool,
    ) -> i32 {
        let [home, from, to] =
            [homes[source].into(), source, blank].map(|cell| i32::from(self.places[cell][axis]));
        let nearer = (to - home).abs() - (from - home).abs();
        if !conflicts || home != from && home != to {
            return nearer;
        }
        let before = self.leavers(homes, axis, home as usize);
        homes.swap(source, blank);
        let after = self.leavers(homes, axis, home as usize);
        homes.swap(source, blank);
        nearer + 2 * (after as i32 - before as i32)
    }

    fn inversions(&self, homes: &[u16]) -> usize {
        let mut seen = SmallVec::<[u64; 4]>::from_elem(0, homes.len().div_ceil(64));
        let passed = |(_, home): (usize, usize)| {
            let later: u32 = seen[home / 64 + 1..]
                .iter()
                .map(|word| word.count_ones())
                .sum();
            let larger = later + (seen[home / 64] >> (home % 64)).count_ones();
            seen[home / 64] |= 1 << (home % 64);
            larger as usize
        };
        self.tiles(homes).map(passed).sum()
    }

    /// Each tile of a cycle takes one jump, and a cycle without the blank takes one more to open it.
    fn gaschnig(&self, homes: &[u16]) -> usize {
        let jumps = |(length, has_blank): (usize, bool)| {
            if has_blank || length == 1 {
                length - 1
            } else {
                length + 1
            }
        };
        cycles(homes, self.blank_home.into()).map(jumps).sum()
    }
}
