//! The variables "this tile is in this cell at this step", and how a move changes them.
//!
//! A placement that no plan can have is the constant false instead of a variable. That alone fixes
//! the start and the goal, since a tile has only one possible cell at the first and the last step.
//! A tile that a partial goal leaves free has no placements: it is whatever fills the other cells.

use super::walk::Walk;
use crate::base::outcome::Stoppable;
use crate::npuzzle::position::{Position, inverse};
use crate::sat::cnf::{Cnf, Lit};
use itertools::Itertools;

/// By step, tile (named by its home) and cell. The blank's are those of the walk.
pub type Placements = Vec<Vec<Vec<Lit>>>;

/// The most clauses that `slide` writes for one placement: one for staying and four for moving, in
/// each direction of time.
const SLIDE_CLAUSES: u64 = 10;

/// Requires the tiles to follow the walk from the start to the goal. A tile is kept out of cells
/// that would add more than `max_detour` moves to its shortest way home.
pub fn placements(
    cnf: &mut Cnf<'_>,
    start: &Position,
    walk: &Walk,
    max_detour: usize,
) -> Stoppable<Placements> {
    let by_step = variables(cnf, start, walk, max_detour)?;
    cnf.expect_clauses(expected_clauses(cnf, &by_step))?;
    let is_partial = start.is_partial();
    for (step, by_tile) in by_step.iter().enumerate() {
        // Homes are cells, so one index runs over both the tiles and the cells.
        for index in 0..start.shape.cells() {
            cnf.checkpoint()?;
            if index != start.blank_home && !start.free[index] {
                cnf.exactly_one(&by_tile[index]);
            }
            let in_cell = by_tile.iter().map(|by_cell| by_cell[index]).collect_vec();
            if is_partial {
                cnf.at_most_one(&in_cell);
            } else {
                cnf.exactly_one(&in_cell);
            }
        }
        if step > 0 {
            // A move backwards in time is a move too, and saying so helps propagation.
            let earlier = &by_step[step - 1];
            slide(cnf, start, earlier, by_tile);
            slide(cnf, start, by_tile, earlier);
        }
    }
    Ok(by_step)
}

fn variables(
    cnf: &mut Cnf<'_>,
    start: &Position,
    walk: &Walk,
    max_detour: usize,
) -> Stoppable<Placements> {
    let shape = start.shape;
    let origins = inverse(&start.homes);
    let mut by_step = Placements::new();
    for (step, blank) in walk.blank.iter().enumerate() {
        cnf.checkpoint()?;
        // At the two ends this test fixes the start and the goal. In between it saves variables.
        let must_be_in_time = step == 0 || step == walk.moves() || cnf.redundant;
        let mut by_tile = Vec::new();
        for (home, &origin) in origins.iter().enumerate() {
            if home == start.blank_home {
                by_tile.push(blank.clone());
                continue;
            }
            if start.free[home] {
                by_tile.push(vec![Lit::FALSE; shape.cells()]);
                continue;
            }
            let origin = usize::from(origin);
            let mut by_cell = vec![Lit::FALSE; shape.cells()];
            for (cell, literal) in by_cell.iter_mut().enumerate() {
                let from_origin = shape.distance(origin, cell);
                let to_home = shape.distance(cell, home);
                let is_in_time = from_origin <= step && to_home <= walk.moves() - step;
                let detour = from_origin + to_home - shape.distance(origin, home);
                if (is_in_time || !must_be_in_time) && detour <= max_detour {
                    *literal = cnf.variable();
                }
            }
            by_tile.push(by_cell);
        }
        by_step.push(by_tile);
    }
    Ok(by_step)
}

/// About how many clauses the placements need. The constraints on cells are taken to be as large as
/// those on tiles.
fn expected_clauses(cnf: &Cnf<'_>, by_step: &Placements) -> u64 {
    let mut clauses = 0;
    for by_cell in by_step.iter().flatten() {
        let possible = by_cell.iter().filter(|&&at| at != Lit::FALSE).count();
        clauses += 2 * cnf.at_most_one_size(possible) + SLIDE_CLAUSES * possible as u64;
    }
    clauses
}

/// A tile stays unless the blank comes to its cell, and then it goes to where the blank was.
fn slide(cnf: &mut Cnf<'_>, start: &Position, before: &[Vec<Lit>], after: &[Vec<Lit>]) {
    let blank_before = &before[start.blank_home];
    let blank_after = &after[start.blank_home];
    for (_, home) in start.required_tiles() {
        for cell in 0..start.shape.cells() {
            let was_here = before[home][cell];
            let blank_comes = blank_after[cell];
            cnf.add([!was_here, blank_comes, after[home][cell]]);
            for next in start.shape.neighbours(cell) {
                let goes_there = after[home][next];
                cnf.add([!was_here, !blank_comes, !blank_before[next], goes_there]);
            }
        }
    }
}
