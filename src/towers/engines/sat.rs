//! Enumeration by SAT: solve, block the grid, solve again.
//!
//! Blocking clauses slow a solver as they pile up. So after a batch of them, the grids that agree
//! with the last one on their first open cells, a *cube*, are finished in a fresh solver, and one
//! short clause blocks them all here.

use super::visitor::StatsVisitor;
use crate::base::outcome::Stoppable;
use crate::sat::session::SatSession;
use crate::sat::{Backend, Options};
use crate::towers::Solution;
use crate::towers::encodings::{Counts, Encoding, GridFormula};
use crate::towers::proof::{Evidence, TowersClaim};
use crate::towers::puzzle::{Grid, Puzzle};
use crate::{Budget, Stats};
use std::ops::ControlFlow;

/// Grids that one solver blocks singly.
const MAX_BLOCKED_GRIDS: usize = 2000;

pub(super) struct SatEngine<'a> {
    pub encoding: Encoding,
    pub options: &'a Options,
    pub budget: &'a Budget,
}

impl SatEngine<'_> {
    pub fn enumerate(
        &self,
        puzzle: &Puzzle,
        stats: &mut Stats,
        visit: StatsVisitor<'_>,
    ) -> Stoppable<()> {
        stats.encoding = Some(self.encoding.name());
        let wants_proof = self.options.proof.is_some();
        let mut witnesses = Vec::new();
        let flow = self.enumerate_rest(puzzle, Vec::new(), stats, &mut |grid, stats| {
            if wants_proof {
                witnesses.push(Solution::checked(puzzle, grid)?);
            }
            visit(grid, stats)
        })?;
        if wants_proof && flow.is_continue() {
            let claim = TowersClaim::new(puzzle, self.encoding, Evidence::Solutions(witnesses));
            claim.certify(self.options, self.budget, stats)?;
        }
        Ok(())
    }

    /// Visits the puzzle's grids other than those `seen`.
    fn enumerate_rest(
        &self,
        puzzle: &Puzzle,
        mut seen: Vec<Grid>,
        stats: &mut Stats,
        visit: StatsVisitor<'_>,
    ) -> Stoppable<ControlFlow<()>> {
        let (mut session, formula) =
            SatSession::load(self.options, Backend::Varisat, self.budget, stats, |cnf| {
                GridFormula::new(cnf, puzzle, self.encoding, Counts::Known)
            })?;
        for grid in &seen {
            session.forbid(formula.cells.of(grid));
        }
        while session.solve_counting(&[], stats)? {
            let grid = formula.cells.read(&mut session);
            if seen.len() >= MAX_BLOCKED_GRIDS {
                let cube = cube_around(puzzle, &grid);
                let flow = self.enumerate_cube(puzzle, &cube, &seen, stats, visit)?;
                if flow.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                let literal = |&(cell, height): &(usize, usize)| formula.cells.has(cell, height);
                session.forbid(cube.iter().map(literal));
            } else {
                if visit(&grid, stats)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                session.forbid(formula.cells.of(&grid));
                seen.push(grid);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Visits, in a fresh solver, the grids of a cube other than those `seen`.
    fn enumerate_cube(
        &self,
        puzzle: &Puzzle,
        cube: &[(usize, usize)],
        seen: &[Grid],
        stats: &mut Stats,
        visit: StatsVisitor<'_>,
    ) -> Stoppable<ControlFlow<()>> {
        let mut seen_in_cube = Vec::new();
        for grid in seen {
            let agrees = |&(cell, height): &(usize, usize)| usize::from(grid[cell]) == height;
            if cube.iter().all(agrees) {
                seen_in_cube.push(grid.clone());
            }
        }
        let narrowed = puzzle.with_cells(cube.iter().copied());
        self.enumerate_rest(&narrowed, seen_in_cube, stats, visit)
    }
}

/// The grid's heights in the first open cells, as many as decide an empty row.
fn cube_around(puzzle: &Puzzle, grid: &[u8]) -> Vec<(usize, usize)> {
    let size = puzzle.size();
    (0..grid.len())
        .filter(|&cell| puzzle.cell(cell / size, cell % size).is_none())
        .take(size - 1)
        .map(|cell| (cell, usize::from(grid[cell])))
        .collect()
}
