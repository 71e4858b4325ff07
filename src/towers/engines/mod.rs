//! The engines. Each does one thing: it enumerates a puzzle's grids, each exactly once.
//!
//! An engine returns `Ok` only when it has visited every grid or its visitor has had enough. When
//! the budget runs out it returns the stop, so a stopped search never passes for a finished one.

mod auto;
mod configured;
mod engine;
pub(super) mod native;
mod plain;
mod sat;
mod smt;
mod visitor;

pub(super) use configured::ConfiguredEngine;
pub use engine::Engine;
