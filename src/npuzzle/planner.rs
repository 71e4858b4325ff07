//! Shortest plans by SAT: raise the depth until a plan exists.
//!
//! It starts from the Manhattan distance and shares no search or table with IDA*, so each can check
//! the other. All plans for a board have the same parity, so the depth rises by two.
//!
//! A plan read backwards leads from the goal to the start, and a solver that branches forward in
//! time often finds one of the two directions several times easier. So the first depth that takes
//! some work is solved both ways, and the way with fewer conflicts goes on. From then on threads
//! share each formula, as *cubes* that fix the blank's first moves.

use super::encodings::{Encoding, Walk};
use super::moves::Move;
use super::position::Position;
use crate::base::outcome::{Halt, Stoppable};
use crate::host::parallel;
use crate::sat::cnf::Lit;
use crate::sat::session::SatSession;
use crate::sat::{Backend, Options};
use crate::{Budget, Error, Progress, Stats};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// The directions are compared at the first depth that needs this many conflicts. With fewer,
/// loading a formula takes much of the time. A solver that does not count them only goes forward.
const TELLING_CONFLICTS: u64 = 1000;

/// Cubes differ much in size, so each thread gets many.
const CUBES_PER_THREAD: usize = 32;
const MAX_CUBE_MOVES: usize = 16;

/// The blank's cell at each step.
type Cells = Vec<usize>;

pub(super) struct Planner<'a> {
    pub encoding: Encoding,
    pub options: &'a Options,
    pub budget: &'a Budget,
}

impl Planner<'_> {
    /// A shortest plan for a solvable position.
    pub fn shortest(&self, start: &Position, stats: &mut Stats) -> Stoppable<Vec<Move>> {
        stats.encoding = Some(self.encoding.name());
        let reversed = start.reversed();
        let mut depth = start.manhattan();
        let is_backwards = loop {
            self.announce(depth, stats);
            let before = stats.conflicts.unwrap_or(0);
            if let Some(cells) = self.solve(start, depth, stats)? {
                return Ok(start.shape.moves_through(&cells));
            }
            // An outside solver is asked only what `encode` would write.
            let forwards = stats.conflicts.unwrap_or(0) - before;
            if self.is_outside() || forwards < TELLING_CONFLICTS {
                depth += 2;
                continue;
            }
            if self.solve(&reversed, depth, stats)?.is_some() {
                let message = format!("{depth} moves are enough backwards, but not forwards");
                return Err(Error::disagreement(message).into());
            }
            let backwards = stats.conflicts.unwrap_or(0) - before - forwards;
            break backwards < forwards;
        };

        let chosen = if is_backwards { &reversed } else { start };
        loop {
            depth += 2;
            self.announce(depth, stats);
            if let Some(mut cells) = self.solve_in_cubes(chosen, depth, stats)? {
                if is_backwards {
                    cells.reverse();
                }
                return Ok(start.shape.moves_through(&cells));
            }
        }
    }

    fn is_outside(&self) -> bool {
        matches!(self.options.backend, Some(Backend::Command(_)))
    }

    fn announce(&self, depth: usize, stats: &mut Stats) {
        stats.lower_bound = Some(depth as f64);
        self.budget.report(Progress::LowerBound(depth as f64));
    }

    fn load(
        &self,
        start: &Position,
        depth: usize,
        budget: &Budget,
        stats: &mut Stats,
    ) -> Stoppable<(SatSession, Walk)> {
        let branching = self.encoding.branching();
        SatSession::load_with(
            self.options,
            Backend::Cadical,
            branching,
            budget,
            stats,
            |cnf| self.encoding.encode(cnf, start, depth),
        )
    }

    fn solve(&self, start: &Position, depth: usize, stats: &mut Stats) -> Stoppable<Option<Cells>> {
        let (mut session, walk) = self.load(start, depth, self.budget, stats)?;
        solve_cube(&mut session, &walk, &[], stats)
    }

    /// No smaller depth has a plan, so none at this depth undoes a move, and the cubes cover them
    /// all. Each thread has one solver, which keeps what it learns from cube to cube.
    fn solve_in_cubes(
        &self,
        start: &Position,
        depth: usize,
        stats: &mut Stats,
    ) -> Stoppable<Option<Cells>> {
        let threads = self.budget.thread_count();
        if threads == 1 {
            return self.solve(start, depth, stats);
        }
        let cubes = openings(start, depth, CUBES_PER_THREAD * threads);
        let is_found = Arc::new(AtomicBool::new(false));
        let has_ended = Arc::clone(&is_found);
        let budget = self
            .budget
            .clone()
            .stop_when(move || has_ended.load(Ordering::Relaxed));
        let shared = Mutex::new((None, stats));

        let ended = parallel::spread(self.budget, cubes.len(), || {
            let (cubes, budget, shared, is_found) = (&cubes, &budget, &shared, &is_found);
            let mut loaded = None;
            move |index: usize| -> Result<(), Halt> {
                let mut own = Stats::default();
                let (session, walk) = match &mut loaded {
                    Some(loaded) => loaded,
                    None => loaded.insert(self.load(start, depth, budget, &mut own)?),
                };
                let solved = solve_cube(session, walk, &cubes[index], &mut own);
                let (found, stats) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
                add_work(stats, &own);
                if let Some(cells) = solved? {
                    found.get_or_insert(cells);
                    is_found.store(true, Ordering::Relaxed);
                }
                Ok(())
            }
        });
        // A plan stands, though it has stopped the other cubes.
        let (found, _) = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        if found.is_none() {
            ended?;
        }
        Ok(found)
    }
}

/// A plan whose blank starts along these cells.
fn solve_cube(
    session: &mut SatSession,
    walk: &Walk,
    opening: &[usize],
    stats: &mut Stats,
) -> Stoppable<Option<Cells>> {
    let steps = walk.blank.iter().zip(opening);
    let assumptions: Vec<Lit> = steps.map(|(by_cell, &cell)| by_cell[cell]).collect();
    if !session.solve_counting(&assumptions, stats)? {
        return Ok(None);
    }
    let mut holds = |literal: &Lit| session.holds(*literal);
    let cells = walk
        .blank
        .iter()
        .map_while(|by_cell| by_cell.iter().position(&mut holds));
    Ok(Some(cells.collect()))
}

/// All the ways for the blank to make its first moves without undoing one, for as many moves as
/// give `wanted` ways.
fn openings(start: &Position, depth: usize, wanted: usize) -> Vec<Cells> {
    let mut openings = vec![vec![start.blank]];
    for step in 0..depth.min(MAX_CUBE_MOVES) {
        if openings.len() >= wanted {
            break;
        }
        let mut longer = Vec::new();
        for opening in &openings {
            for next in start.shape.neighbours(opening[step]) {
                if step == 0 || next != opening[step - 1] {
                    longer.push([&opening[..], &[next]].concat());
                }
            }
        }
        openings = longer;
    }
    openings
}

/// Adds one thread's figures to the call's.
fn add_work(total: &mut Stats, part: &Stats) {
    if let Some(conflicts) = part.conflicts {
        *total.conflicts.get_or_insert(0) += conflicts;
    }
    if part.clauses > 0 {
        total.variables = part.variables;
        total.clauses = part.clauses;
        total.encode_time += part.encode_time;
    }
}
