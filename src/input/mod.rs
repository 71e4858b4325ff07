//! Text as people save it, turned into classified lines and JSON objects that know their place.
//! Nothing here knows a puzzle's rules.
//!
//! Input flows through these steps, one puzzle at a time:
//!
//! 1. `bytes` decodes it, and `lines` and `objects` cut it into lines and JSON objects.
//! 2. `classify` gives each line its [`Kind`], once.
//! 3. `records` passes over titles, collects headings such as `goal: snail`, and hands the lines
//!    that follow to a puzzle's [`Formats`].
//! 4. A reader there looks at the lines through its own copy of an [`Ahead`] cursor, so it changes
//!    nothing. It gives no match, or a [`Reading`]: a puzzle or an error, and the lines used.
//!
//! A line is read from the source only when a reader asks for it. So memory does not grow with a
//! batch, and a puzzle that shows where it ends is answered before the next one arrives.
//!
//! Keys, words for "nothing" and the rule for code around a list are in `spellings`.

mod agree;
mod bytes;
mod cells;
mod classify;
mod entry;
mod feed;
pub(crate) mod json;
mod line;
mod lines;
mod objects;
mod records;
pub(crate) mod spellings;
pub(crate) mod term;
mod whole;
mod window;

pub(crate) use agree::agree;
pub(crate) use classify::{Classified, Kind};
pub use entry::Entry;
pub(crate) use entry::only;
pub(crate) use line::{Line, MOST_ITEMS, Token};
pub(crate) use lines::Lines;
pub use lines::read_text;
pub(crate) use records::{Formats, Records};
pub(crate) use spellings::Key;
pub(crate) use whole::Whole;
pub(crate) use window::{Ahead, Reading};
