//! Towers grids in a terminal: the frame dimmed, the counts in colour and marked cells bold.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use std::fmt::Display;
use ziggusat::towers::Solution;

const FRAME: Style = Style::new().dimmed();
const COUNT: Style = AnsiColor::Cyan.on_default();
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

/// Two solutions side by side, with the cells marked in which they differ.
pub fn side_by_side(one: &Solution, other: &Solution, colour: bool) -> String {
    let left = one.picture_against(other);
    let width = left.lines().map(str::len).max().unwrap_or(0);
    let padded = left.lines().map(|line| format!("{line:width$}")).join("\n");
    let left = picture(&padded, colour);
    let right = picture(&other.picture_against(one), colour);
    let pairs = left.lines().zip(right.lines());
    pairs
        .map(|(left, right)| format!("{left}     {right}"))
        .join("\n")
}

fn paint(text: &str, style: Style) -> String {
    format!("{style}{text}{style:#}")
}

fn paint_line(line: &str) -> String {
    let pieces = line.split('|').collect_vec();
    if let [left, boxes @ .., right] = &pieces[..] {
        let mut painted = vec![paint(left, COUNT)];
        painted.extend(boxes.iter().map(|cells| paint_cells(cells)));
        painted.push(paint(right, COUNT));
        return painted.join(&paint("|", FRAME));
    }
    let is_frame_or_rules = line.contains(['+', ':']);
    paint(line, if is_frame_or_rules { FRAME } else { COUNT })
}

fn paint_cells(cells: &str) -> String {
    let paint_cell = |cell: &str| {
        if cell.ends_with('*') {
            paint(cell, MARKED)
        } else {
            cell.to_owned()
        }
    };
    cells.split_inclusive([' ', '*']).map(paint_cell).collect()
}
