//! Propagation of a grid's candidates to a fixed point.
//!
//! A state is *propagated* when no line is dirty. Then no filter can narrow it further, and no cell
//! is empty; so if no cell is open, it is a solution.

use super::block;
use super::constraints::{ConstraintNetwork, Scope};
use super::failures::LineFailures;
use super::state::{COLUMNS, Choice, GridState, ROWS};
use super::width::Width;
use crate::base::bits::{largest, members, several};
use crate::towers::line::{Effort, Filter, LineRule, LineStatus};
use crate::towers::puzzle::Grid;
use crate::towers::{Puzzle, Side};

/// A rule with its tag, which is worked out once.
#[derive(Clone, Copy)]
struct TaggedRule {
    rule: LineRule,
    tag: u32,
}

impl TaggedRule {
    fn new(rule: LineRule) -> Self {
        Self {
            rule,
            tag: rule.tag(),
        }
    }
}

pub struct Propagator<L: Width<W>, const W: usize> {
    /// The rule of a group without counts, which also serves for a line that is settled.
    group_rule: TaggedRule,
    /// By axis and line.
    line_rules: [[TaggedRule; W]; 2],
    /// The diagonals and boxes, as cell numbers.
    extra_groups: Vec<Vec<usize>>,
    constraints: Option<ConstraintNetwork>,
    /// The cells' symbols by cell number, as the constraints take them.
    cells: Vec<u32>,
    failures: LineFailures<W>,
    filter: Filter<L, W>,
}

impl<L: Width<W>, const W: usize> Propagator<L, W> {
    pub fn new(puzzle: &Puzzle) -> Self {
        let rule = LineRule::of(puzzle);
        let rules_between = |near: Side, far: Side| {
            std::array::from_fn(|index| {
                TaggedRule::new(rule.between(puzzle.count(near, index), puzzle.count(far, index)))
            })
        };
        Self {
            group_rule: TaggedRule::new(rule),
            line_rules: [
                rules_between(Side::Left, Side::Right),
                rules_between(Side::Top, Side::Bottom),
            ],
            extra_groups: puzzle.rules().extra_groups(puzzle.size()),
            constraints: puzzle
                .compiled()
                .map(|list| ConstraintNetwork::new(puzzle, list)),
            cells: Vec::new(),
            failures: LineFailures::new(),
            filter: Filter::new(Effort::Search),
        }
    }

    /// The rule of a group without counts.
    #[inline(always)]
    pub fn rule(&self) -> LineRule {
        self.group_rule.rule
    }

    /// Whether all that is left of a propagated state is to finish a Latin square.
    #[inline(always)]
    pub fn is_latin_completion(&self, state: &GridState<L, W>) -> bool {
        state.ordered_lines() == 0 && self.extra_groups.is_empty() && self.rule().repeated() == 0
    }

    /// The puzzle's givens and the edge rule, not yet propagated.
    pub fn start(&self, puzzle: &Puzzle) -> GridState<L, W> {
        let size = self.rule().size();
        let mut state = GridState::new(size);
        for axis in [ROWS, COLUMNS] {
            for (index, line) in self.line_rules[axis].iter().enumerate() {
                if line.rule.has_counts() {
                    state.unsettled |= GridState::<L, W>::line_bit(axis, index);
                }
            }
        }
        for row in 0..size {
            let [left, right] = self.line_rules[ROWS][row].rule.counts;
            for column in 0..size {
                let [top, bottom] = self.line_rules[COLUMNS][column].rule.counts;
                let symbols = self.edge_rule(left, column)
                    & self.edge_rule(right, size - 1 - column)
                    & self.edge_rule(top, row)
                    & self.edge_rule(bottom, size - 1 - row);
                state.set_cell(row, column, symbols);
            }
        }
        for (cell, height) in puzzle.givens() {
            state.keep(self.choice(cell, height));
        }
        state
    }

    /// The symbols that a count allows behind this many cells: a tower must leave enough taller
    /// ones to make up the count.
    fn edge_rule(&self, count: u16, in_front: usize) -> u32 {
        let taller_needed = if self.rule().sums {
            0
        } else {
            usize::from(count).saturating_sub(in_front + 1)
        };
        self.rule().all_symbols() >> taller_needed
    }

    /// A cell number and a height, as a choice.
    pub fn choice(&self, cell: usize, height: usize) -> Choice {
        Choice {
            row: cell / self.rule().size(),
            column: cell % self.rule().size(),
            symbols: 1 << (height - self.rule().lowest()),
        }
    }

    /// Filters until nothing changes; false if the state has no solution.
    #[inline(always)]
    pub fn propagate(&mut self, state: &mut GridState<L, W>) -> bool {
        // The lines are far cheaper than the constraints, so they reach their fixed point first.
        loop {
            if !self.propagate_lines(state) {
                return false;
            }
            if self.constraints.is_some() && !self.filter_constraints(state) {
                return false;
            }
            if state.dirty == 0 {
                return true;
            }
        }
    }

    #[inline(always)]
    fn propagate_lines(&mut self, state: &mut GridState<L, W>) -> bool {
        while state.dirty != 0 {
            if let Some(block) = L::as_block(&mut state.lines)
                && block::takes(self.rule())
            {
                let Some(changed) = block::filter(self.rule(), block) else {
                    return false;
                };
                // The singles are done, and a settled line has nothing else to filter.
                state.dirty = (state.dirty | changed) & state.unsettled;
            }
            // All rows, then all columns, so that one filtering takes in several changes.
            for axis in 0..state.lines.len() {
                for index in members(state.take_dirty(axis)) {
                    if !self.filter_line(state, axis, index % W) {
                        self.failures.record(axis, index % W);
                        return false;
                    }
                }
            }
            let is_turn_of_groups = state.dirty == 0 && !self.extra_groups.is_empty();
            if is_turn_of_groups && !self.filter_extra_groups(state) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn filter_line(&mut self, state: &mut GridState<L, W>, axis: usize, index: usize) -> bool {
        let bit = GridState::<L, W>::line_bit(axis, index);
        let TaggedRule { rule, tag } = if (state.unsettled & bit) == 0 {
            &self.group_rule
        } else {
            &self.line_rules[axis][index]
        };
        let before = state.lines[axis][index];
        let mut after = before;
        let status = self.filter.apply_tagged(rule, *tag, &mut after);
        if status == LineStatus::Impossible {
            return false;
        }
        let newly_settled = if status == LineStatus::Settled {
            bit
        } else {
            0
        };
        state.unsettled &= !newly_settled;
        if after != before {
            state.replace_line(axis, index, after);
        }
        true
    }

    fn filter_extra_groups(&mut self, state: &mut GridState<L, W>) -> bool {
        let rule = self.rule();
        let size = rule.size();
        for group in &self.extra_groups {
            let mut line = [L::zeroed(); W];
            for (lane, cell) in line.iter_mut().zip(group) {
                *lane = L::from_set(state.cell(cell / size, cell % size));
            }
            if self.filter.apply(rule, &mut line) == LineStatus::Impossible {
                return false;
            }
            for (lane, cell) in line.into_iter().zip(group) {
                let narrowed = Choice {
                    row: cell / size,
                    column: cell % size,
                    symbols: lane.into(),
                };
                if narrowed.symbols != state.cell(narrowed.row, narrowed.column) {
                    state.keep(narrowed);
                }
            }
        }
        true
    }

    #[inline(never)]
    fn filter_constraints(&mut self, state: &mut GridState<L, W>) -> bool {
        let size = self.rule().size();
        let Some(constraints) = &mut self.constraints else {
            return true;
        };
        self.cells.clear();
        for row in &state.lines[ROWS][..size] {
            self.cells
                .extend(row[..size].iter().map(|&cell| cell.into()));
        }
        match constraints.filter(&mut self.cells) {
            Ok(undecided) => {
                state.constrained = u64::from(undecided.rows) | (u64::from(undecided.columns) << W);
            }
            Err(failed) => {
                self.record_failure(failed.lines());
                return false;
            }
        }
        for row in 0..size {
            for column in 0..size {
                let symbols = self.cells[row * size + column];
                if symbols != state.cell(row, column) {
                    state.keep(Choice {
                        row,
                        column,
                        symbols,
                    });
                }
            }
        }
        true
    }

    fn record_failure(&mut self, lines: Scope) {
        for (axis, indices) in [(ROWS, lines.rows), (COLUMNS, lines.columns)] {
            for index in members(indices) {
                self.failures.record(axis, index);
            }
        }
    }

    /// The cell of a propagated state to branch on, with all its symbols; `None` in a solution.
    #[inline(always)]
    pub fn choose(&self, state: &GridState<L, W>) -> Option<Choice> {
        debug_assert_eq!(state.dirty, 0);
        if self.constraints.is_some()
            && let Some(cell) = self.choose_from_conflict(state)
        {
            return Some(cell);
        }
        self.failures.choose(state, self.rule().size())
    }

    #[inline(never)]
    fn choose_from_conflict(&self, state: &GridState<L, W>) -> Option<Choice> {
        let size = self.rule().size();
        let cells = self.constraints.as_ref()?.last_conflict().iter();
        cells
            .map(|&cell| Choice {
                row: cell / size,
                column: cell % size,
                symbols: state.cell(cell / size, cell % size),
            })
            .filter(|choice| several(choice.symbols))
            .min_by_key(|choice| choice.symbols.count_ones())
    }

    /// Makes the failures so far count for less in the choice of a cell.
    pub fn decay_failures(&mut self) {
        self.failures.decay();
    }

    /// Writes out the heights of a solution.
    pub fn read(&self, state: &GridState<L, W>, grid: &mut Grid) {
        let size = self.rule().size();
        debug_assert!(state.open_count(size) == 0 && state.copies_agree());
        let height = |&cell: &L| (largest(cell.into()) + self.rule().lowest()) as u8;
        grid.clear();
        for row in &state.lines[ROWS][..size] {
            grid.extend(row[..size].iter().map(height));
        }
    }
}
