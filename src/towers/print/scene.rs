//! A picture or a page after layout, in the terms that SVG and PDF share.

use super::font::Font;
use crate::base::drawing::BASELINE_DROP;

/// The distances from the left and from the top.
pub(super) type Point = (f64, f64);

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(pub u8, pub u8, pub u8);

pub(super) const BLACK: Colour = Colour(0, 0, 0);

/// Which part of a text is at its point.
#[derive(Clone, Copy, Debug)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// How a text is set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lettering {
    pub font: Font,
    pub anchor: Anchor,
    pub colour: Colour,
}

impl Lettering {
    pub fn black(font: Font, anchor: Anchor) -> Self {
        Self {
            font,
            anchor,
            colour: BLACK,
        }
    }

    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Element {
    /// A black line. Its ends are square and reach half its thickness further, so corners close.
    Line {
        from: Point,
        to: Point,
        thickness: f64,
    },
    /// A filled square, by its top left corner.
    Square {
        corner: Point,
        side: f64,
        colour: Colour,
    },
    Dot {
        centre: Point,
        radius: f64,
        colour: Colour,
    },
    /// One line of text, whose point is on its baseline.
    Text {
        text: String,
        at: Point,
        lettering: Lettering,
    },
}

/// Elements in the order in which they are painted.
#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    pub elements: Vec<Element>,
}

impl Scene {
    pub fn line(&mut self, from: Point, to: Point, thickness: f64) {
        self.elements.push(Element::Line {
            from,
            to,
            thickness,
        });
    }

    pub fn square(&mut self, corner: Point, side: f64, colour: Colour) {
        self.elements.push(Element::Square {
            corner,
            side,
            colour,
        });
    }

    pub fn dot(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.elements.push(Element::Dot {
            centre,
            radius,
            colour,
        });
    }

    /// A line of text whose digits have their middle at the height of the point.
    pub fn text(&mut self, text: &str, (x, y): Point, lettering: Lettering) {
        if !text.is_empty() {
            self.elements.push(Element::Text {
                text: text.to_owned(),
                at: (x, y + BASELINE_DROP * lettering.font.size),
                lettering,
            });
        }
    }

    /// Lines of text from this top downwards. It gives their bottom.
    pub fn paragraph(&mut self, lines: &[String], (x, top): Point, lettering: Lettering) -> f64 {
        let line_height = lettering.font.line_height();
        let mut y = top;
        for line in lines {
            self.text(line, (x, y + line_height / 2.0), lettering);
            y += line_height;
        }
        y
    }
}
