//! Sets of the places where clues stand, such as `top[1],r2c3` or `left,cells`.

use super::clue::Clue;
use super::rules::Side;
use super::slot::ClueSlot;
use crate::{Error, Result};
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;

const SPELLINGS: &str = "write places between commas: a count such as top[1], a cell such as r2c3, \
                         a side such as left, or counts or cells for all of them";

/// Some of the places where clues can stand. The default is none.
///
/// `parse` reads names between commas: one count (`top[1]`), one cell (`r2c3`), a whole side
/// (`left`), `counts` or `cells`. Numbers run from 1.
///
/// ```
/// use ziggusat::towers::{Clue, Places, Side};
///
/// let places: Places = "top[1],cells".parse()?;
/// assert!(places.holds(Clue::Count { side: Side::Top, index: 0, count: 3 }));
/// assert!(!places.holds(Clue::Count { side: Side::Top, index: 1, count: 3 }));
/// # Ok::<(), ziggusat::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Places(Vec<PlaceName>);

/// One name in a list of places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PlaceName {
    One(ClueSlot),
    Side(Side),
    AllCounts,
    AllCells,
}

impl Places {
    /// Whether the clue stands at one of these places, whatever its value.
    pub fn holds(&self, clue: Clue) -> bool {
        self.has_slot(ClueSlot::of(clue))
    }

    pub(super) fn has_slot(&self, slot: ClueSlot) -> bool {
        self.0.iter().any(|name| name.covers(slot))
    }

    /// Refuses a place that a grid of this size does not have.
    pub(crate) fn validate(&self, size: usize) -> Result<()> {
        for name in &self.0 {
            if !name.fits(size) {
                let message = format!("{name} lies outside the {size}x{size} grid");
                return Err(Error::input(message));
            }
        }
        Ok(())
    }
}

impl PlaceName {
    /// Reads a name that is in lower case and has no spaces around it.
    fn read(word: &str) -> Option<Self> {
        match word {
            "counts" => return Some(Self::AllCounts),
            "cells" => return Some(Self::AllCells),
            _ => {}
        }
        for side in Side::ALL {
            if word == side.name() {
                return Some(Self::Side(side));
            }
            if let Some(rest) = word.strip_prefix(side.name()) {
                let number = rest.strip_prefix('[')?.strip_suffix(']')?;
                return Some(Self::One(ClueSlot::Count(side, index_of(number)?)));
            }
        }
        let (row, column) = word.strip_prefix('r')?.split_once('c')?;
        Some(Self::One(ClueSlot::Cell(index_of(row)?, index_of(column)?)))
    }

    fn covers(self, slot: ClueSlot) -> bool {
        match self {
            Self::One(named) => slot == named,
            Self::Side(named) => matches!(slot, ClueSlot::Count(side, _) if side == named),
            Self::AllCounts => slot.is_count(),
            Self::AllCells => !slot.is_count(),
        }
    }

    fn fits(self, size: usize) -> bool {
        match self {
            Self::One(ClueSlot::Count(_, index)) => index < size,
            Self::One(ClueSlot::Cell(row, column)) => row < size && column < size,
            Self::Side(_) | Self::AllCounts | Self::AllCells => true,
        }
    }
}

/// The index from 0 that a number from 1 stands for.
fn index_of(number: &str) -> Option<usize> {
    let number: usize = number.trim().parse().ok()?;
    number.checked_sub(1)
}

impl FromStr for Places {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let mut names = Vec::new();
        for word in text.split(',').map(str::trim) {
            let Some(name) = PlaceName::read(&word.to_ascii_lowercase()) else {
                let message = format!("there is no place called \"{word:.40}\"");
                return Err(Error::input(message).with_hint(SPELLINGS));
            };
            names.push(name);
        }
        Ok(Self(names))
    }
}

/// As `parse` reads them.
impl fmt::Display for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.iter().format(","))
    }
}

impl fmt::Display for PlaceName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::One(slot) => write!(f, "{slot}"),
            Self::Side(side) => write!(f, "{side}"),
            Self::AllCounts => f.write_str("counts"),
            Self::AllCells => f.write_str("cells"),
        }
    }
}
