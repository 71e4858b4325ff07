//! `encode`, `decode` and `encodings`.

use super::answer::NpuzzleAnswer;
use super::input::Input;
use crate::api::context::Context;
use crate::api::destination::Destination;
use crate::api::document::Document;
use crate::api::record::Answer;
use crate::api::reply::Reply;
use crate::api::sat_options::EncodingParts;
use crate::api::source::{DecodeOptions, Source};
use crate::api::wire::as_text;
use crate::base::named::named_enum;
use crate::base::outcome::{Stoppable, separate_stop};
use crate::host::compressed::Compression;
use crate::host::files;
use crate::npuzzle::{Decoder, Encoding, PDDL_DOMAIN, Solver};
use crate::sat::Projection;
use crate::{Budget, Error, Outcome, Result};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

named_enum! {
    /// The languages in which a board is given to other solvers.
    #[derive(Default)]
    Language, "language" {
        /// CNF, or iCNF with cubes.
        #[default]
        Dimacs = "dimacs",
        /// A file for the domain and one for each problem. Without a folder, the two are joined,
        /// which few planners accept.
        Pddl = "pddl",
        /// The domain alone, which is the same for every board and needs none.
        PddlDomain = "pddl-domain",
        /// The problem alone.
        PddlProblem = "pddl-problem",
    }
}

as_text!(Language);

const JOINED_PDDL_WARNING: &str = "the domain and the problem are in one text, and most planners \
    need a file for each: use option `out_dir=DIR`, or option `to=pddl-domain` and \
    option `to=pddl-problem`";

/// The options of `encode`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct EncodeOptions {
    /// The boards. Without `out_dir` there can be only one.
    #[serde(flatten)]
    pub input: Input,
    /// The language.
    pub to: Language,
    /// The formula is satisfiable exactly when this many moves or fewer are enough.
    pub depth: Option<usize>,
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
        match self.to {
            Language::Dimacs => self.write_formulas(context),
            Language::Pddl | Language::PddlDomain | Language::PddlProblem => {
                self.write_pddl(context)
            }
        }
    }

    fn write_formulas(&self, context: &Context<'_, '_>) -> Result<()> {
        let Some(depth) = self.depth else {
            return Err(Error::input(
                "a formula needs option `depth`, the most moves that it allows",
            ));
        };
        let options = self.parts.export_options(self.projection, self.cubes)?;
        let destination = Destination::compressed(&self.out_dir, self.compress)?;
        destination
            .prepare(self.input.batch()?)?
            .run(context, &|board, reply| {
                let solver = Solver::default()
                    .encoding(self.encoding.unwrap_or_default())
                    .sat(options.clone())
                    .budget(reply.budget.clone());
                match solver.formula(&board, depth, self.cubes)? {
                    Ok(formula) => {
                        let document =
                            Document::formula(formula, self.cubes.is_some(), &reply.budget);
                        destination.deliver(document, reply)?
                    }
                    Err(reason) => reply.send(NpuzzleAnswer::stopped(reason, None)),
                }
                Ok(())
            });
        Ok(())
    }

    fn write_pddl(&self, context: &Context<'_, '_>) -> Result<()> {
        let shapes_a_formula = self.depth.is_some()
            || self.encoding.is_some()
            || self.cubes.is_some()
            || self.projection.is_some()
            || self.parts.chosen().is_some();
        if shapes_a_formula {
            return Err(Error::input(
                "PDDL has no depth, cubes or encoding: the planner chooses its own",
            ));
        }
        if self.compress.is_some() {
            return Err(Error::input(
                "option `compress` is for CNF, since planners read plain PDDL",
            ));
        }
        let destination = Destination::new(&self.out_dir);
        if self.to == Language::PddlDomain {
            destination.make_folder()?;
            let domain = Document::text("pddl", PDDL_DOMAIN.to_owned());
            Reply::once(context, |reply| {
                destination.deliver_as("domain", domain, reply)
            });
            return Ok(());
        }
        let wants_domain = self.to == Language::Pddl;
        destination
            .prepare(self.input.batch()?)?
            .run(context, &|board, reply| {
                let mut text = board.pddl();
                if wants_domain && destination.folder.is_none() {
                    text.insert_str(0, PDDL_DOMAIN);
                    reply.warn(JOINED_PDDL_WARNING.to_owned());
                }
                destination.deliver(Document::text("problem.pddl", text), reply)
            });
        if wants_domain && let Some(folder) = destination.folder {
            let path = folder.join("domain.pddl");
            files::write_file(&path, |out| out.write_all(PDDL_DOMAIN.as_bytes()))?;
        }
        Ok(())
    }
}

pub(super) fn decode(options: &DecodeOptions, context: &Context<'_, '_>) -> Result<()> {
    let formula = Source::required(&options.formula, "formula")?;
    let answer = Source::required(&options.answer, "answer")?;
    Reply::once(context, |reply| {
        let decoded = separate_stop(read_answer(formula, answer, &reply.budget))?;
        reply.send(decoded.unwrap_or_else(|reason| NpuzzleAnswer::stopped(reason, None)));
        Ok(())
    });
    Ok(())
}

fn read_answer(formula: &Source, answer: &Source, budget: &Budget) -> Stoppable<NpuzzleAnswer> {
    let decoder = formula.read_within(budget, |formula| Decoder::read(formula))?;
    let board = decoder.board().clone();
    let depth = decoder.depth();
    Ok(
        match answer.read_within(budget, |answer| decoder.decode(answer))? {
            Outcome::Found(solution) => NpuzzleAnswer::Decoded {
                board,
                solution,
                depth,
            },
            Outcome::Impossible => NpuzzleAnswer::NoPlan { board, depth },
            Outcome::Unknown(reason) => NpuzzleAnswer::stopped(reason, Some(board)),
        },
    )
}

pub(super) fn list_encodings(context: &Context<'_, '_>) {
    Reply::once(context, |reply| {
        reply.send_list(Encoding::ALL.iter().map(|&encoding| Answer::Encoding {
            name: encoding.name(),
            format: Language::Dimacs.name(),
            default: encoding == Encoding::default(),
            summary: encoding.summary(),
        }));
        Ok(())
    });
}
