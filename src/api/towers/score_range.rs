//! A range of scores, as an option spells it.

use crate::Error;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The scores from one to another, both included. `parse` reads `40..60`, `40..`, `..60` or `50`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoreRange(pub(super) RangeInclusive<u32>);

impl From<RangeInclusive<u32>> for ScoreRange {
    fn from(scores: RangeInclusive<u32>) -> Self {
        Self(scores)
    }
}

impl FromStr for ScoreRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refusal = || Error::input("expected a range of scores, such as 40..60, 40.. or ..60");
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        let (least, most) = (least.trim(), most.trim());
        if least.is_empty() && most.is_empty() {
            return Err(refusal());
        }
        let end = |digits: &str, if_open: u32| match digits {
            "" => Ok(if_open),
            _ => digits.parse().map_err(|_| refusal()),
        };
        Ok(Self(end(least, 0)?..=end(most, u32::MAX)?))
    }
}

/// As `parse` reads it.
impl fmt::Display for ScoreRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.start(), self.0.end()) {
            (least, &u32::MAX) => write!(f, "{least}.."),
            (least, most) => write!(f, "{least}..{most}"),
        }
    }
}

crate::api::wire::as_text!(ScoreRange);
