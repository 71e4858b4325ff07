//! The flags of `generate`, `minimize` and `explain`.

use super::input::{PuzzleFlags, VariantFlags};
use super::method::MethodFlags;
use crate::cli::flags::one_of;
use crate::cli::session::Session;
use clap::Args;
use ziggusat::Result;
use ziggusat::api::towers::{ExplainOptions, GenerateOptions, MinimizeOptions};
use ziggusat::towers::{Level, Places};

#[derive(Args)]
pub struct GenerateFlags {
    /// Cells along a side
    #[arg(long, value_name = "N")]
    size: usize,
    /// How hard [default: at most hard, or with --minimal any]
    #[arg(long, value_parser = one_of(Level::ALL))]
    level: Option<Level>,
    /// How many puzzles
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Give no cells, only counts
    #[arg(long)]
    edges_only: bool,
    /// Leave no clue that could be dropped with the solution still unique
    #[arg(long)]
    minimal: bool,
    #[command(flatten)]
    variants: VariantFlags,
}

impl GenerateFlags {
    pub fn options(self, session: &Session) -> GenerateOptions {
        let mut options = GenerateOptions::default();
        options.size = Some(self.size);
        options.level = self.level;
        options.count = Some(self.count);
        options.seed = self.seed;
        options.edges_only = self.edges_only;
        options.minimal = self.minimal;
        options.variants = self.variants.options();
        options.shard = session.flags.shard;
        options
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

#[derive(Args)]
pub struct ExplainFlags {
    /// Stop once this many towers are placed; 1 is a hint
    #[arg(long, value_name = "K")]
    limit: Option<usize>,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl ExplainFlags {
    pub fn options(self, session: &Session) -> Result<ExplainOptions> {
        let mut options = ExplainOptions::default();
        options.input = self.puzzle.input(session)?;
        options.limit = self.limit;
        Ok(options)
    }
}
