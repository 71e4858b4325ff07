//! Records as text for people. Everything here is made from a record, so text and JSON cannot
//! differ.

mod audit;
mod board;
mod compare;
mod depths;
mod layout;
mod npuzzle;
mod proof;
mod record;
mod towers;

pub use board::steps;
pub use layout::{Layout, Prose, Style, TableFormat};
pub use record::{layout, note, statistics, table};
