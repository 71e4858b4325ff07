//! Boards from files, arguments and flags.

use crate::cli::context::Context;
use crate::cli::flags::{dimensions, one_of};
use crate::cli::sources::{self, Items};
use clap::Args;
use ziggusat::Result;
use ziggusat::npuzzle::{self, Board, Format, Goal, ReadOptions};

#[derive(Args)]
#[command(next_help_heading = "Board")]
pub struct Input {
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

impl Input {
    pub fn items(&self, context: &Context) -> Result<Items<'_, Board>> {
        let mut options = ReadOptions::default();
        (options.format, options.size, options.goal) = (self.from, self.size, self.goal.clone());
        sources::items(context, &self.boards, move |source| {
            npuzzle::read(source, options.clone())
        })
    }
}

/// A shape and a goal, for the commands that need no particular board.
#[derive(Args)]
pub struct Family {
    /// The width and height
    #[arg(long, value_name = "WxH", value_parser = dimensions)]
    size: (usize, usize),
    /// blank-last, blank-first, snail or a board, perhaps in a file
    #[arg(long, default_value_t, value_parser = goal)]
    goal: Goal,
}

impl Family {
    pub fn solved(&self) -> Result<Board> {
        Board::solved(self.size.0, self.size.1, &self.goal)
    }
}

fn goal(argument: &str) -> Result<Goal> {
    argument
        .parse()
        .or_else(|error| sources::text_of_file(argument)?.ok_or(error)?.parse())
}
