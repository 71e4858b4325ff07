//! The ways in which people spell the same entry or stroke. Letter case never matters.
//!
//! A new spelling is an item here. The keys have their own table, in `keys`.

/// An unknown count or cell, or a board's blank. The number 0 means the same.
pub(crate) const NOTHING: &[&str] = &["", ".", "_", "-", "?", "·", "–", "—", "null", "none"];

/// A board's blank, beside the words for nothing.
pub(crate) const BLANK: &[&str] = &["x", "*", "b", "blank"];

/// A cell of a partial goal that may hold anything. On a board these are all the blank.
pub(crate) const WILDCARD: &[&str] = &["*", "?", "null", "none"];

/// A park in a Towers grid.
pub(crate) const PARK: &[&str] = &["x", "p", "-1"];

/// The JSON key and the label of a puzzle's title, which is no part of the puzzle.
pub(super) const TITLE: &str = "title";

/// The ways to say that there is no variant.
pub(crate) const NO_VARIANT: &[&str] = &["", "none", "plain", "classic", "standard", "normal"];

/// What spreadsheets put between cells. Where a line has several, the first in this list counts.
pub(crate) const DELIMITERS: [char; 3] = [';', ',', '\t'];

/// What spreadsheets put in a cell whose formula has failed.
pub(crate) const SHEET_ERRORS: &[&str] = &[
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "n/a",
];

pub(crate) const OPENING_BRACKETS: [char; 3] = ['[', '(', '{'];
pub(crate) const CLOSING_BRACKETS: [char; 3] = [']', ')', '}'];

/// The upright strokes of a drawn frame.
pub(crate) const WALLS: [char; 4] = ['|', '│', '┃', '║'];

/// The strokes with which a line of a drawn frame can start.
pub(crate) const CORNERS: [char; 8] = ['+', '┌', '└', '├', '╭', '╰', '┏', '┗'];

/// The level strokes of a drawn frame, where they are too long to be an entry.
pub(super) const LONG_STROKES: &[&str] = &["--", "==", "_____", "¯¯", "‾‾", "──", "━━", "══"];

pub(crate) fn is_any_of(text: &str, spellings: &[&str]) -> bool {
    spellings
        .iter()
        .any(|spelling| text.eq_ignore_ascii_case(spelling))
}

/// Whether the text has a run of letters that is a word, and no entry such as `x` or `null`.
pub(super) fn has_word(text: &str) -> bool {
    let is_word = |letters: &str| {
        letters.chars().count() > 1 && !is_any_of(letters, NOTHING) && !is_any_of(letters, BLANK)
    };
    text.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// The meaning of a word for yes or no, as in `diagonals: yes`.
pub(crate) fn truth(text: &str) -> Option<bool> {
    if is_any_of(text, &["yes", "true", "on", "y", "1"]) {
        Some(true)
    } else if is_any_of(text, &["no", "false", "off", "n", "0", "none"]) {
        Some(false)
    } else {
        None
    }
}

/// A line with this many numbers is no title.
pub(super) const PUZZLE_NUMBERS: usize = 8;

pub(super) fn count_numbers(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .count()
}

/// The names that a constraint indexes or calls, and that prose does not write in this way.
const CONSTRAINT_MARKS: &[&str] = &[
    "grid[",
    "top[",
    "bottom[",
    "left[",
    "right[",
    "forall(",
    "exists(",
    "seen(",
    "visible(",
    "all_different(",
    "sum(",
];

/// What to say of a text that looks like a constraint and is not read as one.
pub(super) const CONSTRAINT_ADVICE: &str =
    "if it is a constraint, write all of it on one line as \"where: ...\"";

/// The row and the column, as they are written, in a cell's name such as `r2c3`.
pub(crate) fn cell_name(word: &str) -> Option<(usize, usize)> {
    let (row, column) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some((row.parse().ok()?, column.parse().ok()?))
}

/// Whether the text has a part of a constraint: it relates a cell such as `r2c3`, or has a mark.
pub(super) fn looks_like_constraint(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    let has_cell = words.any(|word| word.starts_with('r') && cell_name(word).is_some());
    let has_relation = text.contains(['<', '>', '=', '{']) || text.contains("..");
    (has_cell && has_relation) || CONSTRAINT_MARKS.iter().any(|mark| text.contains(mark))
}
