//! The goals that a query is made of.

use super::comparison::{Comparator, Evaluation};
use super::heap::{Address, Heap, HeapCell};
use super::number::Number;
use crate::base::error::Place;
use crate::base::limits::TOWERS_SIZE;
use crate::base::outcome::Halt;
use crate::towers::rules::Side;
use crate::towers::solution::Solution;
use crate::{Error, Result};
use itertools::iproduct;

/// The name of the term that holds the four sides, in the order of [`Side::ALL`].
pub const COUNTS: &str = "counts";

pub struct Subgoal {
    pub call: Call,
    pub place: Place,
}

impl Subgoal {
    /// The result, with an error pointing at this goal.
    pub fn locate<T>(&self, result: Result<T>) -> Result<T, Halt> {
        result.map_err(|error| error.at(self.place.clone()).into())
    }
}

pub enum Call {
    Fail,
    /// `=`
    Unify([Address; 2]),
    /// `\=`
    Differ {
        terms: [Address; 2],
        /// The `_` in this goal's own text, which no other goal can bind. They are sorted.
        wildcards: Vec<Address>,
    },
    /// `is`
    Is {
        result: Address,
        expression: Address,
    },
    Compare(Evaluation, Comparator, [Address; 2]),
    Tower(TowerCall),
    Speedup(Address),
}

impl Call {
    pub fn arguments(&self) -> Vec<Address> {
        match *self {
            Self::Fail => Vec::new(),
            Self::Unify(terms) | Self::Differ { terms, .. } | Self::Compare(_, _, terms) => {
                terms.to_vec()
            }
            Self::Is { result, expression } => vec![result, expression],
            Self::Tower(ref tower) => vec![tower.size, tower.grid, tower.counts],
            Self::Speedup(ratio) => vec![ratio],
        }
    }

    /// Whether the goal has the same answers wherever it stands in a conjunction.
    pub fn is_pure(&self) -> bool {
        matches!(
            self,
            Self::Unify(_) | Self::Compare(Evaluation::FiniteDomain, ..) | Self::Tower(_)
        )
    }
}

/// `ntower(N, T, C)` or `plain_ntower(N, T, C)`.
pub struct TowerCall {
    pub size: Address,
    pub grid: Address,
    pub counts: Address,
    pub is_plain: bool,
}

impl TowerCall {
    pub fn has_size(&self, heap: &Heap<'_>) -> Result<bool> {
        let (_, size) = heap.resolve(self.size)?;
        Ok(!matches!(size, HeapCell::Variable { .. }))
    }

    /// N, or `None` if it is negative.
    pub fn size(&self, heap: &Heap<'_>) -> Result<Option<usize>> {
        match *heap.resolve(self.size)?.1 {
            HeapCell::Number(Number::Integer(size)) if size > TOWERS_SIZE as i64 => Err(
                Error::input(format!("size {size} is past the limit of {TOWERS_SIZE}")),
            ),
            HeapCell::Number(Number::Integer(size)) => Ok(usize::try_from(size).ok()),
            HeapCell::Variable { name, .. } => {
                let message = format!("instantiation error: the size {name:.40} has no value");
                Err(Error::input(message)
                    .with_hint("write a number, or bind it in an earlier goal"))
            }
            _ => Err(Error::input(format!(
                "type error: expected an integer as the size, found {}",
                heap.describe(self.size)?
            ))),
        }
    }

    /// Unifies T and C with a term for each place, in the order of [`place_names`].
    pub fn unify(&self, heap: &mut Heap<'_>, size: usize, places: &[Address]) -> Result<bool> {
        let line_count = Side::ALL.len() + size;
        debug_assert_eq!(places.len(), line_count * size);
        let mut lines = Vec::new();
        for line in 0..line_count {
            lines.push(heap.list(&places[line * size..][..size], None));
        }
        let (sides, rows) = lines.split_at(Side::ALL.len());
        let grid = heap.list(rows, None);
        let counts = heap.structure(COUNTS, sides);
        Ok(heap.unify(grid, self.grid)? && heap.unify(counts, self.counts)?)
    }
}

/// The places of a grid as a constraint names them: first the counts, side by side, and then the
/// cells, row by row.
pub fn place_names(size: usize) -> Vec<String> {
    let counts = iproduct!(Side::ALL, 1..=size).map(|(side, index)| format!("{side}[{index}]"));
    let cells = iproduct!(1..=size, 1..=size).map(|(row, column)| format!("r{row}c{column}"));
    counts.chain(cells).collect()
}

/// What a solution has at each place, in the order of [`place_names`].
pub fn place_values(solution: &Solution) -> Vec<usize> {
    let counts = Side::ALL.map(|side| solution.counts(side));
    [counts.concat(), solution.rows().concat()].concat()
}
