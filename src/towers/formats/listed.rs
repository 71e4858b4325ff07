//! A list that is a puzzle by itself: 4N counts, the four sides, or the rows of a square.
//!
//! A name such as `grid` or `clues` rules out the other meaning.

use super::candidate::Candidate;
use super::format::Format;
use super::list::{self, List};
use super::setup::Setup;
use super::{flat, square};
use crate::input::{Ahead, Classified, Key};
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
        Err(error) => return vec![Candidate::new(0, &lines, Err(error))],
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
