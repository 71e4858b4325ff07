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
use ziggusat::npuzzle::{Costs, Encoding, Engine, Heuristic, Notation, TableSize};

#[derive(Args)]
pub struct SolveFlags {
    /// How to search; all but quick find a cheapest solution
    #[arg(long, default_value_t, value_parser = one_of(Engine::ALL))]
    engine: Engine,
    /// The heuristic [default: the best that is admissible]
    #[arg(long, value_parser = one_of(Heuristic::ALL))]
    heuristic: Option<Heuristic>,
    /// The price of a tile's move in each direction, such as left=0.5,up=3; the rest cost 1
    #[arg(long)]
    cost: Option<Costs>,
    /// The pattern databases [default: the large ones if they are built]
    #[arg(long, value_parser = one_of(TableSize::ALL))]
    tables: Option<TableSize>,
    /// The planning encoding, which implies --engine sat; `npuzzle encodings` describes them
    #[arg(long, value_parser = one_of(Encoding::ALL))]
    encoding: Option<Encoding>,
    /// Show the tile's direction, the blank's, the tiles moved, or runs such as D3R2U
    #[arg(long, default_value_t, value_parser = one_of(Notation::ALL))]
    notation: Notation,
    /// Show the board after each move
    #[arg(long, conflicts_with = "json")]
    steps: bool,
    /// Write the solution of one board as an animated SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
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

    fn refuse_shared_file(&self, session: &Session) -> Result<()> {
        let Some(svg) = &self.svg else {
            return Ok(());
        };
        let is_svg = |path: &Path| is_same_file(svg, path);
        let other = if session.flags.output.as_deref().is_some_and(is_svg) {
            "--output"
        } else if self
            .board
            .files()
            .into_iter()
            .any(|path| path.is_file() && is_svg(path))
        {
            "the input"
        } else {
            return Ok(());
        };
        Err(
            usage(format!("--svg and {other} are both {}", svg.display()))
                .with_hint("give the animation a file of its own"),
        )
    }

    pub fn options(self, session: &Session) -> Result<SolveOptions> {
        self.refuse_shared_file(session)?;
        let mut options = SolveOptions::default();
        options.input = self.board.input(session)?;
        options.engine = self.engine;
        options.heuristic = self.heuristic;
        options.cost = self.cost;
        options.tables = self.tables;
        options.cache = cache();
        options.encoding = self.encoding;
        options.parts = self.parts.options();
        options.solving = self.solving.options();
        options.notation = self.notation;
        options.svg = self.svg;
        Ok(options)
    }
}

#[derive(Args)]
pub struct CompareFlags {
    /// The searches [default: all]
    #[arg(long, value_delimiter = ',', value_parser = one_of(CompareOptions::ENGINES))]
    engines: Vec<Engine>,
    /// The heuristics [default: all]
    #[arg(long, value_delimiter = ',', value_parser = one_of(Heuristic::ALL))]
    heuristics: Vec<Heuristic>,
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
        options.cost = self.cost;
        options.cache = cache();
        Ok(options)
    }
}
