//! Boards as people write them: reading and writing each format.
//!
//! `pairing` joins a board to the goal that `labels` mark above or below it, and `layouts` picks
//! the reader for each board. Most formats show in their first line and say where the board ends
//! (`lists`, `sized`, `saved_game`). Bare rows do not, so `rows` finds the end from the tiles.
//! Every reader hands its tokens to `tiles`, which checks them and points at the one at fault.
//! A goal with wildcards is no board, and `partial` reads it.

mod format;
mod goal;
pub(super) mod json;
mod labels;
mod layouts;
mod lists;
mod options;
mod pairing;
mod partial;
mod read;
mod row;
mod rows;
mod ruml;
mod saved_game;
mod sized;
mod space;
mod tiles;
mod vocabulary;
mod write;

pub use format::Format;
pub use options::ReadOptions;
pub use read::read;
