//! The symmetries that the places of a puzzle's clues can have.

use crate::base::named::named_enum;
use crate::towers::Side;
use crate::towers::slot::ClueSlot;

named_enum! {
    /// How the places of the clues repeat. Their values need not.
    Symmetry, "symmetry" {
        /// The same after a half turn.
        Rotate = "rotate",
        /// The same with left and right exchanged.
        Mirror = "mirror",
    }
}

impl Symmetry {
    /// Where the slot goes. The image of an image is the slot itself.
    pub(super) fn image(self, slot: ClueSlot, size: usize) -> ClueSlot {
        let mirrored = flip_left_and_right(slot, size);
        match self {
            Self::Mirror => mirrored,
            Self::Rotate => flip_top_and_bottom(mirrored, size),
        }
    }
}

fn flip_left_and_right(slot: ClueSlot, size: usize) -> ClueSlot {
    match slot {
        ClueSlot::Count(Side::Left, row) => ClueSlot::Count(Side::Right, row),
        ClueSlot::Count(Side::Right, row) => ClueSlot::Count(Side::Left, row),
        ClueSlot::Count(side, column) => ClueSlot::Count(side, size - 1 - column),
        ClueSlot::Cell(row, column) => ClueSlot::Cell(row, size - 1 - column),
    }
}

fn flip_top_and_bottom(slot: ClueSlot, size: usize) -> ClueSlot {
    match slot {
        ClueSlot::Count(Side::Top, column) => ClueSlot::Count(Side::Bottom, column),
        ClueSlot::Count(Side::Bottom, column) => ClueSlot::Count(Side::Top, column),
        ClueSlot::Count(side, row) => ClueSlot::Count(side, size - 1 - row),
        ClueSlot::Cell(row, column) => ClueSlot::Cell(size - 1 - row, column),
    }
}
