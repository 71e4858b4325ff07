//! Shortest plans by SAT: raise the depth until a plan exists.
//!
//! It starts from the Manhattan distance and shares no search or table with IDA*, so each can check
//! the other. All plans for a board have the same parity, so the depth rises by two, unless a
//! partial goal leaves the blank free.
//!
//! A plan read backwards leads from the goal to the start, and a solver that branches forward in
//! time often finds one of the two directions several times easier. So the first depth that takes
//! some work is solved both ways, and the way with fewer conflicts goes on. From then on threads
//! share each formula, as *cubes* that fix the blank's first moves. A partial goal is no one
//! board to start from, so it is planned only forwards.

use super::encodings::{Encoding, Walk};
use super::moves::Move;
use super::position::Position;
use super::shape::Shape;
use crate::base::locks::{into_inner, lock};
use crate::base::outcome::{Halt, Stoppable};
use crate::host::parallel;
use crate::sat::cnf::Lit;
use crate::sat::session::SatSession;
use crate::sat::{Backend, Options};
use crate::{Budget, Error, Progress, Stats};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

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

/// A shortest plan, and the direction of time in which it was found.
struct Plan {
    /// In that direction, so a plan found backwards begins at the goal.
    cells: Cells,
    is_backwards: bool,
}

impl Plan {
    fn forwards(cells: Cells) -> Self {
        Self {
            cells,
            is_backwards: false,
        }
    }

    /// The moves from the start to the goal.
    fn moves(&self, shape: Shape) -> Vec<Move> {
        let mut cells = self.cells.clone();
        if self.is_backwards {
            cells.reverse();
        }
        shape.moves_through(&cells)
    }
}

impl Planner<'_> {
    /// A shortest plan for a solvable position.
    pub fn shortest(&self, start: &Position, stats: &mut Stats) -> Stoppable<Vec<Move>> {
        Ok(self.first_plan(start, stats)?.moves(start.shape))
    }

    /// Gives each shortest plan for a solvable position to `visit` once, with the work so far,
    /// until that breaks.
    ///
    /// At the least depth no walk is padded, so walks and plans are the same, and a blocking clause
    /// names only the blank's cells.
    pub fn all_shortest(
        &self,
        start: &Position,
        stats: &mut Stats,
        visit: &mut dyn FnMut(&[Move], &Stats) -> ControlFlow<()>,
    ) -> Stoppable<()> {
        let mut plan = self.first_plan(start, stats)?;
        if visit(&plan.moves(start.shape), stats).is_break() {
            return Ok(());
        }
        let reversed = start.reversed();
        let chosen = if plan.is_backwards { &reversed } else { start };
        let (mut session, walk) = self.load(chosen, plan.cells.len() - 1, self.budget, stats)?;
        loop {
            session.forbid(walk.literals_along(&plan.cells));
            let Some(cells) = solve_cube(&mut session, &walk, &[], stats)? else {
                return Ok(());
            };
            plan.cells = cells;
            if visit(&plan.moves(start.shape), stats).is_break() {
                return Ok(());
            }
        }
    }

    fn first_plan(&self, start: &Position, stats: &mut Stats) -> Stoppable<Plan> {
        stats.encoding = Some(self.encoding.name());
        let reversed = start.reversed();
        let lengths = start.possible_lengths();
        let mut depth = lengths.least;
        let is_backwards = loop {
            self.announce(depth, stats);
            let before = stats.conflicts.unwrap_or(0);
            if let Some(cells) = self.solve(start, depth, stats)? {
                return Ok(Plan::forwards(cells));
            }
            // An outside solver is asked only what `encode` would write.
            let forwards = stats.conflicts.unwrap_or(0) - before;
            if self.is_outside() || forwards < TELLING_CONFLICTS {
                depth += lengths.step;
                continue;
            }
            if start.is_partial() {
                break false;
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
            depth += lengths.step;
            self.announce(depth, stats);
            if let Some(cells) = self.solve_in_cubes(chosen, depth, stats)? {
                return Ok(Plan {
                    cells,
                    is_backwards,
                });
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
                let (found, stats) = &mut *lock(shared);
                add_work(stats, &own);
                if let Some(cells) = solved? {
                    found.get_or_insert(cells);
                    is_found.store(true, Ordering::Relaxed);
                }
                Ok(())
            }
        });
        // A plan stands, though it has stopped the other cubes.
        let (found, _) = into_inner(shared);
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
    if !session.solve_counting(&walk.literals_along(opening), stats)? {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::npuzzle::board::{Board, Goal};
    use crate::npuzzle::check::violations;
    use itertools::{Itertools, iproduct};

    /// Every shortest solution as letters, by trying all move lists in order of length.
    fn all_by_trial(board: &Board) -> Vec<String> {
        let mut layer = vec![(board.clone(), Vec::<Move>::new())];
        loop {
            let solved = layer
                .iter()
                .filter(|(now, _)| violations(now, &[]).is_empty());
            let solutions = solved
                .map(|(_, moves)| moves.iter().join(""))
                .sorted()
                .collect_vec();
            if !solutions.is_empty() {
                return solutions;
            }
            let mut next = Vec::new();
            for ((now, moves), step) in iproduct!(&layer, Move::ALL) {
                if moves.last() != Some(&step.opposite())
                    && let Some(after) = now.after(step)
                {
                    next.push((after, [&moves[..], &[step]].concat()));
                }
            }
            layer = next;
        }
    }

    /// Solvable boards of each shape, near enough to their goals for [`all_by_trial`].
    fn boards() -> Vec<Board> {
        let budget = Budget::default();
        let mut boards = vec!["0 3/2 1".parse().unwrap(), "1 2/3 0".parse().unwrap()];
        for (width, height) in [(3, 2), (2, 3), (4, 2), (2, 4), (3, 3)] {
            let mut blank_and_one = vec![None; width * height];
            blank_and_one[0] = Some(3);
            blank_and_one[width] = Some(0);
            let goals = [
                Goal::Snail,
                Goal::FirstRow,
                Goal::Fringe,
                Goal::Partial(blank_and_one),
            ];
            for (goal, index) in iproduct!(&goals, 0..2) {
                let solved = Board::solved(width, height, goal).unwrap();
                boards.push(solved.walked(14, 3, index, &budget).unwrap().unwrap());
            }
        }
        boards
    }

    #[test]
    fn every_encoding_lists_each_shortest_plan_once() {
        let options = Options::default();
        let budget = Budget::default().started();
        let mut boards_with_several = 0;
        for board in boards() {
            let expected = all_by_trial(&board);
            if expected.len() > 1 {
                boards_with_several += 1;
            }
            for &encoding in Encoding::ALL {
                let planner = Planner {
                    encoding,
                    options: &options,
                    budget: &budget,
                };
                let mut listed = Vec::new();
                let mut visit = |moves: &[Move], _: &Stats| {
                    listed.push(moves.iter().join(""));
                    ControlFlow::Continue(())
                };
                let start = Position::of(&board);
                let ended = planner.all_shortest(&start, &mut Stats::default(), &mut visit);
                assert!(ended.is_ok());
                listed.sort();
                assert_eq!(listed, expected, "{encoding} on {board:?}");
            }
        }
        assert!(boards_with_several > 1);
    }

    /// A proof and an exported formula rely on this, though the planner stops at the least depth.
    #[test]
    fn a_formula_has_a_plan_at_every_depth_from_the_least() {
        let options = Options::default();
        let budget = Budget::default().started();
        for board in boards().iter().filter(|board| board.has_partial_goal()) {
            let least = all_by_trial(board)[0].len();
            let depths = least.saturating_sub(1)..least + 4;
            for (&encoding, depth) in iproduct!(Encoding::ALL, depths) {
                let planner = Planner {
                    encoding,
                    options: &options,
                    budget: &budget,
                };
                let found = planner.solve(&Position::of(board), depth, &mut Stats::default());
                let has_plan = matches!(found, Ok(Some(_)));
                assert_eq!(has_plan, depth >= least, "{encoding}, {depth}, {board:?}");
            }
        }
    }
}
