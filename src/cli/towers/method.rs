//! The flags that say how a question is answered, which many commands share.

use super::input::PuzzleFlags;
use crate::cli::flags::one_of;
use crate::cli::sat_flags::{PartsFlags, SolvingFlags};
use crate::cli::session::Session;
use clap::{Arg, Args};
use ziggusat::api::towers::{ConflictSearch, Method};
use ziggusat::towers::{Encoding, Engine};

#[derive(Args)]
#[command(next_help_heading = "Engine", mut_args = in_long_help_only)]
pub struct MethodFlags {
    /// How to search
    #[arg(long, default_value_t, value_parser = one_of(Engine::ALL))]
    engine: Engine,
    /// The encoding, which implies its engine; `towers encodings` describes them
    #[arg(long, value_parser = one_of(Encoding::ALL))]
    encoding: Option<Encoding>,
    #[command(flatten)]
    parts: PartsFlags,
    #[command(flatten)]
    solving: SolvingFlags,
}

/// Keeps the flags about engines out of `-h`, since a player or a setter needs none of them.
fn in_long_help_only(flag: Arg) -> Arg {
    if matches!(flag.get_help_heading(), Some("Engine" | "Encoding" | "SAT")) {
        flag.hide_short_help(true)
    } else {
        flag
    }
}

impl MethodFlags {
    pub fn options(self) -> Method {
        let mut method = Method::default();
        method.engine = self.engine;
        method.encoding = self.encoding;
        method.parts = self.parts.options();
        method.solving = self.solving.options();
        method
    }
}

// The flags of a question whose answer may be that the puzzle has no solution.
#[derive(Args)]
pub struct QuestionFlags {
    /// In JSON too, name the clues that make a puzzle impossible
    #[arg(long)]
    why: bool,
    #[command(flatten)]
    pub puzzle: PuzzleFlags,
    #[command(flatten)]
    pub method: MethodFlags,
}

impl QuestionFlags {
    /// Text names the conflicting clues without being asked, if they are found soon.
    pub fn why(&self, session: &Session) -> ConflictSearch {
        if self.why {
            ConflictSearch::Full
        } else if session.flags.json {
            ConflictSearch::Skip
        } else {
            ConflictSearch::Brief
        }
    }
}
