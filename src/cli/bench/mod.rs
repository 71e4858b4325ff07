//! `ziggusat bench`.

mod contestants;
mod log;
mod plots;
mod report;
mod run;
mod suites;

use super::Exit;
use super::context::Context;
use clap::Subcommand;
use std::path::PathBuf;
use ziggusat::Result;

#[derive(Subcommand)]
pub enum Command {
    /// Run suites of puzzles against encodings, solvers and engines; with -o, add to that file and resume from it
    #[command(
        after_help = "Example:\n  ziggusat bench run towers-small --encodings maximum,diagram --engines native -o runs.jsonl"
    )]
    Run(run::Run),
    /// Make a Markdown table and SVG plots from runs
    #[command(
        after_help = "Example:\n  ziggusat bench run towers-small --engines native,sat -o runs.jsonl\n  ziggusat bench report runs.jsonl --out-dir report"
    )]
    Report(report::Report),
}

impl Command {
    pub fn is_run(&self) -> bool {
        matches!(self, Self::Run(_))
    }

    pub fn run(&self, context: &Context, log: Option<PathBuf>) -> Result<Exit> {
        match self {
            Self::Run(command) => command.run(context, log.as_deref()),
            Self::Report(command) => command.run(context),
        }
    }
}
