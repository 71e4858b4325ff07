//! The boards that a request is about.

use crate::api::batch::Batch;
use crate::api::sat_options::exclusive;
use crate::api::source::{self, Source};
use crate::npuzzle::{self, Board, Format, Goal, Notation, ReadOptions};
use crate::{Entry, Error, Result, Shard, input};
use itertools::Itertools;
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
    /// Instead of sources, the moves that make the one board out of the goal. It needs `size`.
    pub scramble: Option<Source>,
    /// How those moves are written.
    pub scramble_notation: Notation,
    /// Takes only a part of the boards.
    pub shard: Option<Shard>,
}

impl Input {
    pub(super) fn batch(&self) -> Result<Batch<'_, Board>> {
        self.batch_of(|board, _| board)
    }

    /// The boards, each with the moves that its JSON record holds.
    pub(super) fn batch_with_moves(&self) -> Result<Batch<'_, (Board, Option<String>)>> {
        self.batch_of(|board, moves| (board, moves))
    }

    fn batch_of<P: Send + 'static>(
        &self,
        puzzle_of: fn(Board, Option<String>) -> P,
    ) -> Result<Batch<'_, P>> {
        if let Some(scramble) = &self.scramble {
            let board = self.scrambled_board(scramble)?;
            return Ok(Batch::one(Ok(puzzle_of(board, None))).with_shard(self.shard));
        }
        if self.scramble_notation != Notation::default() {
            return Err(Error::input(
                "option `scramble_notation` needs option `scramble`",
            ));
        }
        let options = ReadOptions {
            format: self.from,
            size: self.size,
            goal: self.goal.clone(),
        };
        let convert = move |entry: Entry<Board>| Entry {
            puzzle: puzzle_of(entry.puzzle, entry.moves),
            moves: None,
            title: None,
            id: entry.id,
            line: entry.line,
            warnings: entry.warnings,
        };
        let batch = Batch::read(&self.sources, move |stream, _| {
            npuzzle::read(stream, options.clone()).map_ok(convert)
        })?;
        Ok(batch.with_shard(self.shard))
    }

    fn scrambled_board(&self, scramble: &Source) -> Result<Board> {
        if !self.sources.is_empty() {
            return Err(Error::input(
                "option `scramble` makes the board, so it does not go with other boards",
            ));
        }
        if self.from.is_some() {
            return Err(exclusive("scramble", "from"));
        }
        let Some((width, height)) = self.size else {
            return Err(Error::input("option `scramble` needs option `size`"));
        };
        let solved = Board::solved(width, height, &self.goal.clone().unwrap_or_default())?;
        scramble.read(|stream| {
            let text = input::read_text(stream)?;
            let moves = self.scramble_notation.read(&solved, &text);
            let board = moves.and_then(|moves| solved.scrambled_by(&moves));
            board.map_err(|error| with_notation_hint(error, &solved, &text))
        })
    }
}

/// The error of a scramble, with the notation in which its text can be played, if there is one.
fn with_notation_hint(error: Error, solved: &Board, text: &str) -> Error {
    for notation in Notation::ALL {
        let moves = notation.read(solved, text);
        if moves.is_ok_and(|moves| solved.scrambled_by(&moves).is_ok()) {
            return error.with_hint(format!(
                "it can be played with option `scramble_notation={notation}`"
            ));
        }
    }
    error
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
