//! `compare`: searches against heuristics, one record for each pair.

use super::answer::NpuzzleAnswer;
use super::board_search::{BoardSearch, NodeCounts};
use super::input::Input;
use super::searched;
use super::tables::Cache;
use crate::api::context::Context;
use crate::api::memory::with_memory_share;
use crate::api::reply::Reply;
use crate::api::search::SearchSummary;
use crate::api::wire;
use crate::base::clock::Instant;
use crate::npuzzle::{Board, Costs, Engine, Heuristic, Metric, OwnHeuristic, Solver, TableSize};
use crate::search::Weight;
use crate::{Budget, Error, Progress, Result, Threads};
use itertools::Itertools;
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
    /// Some of [`Self::ALL_ENGINES`]. The default is [`Self::ENGINES`].
    pub engines: Vec<Engine>,
    /// The built-in heuristics. If neither these nor your own are given, it is all of them.
    pub heuristics: Vec<Heuristic>,
    /// Heuristics of your own, which run after those. A request that holds one cannot be
    /// serialized.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    #[serde(serialize_with = "wire::refuse_function")]
    pub own_heuristics: Vec<OwnHeuristic>,
    /// Runs A* once with each of these weights on its heuristic.
    pub weights: Vec<f64>,
    /// What counts as one move.
    pub metric: Metric,
    /// The price of a move in each direction.
    pub cost: Option<Costs>,
    /// Where pattern databases are kept.
    #[serde(flatten)]
    pub cache: Cache,
}

/// One row of the comparison.
struct Pairing {
    engine: Engine,
    heuristic: Option<String>,
    solver: Solver,
}

impl CompareOptions {
    /// The searches that are compared unless others are chosen.
    pub const ENGINES: &'static [Engine] = &[Engine::Astar, Engine::AstarPath, Engine::Idastar];

    /// The searches whose node counts can be held against each other.
    pub const ALL_ENGINES: &'static [Engine] = &[
        Engine::Astar,
        Engine::AstarPath,
        Engine::Idastar,
        Engine::Bfs,
        Engine::Greedy,
    ];

    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        self.validate()?;
        let solver = Solver::default()
            .textbook(true)
            .metric(self.metric)
            .costs(self.cost.unwrap_or_default())
            .tables(self.cache.tables(Some(TableSize::Default)));
        solver.validate()?;
        let pairings = self.pairings(&solver)?;
        let budget = with_memory_share(&context.budget, 1)
            .timeout(context.budget.time_allowed().unwrap_or(DEFAULT_TIMEOUT))
            .threads(Threads::new(1));
        let batch = self.input.batch()?.serial();
        batch.run(context, &|board, reply| {
            if self.has_guided_engine() && self.heuristics().contains(&Heuristic::Pdb) {
                // This loads the tables, so that no search pays for them. If it is stopped, the
                // search that needs them goes on with the loading.
                let loader = solver.clone().budget(reply.budget.clone());
                let _estimates = loader.estimates(&board)?;
            }
            compare(&board, &pairings, &budget, reply)
        });
        Ok(())
    }

    fn validate(&self) -> Result<()> {
        for engine in &self.engines {
            if !Self::ALL_ENGINES.contains(engine) {
                let choices = Self::ALL_ENGINES.iter().join(", ");
                return Err(
                    Error::input(format!("the {engine} engine cannot be compared"))
                        .with_hint(format!("choose from {choices}")),
                );
            }
        }
        if !self.weights.is_empty() && !self.engines().contains(&Engine::Astar) {
            return Err(Error::input(
                "option `weights` is for astar, which is not among the engines",
            ));
        }
        let has_chosen_heuristics = !self.heuristics.is_empty() || !self.own_heuristics.is_empty();
        if has_chosen_heuristics && !self.has_guided_engine() {
            return Err(Error::input("the bfs engine takes no heuristic"));
        }
        Ok(())
    }

    fn engines(&self) -> &[Engine] {
        if self.engines.is_empty() {
            Self::ENGINES
        } else {
            &self.engines
        }
    }

    fn has_guided_engine(&self) -> bool {
        self.engines().iter().any(|&engine| engine != Engine::Bfs)
    }

    fn heuristics(&self) -> &[Heuristic] {
        if self.heuristics.is_empty() && self.own_heuristics.is_empty() {
            Heuristic::ALL
        } else {
            &self.heuristics
        }
    }

    /// The rows, by engine, then by weight, then by heuristic.
    fn pairings(&self, base: &Solver) -> Result<Vec<Pairing>> {
        let mut pairings = Vec::new();
        for &engine in self.engines() {
            let solver = base.clone().engine(engine);
            match engine {
                Engine::Bfs => pairings.push(Pairing {
                    engine,
                    heuristic: None,
                    solver,
                }),
                Engine::Astar if !self.weights.is_empty() => {
                    for &weight in &self.weights {
                        let weighted = solver.clone().weight(Weight::new(weight)?);
                        pairings.extend(self.with_each_heuristic(engine, &weighted));
                    }
                }
                _ => pairings.extend(self.with_each_heuristic(engine, &solver)),
            }
        }
        Ok(pairings)
    }

    fn with_each_heuristic(&self, engine: Engine, solver: &Solver) -> Vec<Pairing> {
        let pairing = |name: &str, solver: Solver| Pairing {
            engine,
            heuristic: Some(name.to_owned()),
            solver,
        };
        let mut pairings = Vec::new();
        for &heuristic in self.heuristics() {
            pairings.push(pairing(
                heuristic.name(),
                solver.clone().heuristic(heuristic),
            ));
        }
        for own in &self.own_heuristics {
            pairings.push(pairing(
                own.name(),
                solver.clone().own_heuristic(own.clone()),
            ));
        }
        pairings
    }
}

fn compare(
    board: &Board,
    pairings: &[Pairing],
    budget: &Budget,
    reply: &mut Reply<'_, '_>,
) -> Result<()> {
    let total = pairings.len() as u64;
    for (pairing, done) in pairings.iter().zip(0..) {
        if budget.is_interrupted() {
            break;
        }
        let mut task = format!("board {}: {}", reply.label.id, pairing.engine);
        if let Some(heuristic) = &pairing.heuristic {
            task.push_str(&format!(" with {heuristic}"));
        }
        budget.report(Progress::Working {
            task: &task,
            done,
            total,
        });
        reply.send(search(board, pairing, budget)?);
    }
    budget.report(Progress::Working {
        task: "",
        done: total,
        total,
    });
    Ok(())
}

fn search(board: &Board, pairing: &Pairing, budget: &Budget) -> Result<NpuzzleAnswer> {
    let mut solver = pairing.solver.clone().budget(budget.clone());
    let start = Instant::now();
    let outcome = solver.solve(board)?;
    let stats = solver.stats();
    let summary = SearchSummary::new(stats, start.elapsed().as_secs_f64());
    let mut search = BoardSearch::new(&solver, summary);
    // An impossible board is not searched, but its record must still say which pair it is for.
    search.nodes = Some(NodeCounts::new(pairing.heuristic.as_deref(), stats));
    let mut answer = searched::answer(board.clone(), outcome, &solver, search);
    if let NpuzzleAnswer::Solved {
        solution,
        branching,
        ..
    } = &mut answer
    {
        let depth = solution.metric().count(solution.moves());
        *branching = effective_branching(depth, stats.generated);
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
