//! Puzzles to hand out: single pictures, and booklets.
//!
//! Layout turns a [`Panel`] or a [`Sheet`] into [scenes](scene), which are plain lists of lines,
//! dots and text. [`svg`] and [`pdf`] only write scenes down, so the two formats cannot differ. All
//! lengths are in CSS pixels, 96 to the inch, from the top left corner.

mod block;
mod font;
mod glyphs;
mod grid;
mod instructions;
mod pages;
mod panel;
mod pdf;
mod scene;
mod setup;
mod sheet;
mod svg;
mod wording;
mod wrap;

pub use panel::Panel;
pub use pdf::Pdf;
pub use setup::{Ink, PageSetup, Paper};
pub use sheet::Sheet;
