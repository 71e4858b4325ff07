//! `convert`: other spellings, and pictures.

use super::answer::NpuzzleAnswer;
use super::input::Input;
use crate::api::context::Context;
use crate::api::destination::Destination;
use crate::api::document::Document;
use crate::api::wire::as_text;
use crate::base::named::choose;
use crate::npuzzle::Format;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::{fmt, str::FromStr};

/// What a board is converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A format that can be read again. Only JSON holds the goal.
    Format(Format),
    /// One picture for each board.
    Svg,
}

impl Target {
    /// Every value.
    pub fn all() -> Vec<Self> {
        let formats = Format::ALL.iter().copied().map(Self::Format);
        formats.chain([Self::Svg]).collect()
    }

    fn name(self) -> &'static str {
        match self {
            Self::Format(format) => format.name(),
            Self::Svg => "svg",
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
    /// The boards.
    #[serde(flatten)]
    pub input: Input,
    /// What to write. The default is JSON.
    pub to: Target,
    /// Writes the pictures into this folder, a file each.
    pub out_dir: Option<PathBuf>,
}

impl ConvertOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        match self.to {
            Target::Format(format) => self.write_texts(format, context),
            Target::Svg => self.draw_pictures(context),
        }
    }

    fn write_texts(&self, format: Format, context: &Context<'_, '_>) -> Result<()> {
        if self.out_dir.is_some() {
            return Err(Error::input("option `out_dir` is for option `to=svg`"));
        }
        self.input.batch()?.run(context, &|board, reply| {
            let text = match format {
                Format::Json => None,
                _ => Some(format.write(&board, None)?),
            };
            reply.send(NpuzzleAnswer::Converted { board, text });
            Ok(())
        });
        Ok(())
    }

    fn draw_pictures(&self, context: &Context<'_, '_>) -> Result<()> {
        let destination = Destination::new(&self.out_dir);
        destination
            .prepare(self.input.batch()?)?
            .run(context, &|board, reply| {
                destination.deliver(Document::svg(board.svg(&[])?), reply)
            });
        Ok(())
    }
}
