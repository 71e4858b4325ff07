//! The sizes past which a query is refused.

/// Bytes of a query's text.
pub const TEXT_BYTES: usize = 256 << 10;
/// Goals of a query.
pub const GOALS: usize = 1000;
/// Searches of a query. Each runs inside the one before it, on the same stack.
pub const SEARCHES: usize = 8;
/// Levels of an arithmetic expression or of a value in an answer. A list is one level.
pub const DEPTH: usize = 400;
/// Subterms visited between one grid and the next. Shared variables let a short query describe a
/// term of exponential size.
pub const STEPS: usize = 1_000_000;
