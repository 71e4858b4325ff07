//! The tuned IDA*: estimates updated by difference, and duplicate paths cut by an automaton.
//!
//! `deepening` raises the bound, one `iteration` at a time, and `dispatch` picks its heuristic.
//! `tasks` shares an iteration among threads. With pattern databases and uniform prices, the top of
//! the tree is searched by `selecting` and the rest by `batched`, which is fast. Otherwise all of
//! it is searched by `depth_first`, which takes any heuristic.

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
mod selecting;
mod tasks;
#[cfg(test)]
mod tests;
mod views;

pub(super) use deepening::IdaStar;
pub(super) use prices::Prices;
