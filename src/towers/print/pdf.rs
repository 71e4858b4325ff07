//! Writing scenes as the pages of a PDF file.
//!
//! Text is set in the standard fonts, so none is embedded. A PDF font has one byte a character,
//! which is too few for all the [glyphs], so each face is declared once for each run of them. The
//! file holds no date: the same pages give the same bytes.

use super::font::Face;
use super::glyphs::{self, GLYPHS};
use super::scene::{Anchor, Colour, Element, Lettering, Point, Scene};
use super::setup::Paper;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use itertools::Itertools;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Name, Rect, Ref, Str, TextStr};
use std::collections::BTreeSet;
use std::io::Write;

const POINTS_PER_PIXEL: f32 = 72.0 / 96.0;
const POINTS_PER_MILLIMETRE: f64 = 72.0 / 25.4;
/// The code of a run's first glyph. With it, ASCII has its usual codes.
const FIRST_CODE: u8 = b' ';
const GLYPHS_PER_RUN: usize = 256 - FIRST_CODE as usize;
/// What stands for a character that the fonts lack.
const SUBSTITUTE: char = '?';

/// A PDF file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pdf {
    /// The file's content.
    pub bytes: Vec<u8>,
    /// The characters that its fonts lack, each of which is printed as `?`. The fonts have the
    /// Latin alphabets of Europe.
    pub missing_characters: Vec<char>,
}

/// A face, encoded for one run of the glyphs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct EncodedFont {
    face: Face,
    run: usize,
}

impl EncodedFont {
    fn resource_name(self) -> String {
        format!("{}-{}", self.face.postscript_name(), self.run)
    }
}

/// Turns scenes into content streams, and notes what their text needs.
#[derive(Default)]
struct Painter {
    fonts: BTreeSet<EncodedFont>,
    missing_characters: BTreeSet<char>,
}

/// The file of these pages, of which there is at least one.
pub(super) fn write(title: &str, pages: &[Scene], paper: Paper) -> Pdf {
    let mut file = pdf_writer::Pdf::new();
    let mut next_id = Ref::new(1);
    let tree_id = next_id.bump();
    file.catalog(next_id.bump()).pages(tree_id);
    file.document_info(next_id.bump())
        .title(TextStr(title))
        .producer(TextStr("ziggusat"));

    let (width_mm, height_mm) = paper.millimetres();
    let width = (width_mm * POINTS_PER_MILLIMETRE) as f32;
    let height = (height_mm * POINTS_PER_MILLIMETRE) as f32;
    let mut painter = Painter::default();
    let mut page_ids = Vec::new();
    for page in pages {
        let content_id = next_id.bump();
        let content = compressed(&painter.paint(page, height));
        file.stream(content_id, &content)
            .filter(Filter::FlateDecode);
        let page_id = next_id.bump();
        file.page(page_id).parent(tree_id).contents(content_id);
        page_ids.push(page_id);
    }

    let mut font_ids = Vec::new();
    for &font in &painter.fonts {
        let id = next_id.bump();
        declare_font(&mut file, id, font);
        font_ids.push((font.resource_name(), id));
    }

    // The pages inherit their size and their fonts from the tree.
    file.pages(tree_id)
        .count(page_ids.len() as i32)
        .kids(page_ids)
        .media_box(Rect::new(0.0, 0.0, width, height))
        .resources()
        .fonts()
        .pairs(
            font_ids
                .iter()
                .map(|(name, id)| (Name(name.as_bytes()), *id)),
        );
    Pdf {
        bytes: file.finish(),
        missing_characters: painter.missing_characters.into_iter().collect(),
    }
}

fn declare_font(file: &mut pdf_writer::Pdf, id: Ref, font: EncodedFont) {
    let from_first = GLYPHS.iter().skip(font.run * GLYPHS_PER_RUN);
    let names = from_first.map(|glyph| Name(glyph.name.as_bytes()));
    file.type1_font(id)
        .base_font(Name(font.face.postscript_name().as_bytes()))
        .encoding_custom()
        .differences()
        .consecutive(FIRST_CODE, names.take(GLYPHS_PER_RUN));
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let written = encoder.write_all(bytes).and_then(|()| encoder.finish());
    written.expect("writing to memory does not fail")
}

impl Painter {
    /// The content stream of a page that is this many points high.
    fn paint(&mut self, scene: &Scene, height: f32) -> Vec<u8> {
        let mut content = Content::new();
        // PDF measures in points from the bottom, and a scene in pixels from the top.
        content.transform([POINTS_PER_PIXEL, 0.0, 0.0, -POINTS_PER_PIXEL, 0.0, height]);
        for element in &scene.elements {
            match *element {
                Element::Line {
                    from,
                    to,
                    thickness,
                } => paint_line(&mut content, from, to, thickness),
                Element::Square {
                    corner: (x, y),
                    side,
                    colour,
                } => {
                    set_fill(&mut content, colour);
                    content.rect(x as f32, y as f32, side as f32, side as f32);
                    content.fill_nonzero();
                }
                Element::Dot {
                    centre,
                    radius,
                    colour,
                } => paint_dot(&mut content, centre, radius, colour),
                Element::Text {
                    ref text,
                    at,
                    lettering,
                } => self.paint_text(&mut content, text, at, lettering),
            }
        }
        content.finish().into_vec()
    }

    fn paint_text(&mut self, content: &mut Content, text: &str, at: Point, lettering: Lettering) {
        let font = lettering.font;
        let places = self.glyph_places(text);
        let advance = |&place: &usize| font.advance(GLYPHS[place].character);
        let width: f64 = places.iter().map(advance).sum();
        let left = match lettering.anchor {
            Anchor::Start => at.0,
            Anchor::Middle => at.0 - width / 2.0,
            Anchor::End => at.0 - width,
        };
        set_fill(content, lettering.colour);
        content.begin_text();
        // The page is upside down, so the text is turned over again.
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, left as f32, at.1 as f32]);
        for (run, places) in &places.iter().chunk_by(|&place| place / GLYPHS_PER_RUN) {
            let face = font.face;
            let encoded = EncodedFont { face, run };
            self.fonts.insert(encoded);
            let codes = places.map(|place| FIRST_CODE + (place % GLYPHS_PER_RUN) as u8);
            content.set_font(Name(encoded.resource_name().as_bytes()), font.size as f32);
            content.show(Str(&codes.collect_vec()));
        }
        content.end_text();
    }

    fn glyph_places(&mut self, text: &str) -> Vec<usize> {
        let mut places = Vec::new();
        for character in glyphs::characters(text) {
            if let Some(place) = glyphs::place(character) {
                places.push(place);
            } else {
                self.missing_characters.insert(character);
                places.push(glyphs::place(SUBSTITUTE).expect("the fonts have ASCII"));
            }
        }
        places
    }
}

/// Black and greys are given as such, so that a press does not mix them from three inks.
fn set_fill(content: &mut Content, Colour(red, green, blue): Colour) {
    let share = |part: u8| f32::from(part) / 255.0;
    if red == green && green == blue {
        content.set_fill_gray(share(red));
    } else {
        content.set_fill_rgb(share(red), share(green), share(blue));
    }
}

fn paint_line(content: &mut Content, from: Point, to: Point, thickness: f64) {
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    content.set_line_width(thickness as f32);
    content.move_to(from.0 as f32, from.1 as f32);
    content.line_to(to.0 as f32, to.1 as f32);
    content.stroke();
}

/// PDF has no circles, so this is four Bézier curves.
fn paint_dot(content: &mut Content, centre: Point, radius: f64, colour: Colour) {
    /// How far a control point is from its end of a quarter circle, as a share of the radius.
    const CONTROL: f32 = 0.5523;
    let (x, y) = (centre.0 as f32, centre.1 as f32);
    let radius = radius as f32;
    set_fill(content, colour);
    content.move_to(x + radius, y);
    let ends = [(radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)];
    for (from, to) in ends.into_iter().circular_tuple_windows() {
        content.cubic_to(
            x + from.0 + CONTROL * to.0,
            y + from.1 + CONTROL * to.1,
            x + to.0 + CONTROL * from.0,
            y + to.1 + CONTROL * from.1,
            x + to.0,
            y + to.1,
        );
    }
    content.fill_nonzero();
}
