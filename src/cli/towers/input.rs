//! The flags that give Towers puzzles.

use crate::cli::flags::{dimensions, one_of};
use crate::cli::session::Session;
use crate::cli::sources;
use clap::Args;
use ziggusat::Result;
use ziggusat::api::towers::{Input, SideCounts, Variants};
use ziggusat::towers::Format;

#[derive(Args)]
#[command(next_help_heading = "Variants")]
struct VariantFlags {
    /// Empty cells in each row and column, which hide nothing and are not counted
    #[arg(long, value_name = "K")]
    parks: Option<usize>,
    /// Both long diagonals hold each height once
    #[arg(long)]
    diagonals: bool,
    /// A count adds the heights seen
    #[arg(long)]
    sums: bool,
    /// Sudoku boxes of this shape hold each height once
    #[arg(long, value_name = "WxH", value_parser = dimensions)]
    boxes: Option<(usize, usize)>,
}

impl VariantFlags {
    fn options(self) -> Variants {
        let mut variants = Variants::default();
        variants.parks = self.parks;
        variants.diagonals = self.diagonals;
        variants.sums = self.sums;
        variants.boxes = self.boxes;
        variants
    }

    fn are_plain(&self) -> bool {
        self.parks.unwrap_or(0) == 0 && !self.diagonals && !self.sums && self.boxes.is_none()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub struct PuzzleFlags {
    /// A file, - for standard input, or the puzzle's own text
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<String>,
    /// The input's format, instead of detecting it
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL))]
    from: Option<Format>,
    /// Cells along a side; alone, the puzzle with nothing known
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// Counts from left to right, such as 2,3,_,1,4 (0, _ or . is unknown)
    #[arg(long, value_name = "COUNTS")]
    top: Option<String>,
    /// Counts from left to right
    #[arg(long, value_name = "COUNTS")]
    bottom: Option<String>,
    /// Counts from top to bottom
    #[arg(long, value_name = "COUNTS")]
    left: Option<String>,
    /// Counts from top to bottom
    #[arg(long, value_name = "COUNTS")]
    right: Option<String>,
    /// A constraint that every solution must keep, such as 'r1c1 < r1c2' or 'top[1] = left[1]'; may
    /// be repeated
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    constraints: Vec<String>,
    #[command(flatten)]
    variants: VariantFlags,
}

impl PuzzleFlags {
    /// The arguments' puzzles, or the one that the flags state, or else those on standard input.
    pub fn input(self, session: &Session) -> Result<Input> {
        let sides = [&self.top, &self.bottom, &self.left, &self.right];
        let states_a_puzzle = self.size.is_some() || sides.iter().any(|side| side.is_some());
        if self.puzzles.is_empty() && states_a_puzzle {
            return Ok(self.without_sources(session));
        }
        let sources = sources::puzzles(&self.puzzles, session)?;
        let mut input = self.options(session);
        input.sources = sources;
        Ok(input)
    }

    /// The same for a command that has a puzzle of its own where nothing is said of any.
    pub fn optional_input(self, session: &Session) -> Result<Input> {
        let changes_the_rules = !self.variants.are_plain() || !self.constraints.is_empty();
        if self.puzzles.is_empty() && self.from.is_none() && !changes_the_rules {
            Ok(self.without_sources(session))
        } else {
            self.input(session)
        }
    }

    /// The same for a command that needs no puzzle, and so reads standard input only for `-`.
    pub fn named_input(self, session: &Session) -> Result<Input> {
        if self.puzzles.is_empty() {
            Ok(self.without_sources(session))
        } else {
            self.input(session)
        }
    }

    fn without_sources(self, session: &Session) -> Input {
        let advice = "standard input is not read; add - to take the puzzle from it";
        if self.from.is_some() {
            session.console.warning(advice);
        } else if sources::is_input_waiting() {
            session.console.note(advice);
        }
        self.options(session)
    }

    fn options(self, session: &Session) -> Input {
        let mut input = Input::default();
        input.from = self.from;
        input.size = self.size;
        input.top = self.top.map(SideCounts::Text);
        input.bottom = self.bottom.map(SideCounts::Text);
        input.left = self.left.map(SideCounts::Text);
        input.right = self.right.map(SideCounts::Text);
        input.variants = self.variants.options();
        input.constraints = self.constraints;
        input.shard = session.flags.shard;
        input
    }
}
