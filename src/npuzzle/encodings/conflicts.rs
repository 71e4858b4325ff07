//! Linear conflicts: two tiles that stand in the row or column of their homes, in the wrong order.

use super::trace::Snapshot;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};

pub struct LinearConflicts {
    /// For each row and column, a literal that holds if it has a conflict. One of the two tiles
    /// must step out, which is a wrong move that no other line accounts for.
    pub by_line: Vec<Lit>,
    /// By cell and axis: the cell holds a tile whose home is in the cell's own row, or column.
    pub belongs: Vec<[Lit; 2]>,
}

pub fn linear_conflicts(cnf: &mut Cnf<'_>, board: Snapshot<'_>) -> LinearConflicts {
    let shape = board.shape;
    let mut by_line = Vec::new();
    let mut belongs = vec![[Lit::FALSE; 2]; shape.cells()];
    for (axis, other_axis) in [(0, 1), (1, 0)] {
        for index in 0..shape.extent(axis) {
            let mut line = Vec::new();
            for cell in shape.line(axis, index) {
                let address = &board.addresses[cell];
                let [at_least, at_most] = address.home[axis].equals(index);
                let in_line = cnf.and([at_least, at_most, !board.blank[cell], !address.is_free]);
                belongs[cell][axis] = in_line;
                line.push(TileInLine {
                    belongs: in_line,
                    home_along_line: &address.home[other_axis],
                });
            }
            by_line.push(has_conflict(cnf, &line));
        }
    }
    LinearConflicts { by_line, belongs }
}

struct TileInLine<'a> {
    /// The cell holds a tile, and that tile's home is in this line.
    belongs: Lit,
    home_along_line: &'a Unary,
}

/// Two tiles are in the wrong order if some border has the earlier one's home after it, and the
/// later one's before it.
fn has_conflict(cnf: &mut Cnf<'_>, line: &[TileInLine<'_>]) -> Lit {
    let conflict = cnf.variable();
    for (place, later) in line.iter().enumerate() {
        for earlier in &line[..place] {
            for border in 1..line.len() {
                cnf.add([
                    !earlier.belongs,
                    !later.belongs,
                    !earlier.home_along_line.at_least(border),
                    later.home_along_line.at_least(border),
                    conflict,
                ]);
            }
        }
    }
    conflict
}
