//! Boards and goals as JSON has them.

use super::board::{Board, Goal};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// The fields `width`, `height`, `tiles` and `goal`.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("width", &self.width())?;
        object.serialize_entry("height", &self.height())?;
        object.serialize_entry("tiles", &self.tiles)?;
        object.serialize_entry("goal", &self.goal())?;
        object.end()
    }
}

/// A name, or the tiles row by row, with null for a cell that may hold anything.
impl Serialize for Goal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Tiles(tiles) => tiles.serialize(serializer),
            Self::Board(board) => board.tiles.serialize(serializer),
            Self::Partial(entries) => entries.serialize(serializer),
            Self::PartialRows(rows) => rows.concat().serialize(serializer),
            named => serializer.collect_str(named),
        }
    }
}
