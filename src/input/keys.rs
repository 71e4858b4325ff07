//! The keys of `key: value` lines and of JSON objects, in all their spellings.
//!
//! A name is cut into words, whatever its style: `HINT_TOP`, `topClues` and `Top counts` all have
//! the word "top". It spells a key if each word spells one or is a filler.

use super::label;
use super::spellings::{has_word, truth};
use itertools::Itertools;

/// What a key means. Where a name has the words of several, as `goal_board` has, the first in this
/// order counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Id,
    GameId,
    Schema,
    /// An answer that comes with the puzzle.
    Solution,
    Where,
    Size,
    Width,
    Height,
    Goal,
    Top,
    Bottom,
    Left,
    Right,
    Parks,
    Diagonals,
    Sums,
    Boxes,
    /// The heights that a player has written.
    Entries,
    /// A player's pencil marks.
    Marks,
    Rules,
    /// The counts of all four sides.
    Clues,
    /// The start of a sliding board.
    Tiles,
    /// The cells of either puzzle.
    Grid,
}

/// The names that we write. Those of a JSON batch come first, since the table is searched in order.
const USUAL: &[(&str, Key)] = &[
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
    ("clues", Key::Clues),
    ("where", Key::Where),
    ("solution", Key::Solution),
    ("entries", Key::Entries),
    ("marks", Key::Marks),
];

/// Other words for the keys, with spaces between them.
const SYNONYMS: &[(Key, &str)] = &[
    (Key::Size, "size dimension dim"),
    (Key::Width, "cols columns"),
    (Key::Height, "rows"),
    (Key::Top, "up upper north above"),
    (Key::Bottom, "down lower south below bot btm"),
    (Key::Left, "west"),
    (Key::Right, "east"),
    (Key::Grid, "board cells givens prefilled matrix field"),
    (Key::Tiles, "start starting initial init scramble scrambled"),
    (
        Key::Goal,
        "target final finish end solved desired expected destination",
    ),
    (Key::Parks, "park"),
    (Key::Diagonals, "diagonal diag"),
    (Key::Sums, "sum"),
    (Key::Boxes, "box"),
    (Key::Marks, "pencil pencilmarks"),
    (
        Key::Clues,
        "clue hints hint counts views sides borders edges",
    ),
    (Key::Solution, "solutions answer answers"),
];

/// Words that add nothing to a key beside them. The second line has those of declarations.
const FILLERS: &str = "the my of from has is with use puzzle game state position positions config \
    configuration layout side row col column count view edge border values numbers list array \
    num number visible visibility constraints given \
    const let mut var val int auto static public private local self this vector";

/// No name of a key is longer than this, so longer text is not compared.
pub(super) const LONGEST_NAME: usize = 64;

/// A word of this many letters may have two mistakes, and a shorter one only one.
const LONG_WORD: usize = 8;

impl Key {
    /// The key whose usual name this is, in any letter case.
    pub fn from_usual(name: &str) -> Option<Self> {
        USUAL
            .iter()
            .find(|(usual, _)| name.eq_ignore_ascii_case(usual))
            .map(|&(_, key)| key)
    }

    /// The key that a name spells in any way.
    pub fn from_spelling(name: &str) -> Option<Self> {
        if let Some(key) = Self::from_usual(name) {
            return Some(key);
        }
        let mut keys = Vec::new();
        for word in words(name) {
            match Self::from_word(&word) {
                Some(key) => keys.push(key),
                None if FILLERS.split(' ').contains(&*word) => {}
                None => return None,
            }
        }
        keys.sort_unstable();
        keys.dedup();
        let (&first, others) = keys.split_first()?;
        // Only the general keys give way: `top_clues` is the top, but `top_left` is nothing.
        let is_clear = others.iter().all(|&key| key >= Self::Rules);
        if is_clear && first != Self::Id {
            Some(first)
        } else {
            None
        }
    }

    /// The key that a name may be meant for: one of its words spells the key, or does so but for a
    /// slip, as `botom` does.
    pub fn near(name: &str) -> Option<Self> {
        words(name)
            .iter()
            .filter_map(|word| Self::from_word(word).or_else(|| Self::from_slip(word)))
            .min()
    }

    fn from_word(word: &str) -> Option<Self> {
        spellings()
            .find(|&(spelling, _)| spelling == word)
            .map(|(_, key)| key)
    }

    /// Slips are looked for only in the usual names, since the synonyms are near too many words.
    fn from_slip(word: &str) -> Option<Self> {
        USUAL
            .iter()
            .find(|(usual, _)| is_slip(word, usual))
            .map(|&(_, key)| key)
    }

    /// The key of a line. Titles such as `Target: 30 seconds` have labels too, so a label counts
    /// only with a value that suits it, unless it is one that we write.
    pub(super) fn from_line(label: &str, value: &str) -> Option<Self> {
        let key = Self::from_spelling(label)?;
        // These are keys only for a puzzle that takes them, so `play_lines` looks for them.
        if key.is_play() {
            return None;
        }
        let is_own_label = Self::from_usual(label).is_some()
            && matches!(
                key,
                Self::Id | Self::GameId | Self::Goal | Self::Rules | Self::Grid | Self::Solution
            );
        let is_own_side = Self::from_usual(label).is_some() && key.is_side();
        if is_own_label || is_own_side || key.takes(value) {
            Some(key)
        } else {
            None
        }
    }

    pub fn is_side(self) -> bool {
        matches!(self, Self::Top | Self::Bottom | Self::Left | Self::Right)
    }

    pub(super) fn is_play(self) -> bool {
        matches!(self, Self::Entries | Self::Marks)
    }

    /// Whether this text could be the key's value. An empty one leaves that to the lines below.
    pub(super) fn takes(self, value: &str) -> bool {
        let is_number = value.contains(|c: char| c.is_ascii_digit()) && !has_word(value);
        match self {
            Self::Diagonals | Self::Sums => truth(value).is_some(),
            Self::Parks => (is_number && value.len() <= 2) || truth(value).is_some(),
            Self::Boxes => (is_number && value.contains(['x', 'X'])) || truth(value).is_some(),
            Self::Size | Self::Width | Self::Height => is_number,
            // A side of a small grid may be a short run of digits.
            _ if self.is_side() && is_number && value.len() > 2 && !value.contains(':') => true,
            _ => value.is_empty() || label::opens_list(value) || is_entries(value),
        }
    }

    /// The usual name.
    pub fn name(self) -> &'static str {
        let row = USUAL.iter().find(|&&(_, key)| key == self);
        row.expect("each key has a usual name").0
    }
}

/// Whether the text is several entries, apart or run together. A date or a time is not.
fn is_entries(text: &str) -> bool {
    const DATE_DIGITS: usize = 8;
    let is_run = text.len() > DATE_DIGITS && text.chars().all(|c| c.is_ascii_hexdigit());
    let is_list = text.contains([' ', ',', '\t']) && !text.contains(':') && !has_word(text);
    is_run || is_list
}

/// Every word for a key.
fn spellings() -> impl Iterator<Item = (&'static str, Key)> {
    let synonyms = SYNONYMS
        .iter()
        .flat_map(|&(key, words)| words.split(' ').map(move |word| (word, key)));
    USUAL.iter().copied().chain(synonyms)
}

/// Whether `word` is `meant` with a letter wrong, missing, added or swapped, other than the first.
pub(super) fn is_slip(word: &str, meant: &str) -> bool {
    let allowed = match meant.len() {
        0..=2 => 0,
        3..LONG_WORD => 1,
        _ => 2,
    };
    word.len() > 2
        && word.len().abs_diff(meant.len()) <= allowed
        && word.bytes().next() == meant.bytes().next()
        && strsim::osa_distance(word, meant) <= allowed
}

/// The words of a name in lower case. A capital after a small letter starts one.
pub(super) fn words(name: &str) -> Vec<String> {
    if name.len() > LONGEST_NAME {
        return Vec::new();
    }
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in name.chars() {
        if c.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
        previous = c;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
