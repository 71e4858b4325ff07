//! One JSON object: its keys looked up in the table of spellings, and errors that know their place.

use super::keys::Key;
use super::line::Token;
use super::whole::Whole;
use crate::base::error::{Error, Place, Result};
use crate::base::id::Id;
use crate::base::schema::SCHEMA;
use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;
use std::borrow::Cow;
use std::fmt;

/// The values that a puzzle takes from an object.
pub(crate) trait Fields: Default {
    /// Reads the value of `key` from the map. Gives `false`, and reads nothing, for a key that
    /// means nothing to this puzzle.
    fn read<'de, A: MapAccess<'de>>(&mut self, key: Key, map: &mut A) -> Result<bool, A::Error>;
}

/// The text of one object, and where it stood.
pub(crate) struct Object<'a> {
    pub(super) line: usize,
    /// How many bytes of its first line come before it.
    pub(super) column: usize,
    pub(super) text: Cow<'a, str>,
}

impl<'a> Object<'a> {
    /// The object that a piece of a line holds.
    pub fn inline(token: Token<'a>) -> Self {
        Self {
            line: token.line.number,
            column: token.start(),
            text: Cow::Borrowed(token.text),
        }
    }

    /// The object's id and fields. An error carries the id too, if that can be read.
    pub fn parse<F: Fields>(&self) -> Result<(Option<Id>, F)> {
        let parsed = match self.deserialize::<F>() {
            Ok(parsed) => parsed,
            Err(cause) => return Err(self.error(&cause).about(self.id_alone())),
        };
        let id = parsed.id.map(id_of);
        if let Some(Whole(version)) = parsed.schema
            && version > SCHEMA.into()
        {
            let message =
                format!("the record has schema {version}, and this release reads schema {SCHEMA}");
            return Err(Error::input(message)
                .at(self.place_of(Key::Schema))
                .about(id));
        }
        Ok((id, parsed.fields))
    }

    fn deserialize<F: Fields>(&self) -> serde_json::Result<Parsed<F>> {
        let mut source = serde_json::Deserializer::from_str(&self.text);
        let parsed = source.deserialize_map(Parsed::default())?;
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
        let text = self.text.to_ascii_lowercase();
        let at = text.find(&format!("\"{}\"", key.name()));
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

fn id_of(value: Value) -> Id {
    if let Some(number) = value.as_i64() {
        return Id::Number(number);
    }
    match value {
        Value::String(text) => Id::Text(text),
        other => Id::Text(other.to_string()),
    }
}

/// The keys that every object may have, and the puzzle's own.
#[derive(Default)]
struct Parsed<F> {
    id: Option<Value>,
    schema: Option<Whole>,
    fields: F,
}

impl<'de, F: Fields> Visitor<'de> for Parsed<F> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        // Bit `key as u32` is set once that key has been read.
        let mut seen = 0_u64;
        while let Some(SpeltKey(key)) = map.next_key()? {
            if let Some(key) = key
                && self.read(key, &mut map)?
            {
                let bit = 1 << (key as u32);
                if (seen & bit) != 0 {
                    return Err(de::Error::duplicate_field(key.name()));
                }
                seen |= bit;
            } else {
                // Unknown keys are legal, so that a record may carry anything else.
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(self)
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

/// What a key of an object spells, found without copying it.
struct SpeltKey(Option<Key>);

impl<'de> Deserialize<'de> for SpeltKey {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_identifier(Self(None))
    }
}

impl Visitor<'_> for SpeltKey {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(Key::from_usual(text)))
    }
}
