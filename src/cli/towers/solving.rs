//! The flags of `solve`, `count`, `unique`, `ambiguous` and `speedup`.

use super::input::PuzzleFlags;
use super::method::{MethodFlags, QuestionFlags};
use crate::cli::flags::one_of;
use crate::cli::sat_flags::PartsFlags;
use crate::cli::session::Session;
use clap::Args;
use ziggusat::Result;
use ziggusat::api::BuiltInSolver;
use ziggusat::api::towers::{
    AmbiguousOptions, CountOptions, Listing, SolveOptions, SpeedupOptions, UniqueOptions,
};
use ziggusat::towers::Encoding;

#[derive(Args)]
struct ListingFlags {
    /// Give every answer, each exactly once, as it is found
    #[arg(long)]
    all: bool,
    /// Give at most this many
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
}

impl ListingFlags {
    fn options(self) -> Listing {
        let mut listing = Listing::default();
        listing.all = self.all;
        listing.limit = self.limit;
        listing
    }
}

#[derive(Args)]
pub struct SolveFlags {
    #[command(flatten)]
    listing: ListingFlags,
    /// With --all or --limit, give one solution for each value of these, such as top,r1c1+r1c2
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    project: Option<String>,
    /// Give a solution in which this is least, such as 'sum(top)', and prove it so
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    minimize: Option<String>,
    /// Give a solution in which this is greatest, and prove it so
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    maximize: Option<String>,
    #[command(flatten)]
    question: QuestionFlags,
}

impl SolveFlags {
    pub fn options(self, session: &Session) -> Result<SolveOptions> {
        let mut options = SolveOptions::default();
        options.why = self.question.why(session);
        options.input = self.question.puzzle.input(session)?;
        options.method = self.question.method.options();
        options.listing = self.listing.options();
        options.project = self.project;
        options.minimize = self.minimize;
        options.maximize = self.maximize;
        options.second = !session.flags.json;
        Ok(options)
    }
}

#[derive(Args)]
pub struct CountFlags {
    /// Stop counting at this many
    #[arg(long, value_name = "K")]
    limit: Option<u128>,
    /// Count the different values of these instead, such as top,left or r1c1,r1c2+r2c1
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    project: Option<String>,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    method: MethodFlags,
}

impl CountFlags {
    pub fn options(self, session: &Session) -> Result<CountOptions> {
        let mut options = CountOptions::default();
        options.input = self.puzzle.input(session)?;
        options.method = self.method.options();
        options.limit = self.limit;
        options.project = self.project;
        Ok(options)
    }
}

#[derive(Args)]
pub struct UniqueFlags {
    #[command(flatten)]
    question: QuestionFlags,
}

impl UniqueFlags {
    pub fn options(self, session: &Session) -> Result<UniqueOptions> {
        let mut options = UniqueOptions::default();
        options.why = self.question.why(session);
        options.input = self.question.puzzle.input(session)?;
        options.method = self.question.method.options();
        Ok(options)
    }
}

#[derive(Args)]
pub struct AmbiguousFlags {
    #[command(flatten)]
    listing: ListingFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    method: MethodFlags,
}

impl AmbiguousFlags {
    pub fn options(self, session: &Session) -> Result<AmbiguousOptions> {
        let mut options = AmbiguousOptions::default();
        options.input = self.puzzle.input(session)?;
        options.method = self.method.options();
        options.listing = self.listing.options();
        Ok(options)
    }
}

#[derive(Args)]
pub struct SpeedupFlags {
    /// The SAT solver
    #[arg(long, default_value = "varisat", value_parser = one_of(BuiltInSolver::ALL))]
    solver: BuiltInSolver,
    /// The CNF encoding
    #[arg(long, default_value_t, value_parser = one_of(Encoding::ALL))]
    encoding: Encoding,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    parts: PartsFlags,
}

impl SpeedupFlags {
    pub fn options(self, session: &Session) -> Result<SpeedupOptions> {
        let mut options = SpeedupOptions::default();
        options.input = self.puzzle.optional_input(session)?;
        options.solver = Some(self.solver);
        options.encoding = self.encoding;
        options.parts = self.parts.options();
        Ok(options)
    }
}
