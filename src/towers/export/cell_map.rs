//! The comments of a DIMACS file that say which variable puts which height in which cell.

use crate::Result;
use crate::sat::dimacs::Annotations;
use crate::sat::exported::Exported;
use crate::sat::verdict::Assignment;
use crate::towers::encodings::Cells;
use crate::towers::puzzle::{Grid, NO_HEIGHT};

/// The comment that explains the map.
pub(super) const LEGEND: &str = "map: cell ROW COLUMN HEIGHT VARIABLE, from 1; height 0 is a park";

/// The keys under which the grids of a formula are mapped.
pub(super) const FIRST_GRID: &str = "cell";
pub(super) const SECOND_GRID: &str = "other-cell";

/// Maps a grid's variables, and projects the formula on them.
pub(super) fn write(key: &str, size: usize, cells: &Cells, annotations: &mut Annotations) {
    for (cell, height, literal) in cells.all() {
        let (row, column) = (cell / size + 1, cell % size + 1);
        let comment = format!("{key} {row} {column} {height} {}", literal.0);
        annotations.comments.push(comment);
        annotations.projection.push(literal);
    }
}

/// The grid that an assignment stands for, not yet checked.
pub(super) fn read(
    key: &str,
    size: usize,
    formula: &Exported,
    assignment: &Assignment,
) -> Result<Grid> {
    let lines = 1..=size as i32;
    let mut grid = vec![NO_HEIGHT; size * size];
    for [row, column, height] in formula.chosen(key, assignment)? {
        if lines.contains(&row) && lines.contains(&column) {
            let cell = (row - 1) as usize * size + (column - 1) as usize;
            grid[cell] = u8::try_from(height).unwrap_or(NO_HEIGHT);
        }
    }
    Ok(grid)
}
