//! The list of commands about the N-puzzle.

use super::boards::{
    AuditFlags, CheckFlags, DepthsFlags, GenerateFlags, HeuristicsFlags, SuccessorsFlags,
};
use super::export::{ConvertFlags, EncodeFlags};
use super::solving::{CompareFlags, SolveFlags};
use super::tables::TablesCommand;
use crate::cli::exit::Exit;
use crate::cli::printer::Printer;
use crate::cli::sat_flags::DecodeFlags;
use crate::cli::session::Session;
use clap::Subcommand;
use ziggusat::Result;
use ziggusat::api::Request;
use ziggusat::api::npuzzle::{NpuzzleRequest, Target};
use ziggusat::npuzzle::Format;

#[derive(Subcommand)]
pub enum NpuzzleCommand {
    /// Find a cheapest move sequence, or say why there is none
    #[command(after_help = "Example:
  ziggusat npuzzle solve '8 6 7/2 5 4/3 0 1'
  ziggusat npuzzle solve --metric multi --notation runs '8 6 7/2 5 4/3 0 1'
  ziggusat npuzzle generate --size 7x7 | ziggusat npuzzle solve --engine quick --timeout 1")]
    Solve(SolveFlags),
    /// Do these moves solve this board?
    #[command(after_help = "Example:
  ziggusat npuzzle check --moves DLU '1 2 3/4 8 5/7 0 6'
  ziggusat npuzzle check --analyse --moves LRDLU '1 2 3/4 8 5/7 0 6'
  ziggusat npuzzle solve --json '8 6 7/2 5 4/3 0 1' | ziggusat npuzzle check")]
    Check(CheckFlags),
    /// Make random solvable boards
    #[command(after_help = "Example:
  ziggusat npuzzle generate --size 4x4 --count 3 --seed 1")]
    Generate(GenerateFlags),
    /// List the boards that one move leads to
    #[command(after_help = "Example:
  ziggusat npuzzle successors '8 2 6/4 1 5/0 7 3'")]
    Successors(SuccessorsFlags),
    /// Print every heuristic's value on a board
    #[command(after_help = "Example:
  ziggusat npuzzle heuristics '1 2 3/5 4 0/8 7 6'")]
    Heuristics(HeuristicsFlags),
    /// Run searches against heuristics: cost, nodes and time
    #[command(after_help = "Example:
  ziggusat npuzzle compare --heuristics misplaced,manhattan '8 2 6/4 1 5/0 7 3'")]
    Compare(CompareFlags),
    /// Over every state: is each heuristic admissible, consistent, dominated?
    #[command(after_help = "Example:
  ziggusat npuzzle audit --size 3x2 --cost left=0.5
  ziggusat npuzzle audit --size 3x2 --heuristic gaschnig --beats misplaced,manhattan")]
    Audit(AuditFlags),
    /// Count the states at each distance from the goal, and show the farthest
    #[command(after_help = "Example:
  ziggusat npuzzle depths --size 3x3")]
    Depths(DepthsFlags),
    /// Build, list or clear the pattern databases on disk
    #[command(subcommand, after_help = "Example:\n  ziggusat npuzzle tables list")]
    Tables(TablesCommand),
    /// Write "this many moves are enough" as a formula, or the board as PDDL
    #[command(after_help = "Example:
  ziggusat npuzzle encode --depth 3 '1 2 3/4 8 5/7 0 6' -o plan.cnf")]
    Encode(EncodeFlags),
    /// Turn another solver's answer into checked moves
    #[command(after_help = "Example:
  ziggusat npuzzle encode --depth 3 '1 2 3/4 8 5/7 0 6' -o plan.cnf
  cadical plan.cnf | ziggusat npuzzle decode plan.cnf -")]
    Decode(DecodeFlags),
    /// Write a board in another format, or as a picture
    #[command(after_help = "Example:
  ziggusat npuzzle convert --to slashes fe169b4c0a73d852")]
    Convert(ConvertFlags),
    /// List the encodings
    #[command(after_help = "Example:
  ziggusat npuzzle encodings")]
    Encodings,
}

impl NpuzzleCommand {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let mut printer = Printer::new(session);
        let request = match self {
            Self::Solve(flags) => {
                flags.set_style(&mut printer.style);
                NpuzzleRequest::Solve(flags.options(session)?)
            }
            Self::Check(flags) => NpuzzleRequest::Check(flags.options(session)?),
            Self::Generate(flags) => NpuzzleRequest::Generate(flags.options(session)),
            Self::Successors(flags) => NpuzzleRequest::Successors(flags.options(session)?),
            Self::Heuristics(flags) => NpuzzleRequest::Heuristics(flags.options(session)?),
            Self::Compare(flags) => {
                flags.set_style(&mut printer.style);
                NpuzzleRequest::Compare(flags.options(session)?)
            }
            Self::Audit(flags) => NpuzzleRequest::Audit(flags.options()),
            Self::Depths(flags) => NpuzzleRequest::Depths(flags.options()),
            Self::Tables(command) => return command.run(session),
            Self::Encode(flags) => NpuzzleRequest::Encode(flags.options(session)?),
            Self::Decode(flags) => NpuzzleRequest::Decode(flags.options()),
            Self::Convert(flags) => NpuzzleRequest::Convert(flags.options(session)?),
            Self::Encodings => NpuzzleRequest::Encodings,
        };
        match &request {
            NpuzzleRequest::Encode(options) if options.out_dir.is_none() => {
                session.expect_document()
            }
            NpuzzleRequest::Convert(options) => match options.to {
                Target::Format(format) => printer.is_json |= format == Format::Json,
                _ if options.out_dir.is_none() => session.expect_document(),
                _ => {}
            },
            _ => {}
        }
        printer.run(&Request::Npuzzle(request))
    }
}
