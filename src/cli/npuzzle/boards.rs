//! `check`, `generate` and `heuristics`.

use super::input::{Family, Input};
use super::{cache, object, spelt};
use crate::cli::Exit;
use crate::cli::batch::Batch;
use crate::cli::context::Context;
use crate::cli::flags::{self, one_of};
use crate::cli::sources::{Item, Items, text_of_file};
use clap::Args;
use indexmap::IndexMap;
use itertools::Itertools;
use ziggusat::Result;
use ziggusat::npuzzle::{Goal, Notation, Solver, TableSize, Tables};

#[derive(Args)]
pub struct Check {
    /// The moves, such as DLU, L2U or 'down left up'; or a file that holds them
    #[arg(long, value_name = "M")]
    moves: String,
    /// Whether they name the tile's direction, the blank's, or the tiles moved
    #[arg(long, default_value_t, value_parser = one_of(Notation::ALL))]
    notation: Notation,
    #[command(flatten)]
    input: Input,
}

impl Check {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let (origin, moves) = text_of_file(&self.moves)?
            .map_or(("--moves", self.moves.clone()), |text| (&self.moves, text));
        Ok(
            Batch::new(context).run(self.input.items(context)?, |board, reply| {
                reply.label.origin = Some(origin.into());
                let mut faults = self.notation.check(&board, &moves)?;
                let other = if self.notation == Notation::Blank {
                    Notation::Direction
                } else {
                    Notation::Blank
                };
                if !faults.is_empty()
                    && other
                        .check(&board, &moves)
                        .is_ok_and(|faults| faults.is_empty())
                {
                    faults.iter_mut().for_each(|fault| {
                        *fault += &format!("; with --notation {other} these moves solve the board")
                    });
                }
                reply.verdict(&object(&board), &faults);
                Ok(())
            }),
        )
    }
}

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    family: Family,
    /// How many boards
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same boards [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Make this many random moves from the goal, instead of drawing uniformly
    #[arg(long, value_name = "K")]
    walk: Option<usize>,
}

impl Generate {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let (solved, seed) = (self.family.solved()?, flags::seed(self.seed));
        if !context.flags.json && solved.goal() != Goal::BlankLast {
            context
                .console
                .note("text does not hold the goal: give --goal again when solving, or use --json");
        }
        Ok(Batch::new(context).run(
            Items::new((0..self.count).map(|index| Item::made(Ok(index)))),
            |index, reply| {
                let board = match self
                    .walk
                    .map(|moves| solved.walked(moves, seed, index, &context.budget))
                    .transpose()?
                {
                    None => solved.shuffled(seed, index),
                    Some(Ok(walked)) => walked,
                    Some(Err(why)) => {
                        reply.unknown(why, "", |_| {});
                        return Ok(());
                    }
                };
                reply.label.shown = false;
                reply.answer(
                    "generated",
                    Exit::Yes,
                    |record| _ = record.merge(&object(&board)).field("seed", &seed),
                    || (spelt(&board), String::new()),
                );
                Ok(())
            },
        ))
    }
}

#[derive(Args)]
pub struct Heuristics {
    /// The pattern databases [default: the large ones if they are built]
    #[arg(long, value_parser = one_of(TableSize::ALL))]
    tables: Option<TableSize>,
    #[command(flatten)]
    input: Input,
}

impl Heuristics {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let solver = Solver::default()
            .tables(self.tables.into_iter().fold(cache(), Tables::size))
            .budget(context.budget.clone());
        Ok(
            Batch::new(context).run(self.input.items(context)?, |board, reply| {
                let values = match solver.estimates(&board)? {
                    Err(why) => {
                        reply.unknown(why, "", |record| _ = record.merge(&object(&board)));
                        return Ok(());
                    }
                    Ok(values) => values
                        .into_iter()
                        .map(|(heuristic, value)| (heuristic.name(), value))
                        .collect::<IndexMap<_, _>>(),
                };
                let headline = if board.is_solvable() {
                    ""
                } else {
                    "the board is unsolvable, so these estimate nothing"
                };
                let prose = || {
                    (
                        headline.to_owned(),
                        values
                            .iter()
                            .map(|(name, value)| format!("{name:12}{value}"))
                            .join("\n"),
                    )
                };
                reply.answer(
                    "evaluated",
                    Exit::Yes,
                    |record| _ = record.merge(&object(&board)).field("values", &values),
                    prose,
                );
                Ok(())
            }),
        )
    }
}
