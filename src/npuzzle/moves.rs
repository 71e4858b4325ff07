//! The four moves.
//!
//! A move as a number indexes tables throughout the engines: bit 1 is its axis (0 if it changes the
//! row, 1 if the column), and bit 0 tells the two moves of an axis apart.

use crate::{Error, Result};
use std::fmt;
use std::str::FromStr;

/// The way that a tile slides into the blank.
///
/// `Display` writes its letter. `parse` reads its letter or its name, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// The tile below the blank slides up.
    Up,
    /// The tile above the blank slides down.
    Down,
    /// The tile right of the blank slides left.
    Left,
    /// The tile left of the blank slides right.
    Right,
}

impl Move {
    /// The four moves.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one. It is also the way that the blank goes.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// `up`, `down`, `left` or `right`.
    pub fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// The move whose letter or name this is, in any letter case.
    pub(super) fn named(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|step| {
            let name = step.name();
            text.eq_ignore_ascii_case(name) || text.eq_ignore_ascii_case(&name[..1])
        })
    }

    /// The coordinate that the move changes: 0 for the row, 1 for the column.
    pub(crate) fn axis(self) -> usize {
        self as usize / 2
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::named(text.trim()).ok_or_else(|| {
            Error::input(format!("there is no move called \"{text}\""))
                .with_hint("write U, D, L or R, or up, down, left or right")
        })
    }
}
