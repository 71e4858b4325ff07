//! `convert`: other spellings, pictures and sheets.

use super::{Input, show};
use crate::cli::batch::Batch;
use crate::cli::context::Context;
use crate::cli::export::{Folder, converted};
use crate::cli::reply::Reply;
use crate::cli::{Exit, make_folder, usage};
use clap::Args;
use itertools::Itertools;
use std::sync::{Mutex, PoisonError};
use ziggusat::towers::{Format, Panel, Puzzle, Sheet, Solution, Solver, Uniqueness};
use ziggusat::{Id, Outcome, Result};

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
                let Some(panel) = panel(self.title.clone(), puzzle, self.solution, reply)? else {
                    return Ok(());
                };
                reply.document(self.folder.path(), "svg", |out| {
                    writeln!(out, "{}", panel.svg())
                })
            }),
            "sheet" => {
                let panels = Mutex::new(Vec::new());
                context
                    .is_document
                    .store(true, std::sync::atomic::Ordering::Relaxed);
                let exit = Batch::new(context).in_turn().run(items, |puzzle, reply| {
                    let panel = panel(None, puzzle, true, reply)?;
                    panels
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .extend(panel);
                    Ok(())
                });
                if exit != Exit::Yes {
                    Ok(exit)
                } else {
                    self.sheet(
                        &panels.into_inner().unwrap_or_else(PoisonError::into_inner),
                        context,
                    )
                }
            }
            _ if self.title.is_some() || self.folder.path().is_some() => Err(usage(
                "--title and --out-dir are for --to svg and --to sheet",
            )),
            name => {
                let format: Format = name.parse()?;
                Ok(Batch::new(context)
                    .json(context.flags.json || format == Format::Json)
                    .run(items, |puzzle, reply| {
                        let shown = if self.solution {
                            solution(&puzzle, reply)?.map(|solution| solution.as_puzzle().clone())
                        } else {
                            Some(puzzle)
                        };
                        let Some(puzzle) = &shown else { return Ok(()) };
                        let text = (format != Format::Json)
                            .then(|| format.write(puzzle, None))
                            .transpose()?;
                        converted(reply, &show::object(puzzle), text.as_deref());
                        Ok(())
                    }))
            }
        }
    }

    fn sheet(&self, panels: &[Panel], context: &Context) -> Result<Exit> {
        let sheet = Sheet::new(self.title.as_deref().unwrap_or("Towers"), panels);
        self.folder.path().map(make_folder).transpose()?;
        Ok(Batch::new(context).once(|reply| match self.folder.path() {
            None => reply.document(None, "svg", |out| writeln!(out, "{}", sheet.svg())),
            Some(folder) => (1..).zip(sheet.pages()).try_for_each(|(number, page)| {
                reply.file(&folder.join(format!("page-{number:02}.svg")), |out| {
                    writeln!(out, "{page}")
                })
            }),
        }))
    }
}

/// The puzzle under a title or else its id, if wanted with its solution; `None` if that was not found in time.
fn panel(
    title: Option<String>,
    puzzle: Puzzle,
    solved: bool,
    reply: &mut Reply<'_>,
) -> Result<Option<Panel>> {
    // A bare number above a grid would look like a count.
    let title = title.unwrap_or_else(|| match &reply.label.id {
        _ if !reply.label.shown => String::new(),
        Id::Number(number) => format!("No. {number}"),
        id => id.to_string(),
    });
    if !solved {
        return Ok(Some(Panel::new(title, puzzle)));
    }
    solution(&puzzle, reply)?
        .map(|solution| Panel::new(title, puzzle).with_solution(&solution))
        .transpose()
}

/// The solution to show, with a note if there are others; `None` if it was not found in time.
fn solution(puzzle: &Puzzle, reply: &mut Reply<'_>) -> Result<Option<Solution>> {
    match Solver::default()
        .budget(reply.context.budget.clone())
        .unique(puzzle)?
    {
        Outcome::Found(Uniqueness::Unique(only)) => Ok(Some(only)),
        Outcome::Found(Uniqueness::Ambiguous(one, _)) => {
            reply.context.console.note(&format!(
                "puzzle {} has other solutions than the one shown",
                reply.label.id
            ));
            Ok(Some(one))
        }
        Outcome::Impossible => Err(usage("the puzzle has no solution to show")
            .with_hint("`towers unique` says which clues conflict")),
        Outcome::Unknown(why) => {
            reply.unknown(why, "", |_| {});
            Ok(None)
        }
    }
}
