//! The command: arguments become a request, and records become text, JSON or a file.
//!
//! It is a program of its own, so it can use only the library's public API. The Python module
//! compiles it too, for its command and for the text of a result.

mod arguments;
mod bench;
mod console;
mod exit;
mod family;
mod flags;
mod manual;
pub mod npuzzle;
mod output;
mod paths;
mod printer;
mod progress;
mod sat_flags;
mod session;
mod signals;
mod sources;
mod start;
pub mod text;
mod towers;
mod verify;

pub use start::main;
