//! The command line. It uses only the library's public API.

mod batch;
mod bench;
mod console;
mod context;
mod export;
mod files;
mod flags;
mod manual;
mod npuzzle;
mod output;
mod record;
mod reply;
mod sources;
mod table;
mod towers;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use context::Context;
use files::{file_error, make_folder, write_file};
use record::Exit;
use std::path::PathBuf;
use ziggusat::{Error, ErrorKind};

/// Fast, checked solvers for Towers (Skyscrapers) and the sliding N-puzzle.
#[derive(Parser)]
#[command(
    name = "ziggusat",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  ziggusat towers solve 5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2
  ziggusat npuzzle solve '1 2 3/4 8 5/7 0 6'

Exit codes: 0 yes, 1 proved no, 2 bad usage or input, 3 unknown, 4 failed self-check, 130 interrupted."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: flags::Common,
}

#[derive(Subcommand)]
enum Command {
    /// Towers: heights in a Latin square, with counts of the towers seen from the edges
    #[command(
        subcommand,
        after_help = "Example:\n  ziggusat towers solve --top 2,3,2,1,4 --left 4,1,2,5,2"
    )]
    Towers(Box<towers::Command>),
    /// The sliding-tile puzzle, on any rectangle and with any goal
    #[command(
        subcommand,
        after_help = "Example:\n  ziggusat npuzzle solve '1 2 3/4 8 5/7 0 6'"
    )]
    Npuzzle(Box<npuzzle::Command>),
    /// Compare encodings, solvers and engines
    #[command(
        subcommand,
        after_help = "Example:\n  ziggusat bench run towers-small -o runs.jsonl"
    )]
    Bench(Box<bench::Command>),
    /// Print a script that completes commands in your shell
    #[command(after_help = "Example:\n  ziggusat completions bash > ziggusat.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  ziggusat man --out-dir man1")]
    Man {
        /// Write a page for every command into this folder instead
        #[arg(long, value_name = "DIR")]
        out_dir: Option<PathBuf>,
    },
}

pub fn main() -> u8 {
    let matches = Arguments::command().get_matches();
    let Arguments {
        command,
        mut common,
    } = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let path = std::iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand())
        .map(|(name, _)| name.to_owned())
        .collect();
    // A benchmark keeps its own file, which it adds to, and runs one job at a time.
    let log = matches!(&command, Command::Bench(bench) if bench.is_run()).then(|| {
        common.jobs.get_or_insert(1);
        common.output.take()
    });
    Context::run(common, path, |context| match command {
        Command::Towers(command) => command.run(context),
        Command::Npuzzle(command) => command.run(context),
        Command::Bench(command) => command.run(context, log.flatten()),
        Command::Completions { shell } => manual::completions(context, shell),
        Command::Man { out_dir } => manual::man(context, out_dir.as_deref()),
    })
}

/// An error in how the command was called.
fn usage(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, message)
}

fn disagreement(what: impl std::fmt::Display) -> Error {
    bug(format!("the engines disagree: {what}"))
}

fn bug(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::SelfCheck, message)
        .with_hint("this is a bug; please report it with the input")
}

/// `1 move`, `2 moves`.
fn counted(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}
