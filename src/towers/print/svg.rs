//! Writing scenes as SVG.

use super::font::Face;
use super::scene::{Anchor, Colour, Element, Lettering, Point, Scene};
use super::setup::Paper;
use crate::base::drawing::{canvas, rectangle, round_to_hundredths as rounded, text_on_baseline};
use svg::Node;
use svg::node::element::{Circle, Group, Line, Text};

/// A file with one picture of this width and height.
pub(super) fn picture(scene: &Scene, (width, height): (f64, f64)) -> String {
    canvas(width, rounded(height)).add(group(scene)).to_string()
}

/// A file with these pages one under the other.
pub(super) fn pages(pages: &[Scene], paper: Paper) -> String {
    let count = pages.len() as f64;
    let (width, height) = paper.pixels();
    let (width_mm, height_mm) = paper.millimetres();
    let mut document = canvas(width, height * count)
        .set("width", format!("{width_mm}mm"))
        .set("height", format!("{}mm", rounded(height_mm * count)));
    for (index, page) in pages.iter().enumerate() {
        let top = height * index as f64;
        document.append(group(page).set("transform", format!("translate(0 {top})")));
    }
    document.to_string()
}

fn group(scene: &Scene) -> Group {
    let mut group = Group::new().set("stroke-linecap", "square");
    for element in &scene.elements {
        match *element {
            Element::Line {
                from,
                to,
                thickness,
            } => group.append(line(from, to, thickness)),
            Element::Square {
                corner: (x, y),
                side,
                colour,
            } => {
                let square = rectangle(rounded(x), rounded(y), rounded(side), rounded(side));
                group.append(square.set("fill", hexadecimal(colour)));
            }
            Element::Dot {
                centre: (x, y),
                radius,
                colour,
            } => {
                let dot = Circle::new().set("cx", rounded(x)).set("cy", rounded(y));
                group.append(
                    dot.set("r", rounded(radius))
                        .set("fill", hexadecimal(colour)),
                );
            }
            Element::Text {
                ref text,
                at,
                lettering,
            } => group.append(label(text, at, lettering)),
        }
    }
    group
}

fn line(from: Point, to: Point, thickness: f64) -> Line {
    Line::new()
        .set("x1", rounded(from.0))
        .set("y1", rounded(from.1))
        .set("x2", rounded(to.0))
        .set("y2", rounded(to.1))
        .set("stroke", "black")
        .set("stroke-width", rounded(thickness))
}

fn label(text: &str, (x, y): Point, lettering: Lettering) -> Text {
    let mut label = text_on_baseline(text, rounded(x), y, rounded(lettering.font.size));
    label.assign("fill", hexadecimal(lettering.colour));
    // The canvas sets regular Helvetica, anchored in the middle.
    match lettering.font.face {
        Face::Regular => {}
        Face::Bold => label.assign("font-weight", "bold"),
        Face::Monospace => label.assign("font-family", "monospace"),
    }
    match lettering.anchor {
        Anchor::Start => label.assign("text-anchor", "start"),
        Anchor::Middle => {}
        Anchor::End => label.assign("text-anchor", "end"),
    }
    label
}

fn hexadecimal(Colour(red, green, blue): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
