//! `convert`: other spellings, pictures and sheets.

use super::answer::TowersAnswer;
use super::input::Input;
use crate::api::context::Context;
use crate::api::destination::Destination;
use crate::api::document::Document;
use crate::api::reply::Reply;
use crate::api::wire::as_text;
use crate::base::named::choose;
use crate::towers::{Format, Panel, Puzzle, Sheet, Solution, Solver, Uniqueness};
use crate::{Error, Id, Outcome, Result};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fmt, str::FromStr};

/// What a puzzle is converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A format that can be read again.
    Format(Format),
    /// One picture for each puzzle.
    Svg,
    /// A4 pages of all the puzzles, and then of their answers.
    Sheet,
}

impl Target {
    /// Every value.
    pub fn all() -> Vec<Self> {
        let formats = Format::ALL.iter().copied().map(Self::Format);
        formats.chain([Self::Svg, Self::Sheet]).collect()
    }

    fn name(self) -> &'static str {
        match self {
            Self::Format(format) => format.name(),
            Self::Svg => "svg",
            Self::Sheet => "sheet",
        }
    }
}

impl Default for Target {
    fn default() -> Self {
        Self::Format(Format::Json)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("format", text, &Self::all(), Self::name)
    }
}

as_text!(Target);

/// The options of `convert`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ConvertOptions {
    /// The puzzles.
    #[serde(flatten)]
    pub input: Input,
    /// What to write. The default is JSON.
    pub to: Target,
    /// Whether to fill in the solution.
    pub solution: bool,
    /// The heading of a picture or a sheet.
    pub title: Option<String>,
    /// Writes the pictures or the pages into this folder, a file each.
    pub out_dir: Option<PathBuf>,
}

impl ConvertOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        match self.to {
            Target::Format(format) => self.write_texts(format, context),
            Target::Svg => self.draw_pictures(context),
            Target::Sheet => self.draw_sheet(context),
        }
    }

    fn write_texts(&self, format: Format, context: &Context<'_, '_>) -> Result<()> {
        if self.title.is_some() || self.out_dir.is_some() {
            return Err(Error::input(
                "option `title` and option `out_dir` are for option `to=svg` and option `to=sheet`",
            ));
        }
        self.input.batch()?.run(context, &|mut puzzle, reply| {
            if self.solution {
                let Some(solution) = solution_to_show(&puzzle, reply)? else {
                    return Ok(());
                };
                puzzle = solution.as_puzzle().clone();
            }
            let text = match format {
                Format::Json => None,
                _ => Some(format.write(&puzzle, None)?),
            };
            if let Some(warning) = format.warning(&puzzle) {
                reply.warn(warning);
            }
            reply.send(TowersAnswer::Converted { puzzle, text });
            Ok(())
        });
        Ok(())
    }

    fn draw_pictures(&self, context: &Context<'_, '_>) -> Result<()> {
        let destination = Destination::new(&self.out_dir);
        destination
            .prepare(self.input.batch()?)?
            .run(context, &|puzzle, reply| {
                let title = self.title.clone().unwrap_or_else(|| default_title(reply));
                let panel = if self.solution {
                    solved_panel(title, puzzle, reply)?
                } else {
                    Some(Panel::new(title, puzzle))
                };
                match panel {
                    Some(panel) => destination.deliver(Document::svg(panel.svg()), reply),
                    None => Ok(()),
                }
            });
        Ok(())
    }

    /// There is a sheet only if every puzzle can be on it.
    fn draw_sheet(&self, context: &Context<'_, '_>) -> Result<()> {
        let panels = Mutex::new(Vec::new());
        let is_free_of_errors = self.input.batch()?.serial().run(context, &|puzzle, reply| {
            let panel = solved_panel(default_title(reply), puzzle, reply)?;
            panels
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(panel);
            Ok(())
        });
        let panels = panels.into_inner().unwrap_or_else(PoisonError::into_inner);
        let Some(panels) = panels.into_iter().collect::<Option<Vec<Panel>>>() else {
            return Ok(());
        };
        if !is_free_of_errors || context.budget.is_interrupted() {
            return Ok(());
        }

        let sheet = Sheet::new(self.title.as_deref().unwrap_or("Towers"), &panels);
        let destination = Destination::new(&self.out_dir);
        destination.make_folder()?;
        Reply::once(context, |reply| {
            let Some(folder) = destination.folder else {
                return destination.deliver(Document::svg(sheet.svg()), reply);
            };
            let mut number = 1;
            for page in sheet.pages() {
                destination.deliver_as(&page_name(number), Document::svg(page), reply)?;
                number += 1;
            }
            remove_earlier_pages(folder, number, reply)
        });
        Ok(())
    }
}

fn page_name(number: usize) -> String {
    format!("page-{number:02}")
}

/// Removes the pages of a longer sheet from this number on, which would be printed with the new
/// ones. A file of such a name that is no page of ours stays.
fn remove_earlier_pages(folder: &Path, first: usize, reply: &mut Reply<'_, '_>) -> Result<()> {
    for number in first.. {
        let path = folder.join(format!("{}.svg", page_name(number)));
        if !path.is_file() {
            break;
        }
        let bytes = std::fs::read(&path).map_err(|cause| Error::file("read", &path, cause))?;
        if Sheet::is_page(&bytes) {
            std::fs::remove_file(&path).map_err(|cause| Error::file("delete", &path, cause))?;
            reply.warn(format!(
                "removed {}, a page of an earlier sheet",
                path.display()
            ));
        } else {
            reply.warn(format!("{} is no page of this sheet", path.display()));
        }
    }
    Ok(())
}

fn default_title(reply: &Reply<'_, '_>) -> String {
    match &reply.label.id {
        _ if !reply.label.is_named => String::new(),
        // A bare number above a grid would look like a count.
        Id::Number(number) => format!("No. {number}"),
        Id::Text(id) => id.clone(),
    }
}

fn solved_panel(title: String, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<Option<Panel>> {
    match solution_to_show(&puzzle, reply)? {
        Some(solution) => Ok(Some(Panel::new(title, puzzle).with_solution(&solution)?)),
        None => Ok(None),
    }
}

/// A solution, with a warning if there are others. If the search is stopped, that is answered here.
fn solution_to_show(puzzle: &Puzzle, reply: &mut Reply<'_, '_>) -> Result<Option<Solution>> {
    match Solver::default()
        .budget(reply.budget.clone())
        .unique(puzzle)?
    {
        Outcome::Found(Uniqueness::Unique(only)) => Ok(Some(only)),
        Outcome::Found(Uniqueness::Ambiguous(one, _)) => {
            let id = &reply.label.id;
            reply.warn(format!(
                "puzzle {id} has other solutions than the one shown"
            ));
            Ok(Some(one))
        }
        Outcome::Impossible => Err(Error::input("the puzzle has no solution to show")
            .with_hint("`towers unique` says which clues conflict")),
        Outcome::Unknown(reason) => {
            reply.send(TowersAnswer::stopped(reason, None));
            Ok(None)
        }
    }
}
