//! A JSON value that may be a flat list, a list of rows or text.

use super::spellings::{WILDCARD, is_any_of};
use super::whole::{Slot, Whole};
use crate::base::error::{Error, Result};
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, SeqAccess, Visitor};
use std::fmt;

pub(crate) enum Nested {
    /// As an entry it is 0.
    Null,
    Number(i64),
    Text(String),
    List(Vec<Nested>),
}

/// The entries of a list, row by row.
pub(crate) struct Matrix {
    pub entries: Vec<i64>,
    /// The length of each row, unless the list is flat.
    pub width: Option<usize>,
}

impl Nested {
    /// The entries of a flat list, or of rows of one length.
    pub fn matrix(&self) -> Result<Matrix> {
        let items = self.items()?;
        let Some(Self::List(first_row)) = items.first() else {
            let mut entries = Vec::with_capacity(items.len());
            for item in items {
                entries.push(item.entry()?);
            }
            return Ok(Matrix {
                entries,
                width: None,
            });
        };
        let width = first_row.len();
        let mut entries = Vec::new();
        for (number, row) in (1..).zip(items) {
            let row = row.items()?;
            if row.len() != width {
                let noun = if row.len() == 1 { "entry" } else { "entries" };
                return Err(Error::input(format!(
                    "row {number} has {} {noun}, but row 1 has {width}",
                    row.len()
                )));
            }
            for item in row {
                entries.push(item.entry()?);
            }
        }
        Ok(Matrix {
            entries,
            width: Some(width),
        })
    }

    /// For each entry, row by row, whether it is `null` or another wildcard.
    pub fn wildcards(&self) -> Vec<bool> {
        match self {
            Self::Null => vec![true],
            Self::Number(_) => vec![false],
            Self::Text(text) => vec![is_any_of(text.trim(), WILDCARD)],
            Self::List(items) => items.iter().flat_map(Self::wildcards).collect(),
        }
    }

    fn items(&self) -> Result<&[Self]> {
        match self {
            Self::List(items) => Ok(items),
            _ => Err(Error::input(
                "expected a list of numbers, or a list of rows",
            )),
        }
    }

    fn entry(&self) -> Result<i64> {
        match self {
            Self::Null => Ok(0),
            Self::Number(number) => Ok(*number),
            Self::Text(text) => match Slot::from_text(text) {
                Some(Slot(number)) => Ok(number),
                None => Err(Error::input(format!(
                    "expected a whole number, found {:?}",
                    format!("{text:.40}")
                ))),
            },
            Self::List(_) => Err(Error::input("expected a whole number, found a list")),
        }
    }
}

impl<'de> Deserialize<'de> for Nested {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(NestedVisitor)
    }
}

struct NestedVisitor;

/// Reads a JSON scalar as a [`Whole`] does.
fn number<'de, E: de::Error>(scalar: impl IntoDeserializer<'de, E>) -> Result<Nested, E> {
    let Whole(number) = Whole::deserialize(scalar.into_deserializer())?;
    Ok(Nested::Number(number))
}

impl<'de> Visitor<'de> for NestedVisitor {
    type Value = Nested;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number or a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Nested, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(Nested::List(items))
    }

    fn visit_str<E>(self, text: &str) -> Result<Nested, E> {
        Ok(Nested::Text(text.to_owned()))
    }

    fn visit_i64<E: de::Error>(self, scalar: i64) -> Result<Nested, E> {
        number(scalar)
    }

    fn visit_u64<E: de::Error>(self, scalar: u64) -> Result<Nested, E> {
        number(scalar)
    }

    fn visit_f64<E: de::Error>(self, scalar: f64) -> Result<Nested, E> {
        number(scalar)
    }

    fn visit_bool<E: de::Error>(self, scalar: bool) -> Result<Nested, E> {
        number(scalar)
    }

    fn visit_unit<E>(self) -> Result<Nested, E> {
        Ok(Nested::Null)
    }
}
