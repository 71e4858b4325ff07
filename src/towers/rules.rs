//! The rules of a grid, as groups that hold each height once and sight lines that carry counts.

use super::group::Group;
use crate::base::words::counted;
use crate::{Error, Result, limits};
use std::fmt;

/// The height of a park: it hides nothing and is not counted.
pub const PARK: usize = 0;

/// The variants, in any combination. Start from the plain rules, `Rules::default()`, and set
/// fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// Empty cells in each row and column. Heights then run to the size less this.
    pub parks: usize,
    /// Whether both long diagonals hold each height once.
    pub diagonals: bool,
    /// Whether a count adds the heights seen, instead of counting the towers.
    pub sums: bool,
    /// The width and height of sudoku boxes, which hold each height once.
    pub boxes: Option<(usize, usize)>,
}

impl Rules {
    pub(crate) fn validate(self, size: usize) -> Result<()> {
        if size > limits::TOWERS_SIZE {
            return Err(Error::input(format!(
                "size {size} is past the limit of {}",
                limits::TOWERS_SIZE
            )));
        }
        if self.parks >= size.max(1) {
            return Err(Error::input(format!(
                "with {} there is no tower in a line of {size}",
                counted(self.parks, "park")
            )));
        }
        if let Some((width, height)) = self.boxes {
            let boxes_fit = size > 0 && width.checked_mul(height) == Some(size);
            if !boxes_fit {
                let message = format!("{width}x{height} boxes do not fit a {size}x{size} grid");
                let hint = format!("a box has {size} cells, as a row does");
                return Err(Error::input(message).with_hint(hint));
            }
        }
        Ok(())
    }

    /// The least that a cell can hold.
    pub(crate) fn lowest(self) -> usize {
        if self.parks > 0 { PARK } else { 1 }
    }

    /// What a visible tower adds to a count.
    pub(crate) fn weight(self, height: usize) -> usize {
        if self.sums { height } else { height.min(1) }
    }

    /// The groups beyond rows and columns, as cell numbers: diagonals, then boxes.
    pub(crate) fn extra_groups(self, size: usize) -> Vec<Vec<usize>> {
        let mut groups = Vec::new();
        if self.diagonals {
            groups.push((0..size).map(|i| i * size + i).collect());
            groups.push((0..size).map(|i| i * size + size - 1 - i).collect());
        }
        if let Some((width, height)) = self.boxes {
            for top in (0..size).step_by(height) {
                for left in (0..size).step_by(width) {
                    let cell = |at: usize| (top + at / width) * size + left + at % width;
                    groups.push((0..size).map(cell).collect());
                }
            }
        }
        groups
    }

    /// Every group: rows, columns, then the extra ones.
    pub(crate) fn groups(self, size: usize) -> Vec<Vec<usize>> {
        let mut groups = Vec::new();
        for side in [Side::Left, Side::Top] {
            for index in 0..size {
                groups.push(side.sight(size, index).collect());
            }
        }
        groups.extend(self.extra_groups(size));
        groups
    }

    /// The name of a group, by its place in [`groups`](Self::groups).
    pub(crate) fn group_name(self, size: usize, group: usize) -> Group {
        let first_diagonal = 2 * size;
        let first_box = first_diagonal + if self.diagonals { 2 } else { 0 };
        if group < size {
            Group::Row(group)
        } else if group < first_diagonal {
            Group::Column(group - size)
        } else if group >= first_box {
            Group::Box(group - first_box)
        } else if group == first_diagonal {
            Group::FallingDiagonal
        } else {
            Group::RisingDiagonal
        }
    }
}

/// The variants in use, such as `parks 1, diagonals`; nothing for the plain rules.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut variants = Vec::new();
        if self.parks > 0 {
            variants.push(format!("parks {}", self.parks));
        }
        if self.diagonals {
            variants.push("diagonals".to_owned());
        }
        if self.sums {
            variants.push("sums".to_owned());
        }
        if let Some((width, height)) = self.boxes {
            variants.push(format!("boxes {width}x{height}"));
        }
        f.write_str(&variants.join(", "))
    }
}

/// An edge of the grid. Top and bottom counts run left to right, and the others top to bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Looking down a column.
    Top,
    /// Looking up a column.
    Bottom,
    /// Looking right along a row.
    Left,
    /// Looking left along a row.
    Right,
}

impl Side {
    /// The four sides.
    pub const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    /// The side's name, as in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Top => "top",
            Self::Bottom => "bottom",
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    /// The cells seen from place `index` of this side, nearest first.
    pub(crate) fn sight(
        self,
        size: usize,
        index: usize,
    ) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..size).map(move |step| match self {
            Self::Top => step * size + index,
            Self::Bottom => (size - 1 - step) * size + index,
            Self::Left => index * size + step,
            Self::Right => index * size + size - 1 - step,
        })
    }

    /// "row" or "column".
    pub(crate) fn line(self) -> &'static str {
        match self {
            Self::Top | Self::Bottom => "column",
            Self::Left | Self::Right => "row",
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
