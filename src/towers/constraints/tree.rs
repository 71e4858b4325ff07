//! Unrolled expressions, as one graph of integers in which equal subterms are shared.
//!
//! A truth value is an integer that is 0 or 1. Every term has bounds that hold in each grid which
//! keeps the rules, whatever its clues; a term whose bounds meet is a constant. Operands come
//! before their users, so a loop over the terms replaces recursion, which chains could make too
//! deep.

use crate::towers::rules::Side;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

/// A node of a [`Tree`], by its position there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(u32);

impl Term {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(i64),
    /// The height of a cell, by its number. A park is 0.
    Cell(usize),
    /// The count on an edge. `definition` is the same number in terms of the cells, for an engine
    /// that has no better way to it.
    Count {
        side: Side,
        index: usize,
        definition: Term,
    },
    Negate(Term),
    Abs(Term),
    /// Rounds towards zero. The divisor is not 0.
    Div(Term, i64),
    /// Has the sign of the dividend. The divisor is positive.
    Mod(Term, i64),
    Plus(Term, Term),
    Times(Term, Term),
    Max(Term, Term),
    /// The second if the first is true, and otherwise the third.
    If(Term, Term, Term),
    Less(Term, Term),
    Equal(Term, Term),
    /// Whether the term is one of these numbers, which are sorted.
    In(Term, Box<[i64]>),
    Not(Term),
    /// Two terms or more, none of which is a constant or itself an `And`.
    And(Box<[Term]>),
}

impl Node {
    pub fn operands(&self) -> SmallVec<[Term; 3]> {
        match *self {
            Self::Constant(_) | Self::Cell(_) => smallvec![],
            Self::Count { definition, .. } => smallvec![definition],
            Self::Negate(a) | Self::Abs(a) | Self::Not(a) => smallvec![a],
            Self::Div(a, _) | Self::Mod(a, _) | Self::In(a, _) => smallvec![a],
            Self::Plus(a, b) | Self::Times(a, b) | Self::Max(a, b) => smallvec![a, b],
            Self::Less(a, b) | Self::Equal(a, b) => smallvec![a, b],
            Self::If(condition, a, b) => smallvec![condition, a, b],
            Self::And(ref terms) => SmallVec::from_slice(terms),
        }
    }
}

/// The least and the greatest value that a term can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    pub const TRUTH: Self = Self { low: 0, high: 1 };

    /// The bounds of these numbers.
    pub fn around<const N: usize>(numbers: [i64; N]) -> Self {
        Self {
            low: numbers.into_iter().fold(i64::MAX, i64::min),
            high: numbers.into_iter().fold(i64::MIN, i64::max),
        }
    }

    pub fn contains(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn magnitude(self) -> i64 {
        self.low.saturating_abs().max(self.high.saturating_abs())
    }

    pub fn abs(self) -> Self {
        Self {
            low: self.low.max(self.high.saturating_neg()).max(0),
            high: self.magnitude(),
        }
    }

    pub fn times(self, other: Self) -> Self {
        Self::around([
            self.low.saturating_mul(other.low),
            self.low.saturating_mul(other.high),
            self.high.saturating_mul(other.low),
            self.high.saturating_mul(other.high),
        ])
    }

    pub fn quotient(self, divisor: i64) -> Self {
        Self::around([self.low / divisor, self.high / divisor])
    }

    /// The divisor is positive.
    pub fn remainder(self, divisor: i64) -> Self {
        if self.low / divisor == self.high / divisor {
            return Self::around([self.low % divisor, self.high % divisor]);
        }
        Self {
            low: self.low.clamp(1 - divisor, 0),
            high: self.high.clamp(0, divisor - 1),
        }
    }
}

/// The terms, and the only way to make one. Arithmetic on bounds saturates, so the tree means
/// nothing once [`magnitude`](Self::magnitude) has passed the limit on values.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    nodes: IndexMap<Node, Bounds, FxBuildHasher>,
    magnitude: i64,
    steps: usize,
}

/// How far a tree had been built.
pub(super) struct TreeMark {
    len: usize,
    magnitude: i64,
    steps: usize,
}

impl Tree {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, term: Term) -> &Node {
        let entry = self.nodes.get_index(term.index());
        entry.expect("a term belongs to its tree").0
    }

    pub fn bounds(&self, term: Term) -> Bounds {
        self.nodes[term.index()]
    }

    /// The term's value, if it is a constant.
    pub fn value(&self, term: Term) -> Option<i64> {
        match *self.node(term) {
            Node::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The roots and all that they depend on, operands first. The operands of a node for which
    /// `is_leaf` holds are left out, unless something else needs them.
    pub fn needed_by(&self, roots: &[Term], is_leaf: impl Fn(&Node) -> bool) -> Vec<Term> {
        let mut is_needed = vec![false; self.len()];
        for root in roots {
            is_needed[root.index()] = true;
        }
        let mut needed = Vec::new();
        for (index, node) in self.nodes.keys().enumerate().rev() {
            if !is_needed[index] {
                continue;
            }
            needed.push(Term(index as u32));
            if !is_leaf(node) {
                for operand in node.operands() {
                    is_needed[operand.index()] = true;
                }
            }
        }
        needed.reverse();
        needed
    }

    /// The terms that all hold exactly when this one does.
    pub fn conjuncts(&self, term: Term) -> Vec<Term> {
        match self.node(term) {
            Node::And(terms) => terms.to_vec(),
            _ => vec![term],
        }
    }

    /// The largest absolute value of any bound so far.
    pub(super) fn magnitude(&self) -> i64 {
        self.magnitude
    }

    /// The work of building the tree so far, which is at least its size.
    pub(super) fn steps(&self) -> usize {
        self.steps
    }

    pub(super) fn add_steps(&mut self, steps: usize) {
        self.steps = self.steps.saturating_add(steps);
    }

    pub(super) fn mark(&self) -> TreeMark {
        TreeMark {
            len: self.len(),
            magnitude: self.magnitude,
            steps: self.steps,
        }
    }

    /// Forgets every term that was made after the mark.
    pub(super) fn undo_to(&mut self, mark: TreeMark) {
        self.nodes.truncate(mark.len);
        self.magnitude = mark.magnitude;
        self.steps = mark.steps;
    }

    pub(super) fn insert(&mut self, node: Node, bounds: Bounds) -> Term {
        let node = if bounds.low == bounds.high {
            Node::Constant(bounds.low)
        } else {
            node
        };
        self.add_steps(1);
        self.magnitude = self.magnitude.max(bounds.magnitude());
        Term(self.nodes.insert_full(node, bounds).0 as u32)
    }

    pub fn constant(&mut self, value: i64) -> Term {
        self.insert(Node::Constant(value), Bounds::around([value]))
    }

    pub fn truth(&mut self, holds: bool) -> Term {
        self.constant(holds.into())
    }
}
