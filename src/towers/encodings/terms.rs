//! What a formula has to say beyond the rules and the clues.

use crate::Result;
use crate::towers::constraints::tree::{Node, Term, Tree};
use crate::towers::{Puzzle, Quantity};
use std::borrow::Cow;

pub(super) struct Terms<'a> {
    pub tree: Cow<'a, Tree>,
    /// The truth values that every model makes true.
    pub required: Vec<Term>,
    /// The numbers whose values the caller wants to speak of.
    pub observed: Vec<Term>,
}

impl<'a> Terms<'a> {
    /// Requires the puzzle's constraints, and observes the quantities.
    pub fn new(puzzle: &'a Puzzle, quantities: &[Quantity]) -> Result<Self> {
        let mut terms = Self {
            tree: Cow::Owned(Tree::default()),
            required: Vec::new(),
            observed: Vec::new(),
        };
        if let Some(constraints) = puzzle.compiled() {
            terms.tree = Cow::Borrowed(constraints.tree());
            terms.required = constraints.roots();
        }
        for quantity in quantities {
            terms.observed.push(quantity.unroll(terms.tree.to_mut())?);
        }
        Ok(terms)
    }

    /// The same terms, with those that were required only observed.
    pub fn without_requiring(mut self) -> Self {
        self.observed.append(&mut self.required);
        self
    }

    /// Every term that must be lowered, operands first. A count is left to the encoding.
    pub fn needed(&self) -> Vec<Term> {
        let roots = [self.required.as_slice(), &self.observed].concat();
        let is_count = |node: &Node| matches!(node, Node::Count { .. });
        self.tree.needed_by(&roots, is_count)
    }
}
