//! The exit codes.

use ziggusat::ErrorKind;
use ziggusat::api::Verdict;

/// A batch exits with its highest code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Yes = 0,
    No = 1,
    Bad = 2,
    Unknown = 3,
    Bug = 4,
    Interrupted = 130,
}

impl From<ErrorKind> for Exit {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::SelfCheck => Self::Bug,
            _ => Self::Bad,
        }
    }
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Yes => Self::Yes,
            Verdict::No => Self::No,
            Verdict::Unknown(_) => Self::Unknown,
            Verdict::Error(kind) => kind.into(),
        }
    }
}
