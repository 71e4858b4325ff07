//! `convert`: other spellings, pictures and booklets.

use super::answer::TowersAnswer;
use super::booklet;
use super::input::Input;
use super::shown::{solve_to_show, title_of, warn_of_unprinted_play};
use crate::api::context::Context;
use crate::api::destination::Destination;
use crate::api::document::Document;
use crate::api::reply::Reply;
use crate::api::wire::as_text;
use crate::base::named::choose;
use crate::towers::{Format, Ink, PageSetup, Panel, Paper, Sheet};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::{fmt, str::FromStr};

/// What a puzzle is converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A format that can be read again.
    Format(Format),
    /// One picture for each puzzle.
    Svg,
    /// SVG pages of all the puzzles, and then of their answers.
    Sheet,
    /// The same pages as one PDF file.
    Pdf,
}

impl Target {
    /// Every value.
    pub fn all() -> Vec<Self> {
        let formats = Format::ALL.iter().copied().map(Self::Format);
        formats.chain([Self::Svg, Self::Sheet, Self::Pdf]).collect()
    }

    fn name(self) -> &'static str {
        match self {
            Self::Format(format) => format.name(),
            Self::Svg => "svg",
            Self::Sheet => "sheet",
            Self::Pdf => "pdf",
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

as_text!(Target, Paper, Ink);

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
    /// The heading of a picture or a booklet.
    pub title: Option<String>,
    /// Writes the pictures or the pages into this folder, a file each.
    pub out_dir: Option<PathBuf>,
    /// The size of a booklet's pages. The default is A4.
    pub paper: Option<Paper>,
    /// The puzzles on a page of a booklet, as in [`PageSetup`].
    pub per_page: Option<usize>,
    /// The ink of a picture or a booklet. The default is colour.
    pub ink: Option<Ink>,
}

impl ConvertOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        self.refuse_unused_options()?;
        match self.to {
            Target::Format(format) => self.write_texts(format, context),
            Target::Svg => self.draw_pictures(context),
            Target::Sheet | Target::Pdf => self.draw_booklet(context),
        }
    }

    fn refuse_unused_options(&self) -> Result<()> {
        let is_drawn = !matches!(self.to, Target::Format(_));
        let has_drawing_option =
            self.title.is_some() || self.out_dir.is_some() || self.ink.is_some();
        if has_drawing_option && !is_drawn {
            return Err(Error::input(
                "option `title`, option `ink` and option `out_dir` are for \
                 option `to=svg`, option `to=sheet` and option `to=pdf`",
            ));
        }
        let has_pages = matches!(self.to, Target::Sheet | Target::Pdf);
        let has_page_option = self.paper.is_some() || self.per_page.is_some();
        if has_page_option && !has_pages {
            return Err(Error::input(
                "option `paper` and option `per_page` are for \
                 option `to=sheet` and option `to=pdf`",
            ));
        }
        Ok(())
    }

    fn write_texts(&self, format: Format, context: &Context<'_, '_>) -> Result<()> {
        self.input.batch()?.run(context, &|mut puzzle, reply| {
            if self.solution {
                let Some(shown) = solve_to_show(&puzzle, reply)? else {
                    return Ok(());
                };
                puzzle = shown.solution.as_puzzle().clone();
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
                warn_of_unprinted_play(&puzzle, reply);
                let mut panel = Panel::new(self.picture_title(reply), puzzle.clone());
                if self.solution {
                    let Some(shown) = solve_to_show(&puzzle, reply)? else {
                        return Ok(());
                    };
                    panel = panel.with_solution(&shown.solution)?;
                }
                let picture = panel.svg_in(self.ink.unwrap_or_default());
                destination.deliver(Document::svg(picture), reply)
            });
        Ok(())
    }

    fn picture_title(&self, reply: &Reply<'_, '_>) -> String {
        match self.title.clone().or_else(|| title_of(reply)) {
            Some(title) => title,
            // A bare number above a grid would look like a count.
            None if reply.label.is_named => format!("No. {}", reply.label.id),
            None => String::new(),
        }
    }

    fn draw_booklet(&self, context: &Context<'_, '_>) -> Result<()> {
        let setup = PageSetup {
            paper: self.paper.unwrap_or_default(),
            per_page: self.per_page,
            ink: self.ink.unwrap_or_default(),
        };
        setup.validate()?;
        let Some(panels) = booklet::panels(&self.input, context)? else {
            return Ok(());
        };
        // A shard may have no puzzle, and a PDF cannot be without pages.
        if panels.is_empty() && self.to == Target::Pdf {
            return Ok(());
        }
        let sheet = Sheet::with_setup(self.title.as_deref().unwrap_or("Towers"), &panels, setup)?;
        let destination = Destination::new(&self.out_dir);
        destination.make_folder()?;
        Reply::once(context, |reply| match self.to {
            Target::Pdf => booklet::deliver_pdf(&sheet, destination, reply),
            _ => booklet::deliver_svg(&sheet, destination, reply),
        });
        Ok(())
    }
}
