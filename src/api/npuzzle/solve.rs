//! `solve`: one solution with its trace and pictures, or all the cheapest.

use super::answer::NpuzzleAnswer;
use super::board_search::BoardSearch;
use super::solve_options::SolveOptions;
use super::{cross_check, searched};
use crate::api::context::Context;
use crate::api::memory::with_memory_share;
use crate::api::reply::Reply;
use crate::host::files;
use crate::npuzzle::{
    Board, Engine, Expansion, Metric, SearchTree, Solution, SolveMode, Solver, Tables,
};
use crate::{Budget, Error, Outcome, Progress, Result};
use std::ops::ControlFlow;
use std::path::Path;

/// With the default tables, a board up to the 15-puzzle's size is solved before progress is shown.
const MOST_CELLS_SOLVED_AT_ONCE: usize = 16;

impl SolveOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let tables = self.cache.tables(self.tables);
        let engine = self.validate(&tables)?;
        self.solving.make_proof_folder()?;
        let mut batch = self
            .input
            .batch()?
            .with_proofs(self.solving.proof.is_some());
        for (option, verb, path) in [
            ("svg", "animates", &self.svg),
            ("tree", "draws the search of", &self.tree),
        ] {
            let Some(path) = path else {
                continue;
            };
            files::refuse_misleading_name(path)?;
            batch = batch.read_ahead();
            if batch.may_be_several() {
                return Err(Error::input(format!(
                    "option `{option}` {verb} one board, and there are several"
                )));
            }
        }
        let budget = match engine {
            Engine::Sat => context.budget.clone(),
            // This metric's tables take the most, and all of the boards share them.
            Engine::Idastar if self.metric == Metric::Multi => {
                with_memory_share(&context.budget, 1)
            }
            _ => with_memory_share(&context.budget, batch.jobs_at_once(context)),
        };
        batch.run(&context.with_budget(budget), &|board, reply| {
            self.solving.attribute(self.answer(board, &tables, reply))
        });
        Ok(())
    }

    fn answer(&self, board: Board, tables: &Tables, reply: &mut Reply<'_, '_>) -> Result<()> {
        if self.tables.is_some() && board.has_partial_goal() {
            reply.warn("option `tables` has no effect, since they are for whole goals".to_owned());
        }
        let solver = self.solver(tables, &reply.label.file_name)?;
        let budget = with_named_bounds(&board, &solver, reply);
        let mut second_opinion = None;
        if self.solving.cross_check {
            let native = Solver::default().engine(Engine::Idastar);
            second_opinion = Some(native.tables(tables.clone()).budget(budget.clone()));
        }
        let solver = solver.budget(budget);
        match (self.listing.is_wanted(), second_opinion) {
            (true, Some(native)) => self.list_cross_checked(board, solver, native, reply),
            (true, None) => self.list(board, solver, reply),
            (false, native) => self.solve_one(board, solver, native, reply),
        }
    }

    fn solve_one(
        &self,
        board: Board,
        mut solver: Solver,
        second_opinion: Option<Solver>,
        reply: &mut Reply<'_, '_>,
    ) -> Result<()> {
        let mut tree = None;
        if self.tree.is_some() {
            tree = Some(SearchTree::new(&board, self.tree_size())?);
        }
        let mut outcome = match self.mode() {
            SolveMode::Traced => self.solve_traced(&board, &mut solver, &mut tree, reply)?,
            _ => solver.solve(&board)?,
        };
        if let Some(native) = second_opinion
            && let Outcome::Found(plan) = outcome
        {
            outcome = cross_check::same_length(&board, plan, native)?;
        }
        // The answer stands even if its pictures cannot be made.
        self.send_outcome(board.clone(), outcome.clone(), &solver, reply);

        let solution = outcome.found();
        if let (Some(path), Some(tree)) = (&self.tree, tree)
            && board.is_solvable()
        {
            write_picture(path, &tree.svg(solution.as_ref().map(Solution::moves)))?;
        }
        if let (Some(path), Some(solution)) = (&self.svg, solution) {
            write_picture(path, &board.svg(solution.moves())?)?;
        }
        Ok(())
    }

    fn solve_traced(
        &self,
        board: &Board,
        solver: &mut Solver,
        tree: &mut Option<SearchTree>,
        reply: &mut Reply<'_, '_>,
    ) -> Result<Outcome<Solution>> {
        let mut number = 0;
        solver.trace(board, |expansion| {
            if let Some(tree) = tree {
                tree.add(expansion);
            }
            if self.trace {
                reply.send(expanded(number, board, expansion));
            }
            number += 1;
            ControlFlow::Continue(())
        })
    }

    /// Sends each cheapest solution as it is found.
    fn list(&self, board: Board, mut solver: Solver, reply: &mut Reply<'_, '_>) -> Result<()> {
        let mut given = 0;
        let outcome = solver.solve_all(&board, |solution, stats| {
            let search = BoardSearch::running(reply.search_so_far(stats));
            let answer = searched::solved(board.clone(), solution, None, search);
            reply.send(answer.notated_in(self.notation));
            given += 1;
            self.listing.after(given)
        })?;
        self.end_list(board, outcome, &solver, reply);
        Ok(())
    }

    /// Sends the solutions once both engines have listed them.
    fn list_cross_checked(
        &self,
        board: Board,
        mut planner: Solver,
        native: Solver,
        reply: &mut Reply<'_, '_>,
    ) -> Result<()> {
        let outcome = cross_check::same_solutions(&board, &mut planner, native)?;
        if let Outcome::Found(solutions) = &outcome {
            for solution in solutions {
                self.send_outcome(
                    board.clone(),
                    Outcome::Found(solution.clone()),
                    &planner,
                    reply,
                );
            }
        }
        self.end_list(board, outcome, &planner, reply);
        Ok(())
    }

    /// Says so if a list is empty or was stopped.
    fn end_list<T>(
        &self,
        board: Board,
        outcome: Outcome<T>,
        solver: &Solver,
        reply: &mut Reply<'_, '_>,
    ) {
        match outcome {
            Outcome::Found(_) => {
                reply.search_ended(solver.stats());
            }
            Outcome::Impossible => self.send_outcome(board, Outcome::Impossible, solver, reply),
            Outcome::Unknown(why) => self.send_outcome(board, Outcome::Unknown(why), solver, reply),
        }
    }

    fn send_outcome(
        &self,
        board: Board,
        outcome: Outcome<Solution>,
        solver: &Solver,
        reply: &mut Reply<'_, '_>,
    ) {
        let search = BoardSearch::new(solver, reply.search_ended(solver.stats()));
        let mut answer = searched::answer(board, outcome, solver, search);
        if self.solving.cross_check {
            answer = answer.cross_checked();
        }
        reply.send(answer.notated_in(self.notation));
    }
}

fn expanded(number: u64, board: &Board, expansion: &Expansion) -> NpuzzleAnswer {
    NpuzzleAnswer::Expanded {
        number,
        width: board.width(),
        height: board.height(),
        tiles: expansion.tiles.clone(),
        g: expansion.g,
        h: expansion.h,
        f: expansion.f,
        parent: expansion.parent,
        frontier: expansion.frontier,
        children: expansion.children.clone(),
    }
}

fn write_picture(path: &Path, picture: &str) -> Result<()> {
    files::write_file(path, |out| writeln!(out, "{picture}"))
}

/// The job's budget, whose listener is told which board each lower bound is about.
fn with_named_bounds(board: &Board, solver: &Solver, reply: &Reply<'_, '_>) -> Budget {
    let outer = reply.budget.clone();
    let id = reply.label.id.clone();
    // Advice on tables takes a look at the disk, which would slow a batch of easy boards.
    let hint = if board.width() * board.height() > MOST_CELLS_SOLVED_AT_ONCE {
        searched::faster_ways(board, solver)
    } else {
        searched::quick_hint(solver)
    };
    reply
        .budget
        .clone()
        .on_progress(move |progress| match progress {
            Progress::LowerBound(lower_bound) => outer.report(Progress::Searching {
                id: &id,
                lower_bound,
                hint: &hint,
            }),
            other => outer.report(other),
        })
}
