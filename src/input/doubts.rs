//! Warnings for titles and comments that may have been meant as part of a puzzle.
//!
//! A doubt is noted when its line is passed over. It becomes a warning once the puzzle is known,
//! unless the puzzle bears the line out, as a 5x5 grid does `Size: 5`.

use super::keys::{Key, is_slip};
use super::label;
use super::line::Token;
use super::spellings::{self, BLANK, NOTHING};
use super::vocabulary::Vocabulary;

/// The most doubts that are kept for one puzzle.
const MOST_DOUBTS: usize = 8;

/// This many entries in a row look like a side or a row.
const FEWEST_ENTRIES: usize = 3;

/// Longer numbers are years and the like.
const ENTRY_DIGITS: usize = 3;

enum Cause {
    /// The line names this goal or variant.
    Rule(&'static str),
    /// The line states these sides.
    Size(Vec<usize>),
    /// The line's label spells this key, or nearly does.
    Key(Key),
    Entries,
}

struct Doubt {
    line: usize,
    excerpt: String,
    cause: Cause,
}

/// The doubts since the last puzzle.
#[derive(Default)]
pub(crate) struct Doubts {
    noted: Vec<Doubt>,
    /// The last line that held entries. A block of such lines gets one warning.
    entries_line: Option<usize>,
}

impl Doubts {
    /// Notes a title or a comment that is passed over.
    pub fn note<P: Vocabulary>(&mut self, passed: Token<'_>) {
        if passed.text.is_empty() || self.noted.len() >= MOST_DOUBTS {
            return;
        }
        let Some(cause) = cause::<P>(passed) else {
            return;
        };
        let line = passed.line.number;
        if matches!(cause, Cause::Entries) && self.entries_line.replace(line) == Some(line - 1) {
            return;
        }
        self.noted.push(Doubt {
            line,
            excerpt: passed.excerpt(),
            cause,
        });
    }

    /// The line and the sentence of each doubt that the puzzle leaves.
    pub fn warnings<P: Vocabulary>(self, puzzle: &P) -> Vec<(usize, String)> {
        let mut warnings = Vec::new();
        for doubt in self.noted {
            let remark = match doubt.cause {
                Cause::Rule(name) => match puzzle.way_to_ask(name) {
                    Some(way) => format!("if it is meant to hold, {way}"),
                    None => continue,
                },
                Cause::Size(sides) if sides.iter().all(|&side| puzzle.has_side(side)) => continue,
                Cause::Size(_) => "if that is the size, give it with option `size`".to_owned(),
                Cause::Key(Key::Where) => spellings::CONSTRAINT_ADVICE.to_owned(),
                Cause::Key(key) => format!(
                    "if it is part of the puzzle, write it as \"{}: ...\" in its place",
                    key.name()
                ),
                Cause::Entries => {
                    "its numbers look like part of a puzzle, so mend it or delete it".to_owned()
                }
            };
            let sentence = format!("\"{}\" is passed over; {remark}", doubt.excerpt);
            warnings.push((doubt.line, sentence));
        }
        warnings
    }
}

fn cause<P: Vocabulary>(passed: Token<'_>) -> Option<Cause> {
    let labelled = label::split(passed.text);
    let key = labelled.and_then(|(label, _)| Key::near(label));
    if key == Some(Key::Solution) {
        return None;
    }
    if P::KEYS.contains(&Key::Where) && spellings::looks_like_constraint(passed.text) {
        return Some(Cause::Key(Key::Where));
    }
    if let Some((label, value)) = labelled
        && let Some(key) = key
        && P::KEYS.contains(&key)
    {
        let is_exact = Key::from_spelling(label).is_some();
        if matches!(key, Key::Size | Key::Width | Key::Height) {
            if is_exact && !spellings::has_word(value) {
                return Some(Cause::Size(numbers(value)));
            }
        } else if let Some(name) = named_rule::<P>(passed.text) {
            return Some(Cause::Rule(name));
        } else if is_meant_value(label, key, value) {
            return Some(Cause::Key(key));
        }
    }
    if let Some(name) = named_rule::<P>(passed.text) {
        return Some(Cause::Rule(name));
    }
    if P::KEYS.contains(&Key::Goal) && announces_goal(passed.text) {
        return Some(Cause::Key(Key::Goal));
    }
    if holds_entries(passed) {
        return Some(Cause::Entries);
    }
    None
}

/// Whether the text says that a goal follows, as `# goal state`, `Target 1` and `Enter the goal:`
/// do. A word such as `Final` needs its colon.
fn announces_goal(text: &str) -> bool {
    let name = text.trim_end_matches(|c: char| !c.is_alphabetic());
    let is_key = Key::from_spelling(name) == Some(Key::Goal);
    let mut words = text.split(|c: char| !c.is_alphabetic());
    let has_clear_word = words.any(|word| spellings::is_any_of(word, &["goal", "target"]));
    if text.ends_with(':') {
        is_key || has_clear_word
    } else {
        is_key && has_clear_word
    }
}

/// Whether the value suits the key. An empty one does so only under a misspelt key, since titles
/// such as `Board:` are common.
fn is_meant_value(label: &str, key: Key, value: &str) -> bool {
    if value.is_empty() {
        return Key::from_spelling(label).is_none() && is_slip(&label.to_lowercase(), key.name());
    }
    key.takes(value)
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
        .collect()
}

/// The first goal or variant that the text names. A name may have two words.
pub(super) fn named_rule<P: Vocabulary>(text: &str) -> Option<&'static str> {
    let lower = text.to_lowercase();
    let mut previous = "";
    for word in lower.split(|c: char| !c.is_alphabetic()) {
        if word.is_empty() {
            continue;
        }
        // A slip counts only right after a key, as in `goal snial`, or else "parts" would be one.
        let follows_key = matches!(Key::from_usual(previous), Some(Key::Goal | Key::Rules));
        for &(spelling, name) in P::RULE_NAMES {
            let is_named = match spelling.split_once(' ') {
                Some(words) => words == (previous, word),
                None => word == spelling || (follows_key && is_slip(word, spelling)),
            };
            if is_named {
                return Some(name);
            }
        }
        previous = word;
    }
    None
}

/// Whether several entries stand in a row, with a number among them.
fn holds_entries(passed: Token<'_>) -> bool {
    let is_number = |text: &str| {
        (1..=ENTRY_DIGITS).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut entries = 0;
    let mut numbers = 0;
    for item in passed.items() {
        let after_label = item.text.rsplit([':', '=']).next().unwrap_or_default();
        let is_time =
            item.text.starts_with(|c: char| c.is_ascii_digit()) && item.text.contains(':');
        if !is_time && after_label.split('/').all(is_number) {
            numbers += 1;
            entries += 1;
        } else if is_unknown(item) {
            entries += 1;
        } else {
            entries = 0;
            numbers = 0;
        }
        if entries >= FEWEST_ENTRIES && numbers > 0 {
            return true;
        }
    }
    false
}

/// Dashes and an `x` between two numbers are punctuation in a title, as in `Week 3 - 5 x 5`.
fn is_unknown(item: Token<'_>) -> bool {
    let is_punctuation = item.is_any_of(&["-", "–", "—", "·", "x"]);
    !is_punctuation && (item.is_any_of(NOTHING) || item.is_any_of(BLANK))
}
