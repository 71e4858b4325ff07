//! "This many moves are enough" as a formula. The blank's walk is common to all encodings; they
//! differ in how they follow the tiles.

mod address;
mod conflicts;
mod corners;
mod definition;
mod placements;
mod registry;
mod slack;
mod spare;
mod textbook;
mod trace;
mod walk;

pub use registry::Encoding;
pub(super) use walk::Walk;
