//! The rules of a grid, as groups that hold each height once and sight lines that carry counts.

use crate::{Error, Result, limits};
use std::fmt;

/// The height of a park: it hides nothing and is not counted.
pub const PARK: usize = 0;

/// The variants, in any combination. Start from `Rules::default()`, the plain rules, and set fields.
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
                "{} parks leave no tower in a line of {size}",
                self.parks
            )));
        }
        match self.boxes {
            Some((width, height)) if size == 0 || width.checked_mul(height) != Some(size) => {
                Err(Error::input(format!(
                    "{width}x{height} boxes do not fit a {size}x{size} grid"
                ))
                .with_hint(format!("a box has {size} cells, as a row does")))
            }
            _ => Ok(()),
        }
    }

    /// The least that a cell can hold.
    pub(crate) fn lowest(self) -> usize {
        usize::from(self.parks == 0)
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
            for index in 0..size {
                let corner = index / height * height * size + index % height * width;
                groups.push(
                    (0..size)
                        .map(|i| corner + i / width * size + i % width)
                        .collect(),
                );
            }
        }
        groups
    }

    /// Every group: rows, columns, then the extra ones.
    pub(crate) fn groups(self, size: usize) -> Vec<Vec<usize>> {
        let lines = [Side::Left, Side::Top]
            .into_iter()
            .flat_map(|side| (0..size).map(move |index| side.sight(size, index).collect()));
        lines.chain(self.extra_groups(size)).collect()
    }

    /// The name of a group, by its place in [`groups`](Self::groups).
    pub(crate) fn group_name(self, size: usize, group: usize) -> String {
        let diagonals = 2 * usize::from(self.diagonals);
        match group.checked_sub(2 * size) {
            None if group < size => format!("row {}", group + 1),
            None => format!("column {}", group - size + 1),
            Some(0) if self.diagonals => "the falling diagonal".to_owned(),
            Some(1) if self.diagonals => "the rising diagonal".to_owned(),
            Some(extra) => format!("box {}", extra - diagonals + 1),
        }
    }
}

/// The variants in use, such as `parks 1, diagonals`; nothing for the plain rules.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variants = [
            (self.parks > 0).then(|| format!("parks {}", self.parks)),
            self.diagonals.then(|| "diagonals".to_owned()),
            self.sums.then(|| "sums".to_owned()),
            self.boxes
                .map(|(width, height)| format!("boxes {width}x{height}")),
        ];
        f.write_str(
            &variants
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(", "),
        )
    }
}

/// An edge of the grid. Top and bottom counts run left to right; left and right ones, top to bottom.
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
        ["top", "bottom", "left", "right"][self as usize]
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
        if matches!(self, Self::Top | Self::Bottom) {
            "column"
        } else {
            "row"
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
