//! The flags of `generate` and `minimize`.

use super::input::PuzzleFlags;
use super::method::MethodFlags;
use crate::cli::flags::one_of;
use crate::cli::session::Session;
use clap::Args;
use ziggusat::Result;
use ziggusat::api::towers::{GenerateOptions, MinimizeOptions, ScoreRange};
use ziggusat::towers::{Level, Places, Symmetry};

#[derive(Args)]
#[command(mut_arg("puzzles", |flag| flag.help(
    "Clues to keep and add to: a file, - for standard input, or the puzzle's own text"
)))]
#[command(mut_arg("size", |flag| flag.help("Cells along a side, unless the clues show it")))]
#[command(mut_arg("constraints", |flag| flag.hide(true)))]
pub struct GenerateFlags {
    /// How hard [default: at most hard; with --score at most extreme; with --minimal any]
    #[arg(long, value_parser = one_of(Level::ALL))]
    level: Option<Level>,
    /// The scores to aim at, as `grade` gives them; either end may be left out
    #[arg(long, value_name = "A..B")]
    score: Option<ScoreRange>,
    /// How many puzzles, from each PUZZLE if there are any
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Leave no clue that could be dropped with the solution still unique
    #[arg(long)]
    minimal: bool,
    #[command(flatten)]
    theme: ThemeFlags,
    #[command(flatten)]
    start: PuzzleFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Theme")]
struct ThemeFlags {
    /// Give no cells, only counts
    #[arg(long)]
    edges_only: bool,
    /// The places of the clues match after a half turn, or from left to right
    #[arg(long, value_parser = one_of(Symmetry::ALL))]
    symmetry: Option<Symmetry>,
    /// Put clues only at these places, such as top,left[2],r3c3, counts or cells
    #[arg(long, value_name = "PLACES")]
    places: Option<Places>,
    /// Give only counts with these values, such as 2,3
    #[arg(long, value_name = "VALUES", value_delimiter = ',')]
    counts: Option<Vec<usize>>,
}

impl GenerateFlags {
    pub fn options(self, session: &Session) -> Result<GenerateOptions> {
        let mut options = GenerateOptions::default();
        options.input = self.start.named_input(session)?;
        options.level = self.level;
        options.score = self.score;
        options.count = Some(self.count);
        options.seed = self.seed;
        options.minimal = self.minimal;
        options.edges_only = self.theme.edges_only;
        options.symmetry = self.theme.symmetry;
        options.places = self.theme.places;
        options.counts = self.theme.counts;
        Ok(options)
    }
}

#[derive(Args)]
pub struct MinimizeFlags {
    /// Find a smallest set of the clues, and prove it so
    #[arg(long)]
    fewest: bool,
    /// Keep the clues at these places, such as top[1],r2c3, left, counts or cells
    #[arg(long, value_name = "PLACES")]
    keep: Option<Places>,
    /// Name the clues that could each go on their own, as --fewest does
    #[arg(long)]
    redundant: bool,
    /// Keep the puzzle at this level or below
    #[arg(long, value_parser = one_of(Level::ALL))]
    level: Option<Level>,
    /// Decides the order in which clues are tried
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    method: MethodFlags,
}

impl MinimizeFlags {
    pub fn options(self, session: &Session) -> Result<MinimizeOptions> {
        let mut options = MinimizeOptions::default();
        options.input = self.puzzle.input(session)?;
        options.level = self.level;
        options.seed = self.seed;
        options.keep = self.keep;
        options.fewest = self.fewest;
        options.redundant = self.redundant;
        options.method = self.method.options();
        Ok(options)
    }
}
