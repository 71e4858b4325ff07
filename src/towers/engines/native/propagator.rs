//! The candidates of a whole grid, and their propagation to a fixed point.

use super::block;
use crate::base::bits::{below, largest, members, pack};
use crate::towers::line::{Effort, Filter, Lane, LineRule, Verdict};
use crate::towers::puzzle::Grid;
use crate::towers::{Puzzle, Side};
use std::any::Any;

/// Every cell is stored twice, in its row and in its column, so that any line is one load.
/// Sets of lines have row `i` at bit `i` and column `i` at bit `W + i`.
#[derive(Clone, Copy)]
pub struct State<L, const W: usize> {
    pub lines: [[[L; W]; W]; 2],
    /// The lines whose counts can still fail.
    pub unsettled: u64,
    /// The lines that have changed since they were last filtered.
    dirty: u64,
}

/// A cell and a set of its symbols.
#[derive(Clone, Copy)]
pub struct Choice {
    pub row: usize,
    pub column: usize,
    pub symbols: u32,
}

impl<L: Lane, const W: usize> State<L, W> {
    pub fn cell(&self, row: usize, column: usize) -> u32 {
        self.lines[0][row % W][column % W].into()
    }

    /// Keeps only the chosen symbols in the cell.
    pub fn keep(
        &mut self,
        Choice {
            row,
            column,
            symbols,
        }: Choice,
    ) {
        let narrowed = L::narrow(self.cell(row, column) & symbols);
        (
            self.lines[0][row % W][column % W],
            self.lines[1][column % W][row % W],
        ) = (narrowed, narrowed);
        self.dirty |= 1 << row | 1 << (W + column);
    }

    pub fn exclude(&mut self, choice: Choice) {
        self.keep(Choice {
            symbols: !choice.symbols,
            ..choice
        });
    }

    /// The columns of a row's cells that still have a choice.
    #[inline(always)]
    pub fn open_in(&self, row: usize) -> u32 {
        positions(&self.lines[0][row % W], |_, cell| cell.has_several()) as u32
    }

    /// The same for the whole grid, 64 cells to a word, where cell `row * W + column` is at that bit.
    #[inline(always)]
    pub fn open_cells(&self, size: usize) -> impl Iterator<Item = u64> {
        let (words, _) = self.lines[0].as_flattened().as_chunks::<64>();
        words
            .iter()
            .take((size * W).div_ceil(64))
            .map(|word| positions(word, |_, cell| cell.has_several()))
    }
}

/// The positions whose lanes pass a test. It has no branches, so it compiles to vector instructions.
#[inline(always)]
fn positions<L: Lane, const W: usize>(line: &[L; W], test: impl Fn(usize, L) -> bool) -> u64 {
    let flags: [u8; W] = std::array::from_fn(|at| u8::from(test(at, line[at])));
    flags
        .chunks_exact(8)
        .rev()
        .fold(0, |set, eight| set << 8 | u64::from(pack(eight)))
}

pub struct Propagator<L: Lane, const W: usize> {
    pub rule: LineRule,
    /// The rule of each row and column, and of a line that is settled, each with its tag.
    rules: [[(LineRule, u32); W]; 2],
    free: (LineRule, u32),
    pub extra_groups: Vec<Vec<usize>>,
    /// One more than how often each line has failed.
    failures: [[u32; W]; 2],
    filter: Filter<L, W>,
}

impl<L: Lane, const W: usize> Propagator<L, W> {
    pub fn new(puzzle: &Puzzle) -> Self {
        let rule = LineRule::of(puzzle);
        let tagged = |rule: LineRule| (rule, rule.tag());
        let rules = [(Side::Left, Side::Right), (Side::Top, Side::Bottom)].map(|(near, far)| {
            std::array::from_fn(|index| {
                tagged(rule.between(puzzle.count(near, index), puzzle.count(far, index)))
            })
        });
        let extra_groups = puzzle.rules().extra_groups(puzzle.size());
        Self {
            rule,
            rules,
            free: tagged(rule),
            extra_groups,
            failures: [[1; W]; 2],
            filter: Filter::new(Effort::Search),
        }
    }

    /// The puzzle's givens and edge limits, not yet propagated.
    pub fn start(&self, puzzle: &Puzzle) -> State<L, W> {
        let (rule, size) = (self.rule, self.rule.size());
        let every_line = u64::from(below(size)) << W | u64::from(below(size));
        let unsettled = self
            .rules
            .as_flattened()
            .iter()
            .rev()
            .fold(0, |lines, (rule, _)| {
                lines << 1 | u64::from(rule.has_counts())
            });
        let mut state = State {
            lines: [[[L::zeroed(); W]; W]; 2],
            unsettled,
            dirty: every_line,
        };
        // Behind `ahead` cells, a tower must leave enough taller ones to make up the count.
        let limit = |count: u16, ahead: usize| {
            let barred = if rule.sums {
                0
            } else {
                usize::from(count).saturating_sub(ahead + 1)
            };
            rule.all_symbols() >> barred
        };
        for row in 0..size {
            for column in 0..size {
                let ([left, right], [top, bottom]) =
                    (self.rules[0][row].0.counts, self.rules[1][column].0.counts);
                let symbols = limit(left, column)
                    & limit(right, size - 1 - column)
                    & limit(top, row)
                    & limit(bottom, size - 1 - row);
                (state.lines[0][row][column], state.lines[1][column][row]) =
                    (L::narrow(symbols), L::narrow(symbols));
            }
        }
        for (cell, height) in puzzle.givens() {
            state.keep(self.choice(cell, height));
        }
        state
    }

    pub fn choice(&self, cell: usize, height: usize) -> Choice {
        Choice {
            row: cell / self.rule.size(),
            column: cell % self.rule.size(),
            symbols: 1 << (height - self.rule.lowest()),
        }
    }

    /// Filters until nothing changes; false if the state has no solution.
    #[inline(always)]
    pub fn propagate(&mut self, state: &mut State<L, W>) -> bool {
        while state.dirty != 0 {
            // The downcast asks, at compile time, whether the grid is 8 by 8 bytes.
            if let Some(block) = (&mut state.lines as &mut dyn Any)
                .downcast_mut()
                .filter(|_| self.rule.repeated() == 0)
            {
                let Some(changed) = block::filter(self.rule, block) else {
                    return false;
                };
                state.dirty = (state.dirty | changed) & state.unsettled;
            }
            // All rows, then all columns: a line takes in several changes for one filtering.
            for axis in 0..2 {
                let pending = state.dirty >> (axis * W) & u64::from(below(W));
                state.dirty ^= pending << (axis * W);
                for index in members(pending) {
                    if !self.filter_line(state, axis, index % W) {
                        self.failures[axis][index % W] = self.failures[axis][index % W]
                            .saturating_add(1)
                            .min(1 << 20);
                        return false;
                    }
                }
            }
            if state.dirty == 0 && !self.extra_groups.is_empty() && !self.filter_extra_groups(state)
            {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn filter_line(&mut self, state: &mut State<L, W>, axis: usize, index: usize) -> bool {
        let bit = 1 << (axis * W + index);
        let (rule, tag) = if state.unsettled & bit == 0 {
            &self.free
        } else {
            &self.rules[axis][index]
        };
        let before = state.lines[axis][index];
        let mut after = before;
        let verdict = self.filter.apply_tagged(rule, *tag, &mut after);
        if verdict == Verdict::Impossible {
            return false;
        }
        state.unsettled &= if verdict == Verdict::Settled {
            !bit
        } else {
            !0
        };
        if after == before {
            return true;
        }
        state.lines[axis][index] = after;
        for (crossing, &cell) in state.lines[1 - axis].iter_mut().zip(&after) {
            crossing[index] = cell;
        }
        state.dirty |= positions(&after, |at, cell| cell != before[at]) << ((1 - axis) * W);
        true
    }

    fn filter_extra_groups(&mut self, state: &mut State<L, W>) -> bool {
        let size = self.rule.size();
        for group in &self.extra_groups {
            let mut line = [L::zeroed(); W];
            for (lane, cell) in line.iter_mut().zip(group) {
                *lane = L::narrow(state.cell(cell / size, cell % size));
            }
            if self.filter.apply(self.rule, &mut line) == Verdict::Impossible {
                return false;
            }
            for (lane, cell) in line.into_iter().zip(group) {
                if lane.into() != state.cell(cell / size, cell % size) {
                    state.keep(Choice {
                        row: cell / size,
                        column: cell % size,
                        symbols: lane.into(),
                    });
                }
            }
        }
        true
    }

    /// The open cell with the fewest candidates for how often its lines have failed, with all its symbols.
    ///
    /// Tall towers decide the counts, and what is left once they stand is a Latin rectangle, which seldom fails.
    /// So under an unsettled count, a cell comes the later the further its tallest candidate is from the top.
    #[inline(always)]
    pub fn choose(&self, state: &State<L, W>) -> Option<Choice> {
        let (mut best, mut least, size) = (usize::MAX, f32::INFINITY, self.rule.size());
        let unsettled =
            |axis: usize, index: usize| (state.unsettled >> (axis * W + index)) as u32 & 1;
        // A line whose counts are settled can hardly fail again.
        let weight = |axis: usize, index: usize| {
            self.failures[axis][index % W] << (2 * unsettled(axis, index))
        };
        for (word, open) in state.open_cells(size).enumerate() {
            for cell in members(open).map(|bit| 64 * word + bit) {
                let (row, column) = (cell / W, cell % W);
                let symbols = state.cell(row, column);
                let rank = (size
                    - largest(symbols) * (unsettled(0, row) | unsettled(1, column)) as usize)
                    as u32;
                let score = (rank.pow(3) * symbols.count_ones()) as f32
                    / (weight(0, row) + weight(1, column)) as f32;
                (best, least) = (
                    if score < least { cell } else { best },
                    if score < least { score } else { least },
                );
            }
        }
        let (row, column) = (best / W, best % W);
        (best != usize::MAX).then(|| Choice {
            row,
            column,
            symbols: state.cell(row, column),
        })
    }

    /// Halves what is remembered of failures.
    pub fn fade(&mut self) {
        self.failures
            .as_flattened_mut()
            .iter_mut()
            .for_each(|failures| *failures = 1 + (*failures >> 1));
    }

    /// Writes out a state in which no cell is open.
    pub fn read(&self, state: &State<L, W>, grid: &mut Grid) {
        let size = self.rule.size();
        grid.clear();
        for row in &state.lines[0][..size] {
            grid.extend(
                row[..size]
                    .iter()
                    .map(|&cell| (largest(cell.into()) + self.rule.lowest()) as u8),
            );
        }
    }
}
