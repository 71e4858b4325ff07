//! `ziggusat npuzzle`: its flags, and the requests that they make.

mod boards;
mod command;
mod export;
mod input;
mod solving;
mod tables;

pub use command::NpuzzleCommand;
pub use tables::cache;
