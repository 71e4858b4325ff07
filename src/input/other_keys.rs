//! The keys of a JSON object beside the usual ones.
//!
//! Such a key is legal. A puzzle reads it if it is a synonym with a fitting value, and otherwise it
//! gets a warning if it may have been meant as part of the puzzle. Each name is judged once for a
//! file, and warned of once.

use super::doubts::named_rule;
use super::keys::{self, Key};
use super::spellings::{NO_VARIANT, is_any_of, looks_like_constraint};
use super::vocabulary::Vocabulary;
use super::whole::Slot;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

/// The most names that are remembered for a file.
const MOST_NAMES: usize = 1024;

/// A name with one of these words is about a puzzle, and no part of it.
const METADATA: &str = "id source url author title name comment comments note notes description \
    date time times seconds tags seed optimal published expected moves path";

/// The fields of our own records that could be taken for a part of the puzzle.
const RECORD_FIELDS: &[&str] = &["grids", "rules", "broken_rules", "counts", "conflict_where"];

/// What a name says by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Synonym(Key),
    Near(Key),
    /// Metadata or an answer.
    Harmless,
    Unknown,
}

impl Meaning {
    fn of(name: &str) -> Self {
        // In text these two are mostly titles, so the table of keys does not have them.
        if is_any_of(name, &["puzzle", "state"]) {
            return Self::Synonym(Key::Grid);
        }
        // These have other meanings too, such as a weight, so they are never read as the size.
        if is_any_of(name, &["w", "shape", "dims"]) {
            return Self::Near(Key::Size);
        }
        let words = keys::words(name);
        let is_metadata = |word: &String| METADATA.split(' ').any(|known| known == word);
        let is_about_puzzle = words.iter().any(is_metadata) && !words.iter().any(|it| it == "goal");
        let near = Key::near(name);
        if near == Some(Key::Solution) || is_about_puzzle {
            return Self::Harmless;
        }
        match (Key::from_spelling(name), near) {
            (Some(key), _) => Self::Synonym(key),
            (None, Some(key)) => Self::Near(key),
            (None, None) => Self::Unknown,
        }
    }

    /// Whether a key with this name and meaning is one of those that we write beside a puzzle.
    pub(super) fn is_record_field(self, name: &str) -> bool {
        let is_about_play = matches!(self, Self::Near(key) if key.is_play());
        self == Self::Unknown || is_about_play || RECORD_FIELDS.contains(&name)
    }
}

/// The names that a file has used.
#[derive(Default)]
pub(super) struct Names(FxHashMap<String, Name>);

struct Name {
    meaning: Meaning,
    is_warned_of: bool,
}

impl Names {
    pub fn meaning(&mut self, name: &str) -> Meaning {
        if let Some(known) = self.0.get(name) {
            return known.meaning;
        }
        let meaning = Meaning::of(name);
        if self.0.len() < MOST_NAMES && name.len() <= keys::LONGEST_NAME {
            let known = Name {
                meaning,
                is_warned_of: false,
            };
            self.0.insert(name.to_owned(), known);
        }
        meaning
    }

    /// Notes a warning, and tells whether it is the first for this name.
    pub fn is_first_warning(&mut self, name: &str) -> bool {
        self.meaning(name);
        match self.0.get_mut(name) {
            Some(known) => !std::mem::replace(&mut known.is_warned_of, true),
            None => true,
        }
    }
}

/// A key that has not been read, with its value.
pub(crate) struct OtherKey {
    pub(super) name: String,
    pub(super) value: Value,
    pub(super) meaning: Meaning,
}

impl OtherKey {
    /// Takes out the first synonym of `key` whose value `read` accepts.
    pub fn take<T>(
        others: &mut Vec<Self>,
        key: Key,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Option<T> {
        for (index, other) in others.iter().enumerate() {
            if other.key() == Some(key)
                && let Some(value) = read(&other.value)
            {
                others.remove(index);
                return Some(value);
            }
        }
        None
    }

    /// Puts the keys of each object under a synonym of `key` in its place.
    pub fn unwrap_objects(others: &mut Vec<Self>, key: Key) {
        for outer in std::mem::take(others) {
            let is_wanted = outer.key() == Some(key);
            match outer.value {
                Value::Object(fields) if is_wanted => {
                    for (name, value) in fields {
                        others.push(Self::new(name, value));
                    }
                }
                _ => others.push(outer),
            }
        }
    }

    fn new(name: String, value: Value) -> Self {
        Self {
            meaning: Meaning::of(&name),
            name,
            value,
        }
    }

    /// The key that the name is a synonym of.
    fn key(&self) -> Option<Key> {
        match self.meaning {
            Meaning::Synonym(key) => Some(key),
            _ => None,
        }
    }

    /// Why the key should not pass in silence, if it should not.
    pub(super) fn doubt<P: Vocabulary>(&self, puzzle: &P) -> Option<String> {
        if let Some(name) = rule_in::<P>(&self.value) {
            return Some(format!(
                "if it is meant to hold, {}",
                puzzle.way_to_ask(name)?
            ));
        }
        match self.meaning {
            Meaning::Harmless => None,
            _ if P::KEYS.contains(&Key::Where) && holds_constraint(&self.value) => {
                Some(advice(Key::Where))
            }
            Meaning::Synonym(Key::Where)
                if !P::KEYS.contains(&Key::Where) && !is_nothing(&self.value) =>
            {
                Some("only Towers takes constraints, so the answer may break them".to_owned())
            }
            Meaning::Synonym(key) | Meaning::Near(key)
                if P::KEYS.contains(&key) && self.suits(key, puzzle) =>
            {
                Some(advice(key))
            }
            // To a puzzle without a goal, a solved or final grid is an answer.
            Meaning::Synonym(Key::Goal) => None,
            _ if holds_part(&self.value, puzzle) => Some(
                "its value looks like part of a puzzle; if it is, give it its usual key".to_owned(),
            ),
            _ => None,
        }
    }

    /// Whether the value could be meant for this key, and says something that the puzzle does not.
    fn suits<P: Vocabulary>(&self, key: Key, puzzle: &P) -> bool {
        let value = &self.value;
        if is_nothing(value) {
            return false;
        }
        match key {
            Key::Size | Key::Width | Key::Height => {
                // A name such as `image_width` is about something else.
                let is_meant = self.key().is_some() || keys::words(&self.name).len() == 1;
                let is_words = value.as_str().is_some_and(|text| !key.takes(text));
                is_meant && !is_size_of(value, puzzle) && !is_words
            }
            Key::Rules => !value
                .as_str()
                .is_some_and(|text| is_any_of(text, NO_VARIANT)),
            Key::Parks | Key::Boxes | Key::Where => true,
            Key::Diagonals | Key::Sums => !value.is_number() || *value == 1,
            _ => match value {
                Value::String(text) => key.takes(text) || holds_part(value, puzzle),
                _ => value.is_array() || value.is_object(),
            },
        }
    }
}

fn advice(key: Key) -> String {
    match key {
        Key::Size | Key::Width | Key::Height => {
            "it is not the size that is read; if it should be, give that with option `size`".into()
        }
        Key::Rules => "each variant has a key of its own, such as \"sums\"".into(),
        Key::Clues => "give each side its own key, such as \"top\"".into(),
        _ => format!(
            "if it is meant as \"{}\", use that key alone, and check the value's shape",
            key.name()
        ),
    }
}

/// Whether the value is a side of the puzzle, or a list of such.
fn is_size_of<P: Vocabulary>(value: &Value, puzzle: &P) -> bool {
    if let Value::Array(sides) = value {
        return sides.iter().all(|side| is_size_of(side, puzzle));
    }
    Slot::deserialize(value)
        .is_ok_and(|Slot(side)| usize::try_from(side).is_ok_and(|side| puzzle.has_side(side)))
}

fn is_nothing(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Bool(true) => false,
        Value::Number(number) => number.as_u64() == Some(0),
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
    }
}

/// The goal or variant that the value is the name of. A formula or a sentence names none.
fn rule_in<P: Vocabulary>(value: &Value) -> Option<&'static str> {
    const LONGEST_RULE: usize = 24;
    let text = value.as_str()?;
    let is_name = text.len() <= LONGEST_RULE && !text.contains('(');
    if is_name { named_rule::<P>(text) } else { None }
}

/// Whether the value is a text that looks like a constraint, or a list with such a text.
fn holds_constraint(value: &Value) -> bool {
    match value {
        Value::String(text) => looks_like_constraint(text),
        Value::Array(items) => items.iter().any(holds_constraint),
        _ => false,
    }
}

/// Whether the value has the shape of a part of this puzzle, or is an object with such a part.
fn holds_part<P: Vocabulary>(value: &Value, puzzle: &P) -> bool {
    match value {
        Value::Array(items) => entries(items).is_some_and(|count| puzzle.has_part_of(count)),
        Value::Object(fields) => fields.iter().any(|(name, value)| {
            let inner = OtherKey::new(name.clone(), value.clone());
            let may_be_remark = value.is_string() && inner.key().is_none();
            !may_be_remark && inner.doubt(puzzle).is_some()
        }),
        Value::String(text) => entries_in_text(text).is_some_and(|count| puzzle.has_part_of(count)),
        _ => false,
    }
}

/// The number of entries in a flat list or in rows of them, unless it holds anything else.
fn entries(items: &[Value]) -> Option<usize> {
    let is_entry = |item: &Value| Slot::deserialize(item).is_ok();
    let mut count = 0;
    for item in items {
        match item {
            Value::Array(row) if row.iter().all(is_entry) => count += row.len(),
            _ if is_entry(item) => count += 1,
            _ => return None,
        }
    }
    Some(count)
}

/// The number of entries in text such as `2 3 1 2` or a Tatham ID. A date has too few to count.
fn entries_in_text(text: &str) -> Option<usize> {
    const FEWEST_ENTRIES: usize = 4;
    let counts = match text.split_once(':') {
        Some((_, id)) => id.split(',').next()?,
        None => text,
    };
    let items: Vec<&str> = counts.split([' ', ',', '/']).collect();
    let is_entry = |item: &&str| item.len() <= 2 && item.bytes().all(|byte| byte.is_ascii_digit());
    if items.len() >= FEWEST_ENTRIES && items.iter().all(is_entry) {
        Some(items.len())
    } else {
        None
    }
}
