//! The ways in which people spell the same thing. Letter case never matters.
//!
//! A new spelling is a row here. Text lines and JSON objects share the table of keys.

/// What the key of a `key: value` line or of a JSON object means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Id,
    Schema,
    Size,
    Top,
    Bottom,
    Left,
    Right,
    Grid,
    Width,
    Height,
    Tiles,
    Goal,
    Parks,
    Diagonals,
    Sums,
    Boxes,
    Rules,
    GameId,
}

/// The keys of a JSON batch come first, since the table is searched in order.
const KEYS: &[(&str, Key)] = &[
    ("id", Key::Id),
    ("schema", Key::Schema),
    ("n", Key::Size),
    ("top", Key::Top),
    ("bottom", Key::Bottom),
    ("left", Key::Left),
    ("right", Key::Right),
    ("grid", Key::Grid),
    ("width", Key::Width),
    ("height", Key::Height),
    ("tiles", Key::Tiles),
    ("goal", Key::Goal),
    ("parks", Key::Parks),
    ("diagonals", Key::Diagonals),
    ("sums", Key::Sums),
    ("boxes", Key::Boxes),
    ("rules", Key::Rules),
    ("rule", Key::Rules),
    ("variants", Key::Rules),
    ("variant", Key::Rules),
    ("game id", Key::GameId),
];

impl Key {
    pub fn from_spelling(text: &str) -> Option<Self> {
        KEYS.iter()
            .find(|(spelling, _)| text.eq_ignore_ascii_case(spelling))
            .map(|&(_, key)| key)
    }

    /// Every spelling in lower case, the usual one first.
    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        KEYS.iter()
            .filter(move |&&(_, key)| key == self)
            .map(|&(spelling, _)| spelling)
    }

    pub fn name(self) -> &'static str {
        self.spellings().next().expect("each key is in the table")
    }
}

/// An unknown count or cell, or a board's blank. The number 0 means the same.
pub(crate) const NOTHING: &[&str] = &["", ".", "_", "-", "?", "·", "–", "—", "null", "none"];

/// A board's blank, beside the words for nothing.
pub(crate) const BLANK: &[&str] = &["x", "*", "b", "blank"];

/// A park in a Towers grid.
pub(crate) const PARK: &[&str] = &["x", "p", "-1"];

/// What spreadsheets put between cells. Where a line has several, the first in this list counts.
pub(crate) const DELIMITERS: [char; 3] = [';', ',', '\t'];

/// What spreadsheets put in a cell whose formula has failed.
pub(crate) const SHEET_ERRORS: &[&str] = &[
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "n/a",
];

pub(crate) const OPENING_BRACKETS: [char; 3] = ['[', '(', '{'];
pub(crate) const CLOSING_BRACKETS: [char; 3] = [']', ')', '}'];

/// The upright strokes of a drawn frame.
pub(crate) const WALLS: [char; 3] = ['|', '│', '┃'];

/// The strokes with which a line of a drawn frame can start.
pub(crate) const CORNERS: [char; 8] = ['+', '┌', '└', '├', '╭', '╰', '┏', '┗'];

pub(crate) fn is_any_of(text: &str, spellings: &[&str]) -> bool {
    spellings
        .iter()
        .any(|spelling| text.eq_ignore_ascii_case(spelling))
}

/// The label and the value of `LABEL: VALUE` or `LABEL = VALUE`, where the label is words.
///
/// This is the rule that strips code from around a list, as in `clues = [2, 1];`.
pub(super) fn split_label(text: &str) -> Option<(&str, &str)> {
    let (label, value) = text.trim_start_matches('"').split_once([':', '='])?;
    let is_words = label
        .chars()
        .all(|c| c.is_alphabetic() || c == ' ' || c == '_');
    if label.is_empty() || !is_words {
        return None;
    }
    Some((label.trim(), value.trim().trim_matches(['"', ',', ';'])))
}
