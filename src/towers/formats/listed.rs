//! A list that is a puzzle by itself: 4N counts, the four sides, or the rows of a square.
//!
//! A name such as `grid` or `clues` rules out the other meaning.

use super::candidate::Candidate;
use super::format::Format;
use super::list::{self, List};
use super::row::Row;
use super::setup::Setup;
use super::{flat, square};
use crate::input::{Ahead, Classified, Entry, Key, MOST_ITEMS};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;

/// The readings of the list that `first` opens. `rest` stands after `first`.
pub fn candidates<'a>(
    first: &'a Classified,
    rest: &Ahead<'a>,
    setup: &Setup<'_>,
) -> Vec<Candidate> {
    let lines = list::lines(first, rest);
    let rows = match List::read(first, &mut rest.clone()) {
        Ok(List::Nested(rows)) => rows,
        Ok(List::Flat(counts)) => return flat::in_each_order(&[counts], &lines, setup),
        Err(error) => {
            let puzzle = in_spite_of_brackets(&lines, setup).ok_or(error);
            let size = puzzle.as_ref().map_or(0, |entry| entry.puzzle.size());
            return vec![Candidate::new(size, &lines, puzzle)];
        }
    };
    if !setup.allows(&[Format::Text, Format::Prolog]) {
        return flat::in_each_order(&rows, &lines, setup);
    }
    if matches!(first.key, Some(Key::Grid | Key::Tiles | Key::Solution)) {
        let mut setup = *setup;
        setup.names_grid = true;
        return square::candidates(&rows, &lines, &setup);
    }
    let is_square = rows[0].len() == rows.len();
    let is_sides = rows.len() == Side::ALL.len()
        && (!is_square || first.key == Some(Key::Clues) || flat::could_be_sides(&rows));
    if is_sides && setup.allows(&flat::ORDERS) {
        return flat::in_each_order(&rows, &lines, setup);
    }
    square::candidates(&rows, &lines, setup)
}

/// The counts of a list whose brackets or commas are amiss, if they make a puzzle in the order that
/// is named.
fn in_spite_of_brackets(lines: &[&Classified], setup: &Setup<'_>) -> Option<Entry<Puzzle>> {
    let order = flat::named_order(setup)?;
    let whole = lines[0].value();
    let items = lines.iter().flat_map(|line| line.value().items());
    let entries = items.take(MOST_ITEMS).collect();
    let mut draft = flat::draft(&[Row { whole, entries }], order, setup).ok()?;
    draft.warn(
        whole,
        "the list's brackets or commas do not match, so its numbers are read as they come; \
         see that none is missing",
    );
    Some(draft.finish())
}
