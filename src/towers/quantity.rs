//! A number that a question asks about, such as an objective or one item of a projection.

use super::clue::Clue;
use super::constraints::tree::{Node, Term, Tree};
use super::constraints::{Layout, Scalar, evaluate};
use super::puzzle::Puzzle;
use crate::{Error, Result};
use std::ops::RangeInclusive;

/// It has a value in every grid of the size and rules that it was read for.
#[derive(Clone, Debug)]
pub(crate) struct Quantity {
    layout: Layout,
    scalar: Scalar,
}

impl Quantity {
    pub fn parse(puzzle: &Puzzle, text: &str) -> Result<Self> {
        let layout = puzzle.layout();
        let scalar = Scalar::parse(layout, text)?;
        Ok(Self { layout, scalar })
    }

    /// Expressions between commas. An array stands for all its members.
    pub fn parse_list(puzzle: &Puzzle, text: &str) -> Result<Vec<Self>> {
        let layout = puzzle.layout();
        let scalars = Scalar::parse_list(layout, text)?.into_iter();
        Ok(scalars.map(|scalar| Self { layout, scalar }).collect())
    }

    /// A text that can stand as an operand in a constraint.
    pub fn text(&self) -> &str {
        &self.scalar.text
    }

    /// No grid has a value outside this.
    pub fn range(&self) -> RangeInclusive<i64> {
        self.scalar.bounds.low..=self.scalar.bounds.high
    }

    /// The clue that gives it a value in its range, if it is just one cell or one count.
    pub fn clue(&self, value: i64) -> Option<Clue> {
        debug_assert!(self.range().contains(&value));
        match self.scalar.node {
            Node::Cell(cell) => Some(Clue::Cell {
                row: cell / self.layout.size,
                column: cell % self.layout.size,
                height: value as usize,
            }),
            Node::Count { side, index, .. } => Some(Clue::Count {
                side,
                index,
                count: value as usize,
            }),
            _ => None,
        }
    }

    /// The value in a filled grid, as the checker works it out.
    pub fn value(&self, filled: &Puzzle) -> Result<i64> {
        evaluate::scalar(&self.scalar.parsed, filled)
            .ok_or_else(|| Error::self_check(format!("{} has no value in a solution", self.text())))
    }

    pub(super) fn unroll(&self, tree: &mut Tree) -> Result<Term> {
        self.scalar.unroll(self.layout, tree)
    }
}
