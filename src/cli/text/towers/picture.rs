//! Towers grids in a terminal: the frame dimmed, the counts in colour and marked cells bold.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use std::fmt::Display;

const FRAME: Style = Style::new().dimmed();
const COUNT: Style = AnsiColor::Cyan.on_default();
const SPOKEN_OF: Style = AnsiColor::Green.on_default();
const MARKED: Style = AnsiColor::Yellow.on_default().bold();

/// The text picture of a puzzle or a solution.
pub fn picture(grid: &impl Display, colour: bool) -> String {
    let plain = grid.to_string();
    if colour {
        plain.lines().map(paint_line).join("\n")
    } else {
        plain
    }
}

/// Whether a line of a picture states the rules or a constraint, and is no part of the grid.
fn is_statement(line: &str) -> bool {
    line.starts_with("rules:") || line.starts_with("where:")
}

fn paint(text: &str, style: Style) -> String {
    format!("{style}{text}{style:#}")
}

fn paint_line(line: &str) -> String {
    let is_frame = line.trim_start().starts_with('+');
    if is_frame || is_statement(line) {
        return paint(line, FRAME);
    }
    let pieces = line.split('|').collect_vec();
    if let [left, boxes @ .., right] = &pieces[..] {
        let mut painted = vec![paint(left, COUNT)];
        painted.extend(boxes.iter().map(|cells| paint_cells(cells)));
        painted.push(paint(right, COUNT));
        return painted.join(&paint("|", FRAME));
    }
    paint(line, COUNT)
}

fn paint_cells(cells: &str) -> String {
    let paint_cell = |cell: &str| {
        if cell.ends_with('*') {
            paint(cell, MARKED)
        } else if cell.ends_with(']') {
            paint(cell, SPOKEN_OF)
        } else {
            cell.to_owned()
        }
    };
    cells
        .split_inclusive([' ', '*', ']'])
        .map(paint_cell)
        .collect()
}
