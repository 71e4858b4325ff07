//! `generate`, `minimize`, `grade` and `explain`.

use super::input::{Input, Variants};
use super::show::{self, Grid, Searched};
use super::solve::only_solution;
use crate::cli::batch::Batch;
use crate::cli::context::Context;
use crate::cli::flags::{self, one_of};
use crate::cli::record::Record;
use crate::cli::sources::{Item, Items};
use crate::cli::{Exit, counted, usage};
use clap::Args;
use itertools::Itertools;
use serde_json::json;
use ziggusat::towers::{Explanation, Level, Mark, Recipe, Solver, Step, Uniqueness};
use ziggusat::{Outcome, Result, Stop};

#[derive(Args)]
pub struct Generate {
    /// Cells along a side
    #[arg(long, value_name = "N")]
    size: usize,
    /// How hard [default: at most hard, or with --minimal any]
    #[arg(long, value_parser = one_of(Level::ALL))]
    level: Option<Level>,
    /// How many puzzles
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Give no cells, only counts
    #[arg(long)]
    edges_only: bool,
    /// Leave no clue that could be dropped with the solution still unique
    #[arg(long)]
    minimal: bool,
    #[command(flatten)]
    variants: Variants,
}

impl Generate {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let mut recipe = Recipe::new(self.size);
        (recipe.rules, recipe.level, recipe.seed) =
            (self.variants.rules(), self.level, flags::seed(self.seed));
        (recipe.edges_only, recipe.minimal) = (self.edges_only, self.minimal);
        recipe.validate()?;
        let advice = match self.minimal && self.level.is_some() {
            true => {
                ": few minimal puzzles are of this level; `minimize --level` drops all that the level allows"
            }
            false => ": no such puzzle turned up; try another level or size",
        };
        let indices = Items::new((0..self.count).map(|index| Item::made(Ok(index)))).counted();
        Ok(Batch::new(context).run(indices, |index, reply| {
            match recipe.generate(index, &context.budget)? {
                Outcome::Found(made) => {
                    let fields = |record: &mut Record<'_>| {
                        record
                            .merge(&show::object(&made.puzzle))
                            .field("solution", &Grid(&made.solution));
                        record
                            .field("level", made.level.name())
                            .field("seed", &recipe.seed);
                    };
                    let prose = || {
                        (
                            format!("{}, seed {}", made.level, recipe.seed),
                            show::paint(&made.puzzle.to_string(), context.colour),
                        )
                    };
                    reply.answer("generated", Exit::Yes, fields, prose);
                }
                Outcome::Impossible => {
                    return Err(usage(format!(
                        "no {0}x{0} grid can have {1}",
                        recipe.size, recipe.rules
                    )));
                }
                Outcome::Unknown(why) => {
                    reply.unknown(why, if why == Stop::Attempts { advice } else { "" }, |_| {})
                }
            }
            Ok(())
        }))
    }
}

#[derive(Args)]
pub struct Minimize {
    /// Keep the puzzle at this level or below
    #[arg(long, value_parser = one_of(Level::ALL))]
    level: Option<Level>,
    /// Decides the order in which clues are tried
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    input: Input,
}

impl Minimize {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        Ok(
            Batch::new(context).run(self.input.items(context)?, |puzzle, reply| {
                let mut solver = Solver::default().budget(context.budget.started());
                let outcome = solver.unique(&puzzle)?;
                if only_solution(
                    &Searched::new(&puzzle, solver.stats(), reply),
                    outcome,
                    true,
                    reply,
                )?
                .is_none()
                {
                    return Ok(());
                }
                match solver.minimize(&puzzle, self.level, self.seed)? {
                    Outcome::Found(lean) => {
                        let headline = || {
                            format!(
                                "{} of {} are needed",
                                lean.clues().count(),
                                counted(puzzle.clues().count(), "clue")
                            )
                        };
                        reply.answer(
                            "minimized",
                            Exit::Yes,
                            |record| _ = record.merge(&show::object(&lean)),
                            || (headline(), show::paint(&lean.to_string(), context.colour)),
                        );
                    }
                    Outcome::Impossible => {
                        Searched::new(&puzzle, solver.stats(), reply).impossible(reply, true)?
                    }
                    Outcome::Unknown(why) => {
                        Searched::new(&puzzle, solver.stats(), reply).unknown(reply, why)
                    }
                }
                Ok(())
            }),
        )
    }
}

pub fn grade(input: &Input, context: &Context) -> Result<Exit> {
    Ok(
        Batch::new(context).run(input.items(context)?, |puzzle, reply| {
            let mut solver = Solver::default().budget(context.budget.clone());
            let mut explanation = None;
            let outcome = solver
                .explain(&puzzle, None)?
                .map(|found| explanation.insert(found).uniqueness.clone());
            let unique = only_solution(
                &Searched::new(&puzzle, solver.stats(), reply),
                outcome,
                true,
                reply,
            )?;
            let Some(explanation) = unique.and(explanation) else {
                return Ok(());
            };
            let used = explanation
                .steps
                .iter()
                .map(|step| step.technique)
                .sorted()
                .dedup()
                .map(|technique| technique.name());
            let used = used
                .chain(explanation.stuck.then_some("guessing"))
                .collect_vec();
            let fields = |record: &mut Record<'_>| {
                _ = record
                    .merge(&show::object(&puzzle))
                    .field("level", explanation.level().name())
                    .field("rules", &used)
            };
            let reasons = if used.is_empty() {
                "nothing is left to do".to_owned()
            } else {
                used.join(", ")
            };
            reply.answer("graded", Exit::Yes, fields, || {
                (
                    format!("{} ({reasons})", explanation.level()),
                    String::new(),
                )
            });
            Ok(())
        }),
    )
}

#[derive(Args)]
pub struct Explain {
    /// Stop once this many towers are placed; 1 is a hint
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    limit: Option<u32>,
    #[command(flatten)]
    input: Input,
}

impl Explain {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        Ok(
            Batch::new(context).run(self.input.items(context)?, |puzzle, reply| {
                let mut solver = Solver::default().budget(context.budget.clone());
                let outcome = solver.explain(&puzzle, self.limit.map(|limit| limit as usize))?;
                let searched = Searched::new(&puzzle, solver.stats(), reply);
                match outcome {
                    Outcome::Found(explanation) => {
                        let fields = |record: &mut Record<'_>| {
                            record
                                .merge(&show::object(&puzzle))
                                .field("steps", &explanation.steps.iter().map(step).collect_vec());
                            record.field("guessing", &explanation.stuck);
                            if let Uniqueness::Ambiguous(one, other) = &explanation.uniqueness {
                                show::rivals(record, one, other);
                            }
                        };
                        reply.answer("explained", Exit::Yes, fields, || {
                            (String::new(), narrate(&explanation, context.colour))
                        });
                    }
                    Outcome::Impossible => searched.impossible(reply, true)?,
                    Outcome::Unknown(why) => searched.unknown(reply, why),
                }
                Ok(())
            }),
        )
    }
}

fn step(step: &Step) -> serde_json::Value {
    let marks = |marks: &[Mark]| {
        marks
            .iter()
            .map(|mark| (mark.row + 1, mark.column + 1, show::height(mark.height)))
            .collect_vec()
    };
    let (rule, level) = (step.technique.name(), step.technique.level().name());
    json!({"rule": rule, "level": level, "text": step.text, "placed": marks(&step.placed), "removed": marks(&step.removed)})
}

fn narrate(explanation: &Explanation, colour: bool) -> String {
    let steps = explanation
        .steps
        .iter()
        .zip(1..)
        .map(|(step, number)| format!("{number:>3}. {} [{}]", step.text, step.technique))
        .join("\n");
    let ending = match &explanation.uniqueness {
        Uniqueness::Ambiguous(one, other) => {
            format!(
                "The puzzle has more than one solution.\n{}",
                show::rivals_text(one, other, colour)
            )
        }
        _ if explanation.stuck => {
            "No technique applies any more: only guessing is left (unreasonable).".to_owned()
        }
        _ => String::new(),
    };
    [
        steps,
        show::paint(&explanation.reached.to_string(), colour),
        ending,
    ]
    .into_iter()
    .filter(|part| !part.is_empty())
    .join("\n\n")
}
