//! The names of the formats.

use crate::base::named::named_enum;

named_enum! {
    /// The spellings of a board. Only JSON holds the goal.
    Format, "format" {
        /// One JSON object.
        Json = "json",
        /// A row on each line, perhaps under a size line.
        Text = "text",
        /// The same, with commas.
        Csv = "csv",
        /// Rows split by slashes: `1 2 3/4 8 5/7 0 6`.
        Slashes = "slashes",
        /// All the tiles on one line, perhaps after a running number.
        Flat = "flat",
        /// `[[1,2,3],[4,8,5],[7,0,6]]`.
        Nested = "nested",
        /// A hex digit for each tile, on boards of up to 16 cells.
        Hex = "hex",
        /// One line with the cell of each tile, the blank first. It looks like `flat`, so it is
        /// never detected.
        Positions = "positions",
    }
}
