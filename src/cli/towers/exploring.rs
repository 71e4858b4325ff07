//! The flags of the commands that look into a puzzle's many solutions.

use super::method::{MethodFlags, QuestionFlags};
use crate::cli::session::Session;
use crate::cli::sources;
use clap::Args;
use ziggusat::Result;
use ziggusat::api::towers::{CandidatesOptions, QueryOptions, SampleOptions};

#[derive(Args)]
pub struct CandidatesFlags {
    /// Say how many solutions have each value
    #[arg(long)]
    tally: bool,
    #[command(flatten)]
    question: QuestionFlags,
}

impl CandidatesFlags {
    pub fn options(self, session: &Session) -> Result<CandidatesOptions> {
        let mut options = CandidatesOptions::default();
        options.why = self.question.why(session);
        options.input = self.question.puzzle.input(session)?;
        options.method = self.question.method.options();
        options.tally = self.tally;
        Ok(options)
    }
}

#[derive(Args)]
pub struct SampleFlags {
    /// How many draws; they are independent, so a solution may come again
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same draws [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    question: QuestionFlags,
}

impl SampleFlags {
    pub fn options(self, session: &Session) -> Result<SampleOptions> {
        let mut options = SampleOptions::default();
        options.why = self.question.why(session);
        options.input = self.question.puzzle.input(session)?;
        options.method = self.question.method.options();
        options.count = Some(self.count);
        options.seed = self.seed;
        Ok(options)
    }
}

#[derive(Args)]
pub struct QueryFlags {
    /// The goals, a file that holds them, or - for standard input
    #[arg(value_name = "GOALS")]
    goals: String,
    /// Give at most this many answers
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
    #[command(flatten)]
    method: MethodFlags,
}

impl QueryFlags {
    pub fn options(self, session: &Session) -> QueryOptions {
        let mut options = QueryOptions::default();
        options.goals = Some(sources::argument(&self.goals, session));
        options.method = self.method.options();
        options.limit = self.limit;
        options
    }
}
