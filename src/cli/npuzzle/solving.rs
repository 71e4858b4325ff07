//! The flags of `solve` and `compare`.

use super::input::BoardFlags;
use super::tables::cache;
use crate::cli::flags::{one_of, usage};
use crate::cli::paths::is_same_file;
use crate::cli::sat_flags::{PartsFlags, SolvingFlags};
use crate::cli::session::Session;
use crate::cli::text::{Style, TableFormat};
use clap::Args;
use std::path::{Path, PathBuf};
use ziggusat::Result;
use ziggusat::api::npuzzle::{CompareOptions, SolveOptions};
use ziggusat::npuzzle::{
    Costs, Encoding, Engine, Heuristic, Metric, Notation, SearchTree, TableSize,
};

#[derive(Args)]
pub struct SolveFlags {
    /// How to search. auto finds a cheapest solution, or at --timeout gives the best so far.
    /// quick takes any size and is not optimal: a longer --timeout buys it a shorter answer
    #[arg(long, default_value_t, value_parser = one_of(Engine::ALL))]
    engine: Engine,
    /// The heuristic [default: the best that is admissible]
    #[arg(long, value_parser = one_of(Heuristic::ALL))]
    heuristic: Option<Heuristic>,
    /// Make A* rank boards by g + W * h, which is faster and up to W times as costly
    #[arg(long, value_name = "W")]
    weight: Option<f64>,
    /// With multi, several tiles that slide the same way are one move
    #[arg(long, default_value_t, value_parser = one_of(Metric::ALL))]
    metric: Metric,
    /// The price of a tile's move in each direction, such as left=0.5,up=3; the rest cost 1
    #[arg(long)]
    cost: Option<Costs>,
    /// The pattern databases [default: the large ones if they are built]
    #[arg(long, value_parser = one_of(TableSize::ALL))]
    tables: Option<TableSize>,
    /// The planning encoding, which implies --engine sat; `npuzzle encodings` describes them
    #[arg(long, value_parser = one_of(Encoding::ALL))]
    encoding: Option<Encoding>,
    /// Give every cheapest solution, each exactly once, as it is found
    #[arg(long)]
    all: bool,
    /// Give at most this many cheapest solutions
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
    /// Show the tile's direction, the blank's, the tiles moved, or runs such as D3R2U
    #[arg(long, default_value_t, value_parser = one_of(Notation::ALL))]
    notation: Notation,
    /// Show the board after each move
    #[arg(long, conflicts_with = "json")]
    steps: bool,
    /// Write the solution of one board as an animated SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Show each board that the search expands, with g, h and the frontier; auto then means astar
    #[arg(long)]
    trace: bool,
    /// Write the search tree of one board as SVG; auto then means astar
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    #[arg(long, value_name = "N", help = tree_nodes_help())]
    tree_nodes: Option<usize>,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    parts: PartsFlags,
    #[command(flatten)]
    solving: SolvingFlags,
}

impl SolveFlags {
    pub fn set_style(&self, style: &mut Style) {
        style.cost = self.cost.is_some();
        style.steps = self.steps;
    }

    /// No picture may replace the input, the output or the other picture.
    fn refuse_shared_files(&self, session: &Session) -> Result<()> {
        let mut taken: Vec<(&str, &Path)> = Vec::new();
        if let Some(output) = &session.flags.output {
            taken.push(("--output", output));
        }
        for input in self.board.files() {
            if input.is_file() {
                taken.push(("the input", input));
            }
        }
        for (flag, picture) in [("--svg", &self.svg), ("--tree", &self.tree)] {
            let Some(picture) = picture else {
                continue;
            };
            if let Some((other, _)) = taken.iter().find(|(_, path)| is_same_file(picture, path)) {
                let message = format!("{flag} and {other} are both {}", picture.display());
                return Err(usage(message).with_hint("give the picture a file of its own"));
            }
            taken.push((flag, picture));
        }
        Ok(())
    }

    pub fn options(self, session: &Session) -> Result<SolveOptions> {
        self.refuse_shared_files(session)?;
        let mut options = SolveOptions::default();
        options.input = self.board.input(session)?;
        options.engine = self.engine;
        options.heuristic = self.heuristic;
        options.weight = self.weight;
        options.metric = self.metric;
        options.cost = self.cost;
        options.tables = self.tables;
        options.cache = cache();
        options.encoding = self.encoding;
        options.parts = self.parts.options();
        options.solving = self.solving.options();
        options.listing.all = self.all;
        options.listing.limit = self.limit;
        options.notation = self.notation;
        options.svg = self.svg;
        options.trace = self.trace;
        options.tree = self.tree;
        options.tree_nodes = self.tree_nodes;
        Ok(options)
    }
}

fn tree_nodes_help() -> String {
    format!(
        "The most boards that --tree shows, up to {} [default: {}]",
        SearchTree::MAX_NODES,
        SearchTree::DEFAULT_NODES
    )
}

#[derive(Args)]
pub struct CompareFlags {
    /// The searches [default: astar,astar-path,idastar]
    #[arg(long, value_delimiter = ',', value_parser = one_of(CompareOptions::ALL_ENGINES))]
    engines: Vec<Engine>,
    /// The heuristics [default: all]
    #[arg(long, value_delimiter = ',', value_parser = one_of(Heuristic::ALL))]
    heuristics: Vec<Heuristic>,
    /// Run astar once with each of these weights on its heuristic, such as 1,1.5,3
    #[arg(long, alias = "weight", value_delimiter = ',')]
    weights: Vec<f64>,
    /// With multi, several tiles that slide the same way are one move
    #[arg(long, default_value_t, value_parser = one_of(Metric::ALL))]
    metric: Metric,
    /// The price of a tile's move in each direction, such as left=0.5
    #[arg(long)]
    cost: Option<Costs>,
    /// Print the table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    board: BoardFlags,
}

impl CompareFlags {
    pub fn set_style(&self, style: &mut Style) {
        style.comparison = Some(if self.csv {
            TableFormat::Csv
        } else {
            TableFormat::Markdown
        });
    }

    pub fn options(self, session: &Session) -> Result<CompareOptions> {
        let mut options = CompareOptions::default();
        options.input = self.board.input(session)?;
        options.engines = self.engines;
        options.heuristics = self.heuristics;
        options.weights = self.weights;
        options.metric = self.metric;
        options.cost = self.cost;
        options.cache = cache();
        Ok(options)
    }
}
