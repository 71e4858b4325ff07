//! The instance files of Wheeler Ruml's group, which list the cell of each tile, the blank first.
//!
//! ```text
//! ROWS COLUMNS
//! starting positions for each tile:
//! ...
//! goal positions:
//! ...
//! ```

use super::options::ReadOptions;
use super::tiles::permutation;
use crate::base::error::{Error, Result};
use crate::base::words::counted;
use crate::input::{Ahead, Classified, Entry, MOST_ITEMS, Reading, Token};
use crate::npuzzle::board::{Board, Goal, shape};
use crate::npuzzle::position::inverse;
use crate::npuzzle::shape::Shape;

/// The puzzle, if the lines open such a file.
pub fn read(mut lines: Ahead<'_>, options: &ReadOptions) -> Option<Reading<Entry<Board>>> {
    let header = lines.next()?;
    if !header.is_row() || header.content().items().count() != 2 {
        return None;
    }
    let start = section(&mut lines, "starting positions")?;
    let goal = section(&mut lines, "goal positions");
    let entry = match section(&mut lines, "glued") {
        Some(glued) => Err(glued
            .label
            .error("tiles that are glued down are not supported")),
        None => parse(header, &start, goal.as_ref(), options),
    };
    Some(lines.reading(entry))
}

/// A label and the numbers after it.
struct Section<'a> {
    label: &'a Classified,
    cells: Vec<Token<'a>>,
}

fn section<'a>(lines: &mut Ahead<'a>, opening: &str) -> Option<Section<'a>> {
    let label = lines.next_if(|line| line.content().text.to_lowercase().starts_with(opening))?;
    let mut cells = Vec::new();
    if label.has_label() {
        cells = label.value().item_list();
    }
    // The header of another file ends the section, as it has two numbers on a line.
    let is_cells = |line: &Classified| line.is_row() && line.content().items().count() != 2;
    while cells.len() < MOST_ITEMS
        && let Some(line) = lines.next_if(is_cells)
    {
        cells.extend(line.items());
    }
    Some(Section { label, cells })
}

fn parse(
    header: &Classified,
    start: &Section<'_>,
    goal: Option<&Section<'_>>,
    options: &ReadOptions,
) -> Result<Entry<Board>> {
    options.forbid_format("one of Ruml's files")?;
    let sides = header.items();
    let (rows, columns) = (sides[0].number()?, sides[1].number()?);
    // Some programs that read these files take the width first, so the option may turn the shape.
    let stated = if options.size == Some((rows, columns)) {
        shape(rows, columns)?
    } else {
        shape(columns, rows)?
    };
    options.agreed_shape(Some(stated))?;
    let board = board(start, stated)?;
    let Some(goal) = goal else {
        return Err(Error::input("the file ends without its goal positions"));
    };
    let goal = Goal::Board(self::board(goal, stated)?);
    let mut entry = Entry::new(None, options.with_agreed_goal(board, Some(&goal))?);
    if rows != columns && options.size.is_none() {
        entry.warn(
            header.number(),
            format!(
                "this is taken for {rows} rows of {columns}; \
             if the width comes first, say so with option `size={rows}x{columns}`"
            ),
        );
    }
    Ok(entry)
}

fn board(section: &Section<'_>, shape: Shape) -> Result<Board> {
    let Section { label, cells } = section;
    if cells.len() != shape.cells() {
        return Err(label.error(format!(
            "the list has {}, but a {shape} board has {}",
            counted(cells.len(), "position"),
            shape.cells()
        )));
    }
    let numbers: Vec<usize> = cells
        .iter()
        .map(|cell| cell.number())
        .collect::<Result<_>>()?;
    let mut board = permutation(shape, cells, &numbers)?;
    board.tiles = inverse(&board.tiles);
    Ok(board)
}
