//! Cheapest solutions where the additive tables do not apply: in the multi-tile metric, in which
//! one move shifts tiles of several patterns, and for partial goals.
//!
//! A *colouring* makes the tiles of one colour alike. That leaves a puzzle with few enough states
//! for breadth-first search to give the distance of each. Whatever solves the board also solves the
//! coloured board, so that distance is a lower bound. IDA* takes the greatest over several
//! colourings.
//!
//! Throughout, a *run* is what counts as one move: one tile in the single-tile metric, and one or
//! more tiles in a line in the multi-tile metric.

mod coloured_goal;
mod colourings;
mod crossings;
mod dead_ends;
mod deepening;
mod depth_first;
mod graph;
mod layers;
mod lookups;
mod packed;
mod ranking;
mod store;
mod table;
mod target;

pub(super) use coloured_goal::ColouredGoal;
pub(super) use deepening::AbstractSearch;
pub(super) use graph::{ColouredGraph, NodeKind};
pub(super) use layers::Layers;
pub(super) use target::SearchTarget;
