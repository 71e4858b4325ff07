//! The options that ask for a list of answers.

use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;

/// How many answers to give, if not just one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Listing {
    /// Whether to give every answer, each exactly once, as it is found.
    pub all: bool,
    /// Gives at most this many.
    pub limit: Option<u64>,
}

impl Listing {
    pub(super) fn is_wanted(&self) -> bool {
        self.chosen().is_some()
    }

    /// The name of an option that is set.
    pub(super) fn chosen(&self) -> Option<&'static str> {
        if self.all {
            Some("all")
        } else if self.limit.is_some() {
            Some("limit")
        } else {
            None
        }
    }

    pub(super) fn validate(&self) -> Result<()> {
        if self.limit == Some(0) {
            return Err(Error::input("option `limit` must be 1 or more"));
        }
        Ok(())
    }

    /// Whether to go on after this many answers.
    pub(super) fn after(&self, given: u64) -> ControlFlow<()> {
        if self.limit == Some(given) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
