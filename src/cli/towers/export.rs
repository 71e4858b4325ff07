//! `encode`, `decode` and `convert`.

use super::Input;
use super::show::{self, Grid};
use crate::cli::batch::Batch;
use crate::cli::context::Context;
use crate::cli::export::{Decoding, Folder, converted};
use crate::cli::flags::{Parts, one_of};
use crate::cli::record::Record;
use crate::cli::reply::Reply;
use crate::cli::{Exit, make_folder, usage};
use clap::{Args, ValueEnum};
use itertools::Itertools;
use std::sync::{Mutex, PoisonError};
use ziggusat::towers::{Decoder, Encoding, Format, Panel, Puzzle, Query, Sheet, Solver};
use ziggusat::{Id, Outcome, Result};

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
        let is_smt =
            self.to.map_or(self.encoding.is_some_and(Encoding::is_smt), |language| language == Language::Smtlib);
        if is_smt && (self.cubes.is_some() || self.parts.need_cnf()) {
            return Err(usage("--cubes, --amo and --cardinality are for CNF, not SMT-LIB"));
        }
        let solver = self
            .encoding
            .into_iter()
            .fold(Solver::default().sat(self.parts.options()).budget(context.budget.clone()), Solver::encoding);
        self.folder.documents(context, self.input.items(context)?, |puzzle, reply| {
            if is_smt {
                return self.folder.write(reply, solver.clone().smtlib(&puzzle, self.query)?, "smt2", |script, out| {
                    out.write_all(script.as_bytes())
                });
            }
            let (formula, extension) = (
                solver.clone().formula(&puzzle, self.query, self.cubes)?,
                if self.cubes.is_some() { "icnf" } else { "cnf" },
            );
            self.folder.write(reply, formula, extension, |formula, mut out| formula.write(&mut out))
        })
    }
}

pub fn decode(files: &Decoding, context: &Context) -> Exit {
    Batch::new(context).once(|reply| {
        let (decoder, outcome) = files.read(Decoder::read, |decoder, answer| decoder.decode(answer))?;
        let (query, object) = (decoder.query(), show::object(decoder.puzzle()));
        match outcome {
            Outcome::Found(solutions) => {
                let fields = |record: &mut Record<'_>| {
                    record.merge(&show::object(solutions[0].as_puzzle())).field("query", query.name());
                    record.optional("grids", (solutions.len() > 1).then(|| solutions.iter().map(Grid).collect_vec()));
                };
                let prose = || match &solutions[..] {
                    [one, other] => (
                        "two grids with the same counts; they differ at *".to_owned(),
                        show::pair(one, other, context.colour),
                    ),
                    _ => (
                        if query == Query::Unique { "a second solution" } else { "" }.to_owned(),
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
                let prose = || (format!("impossible: the solver says that {meaning}"), String::new());
                reply.answer(
                    "impossible",
                    Exit::No,
                    |record| _ = record.merge(&object).field("query", query.name()),
                    prose,
                );
            }
            Outcome::Unknown(why) => reply.unknown(why, ": the solver gave up", |record| _ = record.merge(&object)),
        }
        Ok(())
    })
}

#[derive(Args)]
pub struct Convert {
    /// The format; svg is one picture, and sheet is A4 pages of all the puzzles and then their answers
    #[arg(long, value_name = "FORMAT", value_parser = Format::ALL.iter().map(|format| format.name()).chain(["svg", "sheet"]).collect_vec())]
    to: String,
    /// Fill in the solution
    #[arg(long)]
    solution: bool,
    /// The heading of a picture or sheet
    #[arg(long)]
    title: Option<String>,
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    input: Input,
}

impl Convert {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let items = self.input.items(context)?;
        match self.to.as_str() {
            "svg" => self.folder.documents(context, items, |puzzle, reply| {
                match self.panel(puzzle, self.solution, reply)? {
                    Some(mut panel) => {
                        panel.title = self.title.clone().unwrap_or(panel.title);
                        reply.document(self.folder.path(), "svg", |out| writeln!(out, "{}", panel.svg()))
                    }
                    None => Ok(()),
                }
            }),
            "sheet" => {
                let panels = Mutex::new(Vec::new());
                context.is_document.store(true, std::sync::atomic::Ordering::Relaxed);
                let exit = Batch::new(context).in_turn().run(items, |puzzle, reply| {
                    let panel = self.panel(puzzle, true, reply)?;
                    panels.lock().unwrap_or_else(PoisonError::into_inner).extend(panel);
                    Ok(())
                });
                if exit != Exit::Yes {
                    Ok(exit)
                } else {
                    self.sheet(&panels.into_inner().unwrap_or_else(PoisonError::into_inner), context)
                }
            }
            _ if self.title.is_some() || self.folder.path().is_some() => {
                Err(usage("--title and --out-dir are for --to svg and --to sheet"))
            }
            name => {
                let format: Format = name.parse()?;
                Ok(Batch::new(context).json(context.flags.json || format == Format::Json).run(
                    items,
                    |puzzle, reply| {
                        let Some(panel) = self.panel(puzzle, self.solution, reply)? else { return Ok(()) };
                        let puzzle = panel.solution.as_ref().map_or(&panel.puzzle, |solution| solution.as_puzzle());
                        let text = (format != Format::Json).then(|| format.write(puzzle, None)).transpose()?;
                        converted(reply, &show::object(puzzle), text.as_deref());
                        Ok(())
                    },
                ))
            }
        }
    }

    /// The puzzle under its id, if wanted with its solution; `None` if that was not found in time.
    fn panel(&self, puzzle: Puzzle, solved: bool, reply: &mut Reply<'_>) -> Result<Option<Panel>> {
        // A bare number above a grid would look like a count.
        let title = match &reply.label.id {
            _ if !reply.label.shown => String::new(),
            Id::Number(number) => format!("No. {number}"),
            id => id.to_string(),
        };
        let mut panel = Panel::new(title, puzzle);
        match solved.then(|| Solver::default().budget(reply.context.budget.clone()).solve(&panel.puzzle)).transpose()? {
            Some(Outcome::Impossible) => {
                return Err(
                    usage("the puzzle has no solution to show").with_hint("`towers unique` says which clues conflict")
                );
            }
            Some(Outcome::Unknown(why)) => {
                reply.unknown(why, "", |_| {});
                return Ok(None);
            }
            outcome => panel.solution = outcome.and_then(Outcome::found),
        }
        Ok(Some(panel))
    }

    fn sheet(&self, panels: &[Panel], context: &Context) -> Result<Exit> {
        let sheet = Sheet::new(self.title.as_deref().unwrap_or("Towers"), panels);
        self.folder.path().map(make_folder).transpose()?;
        Ok(Batch::new(context).once(|reply| match self.folder.path() {
            None => reply.document(None, "svg", |out| writeln!(out, "{}", sheet.svg())),
            Some(folder) => (1..).zip(sheet.pages()).try_for_each(|(number, page)| {
                reply.file(&folder.join(format!("page-{number:02}.svg")), |out| writeln!(out, "{page}"))
            }),
        }))
    }
}
