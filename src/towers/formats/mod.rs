//! Towers as people write it: reading and writing each format.
//!
//! Most formats show what they are in their first line, and `read` has the table of these
//! signatures. A signature, like a drawn frame, settles the format, so whatever is wrong after it
//! is an error in that format.
//!
//! Bare rows and lists of numbers show nothing. Each layout that they could have (`flat`, `listed`,
//! `puzzlekit`, `sheet`, `unframed`, `tatham_picture`) offers its candidates without regard to the
//! others, and `candidate` accepts one or names the option that decides.
//!
//! Every reader builds its puzzle through a `Draft`, which checks each clue where it stands and
//! gathers the warnings. A player's entries and pencil marks are added afterwards, through
//! `player`.

mod assembly;
mod candidate;
mod draft;
mod flat;
mod format;
mod framed;
mod janko;
pub(super) mod json;
mod json_fields;
mod labelled;
mod list;
mod listed;
mod options;
mod part;
mod picture;
mod player;
mod player_json;
mod player_text;
mod prolog;
mod puzzlekit;
mod puzzlink;
mod pzprv3;
mod read;
mod row;
mod setup;
mod sheet;
mod size_line;
mod square;
mod tatham;
mod tatham_moves;
mod tatham_picture;
mod unframed;
mod vocabulary;
mod walled;
mod write;

pub use format::Format;
pub use options::ReadOptions;
pub use read::read;
pub(crate) use read::{read_from, read_games_from};
