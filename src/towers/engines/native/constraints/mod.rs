//! Pruning by a puzzle's constraints.
//!
//! A pass up the tree of terms finds what each can still be, and a pass down from the constraints
//! finds what each must be, as in Benhamou and others' HC4. It may leave values that no solution
//! has, but it is exact on a full grid.

mod domain;
mod inference;
mod network;
mod scope;

pub(super) use network::ConstraintNetwork;
pub(super) use scope::Scope;
