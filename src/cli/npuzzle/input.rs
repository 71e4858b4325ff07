//! The flags that give boards.

use crate::cli::flags::{dimensions, one_of};
use crate::cli::session::Session;
use crate::cli::sources;
use clap::Args;
use std::path::Path;
use ziggusat::Result;
use ziggusat::api::npuzzle::{Family, Input};
use ziggusat::npuzzle::{Format, Goal};

#[derive(Args)]
#[command(next_help_heading = "Board")]
pub struct BoardFlags {
    /// A file, - for standard input, or the board's own text, such as '1 2 3/4 8 5/7 0 6'
    #[arg(value_name = "BOARD")]
    boards: Vec<String>,
    /// The input's format, instead of detecting it
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL))]
    from: Option<Format>,
    /// The shape, which a flat list needs unless it is square
    #[arg(long, value_name = "WxH", value_parser = dimensions)]
    size: Option<(usize, usize)>,
    /// blank-last (the default), blank-first, snail or a board, perhaps in a file
    #[arg(long, value_parser = goal)]
    goal: Option<Goal>,
}

impl BoardFlags {
    pub fn files(&self) -> Vec<&Path> {
        sources::files(&self.boards)
    }

    pub fn input(self, session: &Session) -> Result<Input> {
        let mut input = Input::default();
        input.sources = sources::puzzles(&self.boards, session)?;
        input.from = self.from;
        input.size = self.size;
        input.goal = self.goal;
        input.shard = session.flags.shard;
        Ok(input)
    }
}

#[derive(Args)]
pub struct FamilyFlags {
    /// The width and height
    #[arg(long, value_name = "WxH", value_parser = dimensions)]
    size: (usize, usize),
    /// blank-last, blank-first, snail or a board, perhaps in a file
    #[arg(long, default_value_t, value_parser = goal)]
    goal: Goal,
}

impl FamilyFlags {
    pub fn options(self) -> Family {
        let mut family = Family::default();
        family.size = Some(self.size);
        family.goal = self.goal;
        family
    }
}

/// The goal that the argument spells, or else the one in the file that it names.
fn goal(argument: &str) -> Result<Goal> {
    let path = Path::new(argument);
    match argument.parse() {
        Err(_) if path.is_file() => ziggusat::read_text(sources::open(path)?)?.parse(),
        spelt => spelt,
    }
}
