//! The variables "this tile is in this cell at this step", and how a move changes them.

use super::Walk;
use crate::base::outcome::Stoppable;
use crate::npuzzle::position::{Position, inverse};
use crate::sat::cnf::{Cnf, Lit};
use itertools::Itertools;

/// By step, tile (named by its home) and cell. The blank's are those of the walk.
pub type Placements = Vec<Vec<Vec<Lit>>>;

/// A tile is kept out of cells that would add more than `detour` to its shortest way home.
pub fn placements(
    cnf: &mut Cnf<'_>,
    start: &Position,
    walk: &Walk,
    detour: usize,
) -> Stoppable<Placements> {
    let (shape, cells, origin) = (start.shape, start.shape.cells(), inverse(&start.homes));
    let mut at = Placements::new();
    for (step, blank) in walk.blank.iter().enumerate() {
        cnf.checkpoint()?;
        let mut variable = |home: usize, cell: usize| {
            let origin = usize::from(origin[home]);
            let (there, back) = (shape.distance(origin, cell), shape.distance(cell, home));
            // The two ends fix the start and the goal; in between, the same test only saves variables.
            let is_timed = cnf.redundant || step == 0 || step == walk.moves();
            let in_time = !is_timed || there <= step && back <= walk.moves() - step;
            if in_time && there + back - shape.distance(origin, home) <= detour {
                cnf.variable()
            } else {
                Lit::FALSE
            }
        };
        let mut tile = |home: usize| {
            if home == start.blank_home {
                blank.clone()
            } else {
                (0..cells).map(|cell| variable(home, cell)).collect_vec()
            }
        };
        at.push((0..cells).map(&mut tile).collect_vec());
    }
    let choices = at.iter().flatten().map(|tile| {
        tile.iter()
            .filter(|&&literal| literal != Lit::FALSE)
            .count()
    });
    cnf.expect_clauses(
        choices
            .map(|choices| 2 * cnf.at_most_one_size(choices) + 10 * choices as u64)
            .sum(),
    )?;
    for (step, tiles) in at.iter().enumerate() {
        for index in 0..cells {
            cnf.checkpoint()?;
            if index != start.blank_home {
                cnf.exactly_one(&tiles[index]);
            }
            cnf.exactly_one(&tiles.iter().map(|tile| tile[index]).collect_vec());
        }
        if step > 0 {
            slide(cnf, start, &at[step - 1], tiles);
        }
    }
    Ok(at)
}

/// A tile stays unless the blank comes to its cell, and then it goes to where the blank was. Stated both ways in time.
fn slide(cnf: &mut Cnf<'_>, start: &Position, before: &[Vec<Lit>], after: &[Vec<Lit>]) {
    for (one, other) in [(before, after), (after, before)] {
        let (left, entered) = (&one[start.blank_home], &other[start.blank_home]);
        for ((_, home), cell) in start.tiles().cartesian_product(0..start.shape.cells()) {
            cnf.add([!one[home][cell], entered[cell], other[home][cell]]);
            for next in start.shape.neighbours(cell) {
                cnf.add([
                    !one[home][cell],
                    !entered[cell],
                    !left[next],
                    other[home][next],
                ]);
            }
        }
    }
}
