//! `ziggusat npuzzle`.

mod answer;
mod audit;
mod boards;
mod compare;
mod export;
mod input;
mod solve;
mod tables;

use super::Exit;
use super::context::Context;
use super::export::Decoding;
use super::manual::{self, Listed};
use clap::Subcommand;
use input::Input;
use ziggusat::Result;
use ziggusat::npuzzle::{Board, Encoding, Format};

pub use tables::cache;

#[derive(Subcommand)]
pub enum Command {
    /// Find a cheapest move sequence, or say why there is none
    #[command(after_help = "Example:\n  ziggusat npuzzle solve '8 6 7/2 5 4/3 0 1'")]
    Solve(solve::Solve),
    /// Do these moves solve this board?
    #[command(after_help = "Example:\n  ziggusat npuzzle check --moves DLU '1 2 3/4 8 5/7 0 6'")]
    Check(boards::Check),
    /// Make random solvable boards
    #[command(after_help = "Example:\n  ziggusat npuzzle generate --size 4x4 --count 3 --seed 1")]
    Generate(boards::Generate),
    /// Print every heuristic's value on a board
    #[command(after_help = "Example:\n  ziggusat npuzzle heuristics '1 2 3/5 4 0/8 7 6'")]
    Heuristics(boards::Heuristics),
    /// Run searches against heuristics: cost, nodes and time
    #[command(
        after_help = "Example:\n  ziggusat npuzzle compare --heuristics misplaced,manhattan '8 2 6/4 1 5/0 7 3'"
    )]
    Compare(compare::Compare),
    /// Over every state: is each heuristic admissible, consistent, dominated?
    #[command(after_help = "Example:\n  ziggusat npuzzle audit --size 3x2 --cost left=0.5")]
    Audit(audit::Audit),
    /// Build, list or clear the pattern databases on disk
    #[command(subcommand, after_help = "Example:\n  ziggusat npuzzle tables list")]
    Tables(tables::Command),
    /// Write "this many moves are enough" as a formula, or the board as PDDL
    #[command(
        after_help = "Example:\n  ziggusat npuzzle encode --depth 3 '1 2 3/4 8 5/7 0 6' -o plan.cnf"
    )]
    Encode(export::Encode),
    /// Turn another solver's answer into checked moves
    #[command(
        after_help = "Example:\n  ziggusat npuzzle encode --depth 3 '1 2 3/4 8 5/7 0 6' -o plan.cnf\n  cadical plan.cnf | ziggusat npuzzle decode plan.cnf -"
    )]
    Decode(Decoding),
    /// Write a board in another format, or as a picture
    #[command(after_help = "Example:\n  ziggusat npuzzle convert --to slashes fe169b4c0a73d852")]
    Convert(export::Convert),
    /// List the encodings
    #[command(after_help = "Example:\n  ziggusat npuzzle encodings")]
    Encodings,
}

impl Command {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        match self {
            Self::Solve(command) => command.run(context),
            Self::Check(command) => command.run(context),
            Self::Generate(command) => command.run(context),
            Self::Heuristics(command) => command.run(context),
            Self::Compare(command) => command.run(context),
            Self::Audit(command) => command.run(context),
            Self::Tables(command) => command.run(context),
            Self::Encode(command) => command.run(context),
            Self::Decode(files) => Ok(export::decode(files, context)),
            Self::Convert(command) => command.run(context),
            Self::Encodings => {
                let listed = Encoding::ALL.iter().map(|encoding| Listed {
                    name: encoding.name(),
                    format: "dimacs",
                    summary: encoding.summary(),
                });
                Ok(manual::encodings(context, &listed.collect::<Vec<_>>()))
            }
        }
    }
}

fn object(board: &Board) -> String {
    Format::Json.write(board, None).unwrap_or_default()
}

/// The board on one line.
fn spelt(board: &Board) -> String {
    Format::Slashes.write(board, None).unwrap_or_default()
}
