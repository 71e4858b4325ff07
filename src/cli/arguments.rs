//! The top of the tree of commands.

use super::bench::BenchCommand;
use super::flags::GeneralFlags;
use super::npuzzle::NpuzzleCommand;
use super::towers::TowersCommand;
use super::verify::VerifyFlags;
use clap::{Parser, Subcommand};
use std::path::PathBuf;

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

Exit codes: 0 yes, 1 proved no, 2 bad usage or input, 3 unknown, 4 failed self-check, \
130 interrupted."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: TopCommand,
    #[command(flatten)]
    pub flags: GeneralFlags,
}

#[derive(Subcommand)]
pub enum TopCommand {
    /// Towers: heights in a Latin square, with counts of the towers seen from the edges
    #[command(
        subcommand,
        after_help = "Example:\n  ziggusat towers solve --top 2,3,2,1,4 --left 4,1,2,5,2"
    )]
    Towers(Box<TowersCommand>),
    /// The sliding-tile puzzle, on any rectangle and with any goal
    #[command(
        subcommand,
        after_help = "Example:\n  ziggusat npuzzle solve '1 2 3/4 8 5/7 0 6'"
    )]
    Npuzzle(Box<NpuzzleCommand>),
    /// Check the proofs that --proof wrote: their witnesses, formulas and refutations
    #[command(after_help = "Example:
  ziggusat towers count --size 3 --proof proofs --proof-format lrat
  ziggusat verify proofs")]
    Verify(VerifyFlags),
    /// Compare encodings, solvers and engines
    #[command(
        subcommand,
        after_help = "Example:\n  ziggusat bench run towers-small -o runs.jsonl"
    )]
    Bench(Box<BenchCommand>),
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
