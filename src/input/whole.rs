//! Whole numbers as programs and spreadsheets write them in JSON.

use super::spellings::{BLANK, NOTHING, is_any_of};
use crate::base::error::{Error, Result};
use serde::de::{self, Deserialize, Deserializer, Unexpected, Visitor};
use std::fmt;

/// Below this size, a float holds every whole number exactly.
const EXACT_FLOATS: f64 = 1e15;

/// A whole number, also as `3.0` or `"3"`. `null` and `false` are zero.
#[derive(Clone, Copy)]
pub(crate) struct Whole(pub i64);

impl Whole {
    pub fn natural(self, what: &str) -> Result<usize> {
        usize::try_from(self.0).map_err(|_| Error::input(format!("{what} cannot be {}", self.0)))
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source
            .deserialize_any(NumberVisitor {
                from_text: |text| text.trim().parse().ok(),
            })
            .map(Self)
    }
}

/// An entry of a list: a [`Whole`], or a word for an empty place. An `x` is -1, which each list
/// reads in its own way: as a park, an unknown count or the blank. The other words are zero.
#[derive(Clone, Copy)]
pub(crate) struct Slot(pub i64);

impl Slot {
    pub(super) fn from_text(text: &str) -> Option<Self> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("x") {
            Some(Self(-1))
        } else if is_any_of(text, NOTHING) || is_any_of(text, BLANK) {
            Some(Self(0))
        } else {
            text.parse().ok().map(Self)
        }
    }
}

impl<'de> Deserialize<'de> for Slot {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let from_text = |text: &str| Some(Self::from_text(text)?.0);
        source
            .deserialize_any(NumberVisitor { from_text })
            .map(Self)
    }
}

struct NumberVisitor {
    from_text: fn(&str) -> Option<i64>,
}

impl Visitor<'_> for NumberVisitor {
    type Value = i64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number")
    }

    fn visit_i64<E>(self, number: i64) -> Result<i64, E> {
        Ok(number)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<i64, E> {
        i64::try_from(number).map_err(|_| E::custom(format!("{number} is too large a number")))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<i64, E> {
        if number.fract() == 0.0 && number.abs() < EXACT_FLOATS {
            Ok(number as i64)
        } else {
            Err(E::invalid_value(Unexpected::Float(number), &self))
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<i64, E> {
        (self.from_text)(text)
            .ok_or_else(|| E::invalid_type(Unexpected::Str(&format!("{text:.40}")), &self))
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<i64, E> {
        if value {
            Err(E::invalid_type(Unexpected::Bool(value), &self))
        } else {
            Ok(0)
        }
    }

    fn visit_unit<E>(self) -> Result<i64, E> {
        Ok(0)
    }
}
