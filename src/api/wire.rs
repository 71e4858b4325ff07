//! How the library's values are spelt in requests and records.

use super::sat_options::BuiltInSolver;
use crate::{Shard, Stop, npuzzle, sat, towers};
use serde::de::Error as _;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::path::Path;

/// Gives types the serde form of a string, by their `Display` and `FromStr`.
macro_rules! as_text {
    ($($type:ty),+ $(,)?) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}

pub(crate) use as_text;

as_text!(
    BuiltInSolver,
    Shard,
    npuzzle::Costs,
    npuzzle::Encoding,
    npuzzle::Engine,
    npuzzle::Format,
    npuzzle::Heuristic,
    npuzzle::Metric,
    npuzzle::Notation,
    npuzzle::TableSize,
    sat::AtMostOne,
    sat::Cardinality,
    sat::Command,
    sat::Projection,
    sat::ProofFormat,
    towers::Encoding,
    towers::Engine,
    towers::Format,
    towers::Level,
    towers::Places,
    towers::Query,
    towers::Symmetry,
);

/// A name or a board as text, or the tiles row by row with `null` for any tile.
impl<'de> Deserialize<'de> for npuzzle::Goal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            untagged,
            expecting = "a goal's name, a board as text, or a list of tiles"
        )]
        enum Spelling {
            Text(String),
            Tiles(Vec<usize>),
            Partial(Vec<Option<usize>>),
        }
        match Spelling::deserialize(deserializer)? {
            Spelling::Text(text) => text.parse().map_err(D::Error::custom),
            Spelling::Tiles(tiles) => Ok(Self::Tiles(tiles)),
            Spelling::Partial(tiles) => Ok(Self::Partial(tiles)),
        }
    }
}

impl Serialize for Stop {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// For an option that holds a function, which would otherwise be lost in silence.
pub(super) fn refuse_function<T, S: Serializer>(_: &T, _: S) -> Result<S::Ok, S::Error> {
    Err(serde::ser::Error::custom("a function has no JSON form"))
}

/// Seconds, rounded up so that no time is zero.
pub(crate) fn to_microseconds(seconds: f64) -> f64 {
    (seconds * 1e6).ceil() / 1e6
}

pub(crate) fn path<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

/// The fields `count` and `count_text`. JavaScript rounds the first if it is large.
pub(super) fn count<S: Serializer>(count: &u128, serializer: S) -> Result<S::Ok, S::Error> {
    let mut object = serializer.serialize_map(None)?;
    object.serialize_entry("count", count)?;
    object.serialize_entry("count_text", &count.to_string())?;
    object.end()
}

pub(super) fn optional_count<S: Serializer>(
    number: &Option<u128>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match number {
        Some(number) => count(number, serializer),
        None => serializer.serialize_none(),
    }
}

/// A cost, which has no fraction in JSON if it is whole.
#[derive(Clone, Copy)]
pub(super) struct Cost(pub f64);

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_u64(self.0 as u64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

pub(super) fn cost<S: Serializer>(cost: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    Cost(*cost).serialize(serializer)
}

pub(super) fn optional_cost<S: Serializer>(
    cost: &Option<f64>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    cost.map(Cost).serialize(serializer)
}

/// A number of up to 128 bits, which is written as a string so that every reader keeps it exact.
pub(super) mod large_number {
    use serde::de::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(
        number: &Option<u128>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        number
            .map(|number| number.to_string())
            .serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<u128>, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a whole number, or a large one as a string")]
        enum Spelling {
            Number(u64),
            Text(String),
        }
        match Option::deserialize(deserializer)? {
            None => Ok(None),
            Some(Spelling::Number(number)) => Ok(Some(number.into())),
            Some(Spelling::Text(text)) => text.parse().map(Some).map_err(D::Error::custom),
        }
    }
}
