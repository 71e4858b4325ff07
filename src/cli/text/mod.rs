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

pub use board::{note_on_lost_goal, steps};
pub use layout::{Layout, Prose, Style, TableFormat};
pub use record::{layout, statistics, table};
