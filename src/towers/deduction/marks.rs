//! The pencil marks: which heights each cell may still hold.
//!
//! A cell's candidates are a bit set of *symbols*. Symbol 0 is the lowest height, which is the park
//! if there are parks. A placed cell has exactly one candidate, and a symbol that the placed cells
//! of a group use up is a candidate of none of that group's other cells.

use super::reason::Sight;
use crate::base::bits::{members, smallest};
use crate::towers::Puzzle;
use crate::towers::line::LineRule;

/// A bit set of groups, numbered as in [`Rules::groups`](crate::towers::Rules::groups).
pub(super) type GroupSet = u128;

/// The set that holds symbol 0 alone.
pub(super) const LOWEST_SYMBOL: u32 = 1;

/// One entry of the log. Entries sort by cell.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Change {
    pub cell: usize,
    pub symbols: u32,
    /// Whether the symbol was placed. Otherwise the symbols were ruled out.
    pub is_placement: bool,
}

pub(super) struct PencilMarks {
    pub rule: LineRule,
    /// By group: its cells.
    pub groups: Vec<Vec<usize>>,
    /// By cell: its groups.
    groups_of: Vec<GroupSet>,
    /// By cell. The techniques change them only through `place` and `remove`.
    pub candidates: Vec<u32>,
    pub placed: Vec<bool>,
    open_cells: usize,
    /// The groups in which a cell has changed since `take_changed_groups`.
    changed_groups: GroupSet,
    /// Kept only for an explanation. It leaves out what a placement takes from other cells.
    log: Option<Vec<Change>>,
}

impl PencilMarks {
    /// Room for puzzles of this size and rules.
    pub fn new(puzzle: &Puzzle) -> Self {
        let cell_count = puzzle.size().pow(2);
        let groups = puzzle.rules().groups(puzzle.size());
        debug_assert!(groups.len() < GroupSet::BITS as usize);
        let mut groups_of = vec![0; cell_count];
        for (group, cells) in groups.iter().enumerate() {
            for &cell in cells {
                groups_of[cell] |= 1 << group;
            }
        }
        Self {
            rule: LineRule::of(puzzle),
            groups,
            groups_of,
            candidates: vec![0; cell_count],
            placed: vec![false; cell_count],
            open_cells: 0,
            changed_groups: 0,
            log: None,
        }
    }

    /// Starts over from the puzzle's givens, without a log.
    pub fn reset(&mut self, puzzle: &Puzzle) {
        debug_assert_eq!(puzzle.size(), self.rule.size());
        self.candidates.fill(self.rule.all_symbols());
        self.placed.fill(false);
        self.open_cells = self.placed.len();
        self.log = None;
        for (cell, height) in puzzle.givens() {
            self.candidates[cell] = 1 << self.symbol_of(height);
            self.placed[cell] = true;
            self.open_cells -= 1;
        }
        for group in 0..self.groups.len() {
            self.remove_used_symbols(group);
        }
    }

    pub fn symbol_of(&self, height: usize) -> usize {
        height - self.rule.lowest()
    }

    pub fn height_of(&self, symbol: usize) -> usize {
        symbol + self.rule.lowest()
    }

    /// The symbols that a group holds exactly once.
    pub fn unrepeated_symbols(&self) -> u32 {
        self.rule.all_symbols() & !self.rule.repeated()
    }

    pub fn is_solved(&self) -> bool {
        self.open_cells == 0
    }

    pub fn open_cells(&self) -> usize {
        self.open_cells
    }

    pub fn allows(&self, cell: usize, symbol: usize) -> bool {
        (self.candidates[cell] & (1 << symbol)) != 0
    }

    /// The cell's height, if it is placed.
    pub fn height_at(&self, cell: usize) -> Option<usize> {
        if self.placed[cell] {
            Some(self.height_of(smallest(self.candidates[cell])))
        } else {
            None
        }
    }

    /// The cells that a count looks along, nearest first.
    pub fn cells_along(&self, sight: Sight) -> Vec<usize> {
        sight.side.sight(self.rule.size(), sight.index).collect()
    }

    /// Whether these are two different cells of one group.
    pub fn are_peers(&self, cell: usize, other: usize) -> bool {
        cell != other && (self.groups_of[cell] & self.groups_of[other]) != 0
    }

    pub fn take_changed_groups(&mut self) -> GroupSet {
        std::mem::take(&mut self.changed_groups)
    }

    pub fn start_log(&mut self) {
        self.log = Some(Vec::new());
    }

    /// The changes since the last call.
    pub fn take_log(&mut self) -> Vec<Change> {
        self.log.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Rules out symbols; true if any was still possible.
    pub fn remove(&mut self, cell: usize, symbols: u32) -> bool {
        let removed = self.candidates[cell] & symbols;
        if removed == 0 {
            return false;
        }
        self.candidates[cell] ^= removed;
        self.record(Change {
            cell,
            symbols: removed,
            is_placement: false,
        });
        true
    }

    /// Places a symbol; true unless the cell was placed already.
    pub fn place(&mut self, cell: usize, symbol: usize) -> bool {
        if self.placed[cell] {
            return false;
        }
        self.placed[cell] = true;
        self.candidates[cell] = 1 << symbol;
        self.open_cells -= 1;
        self.record(Change {
            cell,
            symbols: 1 << symbol,
            is_placement: true,
        });

        // `members` takes 64 bits, so the set is read in two halves.
        let groups = self.groups_of[cell];
        for group in members(groups as u64) {
            self.remove_used_symbols(group);
        }
        for group in members((groups >> 64) as u64) {
            self.remove_used_symbols(64 + group);
        }
        true
    }

    #[inline(always)]
    fn record(&mut self, change: Change) {
        self.changed_groups |= self.groups_of[change.cell];
        if let Some(log) = &mut self.log {
            log.push(change);
        }
    }

    /// Removes from a group's open cells the symbols that its placed cells use up.
    ///
    /// The loops choose between values instead of skipping cells, so that they do not branch.
    fn remove_used_symbols(&mut self, group: usize) {
        let mut used = 0;
        let mut placed_parks = 0;
        for &cell in &self.groups[group] {
            let symbol = if self.placed[cell] {
                self.candidates[cell]
            } else {
                0
            };
            used |= symbol;
            placed_parks += symbol & LOWEST_SYMBOL;
        }
        if placed_parks < u32::from(self.rule.parks) {
            used &= !LOWEST_SYMBOL;
        }
        for &cell in &self.groups[group] {
            let removed = if self.placed[cell] {
                0
            } else {
                self.candidates[cell] & used
            };
            self.candidates[cell] ^= removed;
            self.changed_groups |= if removed == 0 {
                0
            } else {
                self.groups_of[cell]
            };
        }
    }
}
