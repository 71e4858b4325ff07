//! The sizes past which input is refused. Later releases may raise them.

/// Cells along a side of a Towers grid.
pub const TOWERS_SIZE: usize = 32;
/// Cells along a side of a sliding board.
pub const BOARD_SIDE: usize = 256;
/// Cells of a board whose states an audit sweeps.
pub const AUDIT_CELLS: usize = 10;
/// Moves of a plan that a formula describes.
pub const PLAN_DEPTH: usize = 1000;
/// Cells × cells × (depth + 1) of a planning formula.
pub const PLAN_PLACEMENTS: usize = 1_000_000;
/// Clauses of any formula.
pub const CLAUSES: u64 = 50_000_000;
/// Moves of a written solution or of a random walk.
pub const MOVES: usize = 100_000_000;
/// Moves of an animated SVG.
pub const ANIMATED_MOVES: usize = 100_000;
/// Bytes of a line of text.
pub const LINE_BYTES: usize = 4 << 20;
/// Bytes of one JSON object.
pub const RECORD_BYTES: usize = 64 << 20;
/// Brackets open at once, in JSON, Prolog or nested lists.
pub const NESTING: usize = 32;
/// Levels of nesting in a constraint: brackets, calls, `if`, `not` and signs.
pub const CONSTRAINT_NESTING: usize = 64;
/// Loop variables of a constraint that are in scope at once.
pub const CONSTRAINT_LOOPS: usize = 16;
/// Steps in which all of a puzzle's constraints are unrolled: one for each byte of their text, and
/// about one for each name, number and operator, each time that a loop passes it.
pub const CONSTRAINT_STEPS: usize = 2_000_000;
/// The absolute value that any part of a constraint could have, as far as its bounds tell.
pub const CONSTRAINT_VALUE: i64 = 1_000_000_000_000_000;
