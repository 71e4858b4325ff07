//! The list of questions about Towers.

use super::ambiguous::AmbiguousOptions;
use super::candidates::CandidatesOptions;
use super::check;
use super::convert::ConvertOptions;
use super::count::CountOptions;
use super::explain::ExplainOptions;
use super::export::{self, EncodeOptions};
use super::generate::GenerateOptions;
use super::grade;
use super::hint::HintOptions;
use super::input::Input;
use super::minimize::MinimizeOptions;
use super::query::QueryOptions;
use super::sample::SampleOptions;
use super::solve::SolveOptions;
use super::speedup::SpeedupOptions;
use super::unique::UniqueOptions;
use crate::Result;
use crate::api::context::Context;
use crate::api::source::DecodeOptions;
use serde::{Deserialize, Serialize};

/// A question about Towers. In JSON, `command` names it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TowersRequest {
    /// Fill in what is unknown: cells, counts or both.
    Solve(SolveOptions),
    /// Count the solutions.
    Count(CountOptions),
    /// Are there no solutions, one or several?
    Unique(UniqueOptions),
    /// Which heights and counts does some solution have?
    Candidates(CandidatesOptions),
    /// Draw solutions at random, each as likely as any other.
    Sample(SampleOptions),
    /// Answer Prolog goals, with bindings.
    Query(QueryOptions),
    /// Find a full set of counts that two different grids share.
    Ambiguous(AmbiguousOptions),
    /// Time the plain backtracker against SAT.
    Speedup(SpeedupOptions),
    /// Is this grid solved, right so far, or wrong?
    Check(Input),
    /// Name a mistake, or show the way to one new tower.
    Hint(HintOptions),
    /// Make puzzles that have exactly one solution.
    Generate(GenerateOptions),
    /// Drop the clues that a puzzle does not need.
    Minimize(MinimizeOptions),
    /// How hard is the puzzle, and which techniques does it need?
    Grade(Input),
    /// Solve as a person would, one step at a time.
    Explain(ExplainOptions),
    /// Write the formula, for any other solver.
    Encode(EncodeOptions),
    /// Turn another solver's answer into a checked grid.
    Decode(DecodeOptions),
    /// Write a puzzle in another format, or as a picture.
    Convert(ConvertOptions),
    /// List the encodings.
    Encodings,
}

impl TowersRequest {
    pub(in crate::api) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        match self {
            Self::Solve(options) => options.run(context),
            Self::Count(options) => options.run(context),
            Self::Unique(options) => options.run(context),
            Self::Candidates(options) => options.run(context),
            Self::Sample(options) => options.run(context),
            Self::Query(options) => options.run(context),
            Self::Ambiguous(options) => options.run(context),
            Self::Speedup(options) => options.run(context),
            Self::Check(input) => check::run(input, context),
            Self::Hint(options) => options.run(context),
            Self::Generate(options) => options.run(context),
            Self::Minimize(options) => options.run(context),
            Self::Grade(input) => grade::run(input, context),
            Self::Explain(options) => options.run(context),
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
