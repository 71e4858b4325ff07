//! Enumeration by SAT: solve, block the grid, solve again.
//!
//! Blocking clauses slow a solver as they pile up. So after a batch of them, the grids that agree with the
//! last one on their first cells are finished in a fresh solver, and one short clause blocks them all here.

use super::{Job, Report};
use crate::Stats;
use crate::base::outcome::Stoppable;
use crate::sat::Backend;
use crate::sat::session::Session;
use crate::towers::Puzzle;
use crate::towers::encodings::{Counts, GridFormula};
use crate::towers::puzzle::Grid;
use std::ops::ControlFlow;

/// Grids that one solver blocks singly.
const BATCH: usize = 2000;

pub(super) fn enumerate(
    job: &Job<'_>,
    usual: Backend,
    puzzle: &Puzzle,
    stats: &mut Stats,
    visit: Report<'_>,
) -> Stoppable<()> {
    stats.encoding = Some(job.encoding.name());
    enumerate_rest(job, &usual, puzzle, Vec::new(), stats, visit).map(drop)
}

/// Visits the puzzle's grids other than those `seen`.
fn enumerate_rest(
    job: &Job<'_>,
    usual: &Backend,
    puzzle: &Puzzle,
    mut seen: Vec<Grid>,
    stats: &mut Stats,
    visit: Report<'_>,
) -> Stoppable<ControlFlow<()>> {
    let (mut session, model) = Session::load(job.sat, usual.clone(), &job.budget, stats, |cnf| {
        GridFormula::new(cnf, puzzle, job.encoding, Counts::Known)
    })?;
    seen.iter()
        .for_each(|grid| session.forbid(model.cells.of(grid)));
    // A proof needs every grid blocked in one formula.
    let may_split = job.sat.proof.is_none();
    while session.solve()? {
        let grid = model.cells.read(&mut session);
        if may_split && seen.len() >= BATCH {
            let size = puzzle.size();
            let open =
                (0..grid.len()).filter(|&cell| puzzle.cell(cell / size, cell % size).is_none());
            let part: Vec<(usize, usize)> = open
                .take(size - 1)
                .map(|cell| (cell, grid[cell].into()))
                .collect();
            let inside = seen
                .iter()
                .filter(|old| part.iter().all(|&(cell, _)| old[cell] == grid[cell]))
                .cloned()
                .collect();
            if enumerate_rest(
                job,
                usual,
                &puzzle.with_cells(part.iter().copied()),
                inside,
                stats,
                visit,
            )?
            .is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
            session.forbid(
                part.iter()
                    .map(|&(cell, height)| model.cells.has(cell, height)),
            );
        } else if visit(&grid, stats)?.is_break() {
            return Ok(ControlFlow::Break(()));
        } else {
            session.forbid(model.cells.of(&grid));
            seen.push(grid);
        }
    }
    session.certify(&match seen.len() {
        0 => "the puzzle has no solution".to_owned(),
        blocked => {
            format!("the puzzle has no solution beyond the {blocked} that the last clauses block")
        }
    })?;
    Ok(ControlFlow::Continue(()))
}
