//! The flags of `check`, `generate`, `successors`, `heuristics`, `audit` and `depths`.

use super::input::{BoardFlags, FamilyFlags};
use super::tables::cache;
use crate::cli::flags::one_of;
use crate::cli::session::Session;
use crate::cli::sources;
use clap::Args;
use ziggusat::Result;
use ziggusat::api::npuzzle::{
    AuditOptions, CheckOptions, DepthsOptions, GenerateOptions, HeuristicsOptions,
    SuccessorsOptions,
};
use ziggusat::npuzzle::{Costs, Heuristic, Metric, Notation, TableSize};

#[derive(Args)]
pub struct CheckFlags {
    /// The moves, such as DLU, L2U or 'down left up'; or a file that holds them [default: the
    /// moves in each board's JSON record]
    #[arg(long, value_name = "M")]
    moves: Option<String>,
    /// Whether they name the tile's direction, the blank's, or the tiles moved
    #[arg(long, default_value_t, value_parser = one_of(Notation::ALL))]
    notation: Notation,
    /// Find the optimum too, and the moves that lead away from the goal
    #[arg(long, alias = "analyze")]
    analyse: bool,
    #[command(flatten)]
    board: BoardFlags,
}

impl CheckFlags {
    pub fn options(self, session: &Session) -> Result<CheckOptions> {
        let mut options = CheckOptions::default();
        options.input = self.board.input(session)?;
        if let Some(moves) = &self.moves {
            options.moves = Some(sources::file_or_value(moves, "--moves"));
        }
        options.notation = self.notation;
        options.analyse = self.analyse;
        options.cache = cache();
        Ok(options)
    }
}

#[derive(Args)]
pub struct GenerateFlags {
    #[command(flatten)]
    family: FamilyFlags,
    /// How many boards
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same boards [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Make this many random moves from the goal, instead of drawing uniformly
    #[arg(long, value_name = "K")]
    walk: Option<usize>,
}

impl GenerateFlags {
    pub fn options(self, session: &Session) -> GenerateOptions {
        let mut options = GenerateOptions::default();
        options.family = self.family.options();
        options.count = Some(self.count);
        options.seed = self.seed;
        options.walk = self.walk;
        options.shard = session.flags.shard;
        options
    }
}

#[derive(Args)]
pub struct SuccessorsFlags {
    /// With multi, several tiles that slide the same way are one move
    #[arg(long, default_value_t, value_parser = one_of(Metric::ALL))]
    metric: Metric,
    /// The price of a tile's move in each direction, such as left=0.5
    #[arg(long)]
    cost: Option<Costs>,
    #[command(flatten)]
    board: BoardFlags,
}

impl SuccessorsFlags {
    pub fn options(self, session: &Session) -> Result<SuccessorsOptions> {
        let mut options = SuccessorsOptions::default();
        options.input = self.board.input(session)?;
        options.metric = self.metric;
        options.cost = self.cost;
        Ok(options)
    }
}

#[derive(Args)]
pub struct HeuristicsFlags {
    /// The pattern databases [default: the large ones if they are built]
    #[arg(long, value_parser = one_of(TableSize::ALL))]
    tables: Option<TableSize>,
    #[command(flatten)]
    board: BoardFlags,
}

impl HeuristicsFlags {
    pub fn options(self, session: &Session) -> Result<HeuristicsOptions> {
        let mut options = HeuristicsOptions::default();
        options.input = self.board.input(session)?;
        options.tables = self.tables;
        options.cache = cache();
        Ok(options)
    }
}

#[derive(Args)]
pub struct AuditFlags {
    #[command(flatten)]
    family: FamilyFlags,
    /// The price of a tile's move in each direction, such as left=0.5
    #[arg(long)]
    cost: Option<Costs>,
    /// With multi, several tiles that slide the same way are one move
    #[arg(long, default_value_t, value_parser = one_of(Metric::ALL))]
    metric: Metric,
    /// The heuristic that is to beat those of --beats
    #[arg(long, value_parser = one_of(Heuristic::ALL))]
    heuristic: Option<Heuristic>,
    /// Instead, show boards on which --heuristic is larger than all of these at once
    #[arg(long, value_name = "HEURISTICS", value_delimiter = ',')]
    #[arg(value_parser = one_of(Heuristic::ALL))]
    beats: Vec<Heuristic>,
    /// How many such boards to show, the cheapest first [default: 3]
    #[arg(long, value_name = "K")]
    limit: Option<usize>,
}

impl AuditFlags {
    pub fn options(self) -> AuditOptions {
        let mut options = AuditOptions::default();
        options.family = self.family.options();
        options.cost = self.cost;
        options.metric = self.metric;
        options.heuristic = self.heuristic;
        options.beats = self.beats;
        options.limit = self.limit;
        options.cache = cache();
        options
    }
}

#[derive(Args)]
pub struct DepthsFlags {
    #[command(flatten)]
    family: FamilyFlags,
    /// With multi, several tiles that slide the same way are one move
    #[arg(long, default_value_t, value_parser = one_of(Metric::ALL))]
    metric: Metric,
}

impl DepthsFlags {
    pub fn options(self) -> DepthsOptions {
        let mut options = DepthsOptions::default();
        options.family = self.family.options();
        options.metric = self.metric;
        options
    }
}
