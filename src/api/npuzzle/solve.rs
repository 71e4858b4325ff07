//! `solve`, and its cross-check.

use super::answer::NpuzzleAnswer;
use super::input::Input;
use super::searched::{self, QUICK_HINT};
use super::tables::Cache;
use crate::api::context::Context;
use crate::api::memory::with_memory_share;
use crate::api::reply::Reply;
use crate::api::sat_options::{EncodingParts, Solving, exclusive};
use crate::host::files;
use crate::npuzzle::{
    Board, Costs, Encoding, Engine, Heuristic, Notation, Solution, Solver, TableSize, Tables,
};
use crate::{Budget, Error, Outcome, Progress, Result};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// The options of `solve`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The boards.
    #[serde(flatten)]
    pub input: Input,
    /// How to search. All engines but `quick` find a cheapest solution.
    pub engine: Engine,
    /// The heuristic. The default is the best that is admissible.
    pub heuristic: Option<Heuristic>,
    /// The price of a move in each direction.
    pub cost: Option<Costs>,
    /// The pattern databases. The default is the large ones if they are built.
    pub tables: Option<TableSize>,
    /// Where they are kept.
    #[serde(flatten)]
    pub cache: Cache,
    /// The planning encoding, which implies the SAT engine.
    pub encoding: Option<Encoding>,
    /// The parts of the encoding.
    #[serde(flatten)]
    pub parts: EncodingParts,
    /// The solver, proofs and the cross-check.
    #[serde(flatten)]
    pub solving: Solving,
    /// A second way to write the moves.
    pub notation: Notation,
    /// A file to which to write the solution of the one board as an animated SVG.
    pub svg: Option<PathBuf>,
}

impl SolveOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let tables = self.cache.tables(self.tables);
        self.validate(&tables)?;
        self.solving.make_proof_folder()?;
        let mut batch = self
            .input
            .batch()?
            .with_proofs(self.solving.proof.is_some());
        if let Some(path) = &self.svg {
            files::refuse_misleading_name(path)?;
            batch = batch.read_ahead();
            if batch.may_be_several() {
                return Err(Error::input(
                    "option `svg` animates one board, and there are several",
                ));
            }
        }
        let budget = match self.engine {
            Engine::Astar | Engine::AstarPath | Engine::Quick => {
                with_memory_share(&context.budget, batch.jobs_at_once(context))
            }
            _ => context.budget.clone(),
        };
        batch.run(&context.with_budget(budget), &|board, reply| {
            self.solving.attribute(self.answer(board, &tables, reply))
        });
        Ok(())
    }

    /// The name of an option that is set and that only the SAT engine takes.
    fn sat_option(&self) -> Option<&'static str> {
        if self.solving.cross_check {
            Some("cross_check")
        } else {
            self.parts.chosen()
        }
    }

    fn engine(&self) -> Engine {
        match self.engine {
            Engine::Auto if self.sat_option().is_some() => Engine::Sat,
            chosen => chosen,
        }
    }

    fn validate(&self, tables: &Tables) -> Result<()> {
        let engine = self.engine();
        if let Some(option) = self.sat_option()
            && engine != Engine::Sat
        {
            return Err(Error::input(format!(
                "option `{option}` needs the sat engine, not {engine}"
            )));
        }
        if self.solving.cross_check && self.heuristic.is_some() {
            return Err(exclusive("heuristic", "cross_check"));
        }
        if self.solving.cross_check && self.cost.is_some() {
            return Err(exclusive("cost", "cross_check"));
        }
        if self.tables.is_some() {
            self.require_use_of_tables()?;
        }
        self.solving.validate()?;
        self.solver(tables, "").validate()
    }

    fn require_use_of_tables(&self) -> Result<()> {
        let engine = self.engine();
        if matches!(engine, Engine::Sat | Engine::Quick) && !self.solving.cross_check {
            return Err(Error::input(format!("the {engine} engine uses no tables")));
        }
        match self.heuristic {
            None | Some(Heuristic::Pdb) => Ok(()),
            Some(other) => Err(Error::input(format!(
                "the {other} heuristic uses no tables"
            ))),
        }
    }

    fn solver(&self, tables: &Tables, file_name: &str) -> Solver {
        let mut solver = Solver::default()
            .engine(self.engine())
            .costs(self.cost.unwrap_or_default())
            .tables(tables.clone())
            .sat(self.solving.options(&self.parts, file_name));
        if let Some(heuristic) = self.heuristic {
            solver = solver.heuristic(heuristic);
        }
        if let Some(encoding) = self.encoding {
            solver = solver.encoding(encoding);
        }
        solver
    }

    fn answer(&self, board: Board, tables: &Tables, reply: &mut Reply<'_, '_>) -> Result<()> {
        let budget = with_named_bounds(reply);
        let mut solver = self
            .solver(tables, &reply.label.file_name)
            .budget(budget.clone());
        let mut outcome = solver.solve(&board)?;
        if self.solving.cross_check
            && let Outcome::Found(plan) = outcome
        {
            let native = Solver::default().tables(tables.clone()).budget(budget);
            outcome = cross_check(&board, plan, native)?;
        }
        let summary = reply.search_ended(solver.stats());
        let mut answer = searched::answer(board, outcome, solver.stats(), summary);

        let mut animation = None;
        if let NpuzzleAnswer::Solved {
            board,
            solution,
            notation,
            notated,
            cross_checked,
            ..
        } = &mut answer
        {
            if self.notation != Notation::Direction {
                *notation = Some(self.notation);
                *notated = Some(self.notation.write(board, solution.moves()));
            }
            *cross_checked = self.solving.cross_check;
            animation = self
                .svg
                .as_ref()
                .map(|path| (path, board.svg(solution.moves())));
        }
        // The answer stands even if its animation cannot be made.
        reply.send(answer);
        if let Some((path, picture)) = animation {
            let picture = picture?;
            files::write_file(path, |out| writeln!(out, "{picture}"))?;
        }
        Ok(())
    }
}

/// The plan, if IDA* finds the same length. It is unknown if IDA* is stopped.
fn cross_check(board: &Board, plan: Solution, mut native: Solver) -> Result<Outcome<Solution>> {
    let length = plan.moves().len();
    let other = match native.solve(board)? {
        Outcome::Found(other) if other.moves().len() == length => return Ok(Outcome::Found(plan)),
        Outcome::Unknown(reason) => return Ok(Outcome::Unknown(reason)),
        Outcome::Found(other) => format!("needs {}", other.moves().len()),
        Outcome::Impossible => "finds the board impossible".to_owned(),
    };
    Err(Error::disagreement(format!(
        "SAT needs {length} moves and IDA* {other}"
    )))
}

/// The job's budget, whose listener is told which board each lower bound is about.
fn with_named_bounds(reply: &Reply<'_, '_>) -> Budget {
    let outer = reply.budget.clone();
    let id = reply.label.id.clone();
    reply
        .budget
        .clone()
        .on_progress(move |progress| match progress {
            Progress::LowerBound(lower_bound) => outer.report(Progress::Searching {
                id: &id,
                lower_bound,
                hint: QUICK_HINT,
            }),
            other => outer.report(other),
        })
}
