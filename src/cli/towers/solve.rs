//! `solve`, `count`, `unique` and `ambiguous`.

use super::show::{self, Grid, Searched};
use super::{Choices, Input};
use crate::cli::context::Context;
use crate::cli::record::Record;
use crate::cli::reply::Reply;
use crate::cli::{Exit, counted, usage};
use clap::Args;
use std::ops::ControlFlow;
use ziggusat::towers::{self, Clue, Puzzle, Solution, Solver, Uniqueness};
use ziggusat::{Outcome, Result, Stats};

#[derive(Args)]
pub struct Every {
    /// Give every answer, each exactly once, as it is found
    #[arg(long, conflicts_with = "cross_check")]
    all: bool,
    /// Give at most this many
    #[arg(long, value_name = "K", conflicts_with = "cross_check", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
}

impl Every {
    /// How many answers to stream, unless just one is wanted.
    fn most(&self) -> Option<u64> {
        self.limit.or(self.all.then_some(u64::MAX))
    }
}

/// Passes on an answer, and says whether any of the `left` remain.
fn streamed(reply: &mut Reply<'_>, left: &mut u64) -> ControlFlow<()> {
    *left -= 1;
    reply.stream()?;
    if *left > 0 {
        ControlFlow::Continue(())
    } else {
        ControlFlow::Break(())
    }
}

/// Whether an outcome has an answer, unless that is unknown.
fn is_found<T>(outcome: &Outcome<T>) -> Option<bool> {
    (!matches!(outcome, Outcome::Unknown(_))).then_some(matches!(outcome, Outcome::Found(_)))
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    every: Every,
    /// In JSON too, name the clues that make a puzzle impossible
    #[arg(long)]
    why: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    choices: Choices,
}

impl Solve {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        Ok(self
            .choices
            .batch(context)?
            .run(self.input.items(context)?, |puzzle, reply| {
                if let Some(most) = self.every.most() {
                    return self.stream(&puzzle, most, reply);
                }
                let (outcome, solver) = self.choices.ask(
                    &context.budget,
                    &reply.label.name,
                    |solver| solver.solve(&puzzle),
                    is_found,
                )?;
                let searched = Searched::new(&puzzle, solver.stats(), reply);
                match outcome {
                    Outcome::Found(solution) => searched.solved(reply, &solution),
                    Outcome::Impossible => searched.impossible(reply, self.why)?,
                    Outcome::Unknown(why) => searched.unknown(reply, why),
                }
                Ok(())
            }))
    }

    fn stream(&self, puzzle: &Puzzle, mut left: u64, reply: &mut Reply<'_>) -> Result<()> {
        let mut solver = self
            .choices
            .solver(&reply.context.budget, &reply.label.name);
        let count = solver.solve_all(puzzle, |solution, stats| {
            Searched {
                puzzle,
                stats,
                seconds: reply.seconds(),
            }
            .solved(reply, &solution);
            streamed(reply, &mut left)
        })?;
        let searched = Searched::new(puzzle, solver.stats(), reply);
        match count {
            towers::Count::Exactly(0) => searched.impossible(reply, self.why)?,
            towers::Count::Unknown(why) => searched.unknown(reply, why),
            _ => {}
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct Count {
    /// Stop counting at this many
    #[arg(long, value_name = "K")]
    limit: Option<u128>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    choices: Choices,
}

impl Count {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let shard = context.flags.shard;
        if shard.is_some() && self.choices.solving.proof.is_some() {
            return Err(usage(
                "a shard of a count has no proof of its own, so --proof does not go with --shard",
            ));
        }
        let (batch, items) = (
            self.choices.batch(context)?.whole(),
            self.input.items(context)?,
        );
        let budget = context.hungry_budget(if items.many { context.jobs } else { 1 });
        Ok(batch.run(items, |puzzle, reply| {
            let question = |solver: &mut Solver| match shard {
                Some(shard) => solver.count_shard(&puzzle, shard, self.limit),
                None => solver.count(&puzzle, self.limit),
            };
            let gist = |count: &towers::Count| {
                Some(*count).filter(|count| !matches!(count, towers::Count::Unknown(_)))
            };
            let (count, solver) = self
                .choices
                .ask(&budget, &reply.label.name, question, gist)?;
            let searched = Searched::new(&puzzle, solver.stats(), reply);
            let (count, cut) = match count {
                towers::Count::Exactly(count) => (count, false),
                towers::Count::AtLeast(count) => (count, true),
                towers::Count::Unknown(why) => {
                    let so_far = solver.stats().solutions;
                    let known = if so_far > 0 {
                        format!(": {} so far", counted(so_far, "solution"))
                    } else {
                        String::new()
                    };
                    reply.unknown(why, &known, |record| {
                        _ = searched.fields(record).field("at_least", &so_far)
                    });
                    return Ok(());
                }
            };
            let fields = |record: &mut Record<'_>| {
                _ = searched
                    .fields(record)
                    .field("count", &count)
                    .field("complete", &(!cut && shard.is_none()))
            };
            let prose = || {
                let (before, after) = (
                    if cut { "more than " } else { "" },
                    if shard.is_some() {
                        " in this shard"
                    } else {
                        ""
                    },
                );
                (
                    format!("{before}{}{after}", counted(count, "solution")),
                    String::new(),
                )
            };
            reply.answer("counted", Exit::Yes, fields, prose);
            Ok(())
        }))
    }
}

#[derive(Args)]
pub struct Unique {
    /// In JSON too, name the clues that make a puzzle impossible
    #[arg(long)]
    why: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    choices: Choices,
}

impl Unique {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let gist = |outcome: &Outcome<Uniqueness>| match outcome {
            Outcome::Found(Uniqueness::Unique(solution)) => {
                Some(format!("unique, {:?}", solution.rows()))
            }
            other => is_found(other)
                .map(|found| if found { "ambiguous" } else { "impossible" }.to_owned()),
        };
        Ok(self
            .choices
            .batch(context)?
            .run(self.input.items(context)?, |puzzle, reply| {
                let (outcome, solver) = self.choices.ask(
                    &context.budget,
                    &reply.label.name,
                    |solver| solver.unique(&puzzle),
                    gist,
                )?;
                let searched = Searched::new(&puzzle, solver.stats(), reply);
                if let Some(solution) = only_solution(&searched, outcome, self.why, reply)? {
                    let prose = || {
                        (
                            "unique".to_owned(),
                            show::paint(&solution.to_string(), context.colour),
                        )
                    };
                    reply.answer(
                        "unique",
                        Exit::Yes,
                        |record| _ = searched.fields(record).field("grids", &[Grid(&solution)]),
                        prose,
                    );
                }
                Ok(())
            }))
    }
}

/// The one solution; any other outcome is answered here.
pub fn only_solution(
    searched: &Searched<'_>,
    outcome: Outcome<Uniqueness>,
    why: bool,
    reply: &mut Reply<'_>,
) -> Result<Option<Solution>> {
    match outcome {
        Outcome::Found(Uniqueness::Unique(solution)) => return Ok(Some(solution)),
        Outcome::Found(Uniqueness::Ambiguous(one, other)) => {
            searched.ambiguous(reply, &one, &other)
        }
        Outcome::Impossible => searched.impossible(reply, why)?,
        Outcome::Unknown(why) => searched.unknown(reply, why),
    }
    Ok(None)
}

#[derive(Args)]
pub struct Ambiguous {
    #[command(flatten)]
    every: Every,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    choices: Choices,
}

impl Ambiguous {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        Ok(self
            .choices
            .batch(context)?
            .run(self.input.items(context)?, |puzzle, reply| {
                let (outcome, solver) = match self.every.most() {
                    None => self.choices.ask(
                        &context.budget,
                        &reply.label.name,
                        |solver| solver.ambiguous(&puzzle),
                        is_found,
                    )?,
                    Some(mut left) => {
                        let mut solver = self.choices.solver(&context.budget, &reply.label.name);
                        let count = solver.all_ambiguous(&puzzle, |pair, stats| {
                            show_pair(&puzzle, &pair, stats, reply);
                            streamed(reply, &mut left)
                        })?;
                        match count {
                            towers::Count::Exactly(0) => (Outcome::Impossible, solver),
                            towers::Count::Unknown(why) => (Outcome::Unknown(why), solver),
                            _ => {
                                reply.statistics(solver.stats());
                                return Ok(());
                            }
                        }
                    }
                };
                let searched = Searched::new(&puzzle, solver.stats(), reply);
                let none = || {
                    (
                        "impossible: no two grids share all their counts".to_owned(),
                        String::new(),
                    )
                };
                match outcome {
                    Outcome::Found(pair) => show_pair(&puzzle, &pair, solver.stats(), reply),
                    Outcome::Impossible => reply.answer(
                        "impossible",
                        Exit::No,
                        |record| _ = searched.fields(record),
                        none,
                    ),
                    Outcome::Unknown(why) => searched.unknown(reply, why),
                }
                Ok(())
            }))
    }
}

fn show_pair(puzzle: &Puzzle, [one, other]: &[Solution; 2], stats: &Stats, reply: &mut Reply<'_>) {
    let mut found = one.as_puzzle().clone();
    let is_solved = |clue: &Clue| matches!(*clue, Clue::Cell { row, column, .. } if puzzle.cell(row, column).is_none());
    one.as_puzzle()
        .clues()
        .filter(is_solved)
        .for_each(|clue| found.remove(clue));
    let (searched, colour) = (
        Searched {
            puzzle: &found,
            stats,
            seconds: reply.seconds(),
        },
        reply.context.colour,
    );
    let prose = || {
        (
            "two grids with the same counts; they differ at *".to_owned(),
            show::pair(one, other, colour),
        )
    };
    reply.answer(
        "ambiguous",
        Exit::Yes,
        |record| {
            _ = searched
                .fields(record)
                .field("grids", &[Grid(one), Grid(other)])
        },
        prose,
    );
}
