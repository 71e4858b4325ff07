//! `encode`, `decode` and `encodings`.

use super::answer::TowersAnswer;
use super::input::Input;
use crate::api::context::Context;
use crate::api::destination::Destination;
use crate::api::document::Document;
use crate::api::record::Answer;
use crate::api::reply::Reply;
use crate::api::sat_options::{EncodingParts, exclusive};
use crate::api::source::{DecodeOptions, Source};
use crate::api::wire::as_text;
use crate::base::named::named_enum;
use crate::base::outcome::{Stoppable, separate_stop};
use crate::host::compressed::Compression;
use crate::sat::Projection;
use crate::towers::{Decoder, Encoding, Puzzle, Query, Solver};
use crate::{Budget, Error, Outcome, Result, Stop};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

named_enum! {
    /// The languages of a formula.
    Language, "language" {
        /// CNF, or iCNF with cubes.
        Dimacs = "dimacs",
        /// SMT-LIB 2.
        Smtlib = "smtlib",
        /// A MiniZinc model, which states the puzzle and needs no encoding.
        Minizinc = "minizinc",
    }
}

as_text!(Language);

impl Language {
    fn of(encoding: Encoding) -> Self {
        if encoding.is_smt() {
            Self::Smtlib
        } else {
            Self::Dimacs
        }
    }
}

/// The options of `encode`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct EncodeOptions {
    /// The puzzles. Without `out_dir` there can be only one.
    #[serde(flatten)]
    pub input: Input,
    /// The formula's language. The default is that of the encoding.
    pub to: Option<Language>,
    /// What the formula asks.
    pub query: Query,
    /// The encoding.
    pub encoding: Option<Encoding>,
    /// The parts of the encoding.
    #[serde(flatten)]
    pub parts: EncodingParts,
    /// Writes iCNF, cut into about this many parts for cube and conquer.
    pub cubes: Option<usize>,
    /// How DIMACS names the variables that a model counter counts over.
    pub projection: Option<Projection>,
    /// Writes the formulas into this folder, a file each.
    pub out_dir: Option<PathBuf>,
    /// Compresses the files of `out_dir`.
    pub compress: Option<Compression>,
}

impl EncodeOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        self.validate()?;
        let mut solver =
            Solver::default().sat(self.parts.export_options(self.projection, self.cubes)?);
        if let Some(encoding) = self.encoding {
            solver = solver.encoding(encoding);
        }
        let destination = Destination::compressed(&self.out_dir, self.compress)?;
        destination
            .prepare(self.input.batch()?)?
            .run(context, &|puzzle, reply| {
                match self.encode(&puzzle, solver.clone(), &reply.budget)? {
                    Ok(document) => destination.deliver(document, reply)?,
                    Err(reason) => reply.send(TowersAnswer::stopped(reason, None)),
                }
                Ok(())
            });
        Ok(())
    }

    fn validate(&self) -> Result<()> {
        let language = self.language();
        if language == Language::Smtlib
            && let Some(option) = self.cnf_option()
        {
            return Err(Error::input(format!(
                "option `{option}` is for CNF, not SMT-LIB"
            )));
        }
        if language == Language::Minizinc
            && let Some(option) = self.formula_option()
        {
            return Err(exclusive(option, "to=minizinc"));
        }
        Ok(())
    }

    fn language(&self) -> Language {
        self.to
            .unwrap_or(Language::of(self.encoding.unwrap_or_default()))
    }

    /// The name of an option that is set and that only CNF has.
    fn cnf_option(&self) -> Option<&'static str> {
        if self.cubes.is_some() {
            Some("cubes")
        } else if self.projection.is_some() {
            Some("projection")
        } else {
            self.parts.chosen_for_cnf()
        }
    }

    /// The name of an option that is set and that only CNF and SMT-LIB have.
    fn formula_option(&self) -> Option<&'static str> {
        if self.encoding.is_some() {
            Some("encoding")
        } else if self.query != Query::Solve {
            Some("query")
        } else {
            self.cnf_option().or(self.parts.chosen())
        }
    }

    fn encode(
        &self,
        puzzle: &Puzzle,
        solver: Solver,
        budget: &Budget,
    ) -> Result<Result<Document, Stop>> {
        let solver = solver.budget(budget.clone());
        Ok(match self.language() {
            Language::Smtlib => {
                let script = solver.smtlib(puzzle, self.query)?;
                script.map(|script| Document::text("smt2", script))
            }
            Language::Minizinc => Ok(Document::text("mzn", puzzle.minizinc()?)),
            Language::Dimacs => {
                let formula = solver.formula(puzzle, self.query, self.cubes)?;
                formula.map(|formula| Document::formula(formula, self.cubes.is_some(), budget))
            }
        })
    }
}

pub(super) fn decode(options: &DecodeOptions, context: &Context<'_, '_>) -> Result<()> {
    let formula = Source::required(&options.formula, "formula")?;
    let answer = Source::required(&options.answer, "answer")?;
    Reply::once(context, |reply| {
        let decoded = separate_stop(read_answer(formula, answer, &reply.budget))?;
        reply.send(decoded.unwrap_or_else(|reason| TowersAnswer::stopped(reason, None)));
        Ok(())
    });
    Ok(())
}

fn read_answer(formula: &Source, answer: &Source, budget: &Budget) -> Stoppable<TowersAnswer> {
    let decoder = formula.read_within(budget, |formula| Decoder::read(formula))?;
    let puzzle = decoder.puzzle().clone();
    let query = decoder.query();
    Ok(
        match answer.read_within(budget, |answer| decoder.decode(answer))? {
            Outcome::Found(grids) => TowersAnswer::Decoded {
                solution: grids[0].clone(),
                query,
                grids: grids.try_into().ok(),
            },
            Outcome::Impossible => TowersAnswer::Refuted { puzzle, query },
            Outcome::Unknown(reason) => TowersAnswer::stopped(reason, Some(puzzle)),
        },
    )
}

pub(super) fn list_encodings(context: &Context<'_, '_>) {
    Reply::once(context, |reply| {
        reply.send_list(Encoding::ALL.iter().map(|&encoding| Answer::Encoding {
            name: encoding.name(),
            format: Language::of(encoding).name(),
            default: encoding == Encoding::default(),
            summary: encoding.summary(),
        }));
        Ok(())
    });
}
