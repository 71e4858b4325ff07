//! The words for cells, lines, lists and comparisons.

use super::constants::CellName;
use crate::towers::constraints::syntax::Operator;
use crate::towers::rules::Side;
use itertools::Itertools;

pub(super) fn cell((row, column): CellName) -> String {
    format!("r{row}c{column}")
}

/// A place on the edge, such as "above column 3".
pub(super) fn edge(side: Side, index: &str) -> String {
    match side {
        Side::Top => format!("above column {index}"),
        Side::Bottom => format!("below column {index}"),
        Side::Left => format!("left of row {index}"),
        Side::Right => format!("right of row {index}"),
    }
}

/// Where one stands to look along a whole row or column.
pub(super) fn viewpoint(side: Side, index: &str) -> String {
    format!("from the {side} of {} {index}", side.line())
}

/// The words after "seen" for a line of cells, nearest first.
pub(super) fn sight(line: &[CellName], size: i64) -> Option<String> {
    let size = size as usize;
    let name_of = |cell: usize| ((cell / size + 1) as i64, (cell % size + 1) as i64);
    for side in Side::ALL {
        for index in 0..size {
            if side
                .sight(size, index)
                .map(name_of)
                .eq(line.iter().copied())
            {
                return Some(viewpoint(side, &(index + 1).to_string()));
            }
        }
    }
    if line.is_empty() {
        return None;
    }
    let cells = line.iter().copied().map(cell).join(", ");
    Some(format!("along the line ({cells})"))
}

/// "a, b and c", with this word before the last.
pub(super) fn list(members: &[String], conjunction: &str) -> Option<String> {
    match members {
        [] => None,
        [only] => Some(only.clone()),
        [others @ .., last] => Some(format!("{} {conjunction} {last}", others.join(", "))),
    }
}

pub(super) fn comparison(operator: Operator) -> Option<&'static str> {
    match operator {
        Operator::Equal => Some("is"),
        Operator::NotEqual => Some("is not"),
        Operator::Less => Some("is less than"),
        Operator::AtMost => Some("is at most"),
        Operator::Greater => Some("is greater than"),
        Operator::AtLeast => Some("is at least"),
        _ => None,
    }
}

/// A phrase as a part of another, in brackets if it is more than one word.
pub(super) fn bracketed(phrase: String) -> String {
    if phrase.contains(' ') {
        format!("({phrase})")
    } else {
        phrase
    }
}
