//! The tuned IDA*: estimates updated by difference, and duplicate paths cut by an automaton.
//!
//! `deepening` raises the bound, one `iteration` at a time, and `dispatch` picks its heuristic.
//! `tasks` shares an iteration among threads. The tree itself is searched by `batched`, which is
//! fast and needs pattern databases and uniform prices, or else by `depth_first`, which takes any
//! heuristic.

mod automaton;
mod batch;
mod batched;
mod deepening;
mod depth_first;
mod dispatch;
mod incremental;
mod iteration;
mod pattern_sums;
mod prices;
mod redundant;
mod tasks;

pub(super) use deepening::IdaStar;
pub(super) use prices::Prices;
