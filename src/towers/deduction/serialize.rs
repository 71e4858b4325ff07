//! Steps, candidates and mistakes as JSON has them: positions count from 1, and a park is -1.

use super::candidate_grid::CandidateGrid;
use super::explanation::{Mark, Step};
use super::mistake::Mistake;
use crate::towers::serialize::json_height;
use itertools::Itertools;
use serde::ser::{Serialize, SerializeMap, Serializer};

/// `rule`, `level`, `text`, `placed`, `removed`, `cells` and `counts`, and where they are set
/// `hardest` and `trial`. The candidates are left out, since they are far longer than the rest.
impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = self.cells.iter().map(|(row, column)| (row + 1, column + 1));
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("rule", self.technique.name())?;
        object.serialize_entry("level", self.technique.level().name())?;
        object.serialize_entry("text", &self.text)?;
        object.serialize_entry("placed", &self.placed)?;
        object.serialize_entry("removed", &self.removed)?;
        object.serialize_entry("cells", &cells.collect_vec())?;
        object.serialize_entry("counts", &self.counts)?;
        if self.hardest {
            object.serialize_entry("hardest", &true)?;
        }
        if !self.trial.is_empty() {
            object.serialize_entry("trial", &self.trial)?;
        }
        object.end()
    }
}

/// `[row, column, height]`.
impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.row + 1, self.column + 1, json_height(self.height)).serialize(serializer)
    }
}

/// `[row, column]`.
impl Serialize for Mistake {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.row + 1, self.column + 1).serialize(serializer)
    }
}

/// Rows of lists of heights.
impl Serialize for CandidateGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cell = |row, column| {
            let heights = self.cell(row, column);
            heights.into_iter().map(json_height).collect_vec()
        };
        let row = |row| {
            (0..self.size())
                .map(|column| cell(row, column))
                .collect_vec()
        };
        serializer.collect_seq((0..self.size()).map(row))
    }
}
