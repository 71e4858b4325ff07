//! The fonts, and measuring text by Adobe's metrics for them.
//!
//! Arial and Liberation Sans, which a viewer of SVG may take for Helvetica, have the same widths.

use super::glyphs::{self, GLYPHS};
use pdf_core_14_font_afms::{HELVETICA, HELVETICA_BOLD};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Metrics are in thousandths of the font size.
const UNITS_PER_EM: f64 = 1000.0;
const MONOSPACE_UNITS: f64 = 600.0;
/// The distance between baselines, as a share of the font size.
const LINE_SPACING: f64 = 1.3;

/// A metrics file has its widths within this many bytes. The other 60 KB are kerning, which is not
/// used, and is cut off at compile time to keep the program small.
const WIDTHS_BYTES: usize = 16_000;
static REGULAR_METRICS: [u8; WIDTHS_BYTES] = *HELVETICA.as_bytes().first_chunk().unwrap();
static BOLD_METRICS: [u8; WIDTHS_BYTES] = *HELVETICA_BOLD.as_bytes().first_chunk().unwrap();

static REGULAR_WIDTHS: LazyLock<Vec<f64>> = LazyLock::new(|| read_widths(&REGULAR_METRICS));
static BOLD_WIDTHS: LazyLock<Vec<f64>> = LazyLock::new(|| read_widths(&BOLD_METRICS));

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Face {
    Regular,
    Bold,
    Monospace,
}

impl Face {
    pub const fn at(self, size: f64) -> Font {
        Font { face: self, size }
    }

    pub fn postscript_name(self) -> &'static str {
        match self {
            Self::Regular => "Helvetica",
            Self::Bold => "Helvetica-Bold",
            Self::Monospace => "Courier",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Font {
    pub face: Face,
    pub size: f64,
}

impl Font {
    pub fn width(self, text: &str) -> f64 {
        let characters = glyphs::characters(text).into_iter();
        characters.map(|character| self.advance(character)).sum()
    }

    /// The width of one character. One that the font lacks gets the room of an ideograph.
    pub fn advance(self, character: char) -> f64 {
        let units = match (glyphs::place(character), self.face) {
            (None, _) => UNITS_PER_EM,
            (Some(place), Face::Regular) => REGULAR_WIDTHS[place],
            (Some(place), Face::Bold) => BOLD_WIDTHS[place],
            (Some(_), Face::Monospace) => MONOSPACE_UNITS,
        };
        units * self.size / UNITS_PER_EM
    }

    pub fn line_height(self) -> f64 {
        LINE_SPACING * self.size
    }

    /// The same font, made smaller if the text is otherwise wider than this.
    pub fn shrunk_to(self, text: &str, width: f64) -> Self {
        let needed = self.width(text);
        if needed <= width {
            return self;
        }
        self.face.at(self.size * width / needed)
    }
}

/// The width of each of [`GLYPHS`], from lines such as `C 32 ; WX 278 ; N space ; B 0 0 0 0 ;`.
fn read_widths(metrics: &[u8]) -> Vec<f64> {
    let metrics = String::from_utf8_lossy(metrics);
    let mut widths = FxHashMap::default();
    for line in metrics.lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        if let ["C", _, ";", "WX", width, ";", "N", name, ..] = words[..] {
            widths.insert(name, width.parse().expect("a width is a number"));
        }
    }
    GLYPHS.iter().map(|glyph| widths[&*glyph.name]).collect()
}
