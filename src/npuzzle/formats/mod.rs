//! Boards as people write them: reading and writing each format.
//!
//! Brackets, slashes and a string of digits are signatures: they show in the first line, and say
//! where the board ends (`lists`). Bare rows do not, so `rows` finds the end from the tiles. Every
//! reader hands its tokens to `tiles`, which checks them and points at the one at fault.

mod format;
mod goal;
pub(super) mod json;
mod lists;
mod options;
mod read;
mod rows;
mod tiles;
mod vocabulary;
mod write;

pub use format::Format;
pub use options::ReadOptions;
pub use read::read;
