//! The boards that a request is about.

use crate::api::batch::Batch;
use crate::api::source::{self, Source};
use crate::npuzzle::{self, Board, Format, Goal, ReadOptions};
use crate::{Error, Result, Shard};
use serde::{Deserialize, Serialize};

/// The boards of a request. An option that contradicts a board of the sources is an error.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Input {
    /// Texts that hold boards.
    #[serde(rename = "input", deserialize_with = "source::one_or_many")]
    #[serde(serialize_with = "source::null_if_none")]
    pub sources: Vec<Source>,
    /// The sources' format, instead of detecting it.
    pub from: Option<Format>,
    /// The width and height, which a flat list needs unless it is square.
    pub size: Option<(usize, usize)>,
    /// The goal, instead of `blank-last`.
    pub goal: Option<Goal>,
    /// Takes only a part of the boards.
    pub shard: Option<Shard>,
}

impl Input {
    pub(super) fn batch(&self) -> Result<Batch<'_, Board>> {
        let options = ReadOptions {
            format: self.from,
            size: self.size,
            goal: self.goal.clone(),
        };
        let batch = Batch::read(&self.sources, move |stream, _| {
            npuzzle::read(stream, options.clone())
        })?;
        Ok(batch.with_shard(self.shard))
    }
}

/// A shape and a goal, for the questions that are about no particular board.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Family {
    /// The width and height. It must be given.
    pub size: Option<(usize, usize)>,
    /// The goal.
    pub goal: Goal,
}

impl Family {
    pub(super) fn solved_board(&self) -> Result<Board> {
        let (width, height) = self.size.ok_or_else(|| Error::missing_option("size"))?;
        Board::solved(width, height, &self.goal)
    }
}
