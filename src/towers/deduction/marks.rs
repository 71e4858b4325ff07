//! The pencil marks: which heights each cell may still hold.
//!
//! A cell's candidates are a bit set of *symbols*. Symbol 0 is the lowest height, which is the park
//! if there are parks. A placed cell has exactly one candidate, and a symbol that the placed cells
//! of a group use up is a candidate of none of that group's other cells.

use super::fact::Fact;
use super::reason::Sight;
use crate::base::bits::{members, smallest};
use crate::towers::Puzzle;
use crate::towers::line::LineRule;
use std::sync::Arc;

/// A bit set of groups, numbered as in [`Rules::groups`](crate::towers::Rules::groups).
pub(super) type GroupSet = u128;

/// The set that holds symbol 0 alone.
pub(super) const LOWEST_SYMBOL: u32 = 1;

/// One entry of the log.
#[derive(Clone)]
struct Change {
    cell: usize,
    symbols: u32,
    /// Whether the symbol was placed. Otherwise the symbols were ruled out.
    is_placement: bool,
}

/// Copies share the lists of groups, so that an explanation can keep one for each step.
#[derive(Clone)]
pub(super) struct PencilMarks {
    pub rule: LineRule,
    /// By group: its cells.
    pub groups: Arc<[Vec<usize>]>,
    /// By cell: its groups.
    groups_of: Arc<[GroupSet]>,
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
            groups: groups.into(),
            groups_of: groups_of.into(),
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
        Some(self.height_of(self.placement_at(cell)?.symbol))
    }

    pub fn placement_at(&self, cell: usize) -> Option<Fact> {
        if self.placed[cell] {
            Some(Fact::placed(cell, smallest(self.candidates[cell])))
        } else {
            None
        }
    }

    /// The cells of a group that allow a symbol, placed or not.
    pub fn places_for(&self, group: usize, symbol: usize) -> impl Iterator<Item = usize> {
        let cells = self.groups[group].iter().copied();
        cells.filter(move |&cell| self.allows(cell, symbol))
    }

    /// How often each group holds the symbol.
    pub fn copies_of(&self, symbol: usize) -> usize {
        if symbol == 0 {
            usize::from(self.rule.parks.max(1))
        } else {
            1
        }
    }

    /// The groups of a cell: its row, its column, then any others.
    pub fn groups_at(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        groups_in(self.groups_of[cell])
    }

    /// The cells that a count looks along, nearest first.
    pub fn cells_along(&self, sight: Sight) -> Vec<usize> {
        sight.side.sight(self.rule.size(), sight.index).collect()
    }

    /// Whether these are two different cells of one group.
    pub fn are_peers(&self, cell: usize, other: usize) -> bool {
        cell != other && (self.groups_of[cell] & self.groups_of[other]) != 0
    }

    /// What `take_changed_groups` would give.
    pub fn changed_groups(&self) -> impl Iterator<Item = usize> + use<> {
        groups_in(self.changed_groups)
    }

    pub fn take_changed_groups(&mut self) -> GroupSet {
        std::mem::take(&mut self.changed_groups)
    }

    pub fn start_log(&mut self) {
        self.log = Some(Vec::new());
    }

    /// What has been placed and ruled out since the last call, sorted by cell.
    pub fn take_log(&mut self) -> Vec<Fact> {
        let mut facts = Vec::new();
        for change in self.log.as_mut().map(std::mem::take).unwrap_or_default() {
            facts.extend(members(change.symbols).map(|symbol| Fact {
                cell: change.cell,
                symbol,
                is_placement: change.is_placement,
            }));
        }
        facts.sort();
        facts
    }

    /// Whether the marks show the fact.
    pub fn shows(&self, fact: Fact) -> bool {
        if fact.is_placement {
            self.placement_at(fact.cell) == Some(fact)
        } else {
            !self.allows(fact.cell, fact.symbol)
        }
    }

    /// Writes in facts that are known already, so they stay out of the log.
    pub fn write(&mut self, facts: &[Fact]) {
        let log = self.log.take();
        for fact in facts {
            if fact.is_placement {
                self.place(fact.cell, fact.symbol);
            } else {
                self.remove(fact.cell, 1 << fact.symbol);
            }
        }
        self.log = log;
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

fn groups_in(set: GroupSet) -> impl Iterator<Item = usize> {
    let upper_half = members((set >> 64) as u64).map(|group| 64 + group);
    members(set as u64).chain(upper_half)
}
