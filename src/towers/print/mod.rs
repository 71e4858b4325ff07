//! Puzzles as SVG, to hand out. All lengths are in CSS pixels.

mod font;
mod glyphs;
mod panel;
mod pdf;
mod scene;
mod setup;
mod sheet;
mod svg;
mod wording;
mod wrap;

pub use panel::Panel;
pub use sheet::Sheet;
