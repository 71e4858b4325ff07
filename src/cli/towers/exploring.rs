//! The flags of the commands that look into a puzzle's many solutions.

use super::input::PuzzleFlags;
use super::method::{MethodFlags, conflict_search};
use crate::cli::session::Session;
use clap::Args;
use ziggusat::Result;
use ziggusat::api::towers::CandidatesOptions;

#[derive(Args)]
pub struct CandidatesFlags {
    /// Say how many solutions have each value
    #[arg(long)]
    tally: bool,
    /// In JSON too, name the clues that make a puzzle impossible
    #[arg(long)]
    why: bool,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    method: MethodFlags,
}

impl CandidatesFlags {
    pub fn options(self, session: &Session) -> Result<CandidatesOptions> {
        let mut options = CandidatesOptions::default();
        options.input = self.puzzle.input(session)?;
        options.method = self.method.options();
        options.tally = self.tally;
        options.why = conflict_search(self.why, session);
        Ok(options)
    }
}
