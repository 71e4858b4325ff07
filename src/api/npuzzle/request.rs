//! The list of questions about the N-puzzle.

use super::audit::AuditOptions;
use super::check::CheckOptions;
use super::compare::CompareOptions;
use super::convert::ConvertOptions;
use super::depths::DepthsOptions;
use super::export::{self, EncodeOptions};
use super::generate::GenerateOptions;
use super::heuristics::HeuristicsOptions;
use super::solve_options::SolveOptions;
use super::successors::SuccessorsOptions;
use super::tables::{BuildTablesOptions, Cache};
use crate::Result;
use crate::api::context::Context;
use crate::api::source::DecodeOptions;
use serde::{Deserialize, Serialize};

/// A question about the N-puzzle. In JSON, `command` names it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NpuzzleRequest {
    /// Find a cheapest move sequence, or say why there is none.
    Solve(SolveOptions),
    /// Do these moves solve this board?
    Check(CheckOptions),
    /// Make random solvable boards.
    Generate(GenerateOptions),
    /// Give every heuristic's value on a board.
    Heuristics(HeuristicsOptions),
    /// List the boards that one move leads to.
    Successors(SuccessorsOptions),
    /// Run searches against heuristics.
    Compare(CompareOptions),
    /// Over every state: is each heuristic admissible, consistent, dominated?
    Audit(AuditOptions),
    /// Count the states at each distance from the goal, and find the farthest.
    Depths(DepthsOptions),
    /// Build the pattern databases for a shape and goal, and save them.
    TablesBuild(BuildTablesOptions),
    /// List the saved pattern databases.
    TablesList(Cache),
    /// Delete the saved pattern databases.
    TablesClear(Cache),
    /// Write "this many moves are enough" as a formula, or the board as PDDL.
    Encode(EncodeOptions),
    /// Turn another solver's answer into checked moves.
    Decode(DecodeOptions),
    /// Write a board in another format, or as a picture.
    Convert(ConvertOptions),
    /// List the encodings.
    Encodings,
}

impl NpuzzleRequest {
    pub(in crate::api) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        match self {
            Self::Solve(options) => options.run(context),
            Self::Check(options) => options.run(context),
            Self::Generate(options) => options.run(context),
            Self::Heuristics(options) => options.run(context),
            Self::Successors(options) => options.run(context),
            Self::Compare(options) => options.run(context),
            Self::Audit(options) => options.run(context),
            Self::Depths(options) => options.run(context),
            Self::TablesBuild(options) => options.run(context),
            Self::TablesList(cache) => cache.list(context),
            Self::TablesClear(cache) => cache.clear(context),
            Self::Encode(options) => options.run(context),
            Self::Decode(options) => export::decode(options, context),
            Self::Convert(options) => options.run(context),
            Self::Encodings => {
                export::list_encodings(context);
                Ok(())
            }
        }
    }
}
