//! The JSON object.

use super::ReadOptions;
use super::draft::Stated;
use crate::base::schema::Versioned;
use crate::input::Token;
use crate::input::json::{self, Object, Whole};
use crate::towers::{Clue, PARK, Puzzle, Side};
use crate::{Entry, Error, Id, Result};
use serde::Deserialize;

type List = Option<Vec<Whole>>;

// An unknown key is ignored, so a known one in other letter case must not be.
#[derive(Deserialize)]
struct Fields {
    #[serde(alias = "Id", alias = "ID")]
    id: Option<serde_json::Value>,
    schema: Option<Whole>,
    #[serde(alias = "N")]
    n: Option<Whole>,
    #[serde(alias = "Top", alias = "TOP")]
    top: List,
    #[serde(alias = "Bottom", alias = "BOTTOM")]
    bottom: List,
    #[serde(alias = "Left", alias = "LEFT")]
    left: List,
    #[serde(alias = "Right", alias = "RIGHT")]
    right: List,
    #[serde(alias = "Grid", alias = "GRID")]
    grid: Option<Vec<List>>,
    #[serde(alias = "Parks", alias = "PARKS")]
    parks: Option<Whole>,
    #[serde(alias = "Diagonals", alias = "DIAGONALS")]
    diagonals: Option<serde_json::Value>,
    #[serde(alias = "Sums", alias = "SUMS")]
    sums: Option<serde_json::Value>,
    #[serde(alias = "Boxes", alias = "BOXES")]
    boxes: Option<serde_json::Value>,
}

pub fn read(object: &Object, options: &ReadOptions) -> Result<Entry<Puzzle>> {
    let mut fields: Fields = object.parse()?;
    let id = fields.id.take().map(json::id_of);
    match fields.puzzle(object, options) {
        Ok(puzzle) => Ok(Entry {
            id,
            line: object.line,
            puzzle,
            warnings: Vec::new(),
        }),
        Err(error) => Err(error.at(object.place_of("n")).about(id)),
    }
}

/// The puzzle in a comment of an exported formula.
pub fn from_comment(comment: Token<'_>) -> Result<Puzzle> {
    Ok(read(
        &Object::inline(comment.text, comment.line.number),
        &ReadOptions::default(),
    )?
    .puzzle)
}

impl Fields {
    fn puzzle(&self, object: &Object, options: &ReadOptions) -> Result<Puzzle> {
        json::check_schema(self.schema)?;
        let sides = [&self.top, &self.bottom, &self.left, &self.right];
        let implied = sides
            .into_iter()
            .flatten()
            .map(Vec::len)
            .chain(self.grid.as_ref().map(Vec::len))
            .next();
        let size = self
            .n
            .map(|n| n.natural("the size n"))
            .transpose()?
            .or(implied)
            .or(options.size);
        let size = size.ok_or_else(|| {
            Error::input(
                "the object has no \"n\", no side and no \"grid\", so it is no Towers puzzle",
            )
        })?;
        let mut puzzle = self.stated(object)?.puzzle(size, options)?;
        for (side, counts) in Side::ALL.into_iter().zip(sides) {
            add_side(&mut puzzle, side, counts)
                .map_err(|error| error.at(object.place_of(side.name())))?;
        }
        add_grid(&mut puzzle, &self.grid).map_err(|error| error.at(object.place_of("grid")))?;
        Ok(puzzle)
    }

    fn stated(&self, object: &Object) -> Result<Stated> {
        let bad = |key: &str, expected: &str| {
            Error::input(format!("\"{key}\" must be {expected}")).at(object.place_of(key))
        };
        let truth = |value: &serde_json::Value| {
            value.as_bool().or(value
                .as_u64()
                .filter(|&number| number < 2)
                .map(|number| number == 1))
        };
        let switch = |key: &str, value: &Option<serde_json::Value>| {
            value
                .as_ref()
                .map(|value| truth(value).ok_or_else(|| bad(key, "true or false")))
                .transpose()
        };
        let boxes = |value: &serde_json::Value| match truth(value) {
            Some(false) => Ok(None),
            _ => <(usize, usize)>::deserialize(value)
                .map(Some)
                .map_err(|_| bad("boxes", "[width, height]")),
        };
        Ok(Stated {
            parks: self
                .parks
                .map(|parks| {
                    parks
                        .natural("parks")
                        .map_err(|_| bad("parks", "0 or more"))
                })
                .transpose()?,
            diagonals: switch("diagonals", &self.diagonals)?,
            sums: switch("sums", &self.sums)?,
            boxes: self.boxes.as_ref().map(boxes).transpose()?,
        })
    }
}

/// The list's items with their places, if it has the size; a missing list has none.
fn sized<'a, T>(
    list: &'a Option<Vec<T>>,
    size: usize,
    what: &dyn Fn() -> String,
) -> Result<impl Iterator<Item = (usize, &'a T)> + use<'a, T>> {
    match list {
        Some(items) if items.len() != size => Err(Error::input(format!(
            "expected {size} {}, found {}",
            what(),
            items.len()
        ))),
        _ => Ok(list.iter().flatten().enumerate()),
    }
}

fn add_side(puzzle: &mut Puzzle, side: Side, counts: &List) -> Result<()> {
    for (index, count) in sized(counts, puzzle.size(), &|| format!("{side} counts"))?
        .filter(|(_, count)| count.0 != 0)
    {
        puzzle.add(Clue::Count {
            side,
            index,
            count: count.natural("a count")?,
        })?;
    }
    Ok(())
}

fn add_grid(puzzle: &mut Puzzle, grid: &Option<Vec<List>>) -> Result<()> {
    for (row, cells) in sized(grid, puzzle.size(), &|| "rows".to_owned())? {
        for (column, cell) in sized(cells, puzzle.size(), &|| {
            format!("cells in row {}", row + 1)
        })?
        .filter(|(_, cell)| cell.0 != 0)
        {
            puzzle.add(Clue::Cell {
                row,
                column,
                height: if cell.0 == -1 {
                    PARK
                } else {
                    cell.natural("a height")?
                },
            })?;
        }
    }
    Ok(())
}

pub fn object(puzzle: &Puzzle, id: Option<&Id>) -> String {
    Versioned::new(puzzle, id).to_json()
}
