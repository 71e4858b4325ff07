//! What every SVG shares.

use svg::Document;
use svg::node::element::{Rectangle, Text};

/// How far a baseline lies below the middle of a digit, as a share of the font size.
pub(crate) const BASELINE_DROP: f64 = 0.35;

/// A white canvas.
pub(crate) fn canvas(width: f64, height: f64) -> Document {
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("text-anchor", "middle")
        .add(rectangle(0.0, 0.0, width, height).set("fill", "white"))
}

pub(crate) fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
}

/// Text centred on a point.
pub(crate) fn label(text: &str, x: f64, y: f64, size: f64) -> Text {
    text_on_baseline(text, x, y + BASELINE_DROP * size, size)
}

/// The `svg` crate escapes the text; characters that XML cannot hold become spaces.
pub(crate) fn text_on_baseline(text: &str, x: f64, baseline: f64, size: f64) -> Text {
    Text::new(text.replace(is_unfit_for_xml, " "))
        .set("x", x)
        .set("y", round_to_hundredths(baseline))
        .set("font-size", size)
}

fn is_unfit_for_xml(character: char) -> bool {
    character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}')
}

pub(crate) fn round_to_hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}
