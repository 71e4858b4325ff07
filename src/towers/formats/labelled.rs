//! A line for each known side, in any order, such as `top: 2 1 2`. The rows may follow, perhaps
//! under a line `grid:`.

use super::draft::Draft;
use super::row::Row;
use super::setup::Setup;
use crate::base::error::Result;
use crate::base::limits;
use crate::input::{Ahead, Classified, Entry, Key};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;

/// The key of each side, in the order of [`Side::ALL`].
pub const SIDE_KEYS: [Key; 4] = [Key::Top, Key::Bottom, Key::Left, Key::Right];

pub fn is_side(line: &Classified) -> bool {
    line.key.is_some_and(|key| SIDE_KEYS.contains(&key))
}

pub fn read<'a>(
    first: &'a Classified,
    rest: &mut Ahead<'a>,
    setup: &Setup<'_>,
) -> Result<Entry<Puzzle>> {
    let mut sides = vec![first];
    // A side that comes again opens the next puzzle.
    while let Some(line) =
        rest.next_if(|line| is_side(line) && sides.iter().all(|earlier| earlier.key != line.key))
    {
        sides.push(line);
    }
    let size = first.value().item_list().len();
    let grid_line =
        rest.next_if(|line| line.key == Some(Key::Grid) && line.value().text.is_empty());
    let mut rows = Vec::new();
    while rows.len() < size.min(limits::TOWERS_SIZE)
        && let Some(row) = rest.next_if(|line| line.is_row() && line.items().len() == size)
    {
        rows.push(row);
    }

    let mut draft = Draft::new(size, setup)?;
    if let Some(start) = grid_line.or(rows.first().copied())
        && rows.len() < size
    {
        return Err(start.error(format!(
            "expected {size} rows of {size} cells under the sides, found {}",
            rows.len()
        )));
    }
    for (side, key) in Side::ALL.into_iter().zip(SIDE_KEYS) {
        if let Some(line) = sides.iter().find(|line| line.key == Some(key)) {
            draft.side(side, &Row::of(line.value()))?;
        }
    }
    draft.rows(&Row::each(&rows))?;
    Ok(draft.finish())
}
