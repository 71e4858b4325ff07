//! One JSON object: parsing it with errors that know their place, and the pieces that both puzzles write.

use crate::base::schema::SCHEMA;
use crate::{Error, Id, Place, Result};
use serde::Deserialize;
use serde::de::{self, DeserializeOwned, Visitor};

/// The text of one object, and where it stood.
pub(crate) struct Object {
    pub line: usize,
    pub(super) column: usize,
    pub(super) text: String,
}

impl Object {
    pub fn inline(text: &str, line: usize) -> Self {
        Self {
            line,
            column: 0,
            text: text.to_owned(),
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.text).map_err(|cause| {
            let full = cause.to_string();
            let message = if cause.is_eof() {
                "the object is not closed"
            } else {
                full.split(" at line ").next().unwrap_or(&full)
            };
            let start: usize = self
                .text
                .split_inclusive('\n')
                .take(cause.line().saturating_sub(1))
                .map(str::len)
                .sum();
            let id = serde_json::from_str::<Named>(&self.text)
                .ok()
                .and_then(|named| named.id)
                .map(id_of);
            Error::input(format!("bad JSON: {message}"))
                .at(self.place(start + cause.column().saturating_sub(1)))
                .about(id)
        })
    }

    /// The place of a key, or else of the object.
    pub fn place_of(&self, key: &str) -> Place {
        self.place(
            self.text
                .to_ascii_lowercase()
                .find(&format!("\"{key}\""))
                .unwrap_or(0),
        )
    }

    fn place(&self, at: usize) -> Place {
        let before = &self.text.as_bytes()[..at.min(self.text.len())];
        let start = before
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |newline| newline + 1);
        let line = self.line + before.iter().filter(|&&byte| byte == b'\n').count();
        let mut place = Place::new(
            line,
            self.text[start..].lines().next().unwrap_or_default(),
            at - start,
        );
        place.column += if start == 0 { self.column } else { 0 };
        place
    }
}

#[derive(Deserialize)]
struct Named {
    id: Option<serde_json::Value>,
}

pub(crate) fn id_of(value: serde_json::Value) -> Id {
    match value {
        serde_json::Value::String(text) => Id::Text(text),
        other => other
            .as_i64()
            .map_or_else(|| Id::Text(other.to_string()), Id::Number),
    }
}

pub(crate) fn check_schema(schema: Option<Whole>) -> Result<()> {
    match schema {
        Some(Whole(version)) if version > SCHEMA.into() => Err(Error::input(format!(
            "the record has schema {version}, and this release reads schema {SCHEMA}"
        ))),
        _ => Ok(()),
    }
}

/// A whole number, also as `3.0`. `null` and `false` are zero.
#[derive(Clone, Copy)]
pub(crate) struct Whole(pub i64);

impl Whole {
    pub fn natural(self, what: &str) -> Result<usize> {
        usize::try_from(self.0).map_err(|_| Error::input(format!("{what} cannot be {}", self.0)))
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: de::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self(0))
    }
}

impl Visitor<'_> for Whole {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a whole number")
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self, E> {
        Ok(Self(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self, E> {
        i64::try_from(number)
            .map(Self)
            .map_err(|_| E::custom(format!("{number} is too large a number")))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        let whole = number.fract() == 0.0 && number.abs() < 1e15;
        whole
            .then_some(Self(number as i64))
            .ok_or_else(|| E::invalid_value(de::Unexpected::Float(number), &self))
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self, E> {
        if value {
            Err(E::invalid_type(de::Unexpected::Bool(value), &self))
        } else {
            Ok(Self(0))
        }
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(Self(0))
    }
}
