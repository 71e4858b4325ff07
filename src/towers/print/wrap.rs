//! Breaking text into lines that are no wider than their room.

use super::font::Font;
use super::glyphs;

const ELLIPSIS: char = '…';
/// How much smaller each font is that a title tries.
const SIZE_STEP: f64 = 0.5;

/// The text broken at its spaces, or anywhere in a word that is longer than a line.
pub(super) fn lines(text: &str, font: Font, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_ascii_whitespace() {
        for piece in pieces(word, font, width) {
            match lines.last_mut() {
                Some(last) if font.width(&format!("{last} {piece}")) <= width => {
                    last.push(' ');
                    last.push_str(&piece);
                }
                _ => lines.push(piece),
            }
        }
    }
    lines
}

fn pieces(word: &str, font: Font, width: f64) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut piece = String::new();
    let mut used = 0.0;
    for character in glyphs::characters(word) {
        let advance = font.advance(character);
        if used + advance > width && !piece.is_empty() {
            pieces.push(std::mem::take(&mut piece));
            used = 0.0;
        }
        piece.push(character);
        used += advance;
    }
    pieces.push(piece);
    pieces
}

/// The lines of a title, and the largest font from `font` down to the size `smallest` in which they
/// fit a box. A title that is too long even then ends in an ellipsis.
pub(super) fn fit(
    title: &str,
    mut font: Font,
    smallest: f64,
    (width, height): (f64, f64),
) -> (Vec<String>, Font) {
    loop {
        let mut lines = lines(title, font, width);
        let most_lines = ((height / font.line_height()) as usize).max(1);
        if lines.len() <= most_lines {
            return (lines, font);
        }
        if font.size <= smallest {
            lines.truncate(most_lines);
            end_with_ellipsis(&mut lines[most_lines - 1], font, width);
            return (lines, font);
        }
        font.size -= SIZE_STEP;
    }
}

fn end_with_ellipsis(line: &mut String, font: Font, width: f64) {
    while !line.is_empty() && font.width(line) + font.advance(ELLIPSIS) > width {
        line.pop();
    }
    line.push(ELLIPSIS);
}
