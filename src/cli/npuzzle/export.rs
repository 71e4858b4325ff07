//! `encode`, `decode` and `convert`.

use super::answer::{goal_name, solution_fields};
use super::{Input, object};
use crate::cli::batch::Batch;
use crate::cli::context::Context;
use crate::cli::export::{Decoding, Folder, converted};
use crate::cli::flags::{Parts, one_of};
use crate::cli::{Exit, counted, usage, write_file};
use clap::{Args, ValueEnum};
use itertools::Itertools;
use std::sync::Once;
use ziggusat::npuzzle::{Decoder, Encoding, Format, Goal, PDDL_DOMAIN, Solver};
use ziggusat::{Outcome, Result};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Language {
    Dimacs,
    /// The domain, then the problem; with --out-dir, in files of their own
    Pddl,
}

#[derive(Args)]
pub struct Encode {
    /// The formula's language
    #[arg(long, value_name = "FORMAT", default_value = "dimacs")]
    to: Language,
    /// The formula is satisfiable exactly when this many moves or fewer are enough
    #[arg(long, value_name = "K")]
    depth: Option<usize>,
    /// The encoding; `npuzzle encodings` describes them
    #[arg(long, value_parser = one_of(Encoding::ALL))]
    encoding: Option<Encoding>,
    /// Write iCNF, cut into about this many parts for cube and conquer
    #[arg(long, value_name = "K")]
    cubes: Option<usize>,
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    parts: Parts,
}

impl Encode {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        if self.to == Language::Pddl {
            return self.pddl(context);
        }
        let depth = self
            .depth
            .ok_or_else(|| usage("a formula needs --depth, the most moves that it allows"))?;
        let solver = Solver::default()
            .encoding(self.encoding.unwrap_or_default())
            .sat(self.parts.options())
            .budget(context.budget.clone());
        self.folder
            .documents(context, self.input.items(context)?, |board, reply| {
                let extension = if self.cubes.is_some() { "icnf" } else { "cnf" };
                self.folder.write(
                    reply,
                    solver.formula(&board, depth, self.cubes)?,
                    extension,
                    |formula, mut out| formula.write(&mut out),
                )
            })
    }

    fn pddl(&self, context: &Context) -> Result<Exit> {
        if self.depth.is_some()
            || self.encoding.is_some()
            || self.cubes.is_some()
            || self.parts.are_chosen()
        {
            return Err(usage(
                "PDDL has no depth, cubes or encoding: the planner chooses its own",
            ));
        }
        let domain = if self.folder.path().is_some() {
            ""
        } else {
            PDDL_DOMAIN
        };
        let exit = self
            .folder
            .documents(context, self.input.items(context)?, |board, reply| {
                reply.document(self.folder.path(), "problem.pddl", |out| {
                    write!(out, "{domain}{}", board.pddl())
                })
            })?;
        self.folder
            .path()
            .map(|folder| {
                write_file(&folder.join("domain.pddl"), |file| {
                    file.write_all(PDDL_DOMAIN.as_bytes())
                })
            })
            .transpose()?;
        Ok(exit)
    }
}

pub fn decode(files: &Decoding, context: &Context) -> Exit {
    Batch::new(context).once(|reply| {
        let (decoder, outcome) =
            files.read(Decoder::read, |decoder, answer| decoder.decode(answer))?;
        let (board, depth) = (object(decoder.board()), decoder.depth());
        match outcome {
            Outcome::Found(solution) => {
                let prose = || {
                    (
                        format!(
                            "{}, goal {}",
                            counted(solution.moves().len(), "move"),
                            goal_name(decoder.board())
                        ),
                        solution.to_string(),
                    )
                };
                reply.answer(
                    "solved",
                    Exit::Yes,
                    |record| {
                        _ = solution_fields(record.merge(&board), &solution).field("depth", &depth)
                    },
                    prose,
                );
            }
            Outcome::Impossible => {
                let prose = || {
                    (
                        format!(
                            "no plan: the solver finds none of {} or fewer",
                            counted(depth, "move")
                        ),
                        String::new(),
                    )
                };
                reply.answer(
                    "no-plan",
                    Exit::No,
                    |record| _ = record.merge(&board).field("depth", &depth),
                    prose,
                );
            }
            Outcome::Unknown(why) => reply.unknown(why, "", |record| _ = record.merge(&board)),
        }
        Ok(())
    })
}

#[derive(Args)]
pub struct Convert {
    /// The format; only json holds the goal
    #[arg(long, value_name = "FORMAT", value_parser = Format::ALL.iter().map(|format| format.name()).chain(["svg"]).collect_vec())]
    to: String,
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    input: Input,
}

impl Convert {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let items = self.input.items(context)?;
        if self.to == "svg" {
            return self.folder.documents(context, items, |board, reply| {
                let picture = board.svg(&[])?;
                reply.document(self.folder.path(), "svg", |out| writeln!(out, "{picture}"))
            });
        }
        if self.folder.path().is_some() {
            return Err(usage("--out-dir is for --to svg"));
        }
        let (format, warning): (Format, _) = (self.to.parse()?, Once::new());
        Ok(Batch::new(context)
            .json(context.flags.json || format == Format::Json)
            .run(items, |board, reply| {
                let text = (format != Format::Json)
                    .then(|| format.write(&board, None))
                    .transpose()?;
                if !reply.json && board.goal() != Goal::BlankLast {
                    warning.call_once(|| {
                        context.console.note(&format!(
                            "the {format} format does not hold the goal: read it with --goal '{}'",
                            goal_name(&board)
                        ))
                    });
                }
                converted(reply, &object(&board), text.as_deref());
                Ok(())
            }))
    }
}
