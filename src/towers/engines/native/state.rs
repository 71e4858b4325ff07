//! The candidates of a whole grid.
//!
//! Every cell is stored twice, in its row and in its column, so that any line is one load. The two
//! copies are always equal, and cells outside the grid are zero.
//!
//! A set of lines is a word with row `i` at bit `i` and column `i` at bit `W + i`.
//!
//! An index is below `W` wherever it is written `index % W`. The remainder, by a power of two,
//! only saves a bounds check.

use crate::base::bits::{below, largest, pack};
use crate::towers::line::Lane;

/// The axis of the rows, as an index.
pub const ROWS: usize = 0;
/// The axis of the columns, as an index.
pub const COLUMNS: usize = 1;

#[derive(Clone, Copy)]
pub struct GridState<L, const W: usize> {
    /// By axis, line and position in the line.
    pub lines: [[[L; W]; W]; 2],
    /// The lines whose counts can still fail.
    pub unsettled: u64,
    /// Lines that hold all the cells of the constraints that can still fail.
    pub constrained: u64,
    /// The lines that have changed since they were last filtered.
    pub dirty: u64,
}

/// A cell and a set of its symbols.
#[derive(Clone, Copy)]
pub struct Choice {
    pub row: usize,
    pub column: usize,
    pub symbols: u32,
}

impl Choice {
    /// The same cell with only this symbol.
    pub fn only(self, symbol: usize) -> Self {
        Self {
            symbols: 1 << symbol,
            ..self
        }
    }

    /// The same cell with only the tallest of its symbols.
    pub fn tallest(self) -> Self {
        self.only(largest(self.symbols))
    }
}

impl<L: Lane, const W: usize> GridState<L, W> {
    /// A grid whose cells are yet to be set, with every line dirty.
    pub fn new(size: usize) -> Self {
        debug_assert!(size <= W && W == 8 * size_of::<L>());
        let one_axis = u64::from(below(size));
        Self {
            lines: [[[L::zeroed(); W]; W]; 2],
            unsettled: 0,
            constrained: 0,
            dirty: (one_axis << W) | one_axis,
        }
    }

    /// The set that holds only this line.
    #[inline(always)]
    pub fn line_bit(axis: usize, index: usize) -> u64 {
        debug_assert!(index < W);
        1 << (axis * W + index)
    }

    /// The lines in which it still matters where each height stands, for a count or a constraint.
    #[inline(always)]
    pub fn ordered_lines(&self) -> u64 {
        self.unsettled | self.constrained
    }

    /// Whether a line is one of the [`ordered_lines`](Self::ordered_lines).
    #[inline(always)]
    pub fn is_unsettled(&self, axis: usize, index: usize) -> bool {
        ((self.ordered_lines() >> (axis * W + index)) & 1) != 0
    }

    pub fn cell(&self, row: usize, column: usize) -> u32 {
        debug_assert!(row < W && column < W);
        self.lines[ROWS][row % W][column % W].into()
    }

    /// Writes both copies of a cell, without marking its lines as dirty.
    #[inline(always)]
    pub fn set_cell(&mut self, row: usize, column: usize, symbols: u32) {
        debug_assert!(row < W && column < W);
        self.lines[ROWS][row % W][column % W] = L::from_set(symbols);
        self.lines[COLUMNS][column % W][row % W] = L::from_set(symbols);
    }

    /// Keeps only the chosen symbols in the cell.
    pub fn keep(&mut self, choice: Choice) {
        let Choice { row, column, .. } = choice;
        self.set_cell(row, column, self.cell(row, column) & choice.symbols);
        self.dirty |= Self::line_bit(ROWS, row) | Self::line_bit(COLUMNS, column);
    }

    /// Removes the chosen symbols from the cell.
    pub fn exclude(&mut self, choice: Choice) {
        self.keep(Choice {
            symbols: !choice.symbols,
            ..choice
        });
    }

    /// Writes a whole line, and marks the crossing lines in which that changes a cell.
    #[inline(always)]
    pub fn replace_line(&mut self, axis: usize, index: usize, line: [L; W]) {
        let before = self.lines[axis][index];
        let other_axis = 1 - axis;
        self.lines[axis][index] = line;
        for (crossing, &cell) in self.lines[other_axis].iter_mut().zip(&line) {
            crossing[index] = cell;
        }
        let changed = positions(&line, |at, cell| cell != before[at]);
        self.dirty |= changed << (other_axis * W);
    }

    /// The indices of one axis's dirty lines, which then count as clean.
    #[inline(always)]
    pub fn take_dirty(&mut self, axis: usize) -> u64 {
        let indices = (self.dirty >> (axis * W)) & u64::from(below(W));
        self.dirty ^= indices << (axis * W);
        indices
    }

    /// The columns of a row's open cells, which are those with several candidates.
    #[inline(always)]
    pub fn open_in(&self, row: usize) -> u32 {
        positions(&self.lines[ROWS][row % W], |_, cell| cell.has_several()) as u32
    }

    /// The open cells of the whole grid, numbered `row * W + column`, 64 to a word.
    #[inline(always)]
    pub fn open_cells(&self, size: usize) -> impl Iterator<Item = u64> {
        let (words, _) = self.lines[ROWS].as_flattened().as_chunks::<64>();
        words
            .iter()
            .take((size * W).div_ceil(64))
            .map(open_positions)
    }

    #[inline(always)]
    pub fn open_count(&self, size: usize) -> u32 {
        self.open_cells(size).map(u64::count_ones).sum()
    }

    /// Whether the two copies of each cell are equal.
    pub fn copies_agree(&self) -> bool {
        let [rows, columns] = &self.lines;
        (0..W).all(|row| (0..W).all(|column| rows[row][column] == columns[column][row]))
    }
}

#[inline(always)]
fn open_positions<L: Lane>(cells: &[L; 64]) -> u64 {
    // The page's engine is compiled for size, and then the compiler makes no vector code itself.
    #[cfg(target_feature = "simd128")]
    if let Ok(grid) = bytemuck::try_cast(*cells) {
        return super::half::open_cells(grid);
    }
    positions(cells, |_, cell| cell.has_several())
}

/// The positions whose lanes pass a test. It has no branches, so it compiles to vector
/// instructions.
#[inline(always)]
fn positions<L: Lane, const N: usize>(lanes: &[L; N], test: impl Fn(usize, L) -> bool) -> u64 {
    let flags: [u8; N] = std::array::from_fn(|at| u8::from(test(at, lanes[at])));
    let mut set = 0;
    for eight in flags.chunks_exact(8).rev() {
        set = (set << 8) | u64::from(pack(eight));
    }
    set
}
