//! A coloured board in one machine word, and the shifts that move its tiles.
//!
//! With `bits` bits for a colour, cell `c` has bits `c * bits..(c + 1) * bits`. The blank's bits
//! are zero, and its cell is kept beside the word.

pub type TileWord = u128;

/// The layout of the words of one colouring.
#[derive(Clone, Copy, Debug)]
pub struct Packing {
    /// The bits of one cell.
    pub bits: usize,
}

impl Packing {
    /// The tightest layout for this many colours.
    pub fn for_colours(colours: usize) -> Self {
        let bits = colours.next_power_of_two().ilog2().max(1);
        Self {
            bits: bits as usize,
        }
    }

    pub fn holds(self, cells: usize) -> bool {
        cells * self.bits <= TileWord::BITS as usize
    }

    /// The word with this colour in one cell, and zero in the others.
    pub fn with_colour(self, cell: usize, colour: usize) -> TileWord {
        (colour as TileWord) << (cell * self.bits)
    }

    pub fn colour(self, word: TileWord, cell: usize) -> usize {
        (word >> (cell * self.bits)) as usize & self.largest_colour()
    }

    /// Adds `offset` to the cell of the tile in each of `cells`. A tile must land on the blank, or
    /// where another of them has left.
    pub fn shift(self, cells: impl Iterator<Item = usize>, offset: isize) -> Shift {
        let mut moving = 0;
        for cell in cells {
            moving |= self.with_colour(cell, self.largest_colour());
        }
        let rotation = (offset * self.bits as isize).rem_euclid(TileWord::BITS as isize);
        Shift {
            moving,
            rotation: rotation as u32,
        }
    }

    fn largest_colour(self) -> usize {
        (1 << self.bits) - 1
    }
}

/// A move of some tiles, all by the same number of cells. The default moves none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shift {
    /// The bits of the tiles that move.
    moving: TileWord,
    /// How far they rotate to the left. A rotation serves for both directions without a branch.
    rotation: u32,
}

impl Shift {
    #[inline(always)]
    pub fn apply(&self, word: TileWord) -> TileWord {
        let moving = word & self.moving;
        (word ^ moving) | moving.rotate_left(self.rotation)
    }
}
