//! The choices of paper, ink and puzzles to a page.

use super::scene::{BLACK, Colour};
use crate::base::named::named_enum;
use crate::{Error, Result};

named_enum! {
    /// The size of a page, which is upright.
    #[derive(Default)]
    Paper, "paper" {
        /// 210 by 297 mm.
        #[default]
        A4 = "a4",
        /// 8.5 by 11 inches.
        Letter = "letter",
    }
}

impl Paper {
    /// The width and height, to the nearest pixel.
    pub(super) fn pixels(self) -> (f64, f64) {
        match self {
            Self::A4 => (794.0, 1123.0),
            Self::Letter => (816.0, 1056.0),
        }
    }

    pub(super) fn millimetres(self) -> (f64, f64) {
        match self {
            Self::A4 => (210.0, 297.0),
            Self::Letter => (215.9, 279.4),
        }
    }
}

named_enum! {
    /// What a picture is printed in.
    #[derive(Default)]
    Ink, "ink" {
        /// Answers are blue, and diagonals are shaded.
        #[default]
        Colour = "colour",
        /// Solid black, with no colour and no grey. Diagonals are dashed.
        Black = "black",
    }
}

impl Ink {
    /// The colour of the heights that are not given.
    pub(super) fn answers(self) -> Colour {
        match self {
            Self::Colour => Colour(0x1f, 0x5f, 0xbf),
            Self::Black => BLACK,
        }
    }

    /// The colour of captions and of the margins' text.
    pub(super) fn captions(self) -> Colour {
        match self {
            Self::Colour => Colour(0x55, 0x55, 0x55),
            Self::Black => BLACK,
        }
    }
}

/// How a [`Sheet`](super::Sheet) is printed. Start from `PageSetup::default()`, and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PageSetup {
    /// The size of the pages.
    pub paper: Paper,
    /// The puzzles on a page, from 1 to 12. The default is 6, or fewer if a grid is larger than 9×9
    /// or has many constraints.
    pub per_page: Option<usize>,
    /// Colour or black.
    pub ink: Ink,
}

impl PageSetup {
    const MOST_PER_PAGE: usize = 12;

    pub(crate) fn validate(self) -> Result<()> {
        let most = Self::MOST_PER_PAGE;
        match self.per_page {
            Some(count) if !(1..=most).contains(&count) => Err(Error::input(format!(
                "option `per_page` must be from 1 to {most}"
            ))),
            _ => Ok(()),
        }
    }
}
