//! A heuristic that the library's user writes.

use super::board::Board;
use super::costs::UNIT;
use crate::{Error, Result};
use std::fmt;
use std::sync::Arc;

/// The largest estimate, which keeps sums of prices far from overflow.
const MAX_ESTIMATE: f64 = 1e12;

/// How far below a whole price an estimate may be and still count as it, as `0.7 + 0.1` is.
const ROUNDING_ERROR: f64 = 1e-6;

type Function = dyn Fn(&Board) -> Result<f64> + Send + Sync;

/// A named function from a board to an estimate of the cost of solving it.
///
/// An estimate is a number from 0 to 10¹², and is rounded down to three decimals. A search cannot
/// know whether the function is admissible, so it does not call its answer optimal;
/// [`Solver::audit`](super::Solver::audit) settles that on small boards.
///
/// To a search, the tiles that a partial goal leaves free are alike. It shows the function a board
/// that has them in rising order.
#[derive(Clone)]
pub struct OwnHeuristic {
    name: String,
    function: Arc<Function>,
}

impl OwnHeuristic {
    /// A heuristic that always has a value.
    pub fn new(
        name: impl Into<String>,
        estimate: impl Fn(&Board) -> f64 + Send + Sync + 'static,
    ) -> Self {
        Self::fallible(name, move |board| Ok(estimate(board)))
    }

    /// A heuristic that may fail. Its first error ends the search or audit, which gives that error.
    pub fn fallible(
        name: impl Into<String>,
        estimate: impl Fn(&Board) -> Result<f64> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            function: Arc::new(estimate),
        }
    }

    /// The name that results give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The function behind [`Heuristic::Own`](super::Heuristic::Own), which must have been given.
    pub(super) fn required(given: Option<&Self>) -> Result<&Self> {
        given.ok_or_else(|| Error::input("the own heuristic is chosen, but none was given"))
    }

    /// The estimate as a price. Rounding down keeps a heuristic admissible, and consistent.
    pub(super) fn price(&self, board: &Board) -> Result<u64> {
        let estimate = (self.function)(board)?;
        if !(0.0..=MAX_ESTIMATE).contains(&estimate) {
            let rows = board.tiles.chunks(board.width());
            let tiles = itertools::join(rows.map(|row| itertools::join(row, " ")), "/");
            let message = format!("the heuristic {} is {estimate} on {tiles}", self.name);
            let hint = format!("an estimate is a number from 0 to {MAX_ESTIMATE:e}");
            return Err(Error::input(message).with_hint(hint));
        }
        Ok((estimate * UNIT as f64 + ROUNDING_ERROR) as u64)
    }
}

impl fmt::Debug for OwnHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OwnHeuristic")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
