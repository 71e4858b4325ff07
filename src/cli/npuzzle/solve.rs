//! `solve`.

use super::answer::{Answer, QUICK_HINT, goal_name, other_goals};
use super::{Input, cache};
use crate::cli::batch::Batch;
use crate::cli::context::{Context, relay};
use crate::cli::flags::{Parts, Solving, one_of};
use crate::cli::record::Record;
use crate::cli::reply::{Prose, Reply};
use crate::cli::{Exit, counted, disagreement, usage, write_file};
use clap::Args;
use itertools::Itertools;
use std::path::PathBuf;
use std::sync::Arc;
use ziggusat::npuzzle::{
    Board, Costs, Encoding, Engine, Heuristic, Notation, Solution, Solver, TableSize, Tables,
};
use ziggusat::{Budget, Outcome, Progress, Result};

#[derive(Args)]
pub struct Solve {
    /// How to search; all but quick find a cheapest solution
    #[arg(long, default_value_t, value_parser = one_of(Engine::ALL))]
    engine: Engine,
    /// The heuristic [default: the best that is admissible]
    #[arg(long, conflicts_with = "cross_check", value_parser = one_of(Heuristic::ALL))]
    heuristic: Option<Heuristic>,
    /// The price of a tile's move in each direction, such as left=0.5,up=3; the rest cost 1
    #[arg(long, conflicts_with = "cross_check")]
    cost: Option<Costs>,
    /// The pattern databases [default: the large ones if they are built]
    #[arg(long, value_parser = one_of(TableSize::ALL))]
    tables: Option<TableSize>,
    /// The planning encoding, which implies --engine sat; `npuzzle encodings` describes them
    #[arg(long, value_parser = one_of(Encoding::ALL))]
    encoding: Option<Encoding>,
    /// Show the tile's direction, the blank's, or the tiles moved
    #[arg(long, default_value_t, value_parser = one_of(Notation::ALL))]
    notation: Notation,
    /// Show the board after each move
    #[arg(long, conflicts_with = "json")]
    steps: bool,
    /// Write the solution of one board as an animated SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    parts: Parts,
    #[command(flatten)]
    solving: Solving,
}

impl Solve {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let tables = self.tables.into_iter().fold(cache(), Tables::size);
        self.validate(&tables)?;
        let items = self.input.items(context)?;
        let items = if self.svg.is_some() {
            items.counted()
        } else {
            items
        };
        if self.svg.is_some() && items.many {
            return Err(usage("--svg animates one board, and there are several"));
        }
        let is_hungry = matches!(
            self.engine,
            Engine::Astar | Engine::AstarPath | Engine::Quick
        );
        let budget = if is_hungry {
            context.hungry_budget(if items.many { context.jobs } else { 1 })
        } else {
            context.budget.clone()
        };
        Ok(Batch::new(context)
            .named(self.solving.proof.is_some())
            .run(items, |board, reply| {
                let solved = self.solve(
                    &board,
                    &tables,
                    watched(&budget, reply).started(),
                    &reply.label.name,
                );
                context.console.track(reply.ticket, None);
                let (outcome, solver) = solved?;
                reply.statistics(solver.stats());
                let answer = Answer {
                    board: &board,
                    outcome: &outcome,
                    stats: solver.stats(),
                    seconds: reply.seconds(),
                };
                let fields = |record: &mut Record<'_>| {
                    answer.fields(record);
                    let Outcome::Found(solution) = &outcome else {
                        return;
                    };
                    if self.notation != Notation::Direction {
                        record
                            .field("notation", self.notation.name())
                            .field("notated", &self.notation.write(&board, solution.moves()));
                    }
                    record.optional("cross_checked", self.solving.cross_check.then_some(true));
                };
                reply.answer(answer.status(), answer.exit(), fields, || {
                    self.prose(&answer)
                });
                let Outcome::Found(solution) = &outcome else {
                    return Ok(());
                };
                if self.steps {
                    self.film(&board, solution, reply);
                }
                let Some(path) = &self.svg else { return Ok(()) };
                let animation = board.svg(solution.moves())?;
                write_file(path, |file| writeln!(file, "{animation}"))
            }))
    }

    fn engine(&self) -> Engine {
        if self.engine == Engine::Auto && (self.parts.are_chosen() || self.solving.cross_check) {
            Engine::Sat
        } else {
            self.engine
        }
    }

    fn validate(&self, tables: &Tables) -> Result<()> {
        let engine = self.engine();
        if engine != Engine::Sat && (self.parts.are_chosen() || self.solving.cross_check) {
            return Err(usage(format!(
                "--cross-check, --amo, --cardinality and --no-redundant need the sat engine, not {engine}"
            )));
        }
        if self.tables.is_some()
            && !self.solving.cross_check
            && matches!(engine, Engine::Sat | Engine::Quick)
        {
            return Err(usage(format!("the {engine} engine uses no tables")));
        }
        if let Some(heuristic) = self
            .heuristic
            .filter(|&heuristic| self.tables.is_some() && heuristic != Heuristic::Pdb)
        {
            return Err(usage(format!("the {heuristic} heuristic uses no tables")));
        }
        self.solver(tables, Budget::default(), "").validate()?;
        self.solving.prepare()
    }

    fn solver(&self, tables: &Tables, budget: Budget, name: &str) -> Solver {
        let solver = Solver::default()
            .engine(self.engine())
            .costs(self.cost.unwrap_or_default())
            .tables(tables.clone())
            .budget(budget);
        let solver = self
            .heuristic
            .into_iter()
            .fold(solver, Solver::heuristic)
            .sat(self.solving.options(&self.parts, name));
        self.encoding.into_iter().fold(solver, Solver::encoding)
    }

    fn solve(
        &self,
        board: &Board,
        tables: &Tables,
        budget: Budget,
        name: &str,
    ) -> Result<(Outcome<Solution>, Solver)> {
        let mut solver = self.solver(tables, budget.clone(), name);
        let outcome = solver.solve(board)?;
        if let Outcome::Found(plan) = &outcome
            && self.solving.cross_check
        {
            match Solver::default()
                .tables(tables.clone())
                .budget(budget)
                .solve(board)?
                .map(|other| other.moves().len())
            {
                Outcome::Found(length) if length == plan.moves().len() => {}
                Outcome::Unknown(why) => return Ok((Outcome::Unknown(why), solver)),
                other => {
                    return Err(disagreement(format!(
                        "SAT needs {} moves and IDA* says {other:?}",
                        plan.moves().len()
                    )));
                }
            }
        }
        Ok((outcome, solver))
    }

    fn prose(&self, answer: &Answer<'_>) -> Prose {
        let (board, bound) = (answer.board, answer.stats.lower_bound);
        let goal = format!("goal {}", goal_name(board));
        let solution = match answer.outcome {
            Outcome::Found(solution) => solution,
            Outcome::Impossible => {
                let lines = board.obstacle().into_iter().chain(other_goals(board));
                return (
                    format!("impossible for the {goal}"),
                    lines.map(|line| format!("  {line}")).join("\n"),
                );
            }
            Outcome::Unknown(why) => {
                let known = bound.map_or(String::new(), |bound| {
                    format!(": any solution costs at least {bound}")
                });
                return (
                    format!("unknown ({why}){known}"),
                    if self.engine == Engine::Quick {
                        String::new()
                    } else {
                        format!("  {QUICK_HINT}")
                    },
                );
            }
        };
        let mut facts = vec![counted(solution.moves().len(), "move")];
        facts.extend(self.cost.map(|_| format!("cost {}", solution.cost())));
        facts.push(match (solution.is_optimal(), bound) {
            (true, _) if self.solving.cross_check => "optimal by both SAT and IDA*".to_owned(),
            (true, _) => "optimal".to_owned(),
            (false, Some(bound)) if self.engine == Engine::Quick => {
                format!("not proved optimal (the optimum is at least {bound})")
            }
            (false, _) => "not proved optimal".to_owned(),
        });
        (
            format!("{}, {goal}", facts.join(", ")),
            self.notation.write(board, solution.moves()),
        )
    }

    /// Streams the board before the first move and after each.
    fn film(&self, board: &Board, solution: &Solution, reply: &mut Reply<'_>) {
        reply.line(&format!("\nstart\n{board}"));
        let mut now = board.clone();
        for (&step, number) in solution.moves().iter().zip(1..) {
            let Some(next) = now.after(step).filter(|_| reply.stream().is_continue()) else {
                return;
            };
            reply.line(&format!(
                "\nmove {number}: {}\n{next}",
                self.notation.write(&now, &[step])
            ));
            now = next;
        }
    }
}

/// The budget, with the climbing lower bound shown on the console.
fn watched(budget: &Budget, reply: &Reply<'_>) -> Budget {
    let (console, ticket, id) = (
        Arc::clone(&reply.context.console),
        reply.ticket,
        reply.label.id.clone(),
    );
    budget.clone().on_progress(move |progress| match progress {
        Progress::LowerBound(bound) => console.track(
            ticket,
            Some(format!(
                "board {id} costs at least {bound}, and the search goes on; {QUICK_HINT}"
            )),
        ),
        other => relay(&console, other),
    })
}
