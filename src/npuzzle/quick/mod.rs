//! Any solvable board, fast and not optimally.
//!
//! A first solution is built line by line, as a person would. Then segments of it are replaced by
//! shorter ones that a beam search finds: once for the last corner, and with time to spare, again
//! and again with wider beams.

mod beam;
mod lines;
mod mover;
mod segment;
mod shorten;

pub(super) use shorten::{Shortener, solve};
