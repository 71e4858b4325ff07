//! What every SVG shares.

use svg::Document;
use svg::node::element::{Rectangle, Text};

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

/// Text centred on a point. The `svg` crate escapes it; characters that XML cannot hold become spaces.
pub(crate) fn label(text: &str, x: f64, y: f64, size: f64) -> Text {
    let legal = |c: char| {
        if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') {
            ' '
        } else {
            c
        }
    };
    let baseline = ((y + 0.35 * size) * 100.0).round() / 100.0;
    Text::new(text.chars().map(legal).collect::<String>())
        .set("x", x)
        .set("y", baseline)
        .set("font-size", size)
}
