//! The flags that give boards.

use crate::cli::flags::{dimensions, one_of};
use crate::cli::session::Session;
use crate::cli::sources;
use clap::Args;
use std::path::Path;
use ziggusat::Result;
use ziggusat::api::npuzzle::{Family, Input};
use ziggusat::npuzzle::{Format, Goal, Notation};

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
    /// blank-last (the default), blank-first, snail, first-row, fringe, or a board in which * is
    /// any tile, perhaps in a file
    #[arg(long, value_parser = goal)]
    goal: Option<Goal>,
    /// Make the board of --size by these moves from the goal, such as D3R2U; or a file of them
    #[arg(long, value_name = "MOVES")]
    scramble: Option<String>,
    /// Whether the scramble names the tile's direction, the blank's, or the tiles moved
    #[arg(long, value_name = "NOTATION", default_value_t, value_parser = one_of(Notation::ALL))]
    scramble_notation: Notation,
}

impl BoardFlags {
    pub fn files(&self) -> Vec<&Path> {
        match &self.scramble {
            Some(scramble) => vec![Path::new(scramble)],
            None => sources::files(&self.boards),
        }
    }

    pub fn input(self, session: &Session) -> Result<Input> {
        let mut input = Input::default();
        if self.scramble.is_none() || !self.boards.is_empty() {
            input.sources = sources::puzzles(&self.boards, session)?;
        }
        if let Some(scramble) = &self.scramble {
            session.note_input(Path::new(scramble));
            input.scramble = Some(sources::file_or_value(scramble, "--scramble"));
        }
        input.scramble_notation = self.scramble_notation;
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
    /// blank-last, blank-first, snail, first-row, fringe, or a board in which * is any tile,
    /// perhaps in a file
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
