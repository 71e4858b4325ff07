//! The picture that Tatham's Towers copies, in which a space is an unknown.
//!
//! ```text
//!    2   1
//!
//! 1  3      2
//!      1
//! 2
//!
//!      2
//! ```
//!
//! Only the position of a digit says what it is. Empty lines at the top and spaces at the ends of
//! lines may be lost, so each size and each number of lost lines is a candidate.

use super::candidate::Candidate;
use super::draft::Draft;
use super::setup::Setup;
use crate::base::error::Result;
use crate::input::{Ahead, Classified, Entry, Token};
use crate::towers::puzzle::Puzzle;
use itertools::Itertools;

const LARGEST_SIZE: usize = 9;
/// The line of the first row, and the column of the first cell, both from 0.
const FIRST_ROW: usize = 2;
const FIRST_CELL: usize = 3;

/// A guess at the picture.
#[derive(Clone, Copy)]
struct Placing {
    size: usize,
    /// How many of its lines were empty and came before the first that is seen.
    lost: usize,
}

/// A digit with its row and column in the (N + 2)² square whose border holds the counts.
type Digit<'a> = (usize, usize, Token<'a>);

pub fn candidates(lines: &Ahead<'_>, setup: &Setup<'_>) -> Vec<Candidate> {
    // No picture has a digit here, and other layouts need not wait for more lines.
    let is_misplaced = |word: Token<'_>| (1..FIRST_CELL).contains(&word.start());
    if lines
        .peek()
        .is_none_or(|first| first.line.words().any(is_misplaced))
    {
        return Vec::new();
    }
    let is_digits = |line: &&Classified| {
        line.line
            .text
            .bytes()
            .all(|c| c == b' ' || c.is_ascii_digit())
    };
    let seen = lines
        .clone()
        .take(LARGEST_SIZE + 5)
        .take_while(is_digits)
        .collect_vec();
    if seen.is_empty() {
        return Vec::new();
    }
    let ends_input = lines.clone().nth(seen.len()).is_none();
    let mut found = Vec::new();
    for size in (1..=LARGEST_SIZE).filter(|&size| setup.allows_size(size)) {
        // A picture has all its rows, and nothing strange where its bottom counts would be.
        let needed = if ends_input { size + 2 } else { size + 4 };
        for lost in needed.saturating_sub(seen.len())..size + 4 {
            let placing = Placing { size, lost };
            if let Some(digits) = placing.digits(&seen) {
                found.push(placing.candidate(&seen, &digits, setup));
            }
        }
    }
    if ends_input {
        return found;
    }
    // A larger guess may reach into whatever follows the picture, so its rows must not favour it.
    let most_rows = found
        .iter()
        .map(|candidate| candidate.rows)
        .max()
        .unwrap_or(0);
    for candidate in &mut found {
        candidate.rows = most_rows;
    }
    found
}

impl Placing {
    fn bottom_line(self) -> usize {
        FIRST_ROW + self.size + 1
    }

    fn right_column(self) -> usize {
        FIRST_CELL + 2 * self.size + 1
    }

    /// The digits, if each is in range and in a place, and the line after the picture is empty.
    fn digits<'a>(self, seen: &[&'a Classified]) -> Option<Vec<Digit<'a>>> {
        let mut digits = Vec::new();
        for (index, line) in (self.lost..=self.bottom_line() + 1).zip(seen) {
            for word in line.line.words() {
                let row = self.row(index)?;
                let column = self.column(word.start())?;
                let inner = 1..=self.size;
                let is_corner = !inner.contains(&row) && !inner.contains(&column);
                if is_corner || !inner.contains(&word.as_number()?) {
                    return None;
                }
                digits.push((row, column, word));
            }
        }
        Some(digits)
    }

    fn row(self, line: usize) -> Option<usize> {
        if line == 0 {
            Some(0)
        } else if line == self.bottom_line() {
            Some(self.size + 1)
        } else if (FIRST_ROW..FIRST_ROW + self.size).contains(&line) {
            Some(line - FIRST_ROW + 1)
        } else {
            None
        }
    }

    fn column(self, start: usize) -> Option<usize> {
        if start == 0 {
            Some(0)
        } else if start == self.right_column() {
            Some(self.size + 1)
        } else {
            (1..=self.size).find(|column| start == FIRST_CELL + 2 * (column - 1))
        }
    }

    fn candidate(self, seen: &[&Classified], digits: &[Digit<'_>], setup: &Setup<'_>) -> Candidate {
        let used = &seen[..seen.len().min(self.bottom_line() + 1 - self.lost)];
        let is_whole = self.is_whole(seen);
        let puzzle = self.parse(digits, setup).map(|mut entry| {
            let has_bottom = digits.iter().any(|&(row, ..)| row > self.size);
            if self.lost > FIRST_ROW && !is_whole && !has_bottom {
                let sentence = "the picture's empty lines are lost, so its empty rows are taken to \
                    be at the top; copy the game's ID to be sure";
                entry.warn(seen[0].number(), sentence);
            }
            entry
        });
        let candidate = Candidate::new(self.size, used, puzzle);
        if is_whole {
            candidate.exact()
        } else {
            candidate
        }
    }

    /// Whether the picture has both lines of counts, or its rows and no other line are padded to
    /// their full width.
    fn is_whole(self, seen: &[&Classified]) -> bool {
        let has_top = self.lost == 0;
        let has_bottom = seen
            .get(self.bottom_line())
            .is_some_and(|line| !line.is_blank());
        let mut lines = (self.lost..=self.bottom_line()).zip(seen);
        let is_padded = lines.all(|(index, line)| {
            let is_row = (FIRST_ROW..FIRST_ROW + self.size).contains(&index);
            is_row == (line.line.text.len() == self.right_column() + 1)
        });
        // A right count makes a row that wide too, so without spaces there every row must be seen.
        let shows_padding =
            self.lost <= FIRST_ROW || seen.iter().any(|line| line.line.text.ends_with(' '));
        let has_rows = self.lost < FIRST_ROW + self.size;
        (has_top && has_bottom) || (has_rows && is_padded && shows_padding)
    }

    fn parse(self, digits: &[Digit<'_>], setup: &Setup<'_>) -> Result<Entry<Puzzle>> {
        let mut draft = Draft::new(self.size, setup)?;
        for &(row, column, digit) in digits {
            draft.bordered(row, column, digit)?;
        }
        Ok(draft.finish())
    }
}
