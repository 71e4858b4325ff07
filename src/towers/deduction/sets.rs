//! Subsets and X-wings of any size. Both are Hall sets: of a group's cells with their heights, and
//! of the rows with the columns in which they can hold one height.

use super::hall;
use super::marks::{LOWEST_SYMBOL, PencilMarks};
use super::reason::Reason;
use crate::base::bits::{below, members};
use crate::limits::TOWERS_SIZE;

pub(super) fn subset(marks: &mut PencilMarks, group: usize) -> Option<Reason> {
    let cells = &marks.groups[group];
    // Each park still to be placed is an option of its own. So the symbols move up by the number
    // of extra parks, and the bits below them repeat the park's bit.
    let is_placed_park =
        |&&cell: &&usize| marks.placed[cell] && marks.candidates[cell] == LOWEST_SYMBOL;
    let placed_parks = cells.iter().filter(is_placed_park).count();
    let extra_parks = usize::from(marks.rule.parks).saturating_sub(placed_parks + 1);
    let mut options = [0; TOWERS_SIZE];
    for (position, &cell) in cells.iter().enumerate() {
        let symbols = if marks.placed[cell] {
            0
        } else {
            marks.candidates[cell]
        };
        let park_copies = (symbols & LOWEST_SYMBOL) * below(extra_parks);
        options[position] = (symbols << extra_parks) | park_copies;
    }

    let set = hall::find(&options[..cells.len()])?;
    let used_up = set.options >> extra_parks;
    for position in members(set.other_members) {
        marks.remove(marks.groups[group][position], used_up);
    }
    if set.has_smaller_complement() {
        Some(Reason::HiddenSubset {
            group,
            positions: set.other_members,
            symbols: set.other_options >> extra_parks,
        })
    } else {
        Some(Reason::NakedSubset {
            group,
            positions: set.members,
            symbols: used_up,
        })
    }
}

pub(super) fn x_wing(marks: &mut PencilMarks) -> Option<Reason> {
    members(marks.unrepeated_symbols()).find_map(|symbol| x_wing_of(marks, symbol))
}

pub(super) fn x_wing_of(marks: &mut PencilMarks, symbol: usize) -> Option<Reason> {
    let size = marks.rule.size();
    let mut columns_by_row = [0; TOWERS_SIZE];
    for (columns, row) in columns_by_row.iter_mut().zip(marks.candidates.chunks(size)) {
        for candidates in row.iter().rev() {
            *columns = (*columns << 1) | ((candidates >> symbol) & 1);
        }
    }

    let set = hall::find(&columns_by_row[..size])?;
    for row in members(set.other_members) {
        for column in members(set.options) {
            marks.remove(row * size + column, 1 << symbol);
        }
    }
    if set.has_smaller_complement() {
        Some(Reason::ColumnXWing {
            symbol,
            columns: set.other_options,
            rows: set.other_members,
        })
    } else {
        Some(Reason::RowXWing {
            symbol,
            rows: set.members,
            columns: set.options,
        })
    }
}
