//! `compare`: searches against heuristics, in one table.

use super::answer::Answer;
use super::{Input, cache, spelt};
use crate::cli::batch::Batch;
use crate::cli::context::Context;
use crate::cli::flags::one_of;
use crate::cli::{Exit, table, usage};
use clap::Args;
use itertools::Itertools;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use ziggusat::npuzzle::{Costs, Engine, Heuristic, Solver, TableSize};
use ziggusat::{Id, Outcome, Result, Threads};

const SEARCHES: &[Engine] = &[Engine::Astar, Engine::AstarPath, Engine::Idastar];
const COLUMNS: [&str; 11] = [
    "board",
    "engine",
    "heuristic",
    "status",
    "length",
    "cost",
    "optimal",
    "expanded",
    "generated",
    "seconds",
    "branching",
];

/// What each cell gets without `--timeout`.
const USUAL_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct Compare {
    /// The searches [default: all]
    #[arg(long, value_delimiter = ',', value_parser = one_of(SEARCHES))]
    engines: Vec<Engine>,
    /// The heuristics [default: all]
    #[arg(long, value_delimiter = ',', value_parser = one_of(Heuristic::ALL))]
    heuristics: Vec<Heuristic>,
    /// The price of a tile's move in each direction, such as left=0.5
    #[arg(long)]
    cost: Option<Costs>,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    input: Input,
}

impl Compare {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let engines = if self.engines.is_empty() {
            SEARCHES
        } else {
            &self.engines
        };
        let heuristics = if self.heuristics.is_empty() {
            Heuristic::ALL
        } else {
            &self.heuristics
        };
        let untimed = Solver::default()
            .textbook(true)
            .costs(self.cost.unwrap_or_default())
            .tables(cache().size(TableSize::Default));
        let budget = context
            .hungry_budget(1)
            .timeout(context.flags.timeout.unwrap_or(USUAL_TIMEOUT))
            .threads(Threads::new(1));
        let rows = Mutex::new(vec![table::header(&COLUMNS)]);
        let exit = Batch::new(context)
            .in_turn()
            .run(self.input.items(context)?, |board, reply| {
                if heuristics.contains(&Heuristic::Pdb) {
                    // Loads the tables, so that no cell pays for them.
                    let _values = untimed
                        .clone()
                        .budget(context.budget.clone())
                        .estimates(&board)?;
                }
                let name = if let Id::Text(id) = &reply.label.id {
                    id.clone()
                } else {
                    spelt(&board)
                };
                for (done, (&engine, &heuristic)) in engines
                    .iter()
                    .cartesian_product(heuristics)
                    .enumerate()
                    .take_while(|_| !context.is_cancelled())
                {
                    context.console.measure(
                        &format!("{name}: {engine} with {heuristic}"),
                        done as u64,
                        (engines.len() * heuristics.len()) as u64,
                    );
                    let (mut solver, start) = (
                        untimed
                            .clone()
                            .engine(engine)
                            .heuristic(heuristic)
                            .budget(budget.clone()),
                        Instant::now(),
                    );
                    let outcome = solver.solve(&board)?;
                    let (seconds, mut stats) =
                        (start.elapsed().as_secs_f64(), solver.stats().clone());
                    stats.heuristic = Some(heuristic.name());
                    let answer = Answer {
                        board: &board,
                        outcome: &outcome,
                        stats: &stats,
                        seconds,
                    };
                    reply.raise(answer.exit());
                    reply.record(answer.status(), |record| {
                        answer.fields(record);
                        record.optional("branching", branching(&answer));
                    });
                    let _more = reply.stream();
                    rows.lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .extend((!reply.json).then(|| row(&name, &answer)));
                }
                Ok(())
            });
        let rows = rows.into_inner().unwrap_or_else(PoisonError::into_inner);
        let text = if self.csv {
            csv(&rows)?
        } else {
            table::markdown(&rows, 4)
        };
        context.console.clear();
        // The table is printed even after Ctrl-C, with the cells that were done.
        if rows.len() > 1 {
            context.say(&text);
        }
        Ok(exit)
    }
}

fn row(name: &str, answer: &Answer<'_>) -> Vec<String> {
    let stats = answer.stats;
    let (status, solution) = match answer.outcome {
        Outcome::Found(solution) => (
            "solved".to_owned(),
            [
                solution.moves().len().to_string(),
                solution.cost().to_string(),
                solution.is_optimal().to_string(),
            ],
        ),
        Outcome::Impossible => ("impossible".to_owned(), Default::default()),
        Outcome::Unknown(why) => (why.to_string(), Default::default()),
    };
    let names = [
        name,
        stats.engine,
        stats.heuristic.unwrap_or_default(),
        &status,
    ]
    .map(str::to_owned);
    let branching = branching(answer).map_or(String::new(), |factor| format!("{factor:.3}"));
    [
        &names[..],
        &solution,
        &[
            stats.expanded.to_string(),
            stats.generated.to_string(),
            format!("{:.6}", answer.seconds),
            branching,
        ],
    ]
    .concat()
}

/// The effective branching factor: the b for which b + b² + ... + b^length is the number of nodes generated.
fn branching(answer: &Answer<'_>) -> Option<f64> {
    let Outcome::Found(solution) = answer.outcome else {
        return None;
    };
    let (length, nodes) = (
        Some(solution.moves().len()).filter(|&length| length > 0)?,
        answer.stats.generated as f64,
    );
    let (low, _) = (0..80).fold((0.0, nodes), |(low, high): (f64, f64), _| {
        let middle = low.midpoint(high);
        if (0..length).fold(0.0, |tree, _| (tree + 1.0) * middle) > nodes {
            (low, middle)
        } else {
            (middle, high)
        }
    });
    Some((low * 1e4).round() / 1e4)
}

fn csv(rows: &[Vec<String>]) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let bytes = rows
        .iter()
        .try_for_each(|row| writer.write_record(row))
        .ok()
        .and_then(|()| writer.into_inner().ok());
    bytes
        .map(|bytes| String::from_utf8_lossy(&bytes).trim_end().to_owned())
        .ok_or_else(|| usage("the table cannot be written as CSV"))
}
