//! One of several disjoint parts of a job.

use crate::{Error, Result};
use std::{fmt, str::FromStr};

/// Part `I` of `N`, written `I/N` with `I` from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    parts: usize,
}

impl Shard {
    /// Part `index`, from 1, of `parts`.
    pub fn new(index: usize, parts: usize) -> Result<Self> {
        if (1..=parts).contains(&index) {
            Ok(Self { index, parts })
        } else {
            Err(Error::input(format!("there is no part {index} of {parts}"))
                .with_hint("parts run from 1/N to N/N"))
        }
    }

    /// Whether item `position`, from 0, belongs to this part. Items are dealt out in turn.
    pub fn takes(self, position: usize) -> bool {
        position % self.parts == self.index - 1
    }

    pub(crate) fn parts(self) -> usize {
        self.parts
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.parts)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(index, parts)| {
            Some((index.trim().parse().ok()?, parts.trim().parse().ok()?))
        });
        let (index, parts) = numbers.ok_or_else(|| {
            Error::input(format!("expected a part such as 2/8, found \"{text}\""))
        })?;
        Self::new(index, parts)
    }
}
