//! The textbook heuristics, each computed from scratch. None counts the blank, or a tile that a
//! partial goal leaves free.
//!
//! A board is given as `homes`: by cell, the home of its tile. Free tiles may share a home. Axis 0
//! is the one along which a move changes a tile's row, and its lines are the rows. Axis 1 is the
//! same for columns.

use super::heuristics::Heuristic;
use super::pdb::PdbLookup;
use super::position::{Position, cycles};
use super::shape::Shape;
use smallvec::SmallVec;

/// A row or column that no board has.
const NO_LINE: u16 = u16::MAX;

/// Computes the heuristics for boards of one shape and goal.
#[derive(Clone)]
pub(super) struct Estimator {
    shape: Shape,
    blank_home: u16,
    /// By cell: its row and column.
    places: Vec<[u16; 2]>,
    /// By home: the row and column where its tile belongs. The blank and the free tiles belong to
    /// [`NO_LINE`].
    home_lines: Vec<[u16; 2]>,
    /// The cells that a partial goal leaves open, which are also the homes of the free tiles.
    open_cells: Vec<usize>,
}

impl Estimator {
    pub fn new(position: &Position) -> Self {
        let shape = position.shape;
        let places: Vec<[u16; 2]> = (0..shape.cells())
            .map(|cell| shape.place(cell).map(|index| index as u16))
            .collect();
        let mut home_lines = places.clone();
        home_lines[position.blank_home] = [NO_LINE; 2];
        let open_cells: Vec<usize> = (0..shape.cells())
            .filter(|&cell| position.free[cell])
            .collect();
        for &home in &open_cells {
            home_lines[home] = [NO_LINE; 2];
        }
        Self {
            shape,
            blank_home: position.blank_home as u16,
            places,
            home_lines,
            open_cells,
        }
    }

    pub fn has_partial_goal(&self) -> bool {
        !self.open_cells.is_empty()
    }

    /// The blank's cell.
    pub fn blank(&self, homes: &[u16]) -> usize {
        homes
            .iter()
            .position(|&home| home == self.blank_home)
            .expect("every board has a blank")
    }

    /// The value of a built-in heuristic. `lookup` serves `Pdb`, where the board has tables.
    pub fn estimate(&self, heuristic: Heuristic, homes: &[u16], lookup: Option<&PdbLookup>) -> u64 {
        debug_assert_eq!(homes.len(), self.shape.cells());
        let value = match (heuristic, lookup) {
            (Heuristic::Zero, _) => 0,
            (Heuristic::Misplaced, _) => self.misplaced(homes),
            (Heuristic::Manhattan, _) => {
                self.distance_along(homes, 0) + self.distance_along(homes, 1)
            }
            (Heuristic::Inversions, _) => self.inversions(homes),
            (Heuristic::Gaschnig, _) if self.has_partial_goal() => self.partial_gaschnig(homes),
            (Heuristic::Gaschnig, _) => self.gaschnig(homes),
            (Heuristic::Pdb, Some(lookup)) if !self.has_partial_goal() => lookup.estimate(homes),
            (Heuristic::Conflict | Heuristic::Pdb, _) => self.conflict_bound(homes),
            (Heuristic::Own, _) => unreachable!("the own heuristic is computed by its function"),
        };
        value as u64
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

    /// [`moves_along`](Self::moves_along) in two parts: the moves that take a tile to a higher row
    /// or column, and those that take one to a lower.
    pub fn moves_each_way(&self, homes: &[u16], axis: usize) -> [usize; 2] {
        // A tile that leaves its home line makes one move each way.
        let lines = 0..self.shape.extent(axis);
        let conflicts: usize = lines
            .map(|line| self.linear_conflicts(homes, axis, line))
            .sum();
        let mut to_higher = conflicts;
        let mut to_lower = conflicts;
        for (cell, home) in self.tiles(homes) {
            let from = self.places[cell][axis];
            let to = self.places[home][axis];
            to_higher += usize::from(to.saturating_sub(from));
            to_lower += usize::from(from.saturating_sub(to));
        }
        [to_higher, to_lower]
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
        if !self.is_counted(homes[source]) {
            return 0;
        }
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

    /// Whether a home is that of a tile which must get there: not the blank, and not a free tile.
    #[inline(always)]
    fn is_counted(&self, home: u16) -> bool {
        self.home_lines[usize::from(home)][0] != NO_LINE
    }

    /// The cell and home of each tile that is counted, in reading order.
    fn tiles(&self, homes: &[u16]) -> impl Iterator<Item = (usize, usize)> {
        homes
            .iter()
            .enumerate()
            .filter(|&(_, &home)| self.is_counted(home))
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

    /// Going from an open cell to the home of its tile, and on from there, gives a chain that ends
    /// at a free tile, or at the blank if that is free. The other cells form cycles, which cost
    /// what they do under a whole goal.
    fn partial_gaschnig(&self, homes: &[u16]) -> usize {
        let is_free = |home: u16| self.open_cells.binary_search(&home.into()).is_ok();
        // The board with every chain solved.
        let mut cycles_only = SmallVec::<[u16; 32]>::from_slice(homes);
        let mut chain_jumps = 0;
        let mut is_blank_on_chain = is_free(self.blank_home);
        for &first in &self.open_cells {
            cycles_only[first] = first as u16;
            let mut cell = first;
            while !is_free(homes[cell]) {
                cell = usize::from(homes[cell]);
                cycles_only[cell] = cell as u16;
                is_blank_on_chain |= cell == usize::from(self.blank_home);
                // Whatever tile stands in this cell must jump, whether it is free or not.
                chain_jumps += usize::from(homes[cell] != self.blank_home);
            }
            // So must the tile in the open cell, unless it may stay there.
            chain_jumps += usize::from(self.is_counted(homes[first]));
        }
        if chain_jumps > 0 && !is_blank_on_chain {
            // One tile rests in the blank's home while the chains are solved, and so jumps twice.
            chain_jumps += 1;
        }
        chain_jumps + self.gaschnig(&cycles_only)
    }
}
