//! The names of the formats.

use crate::base::named::named_enum;

named_enum! {
    /// The spellings of a puzzle that can be both read and written.
    Format, "format" {
        /// One JSON object.
        Json = "json",
        /// Counts around a drawn grid. Pictures without a frame, and janko.at's and puzzlekit's
        /// blocks, are read too.
        Text = "text",
        /// A game ID of Simon Tatham's Towers. Its saved games and copied pictures are read too.
        Tatham = "tatham",
        /// A puzz.link URL. Its `pzprv3` files are read too.
        Puzzlink = "puzzlink",
        /// A spreadsheet with the counts around the grid.
        Csv = "csv",
        /// 4N counts: top →, right ↓, bottom ←, left ↑.
        Clockwise = "clockwise",
        /// 4N counts: top, bottom, left, right.
        Sides = "sides",
        /// `tower(N, Grid, counts(Top, Bottom, Left, Right))`.
        Prolog = "prolog",
        /// A file of puzz.link, which holds a player's entries and pencil marks too.
        Pzprv3 = "pzprv3",
    }
}
