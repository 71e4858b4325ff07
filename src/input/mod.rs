//! Text as people save it, turned into classified lines and JSON objects that know their place.
//! Nothing here knows a puzzle's rules.
//!
//! Input flows through these steps, one puzzle at a time:
//!
//! 1. `bytes` decodes it, and `lines` and `objects` cut it into lines and JSON objects.
//! 2. `classify` gives each line its [`Kind`], once.
//! 3. `scanner` passes over titles, collects headings such as `goal: snail`, and hands the lines
//!    that follow to a puzzle's [`Formats`]. `attached` says whose each `where:` line is, and
//!    likewise each of the `play_lines`, which hold a player's entries and pencil marks.
//! 4. A reader there looks at the lines through its own copy of an [`Ahead`] cursor, so it changes
//!    nothing. It gives no match, or a [`Reading`]: a puzzle or an error, and the lines used.
//! 5. `doubts` warns of titles and comments that may have been meant as part of the puzzle,
//!    `error_run` drops an error that only carries on the one before it, and `records` gives one
//!    error in place of all results if the file is another tool's.
//!
//! A line is read from the source only when a reader asks for it. So memory does not grow with a
//! batch, and a puzzle that shows where it ends is answered before the next one arrives.
//!
//! Spellings are data: keys are in `keys`, and words for "nothing" in `spellings`. `label` and
//! `term` strip the code around a list.

mod agree;
mod attached;
mod bytes;
mod cells;
mod classify;
mod doubts;
mod entry;
mod error_run;
mod feed;
mod foreign;
mod formats;
pub(crate) mod json;
mod keys;
mod label;
mod line;
mod lines;
mod nested;
mod objects;
mod opening;
mod other_keys;
mod play_lines;
mod records;
pub(crate) mod saved_game;
mod scanner;
pub(crate) mod spellings;
pub(crate) mod term;
mod vocabulary;
mod whole;
mod window;

pub(crate) use agree::agree;
pub(crate) use classify::{Classified, Kind};
pub(crate) use doubts::Doubts;
pub use entry::Entry;
pub(crate) use entry::only;
pub(crate) use formats::Formats;
pub(crate) use keys::Key;
pub(crate) use line::{Line, MOST_ITEMS, Token};
pub use lines::read_text;
pub(crate) use lines::{Lines, lines_of, without_comments};
pub(crate) use nested::Nested;
pub(crate) use other_keys::OtherKey;
pub(crate) use records::Records;
pub(crate) use vocabulary::Vocabulary;
pub(crate) use whole::{Slot, Whole};
pub(crate) use window::{Ahead, Reading};
