//! The puzzles that a request is about: from its sources, from its options, or from both.

use crate::api::batch::Batch;
use crate::api::source::{self, Source, Stream};
use crate::base::words::counted;
use crate::towers::{self, Clue, Format, Puzzle, ReadOptions, Rules, Side};
use crate::{Entry, Error, Result, Shard};
use serde::{Deserialize, Serialize};

/// The variants of the rules.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Variants {
    /// Empty cells in each row and column, which hide nothing and are not counted.
    pub parks: Option<usize>,
    /// Whether both long diagonals hold each height once.
    pub diagonals: bool,
    /// Whether a count adds the heights seen.
    pub sums: bool,
    /// The width and height of sudoku boxes, which hold each height once.
    pub boxes: Option<(usize, usize)>,
}

impl Variants {
    pub(super) fn rules(&self) -> Rules {
        Rules {
            parks: self.parks.unwrap_or(0),
            diagonals: self.diagonals,
            sums: self.sums,
            boxes: self.boxes,
        }
    }
}

/// The counts along one side, from the left or from the top.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "a list of counts, or a text such as \"2,3,_,1\""
)]
#[non_exhaustive]
pub enum SideCounts {
    /// `None` or 0 is unknown.
    List(Vec<Option<usize>>),
    /// Such as `2,3,_,1`, where `0`, `_` or `.` is unknown.
    Text(String),
}

impl SideCounts {
    /// Each count, with 0 for an unknown one.
    fn read(&self, side: Side) -> Result<Vec<usize>> {
        let text = match self {
            Self::List(counts) => {
                return Ok(counts.iter().map(|count| count.unwrap_or(0)).collect());
            }
            Self::Text(text) => text.trim().trim_start_matches('[').trim_end_matches(']'),
        };
        let read = |entry: &str| match entry.trim() {
            "" | "_" | "." => Ok(0),
            digits => digits.parse().map_err(|_| {
                Error::input(format!(
                    "option `{side}` has \"{digits}\" where a count should be"
                ))
                .with_hint("write 0, _ or . for an unknown one")
            }),
        };
        if text.contains(',') {
            text.split(',').map(read).collect()
        } else {
            text.split_whitespace().map(read).collect()
        }
    }
}

/// The puzzles of a request. An option that contradicts a puzzle of the sources is an error.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Input {
    /// Texts that hold puzzles. With none, `size` and the sides state the one puzzle.
    #[serde(rename = "input", deserialize_with = "source::one_or_many")]
    #[serde(serialize_with = "source::null_if_none")]
    pub sources: Vec<Source>,
    /// The sources' format, instead of detecting it.
    pub from: Option<Format>,
    /// Cells along a side.
    pub size: Option<usize>,
    /// Counts to add above the grid.
    pub top: Option<SideCounts>,
    /// Counts to add below the grid.
    pub bottom: Option<SideCounts>,
    /// Counts to add on the left.
    pub left: Option<SideCounts>,
    /// Counts to add on the right.
    pub right: Option<SideCounts>,
    /// Variants to add to every puzzle.
    #[serde(flatten)]
    pub variants: Variants,
    /// Constraints to add to every puzzle, such as `r1c1 < r1c2`. In JSON the key is `where`.
    #[serde(rename = "where")]
    pub constraints: Vec<String>,
    /// Takes only a part of the puzzles, or for `count` a part of each count.
    pub shard: Option<Shard>,
}

impl Input {
    /// Whether nothing is said about any puzzle.
    pub(super) fn is_empty(&self) -> bool {
        self.sources.is_empty()
            && self.from.is_none()
            && !self.states_a_puzzle()
            && self.constraints.is_empty()
            && self.variants.rules() == Rules::default()
    }

    /// Whether no source, clue or constraint is given.
    pub(super) fn is_only_size_and_variants(&self) -> bool {
        self.sources.is_empty()
            && self.from.is_none()
            && self.sides().next().is_none()
            && self.constraints.is_empty()
    }

    fn states_a_puzzle(&self) -> bool {
        self.size.is_some() || self.sides().next().is_some()
    }

    pub(super) fn batch(&self) -> Result<Batch<'_, Puzzle>> {
        self.batch_read_by(towers::read_from)
    }

    /// The same for a question about the player's entries and marks, where faulty ones are an
    /// error and not a warning.
    pub(super) fn games(&self) -> Result<Batch<'_, Puzzle>> {
        self.batch_read_by(towers::read_games_from)
    }

    fn batch_read_by<I>(
        &self,
        read: fn(Stream, ReadOptions, bool) -> I,
    ) -> Result<Batch<'_, Puzzle>>
    where
        I: Iterator<Item = Result<Entry<Puzzle>>> + Send + 'static,
    {
        let batch = if self.sources.is_empty() && self.states_a_puzzle() {
            if self.from.is_some() {
                return Err(Error::input("option `from` has no input to describe"));
            }
            Batch::one(self.empty_puzzle())
        } else {
            let options = ReadOptions {
                format: self.from,
                size: self.size,
                rules: self.variants.rules(),
            };
            Batch::read(&self.sources, move |stream, source| {
                read(stream, options.clone(), !source.is_interactive())
            })?
        };
        Ok(batch
            .and_then(|puzzle| self.add_counts(puzzle))
            .and_then(|puzzle| self.add_constraints(puzzle))
            .with_shard(self.shard))
    }

    fn sides(&self) -> impl Iterator<Item = (Side, &SideCounts)> {
        let options = [&self.top, &self.bottom, &self.left, &self.right];
        let sides = Side::ALL.into_iter().zip(options);
        sides.filter_map(|(side, counts)| Some((side, counts.as_ref()?)))
    }

    /// The grid of the stated size, or else as long as the first side.
    fn empty_puzzle(&self) -> Result<Puzzle> {
        let size = match (self.size, self.sides().next()) {
            (None, Some((side, counts))) => counts.read(side)?.len(),
            (size, _) => size.unwrap_or(0),
        };
        Puzzle::with_rules(size, self.variants.rules())
    }

    fn add_counts(&self, mut puzzle: Puzzle) -> Result<Puzzle> {
        let parks = puzzle.rules().parks;
        if self.variants.parks == Some(0) && parks > 0 {
            return Err(Error::input(format!(
                "the input has parks {parks}, but option `parks` says 0"
            )));
        }
        let size = puzzle.size();
        for (side, counts) in self.sides() {
            let counts = counts.read(side)?;
            if counts.len() != size {
                return Err(Error::input(format!(
                    "option `{side}` has {}, but the grid is {size}x{size}",
                    counted(counts.len(), "count")
                )));
            }
            for (index, count) in counts.into_iter().enumerate() {
                if count > 0 {
                    puzzle.add(Clue::Count { side, index, count })?;
                }
            }
        }
        Ok(puzzle)
    }

    fn add_constraints(&self, mut puzzle: Puzzle) -> Result<Puzzle> {
        for text in &self.constraints {
            // A record that is fed back in under the same options has the constraint already.
            if !puzzle.has_constraint(text) {
                puzzle
                    .constrain(text)
                    .map_err(|error| error.in_option("where"))?;
            }
        }
        Ok(puzzle)
    }
}
