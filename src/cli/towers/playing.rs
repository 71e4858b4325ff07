//! The flags of `hint` and `explain`.

use super::input::PuzzleFlags;
use crate::cli::session::Session;
use clap::Args;
use ziggusat::Result;
use ziggusat::api::towers::{CandidateSteps, ExplainOptions, HintOptions};

#[derive(Args)]
struct CandidateStepFlags {
    /// Show the heights that each cell can still have, before every step
    #[arg(long)]
    candidates: bool,
    /// Show them only before these steps, such as 3,7
    #[arg(long, value_name = "STEPS", value_delimiter = ',')]
    candidates_at: Vec<usize>,
}

impl CandidateStepFlags {
    fn options(self) -> CandidateSteps {
        let mut shown = CandidateSteps::default();
        shown.candidates = self.candidates;
        shown.candidates_at = self.candidates_at;
        shown
    }
}

#[derive(Args)]
pub struct HintFlags {
    #[command(flatten)]
    shown: CandidateStepFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl HintFlags {
    pub fn options(self, session: &Session) -> Result<HintOptions> {
        let mut options = HintOptions::default();
        options.input = self.puzzle.input(session)?;
        options.shown = self.shown.options();
        Ok(options)
    }
}

#[derive(Args)]
pub struct ExplainFlags {
    /// Stop once this many towers are placed
    #[arg(long, value_name = "K")]
    limit: Option<usize>,
    /// Give a path to publish: drop the steps that lead nowhere, and group the singles
    #[arg(long)]
    short: bool,
    /// Where only guessing is left, go on by trials, or by revealing a cell
    #[arg(long)]
    trials: bool,
    #[command(flatten)]
    shown: CandidateStepFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl ExplainFlags {
    pub fn options(self, session: &Session) -> Result<ExplainOptions> {
        let mut options = ExplainOptions::default();
        options.input = self.puzzle.input(session)?;
        options.limit = self.limit;
        options.short = self.short;
        options.trials = self.trials;
        options.shown = self.shown.options();
        Ok(options)
    }
}
