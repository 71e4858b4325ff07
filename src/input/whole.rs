//! Whole numbers as programs and spreadsheets write them in JSON.

use crate::base::error::{Error, Result};
use serde::de::{self, Deserialize, Deserializer, Unexpected, Visitor};
use std::fmt;

/// Below this size, a float holds every whole number exactly.
const EXACT_FLOATS: f64 = 1e15;

/// A whole number, also as `3.0`. `null` and `false` are zero.
#[derive(Clone, Copy)]
pub(crate) struct Whole(pub i64);

impl Whole {
    pub fn natural(self, what: &str) -> Result<usize> {
        usize::try_from(self.0).map_err(|_| Error::input(format!("{what} cannot be {}", self.0)))
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self(0))
    }
}

impl Visitor<'_> for Whole {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
        if number.fract() == 0.0 && number.abs() < EXACT_FLOATS {
            Ok(Self(number as i64))
        } else {
            Err(E::invalid_value(Unexpected::Float(number), &self))
        }
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self, E> {
        if value {
            Err(E::invalid_type(Unexpected::Bool(value), &self))
        } else {
            Ok(Self(0))
        }
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(Self(0))
    }
}
