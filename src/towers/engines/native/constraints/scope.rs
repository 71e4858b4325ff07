//! The part of the grid that a term reads, kept coarsely so that it is two words.

/// Cells, as those in both a set of rows and a set of columns.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub rows: u32,
    pub columns: u32,
}

impl Scope {
    pub(super) const ALL: Self = Self {
        rows: !0,
        columns: !0,
    };

    pub(super) fn of_cell(cell: usize, size: usize) -> Self {
        Self {
            rows: 1 << (cell / size),
            columns: 1 << (cell % size),
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.rows |= other.rows;
        self.columns |= other.columns;
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        (self.rows & other.rows) != 0 && (self.columns & other.columns) != 0
    }

    /// Whole rows, or else whole columns, that hold all the cells: whichever are fewer.
    pub fn lines(self) -> Self {
        if self.columns.count_ones() < self.rows.count_ones() {
            Self { rows: 0, ..self }
        } else {
            Self { columns: 0, ..self }
        }
    }
}
