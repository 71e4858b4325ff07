//! `encode` and `decode`.

use super::Input;
use super::show::{self, Grid};
use crate::cli::batch::Batch;
use crate::cli::context::Context;
use crate::cli::export::{Decoding, Folder};
use crate::cli::flags::{Parts, one_of};
use crate::cli::record::Record;
use crate::cli::{Exit, usage};
use clap::{Args, ValueEnum};
use itertools::Itertools;
use ziggusat::towers::{Decoder, Encoding, Query, Solver};
use ziggusat::{Outcome, Result};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Language {
    Dimacs,
    Smtlib,
}

#[derive(Args)]
pub struct Encode {
    /// The formula's language [default: that of the encoding]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Language>,
    /// What the formula asks
    #[arg(long, default_value_t, value_parser = one_of(Query::ALL))]
    query: Query,
    /// The encoding; `towers encodings` describes them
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
        let is_smt = self
            .to
            .map_or(self.encoding.is_some_and(Encoding::is_smt), |language| {
                language == Language::Smtlib
            });
        if is_smt && (self.cubes.is_some() || self.parts.need_cnf()) {
            return Err(usage(
                "--cubes, --amo and --cardinality are for CNF, not SMT-LIB",
            ));
        }
        let solver = self.encoding.into_iter().fold(
            Solver::default()
                .sat(self.parts.options())
                .budget(context.budget.clone()),
            Solver::encoding,
        );
        self.folder
            .documents(context, self.input.items(context)?, |puzzle, reply| {
                if is_smt {
                    return self.folder.write(
                        reply,
                        solver.smtlib(&puzzle, self.query)?,
                        "smt2",
                        |script, out| out.write_all(script.as_bytes()),
                    );
                }
                let (formula, extension) = (
                    solver.formula(&puzzle, self.query, self.cubes)?,
                    if self.cubes.is_some() { "icnf" } else { "cnf" },
                );
                self.folder
                    .write(reply, formula, extension, |formula, mut out| {
                        formula.write(&mut out)
                    })
            })
    }
}

pub fn decode(files: &Decoding, context: &Context) -> Exit {
    Batch::new(context).once(|reply| {
        let (decoder, outcome) =
            files.read(Decoder::read, |decoder, answer| decoder.decode(answer))?;
        let (query, object) = (decoder.query(), show::object(decoder.puzzle()));
        match outcome {
            Outcome::Found(solutions) => {
                let fields = |record: &mut Record<'_>| {
                    record
                        .merge(&show::object(solutions[0].as_puzzle()))
                        .field("query", query.name());
                    record.optional(
                        "grids",
                        (solutions.len() > 1).then(|| solutions.iter().map(Grid).collect_vec()),
                    );
                };
                let prose = || match &solutions[..] {
                    [one, other] => (
                        "two grids with the same counts; they differ at *".to_owned(),
                        show::pair(one, other, context.colour),
                    ),
                    _ => (
                        if query == Query::Unique {
                            "a second solution"
                        } else {
                            ""
                        }
                        .to_owned(),
                        show::paint(&solutions[0].to_string(), context.colour),
                    ),
                };
                reply.answer("solved", Exit::Yes, fields, prose);
            }
            Outcome::Impossible => {
                let meaning = match query {
                    Query::Unique => "there is no second solution",
                    Query::Ambiguous => "no two grids share all their counts",
                    _ => "there is no solution",
                };
                let prose = || {
                    (
                        format!("impossible: the solver says that {meaning}"),
                        String::new(),
                    )
                };
                reply.answer(
                    "impossible",
                    Exit::No,
                    |record| _ = record.merge(&object).field("query", query.name()),
                    prose,
                );
            }
            Outcome::Unknown(why) => reply.unknown(why, "", |record| _ = record.merge(&object)),
        }
        Ok(())
    })
}
