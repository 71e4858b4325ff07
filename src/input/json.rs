//! One JSON object: its keys looked up in the table of spellings, and errors that know their place.

use super::entry::Entry;
use super::keys::Key;
use super::line::{Token, characters_before, moved};
use super::other_keys::{Meaning, Names, OtherKey};
use super::spellings::TITLE;
use super::vocabulary::Vocabulary;
use super::whole::Whole;
use crate::base::error::{Error, Place, Result};
use crate::base::id::Id;
use crate::base::schema::SCHEMA;
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;

/// The most warnings that one object gets.
const MOST_WARNINGS: usize = 16;

/// The values that a puzzle takes from an object.
pub(crate) trait Fields: Default {
    /// Reads the value of `key` from the map. Gives `false`, and reads nothing, for a key that
    /// means nothing to this puzzle.
    fn read<'de, A: MapAccess<'de>>(&mut self, key: Key, map: &mut A) -> Result<bool, A::Error>;

    /// Shows the value of any other key, in case it is an answer that comes with the puzzle.
    fn note(&mut self, _name: &str, _value: &RawValue) {}
}

/// The text of one object, and where it stood.
pub(crate) struct Object<'a> {
    pub(super) line: usize,
    /// How many bytes of its first line come before it.
    pub(super) column: usize,
    pub(super) text: Cow<'a, str>,
    /// The file's names, which are lent to each of its objects in turn.
    pub(super) names: RefCell<Names>,
}

/// What an object holds.
#[derive(Default)]
pub(crate) struct Parsed<F> {
    id: Option<Value>,
    schema: Option<Whole>,
    title: Option<String>,
    pub fields: F,
    /// The keys that `fields` did not read, but for those that are surely harmless.
    pub others: Vec<OtherKey>,
}

impl<'a> Object<'a> {
    /// The object that a piece of a line holds.
    pub fn inline(token: Token<'a>) -> Self {
        Self {
            line: token.line.number,
            column: token.start(),
            text: Cow::Borrowed(token.text),
            names: RefCell::default(),
        }
    }

    /// The object's id and fields. An error carries the id too, if that can be read.
    pub fn parse<F: Fields>(&self) -> Result<Parsed<F>> {
        let parsed = match self.deserialize::<F>() {
            Ok(parsed) => parsed,
            Err(cause) => return Err(self.error(&cause).about(self.id_alone())),
        };
        if let Some(Whole(version)) = parsed.schema
            && version > SCHEMA.into()
        {
            let message =
                format!("the record has schema {version}, and this release reads schema {SCHEMA}");
            return Err(Error::input(message)
                .at(self.place_of(Key::Schema))
                .about(parsed.id.map(id_of)));
        }
        Ok(parsed)
    }

    /// The puzzle or the error with the object's id. The puzzle gets the warnings for the keys
    /// that are left unread.
    pub fn entry<F, P: Vocabulary>(
        &self,
        parsed: Parsed<F>,
        puzzle: Result<P>,
    ) -> Result<Entry<P>> {
        let id = parsed.id.map(id_of);
        let mut entry = match puzzle {
            Ok(puzzle) => Entry::new(id, puzzle),
            Err(error) => return Err(error.about(id)),
        };
        entry.title = parsed.title;
        for other in &parsed.others {
            if entry.warnings.len() < MOST_WARNINGS
                && let Some(doubt) = other.doubt(&entry.puzzle)
                && self.names.borrow_mut().is_first_warning(&other.name)
            {
                let line = self.place_of_name(&other.name).line;
                let name = format!("{:.40}", other.name);
                entry.warn(line, format!("the key {name:?} is passed over; {doubt}"));
            }
        }
        Ok(entry)
    }

    fn deserialize<F: Fields>(&self) -> serde_json::Result<Parsed<F>> {
        let mut source = serde_json::Deserializer::from_str(&self.text);
        let parsed = source.deserialize_map(ObjectVisitor {
            parsed: Parsed::default(),
            names: &mut self.names.borrow_mut(),
        })?;
        source.end()?;
        Ok(parsed)
    }

    fn id_alone(&self) -> Option<Id> {
        #[derive(Deserialize)]
        struct IdAlone {
            id: Value,
        }
        let IdAlone { id } = serde_json::from_str(&self.text).ok()?;
        if id.is_null() { None } else { Some(id_of(id)) }
    }

    fn error(&self, cause: &serde_json::Error) -> Error {
        let full = cause.to_string();
        let message = if cause.is_eof() {
            "the object is not closed"
        } else {
            full.split(" at line ").next().unwrap_or(&full)
        };
        let earlier_lines = self
            .text
            .split_inclusive('\n')
            .take(cause.line().saturating_sub(1));
        let at = earlier_lines.map(str::len).sum::<usize>() + cause.column().saturating_sub(1);
        Error::input(format!("bad JSON: {message}")).at(self.place_at(at))
    }

    pub fn place(&self) -> Place {
        self.place_at(0)
    }

    /// The place of a key, or else of the object.
    pub fn place_of(&self, key: Key) -> Place {
        self.place_of_name(key.name())
    }

    /// Moves an error from its place in a string to its place in the file. The string is the key's
    /// value, or the item at `index` if that is a list.
    pub fn locate(&self, error: &Error, key: Key, index: usize) -> Error {
        let Some(quoted) = self.quoted_string(key, index) else {
            return moved(error, self.place_of(key));
        };
        let mut rest = &quoted[1..];
        for _ in 0..characters_before(error) {
            rest = after_character(rest);
        }
        let at = rest.as_ptr().addr() - self.text.as_ptr().addr();
        moved(error, self.place_at(at))
    }

    /// That string as it is written, which is a slice of the object's text.
    fn quoted_string(&self, key: Key, index: usize) -> Option<&str> {
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(&self.text).ok()?;
        let (_, value) = fields
            .into_iter()
            .find(|(name, _)| Key::from_usual(name) == Some(key))?;
        let items = serde_json::from_str(value.get()).unwrap_or(vec![value]);
        Some(items.get(index)?.get())
    }

    fn place_of_name(&self, name: &str) -> Place {
        let quoted = format!("\"{name}\"").to_ascii_lowercase();
        let at = self.text.to_ascii_lowercase().find(&quoted);
        self.place_at(at.unwrap_or(0))
    }

    fn place_at(&self, at: usize) -> Place {
        let before = &self.text.as_bytes()[..at.min(self.text.len())];
        let line_feeds = before.iter().filter(|&&byte| byte == b'\n').count();
        let line_start = match before.iter().rposition(|&byte| byte == b'\n') {
            Some(line_feed) => line_feed + 1,
            None => 0,
        };
        let text = self.text[line_start..].lines().next().unwrap_or_default();
        let mut place = Place::new(self.line + line_feeds, text, at - line_start);
        if line_feeds == 0 {
            place.column += self.column;
        }
        place
    }
}

/// The inside of a JSON string without its first character, which may be an escape.
fn after_character(text: &str) -> &str {
    let length = match text.as_bytes() {
        [b'\\', b'u', ..] => r"\u0000".len(),
        [b'\\', ..] => r"\n".len(),
        _ => text.chars().next().map_or(0, char::len_utf8),
    };
    text.get(length..).unwrap_or(text)
}

fn id_of(value: Value) -> Id {
    if let Some(number) = value.as_i64() {
        return Id::Number(number);
    }
    match value {
        Value::String(text) => Id::Text(text),
        other => Id::Text(other.to_string()),
    }
}

/// A text or a number. Any other value is metadata of another tool's.
fn title_of(value: &RawValue) -> Option<String> {
    match serde_json::from_str(value.get()).ok()? {
        Value::String(text) if !text.trim().is_empty() => Some(text),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

struct ObjectVisitor<'a, F> {
    parsed: Parsed<F>,
    names: &'a mut Names,
}

impl<'de, F: Fields> Visitor<'de> for ObjectVisitor<'_, F> {
    type Value = Parsed<F>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Parsed<F>, A::Error> {
        let Self { mut parsed, names } = self;
        // Bit `key as u32` is set once that key has been read.
        let mut seen = 0_u64;
        let mut has_status = false;
        while let Some(KeyName(name)) = map.next_key()? {
            if let Some(key) = Key::from_usual(&name)
                && parsed.read(key, &mut map)?
            {
                let bit = 1 << (key as u32);
                if (seen & bit) != 0 {
                    return Err(de::Error::duplicate_field(key.name()));
                }
                seen |= bit;
                continue;
            }
            has_status |= name == "status";
            let is_record = has_status && parsed.schema.is_some();
            let raw: &RawValue = map.next_value()?;
            parsed.fields.note(&name, raw);
            if name.eq_ignore_ascii_case(TITLE) {
                parsed.title = title_of(raw);
            }
            let meaning = names.meaning(&name);
            if meaning == Meaning::Harmless || (is_record && meaning.is_record_field(&name)) {
                continue;
            }
            // Valid JSON that `Value` cannot hold, such as 1e999, is no part of a puzzle either.
            if let Ok(value) = serde_json::from_str(raw.get()) {
                parsed.others.push(OtherKey {
                    name: name.into_owned(),
                    value,
                    meaning,
                });
            }
        }
        // A record whose keys have been sorted shows only now that it is one.
        if has_status && parsed.schema.is_some() {
            parsed
                .others
                .retain(|other| !other.meaning.is_record_field(&other.name));
        }
        Ok(parsed)
    }
}

impl<F: Fields> Fields for Parsed<F> {
    fn read<'de, A: MapAccess<'de>>(&mut self, key: Key, map: &mut A) -> Result<bool, A::Error> {
        match key {
            Key::Id => self.id = map.next_value()?,
            Key::Schema => self.schema = map.next_value()?,
            _ => return self.fields.read(key, map),
        }
        Ok(true)
    }
}

/// A key of an object, which is copied only if it has an escape.
#[derive(Deserialize)]
struct KeyName<'a>(#[serde(borrow)] Cow<'a, str>);
