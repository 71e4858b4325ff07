//! `compare`: searches against heuristics, one record for each pair.

use super::answer::NpuzzleAnswer;
use super::input::Input;
use super::searched;
use super::tables::Cache;
use crate::api::context::Context;
use crate::api::memory::with_memory_share;
use crate::api::reply::Reply;
use crate::api::search::SearchSummary;
use crate::base::clock::Instant;
use crate::npuzzle::{Board, Costs, Engine, Heuristic, Solver, TableSize};
use crate::{Budget, Error, Progress, Result, Threads};
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// What each search gets where the budget has no timeout.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// The options of `compare`. The budget's timeout is for each search, and is 10 s by default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CompareOptions {
    /// The boards.
    #[serde(flatten)]
    pub input: Input,
    /// Some of [`Self::ENGINES`]. The default is all of them.
    pub engines: Vec<Engine>,
    /// The heuristics. The default is all of them.
    pub heuristics: Vec<Heuristic>,
    /// The price of a move in each direction.
    pub cost: Option<Costs>,
    /// Where pattern databases are kept.
    #[serde(flatten)]
    pub cache: Cache,
}

impl CompareOptions {
    /// The searches whose node counts can be held against each other.
    pub const ENGINES: &'static [Engine] = &[Engine::Astar, Engine::AstarPath, Engine::Idastar];

    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        if let Some(other) = self
            .engines
            .iter()
            .find(|engine| !Self::ENGINES.contains(engine))
        {
            return Err(
                Error::input(format!("the {other} engine cannot be compared"))
                    .with_hint(format!("choose from {}", Self::ENGINES.iter().join(", "))),
            );
        }
        let solver = Solver::default()
            .textbook(true)
            .costs(self.cost.unwrap_or_default())
            .tables(self.cache.tables(Some(TableSize::Default)));
        let budget = with_memory_share(&context.budget, 1)
            .timeout(context.budget.time_allowed().unwrap_or(DEFAULT_TIMEOUT))
            .threads(Threads::new(1));
        let batch = self.input.batch()?.serial();
        batch.run(context, &|board, reply| {
            self.compare(&board, &solver, &budget, reply)
        });
        Ok(())
    }

    fn compare(
        &self,
        board: &Board,
        solver: &Solver,
        budget: &Budget,
        reply: &mut Reply<'_, '_>,
    ) -> Result<()> {
        let engines = if self.engines.is_empty() {
            Self::ENGINES
        } else {
            &self.engines
        };
        let heuristics = if self.heuristics.is_empty() {
            Heuristic::ALL
        } else {
            &self.heuristics
        };
        if heuristics.contains(&Heuristic::Pdb) {
            // This loads the tables, so that no search pays for them. If it is stopped, the search
            // that needs them goes on with the loading.
            let _estimates = solver
                .clone()
                .budget(reply.budget.clone())
                .estimates(board)?;
        }
        let total = (engines.len() * heuristics.len()) as u64;
        for ((&engine, &heuristic), done) in iproduct!(engines, heuristics).zip(0..) {
            if budget.is_interrupted() {
                break;
            }
            let task = format!("board {}: {engine} with {heuristic}", reply.label.id);
            budget.report(Progress::Working {
                task: &task,
                done,
                total,
            });
            let solver = solver.clone().engine(engine).budget(budget.clone());
            reply.send(search(board, solver, heuristic)?);
        }
        budget.report(Progress::Working {
            task: "",
            done: total,
            total,
        });
        Ok(())
    }
}

fn search(board: &Board, solver: Solver, heuristic: Heuristic) -> Result<NpuzzleAnswer> {
    let mut solver = solver.heuristic(heuristic);
    let start = Instant::now();
    let outcome = solver.solve(board)?;
    let summary = SearchSummary::new(solver.stats(), start.elapsed().as_secs_f64());
    // An impossible board is not searched, but its record must still say which pair it is for.
    let mut stats = solver.stats().clone();
    stats.heuristic = Some(heuristic.name());
    let mut answer = searched::answer(board.clone(), outcome, &stats, summary);
    if let NpuzzleAnswer::Solved {
        solution,
        branching,
        ..
    } = &mut answer
    {
        *branching = effective_branching(solution.moves().len(), stats.generated);
    }
    Ok(answer)
}

/// The b, to four decimals, for which b + b² + ... + b^length is the number of nodes generated.
fn effective_branching(length: usize, generated: u64) -> Option<f64> {
    const BISECTIONS: usize = 80;
    if length == 0 {
        return None;
    }
    let nodes = generated as f64;
    let tree_size = |branching: f64| (0..length).fold(0.0, |size, _| (size + 1.0) * branching);
    let mut low = 0.0;
    let mut high = nodes;
    for _ in 0..BISECTIONS {
        let middle = f64::midpoint(low, high);
        if tree_size(middle) > nodes {
            high = middle;
        } else {
            low = middle;
        }
    }
    Some((low * 1e4).round() / 1e4)
}
