//! `check`, and the analysis of a solution.

use super::answer::NpuzzleAnswer;
use super::input::Input;
use super::tables::Cache;
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::api::source::Source;
use crate::npuzzle::{Board, Metric, Move, Notation, Solver, Tables};
use crate::{Error, Outcome, Result, input};
use serde::{Deserialize, Serialize};

const NO_MOVES_HINT: &str = "give them with option `moves`, or as \"moves\" in the board's JSON";
const UNFINISHED_ANALYSIS_HINT: &str =
    "the moves are valid, but option `analyse` has to find shortest solutions along them";

/// The options of `check`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The boards.
    #[serde(flatten)]
    pub input: Input,
    /// The moves, such as `DLU`, `L2U` or `down left up`. The default is the `moves` of each
    /// board's JSON record, or else its `best`.
    pub moves: Option<Source>,
    /// Whether they name the tile's direction, the blank's, or the tiles moved.
    pub notation: Notation,
    /// Whether to find the optimum and the wasted moves too.
    pub analyse: bool,
    /// Where the analysis keeps pattern databases.
    #[serde(flatten)]
    pub cache: Cache,
}

impl CheckOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let given = match &self.moves {
            Some(source) => Some(source.read(input::read_text)?),
            None => None,
        };
        let tables = self.cache.tables(None);
        let batch = self.input.batch_with_moves()?;
        batch.run(context, &|(board, recorded), reply| {
            let Some(text) = given.as_ref().or(recorded.as_ref()) else {
                return Err(Error::input("there are no moves to check").with_hint(NO_MOVES_HINT));
            };
            let violations = self
                .violations(&board, text)
                .map_err(|error| self.placed_in_moves(error, reply))?;
            if violations.is_empty() {
                let moves = self.notation.read(&board, text)?;
                self.send_valid(board, &moves, &tables, reply)?;
            } else {
                reply.send(NpuzzleAnswer::Invalid { board, violations });
            }
            Ok(())
        });
        Ok(())
    }

    /// The place of an error in the moves counts from their start, not from the board's source.
    fn placed_in_moves(&self, error: Error, reply: &mut Reply<'_, '_>) -> Error {
        match &self.moves {
            Some(source) => {
                reply.label.origin = source.name();
                error
            }
            None => error.located(Some("\"moves\""), None),
        }
    }

    fn send_valid(
        &self,
        board: Board,
        moves: &[Move],
        tables: &Tables,
        reply: &mut Reply<'_, '_>,
    ) -> Result<()> {
        let mut analysis = None;
        if self.analyse {
            let solver = Solver::default()
                .tables(tables.clone())
                .budget(reply.budget.clone());
            match solver.analyse(&board, moves)? {
                Outcome::Found(found) => analysis = Some(found),
                Outcome::Unknown(reason) => {
                    let stopped = NpuzzleAnswer::stopped(reason, Some(board));
                    reply.send(stopped.with_hint(UNFINISHED_ANALYSIS_HINT));
                    return Ok(());
                }
                Outcome::Impossible => {
                    return Err(Error::self_check("moves solve a board that is impossible"));
                }
            }
        }
        reply.send(NpuzzleAnswer::Valid {
            violations: Vec::new(),
            moves: Notation::Direction.write(&board, moves),
            length: moves.len(),
            multi_length: Metric::Multi.count(moves),
            analysis,
            board,
        });
        Ok(())
    }

    /// The faults of the moves, with advice if they are right in the opposite notation.
    fn violations(&self, board: &Board, moves: &str) -> Result<Vec<String>> {
        let mut violations = self.notation.check(board, moves)?;
        let other = match self.notation {
            Notation::Blank => Notation::Direction,
            _ => Notation::Blank,
        };
        if let Some(last) = violations.last_mut()
            && other
                .check(board, moves)
                .is_ok_and(|faults| faults.is_empty())
        {
            last.push_str(&format!(
                "; with option `notation={other}` these moves solve the board"
            ));
        }
        Ok(violations)
    }
}
