//! What an outside solver's exit code says.

use crate::sat::verdict::SolverVerdict;
use std::process::ExitStatus;

/// The meaning of an exit code that is not a failure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// Some solvers exit with 0 whatever they find.
    Silent,
    Satisfiable,
    Unsatisfiable,
    /// The solver gave up, if its output says so too. Otherwise it failed.
    GaveUpOrFailed,
    /// The `timeout` command ended the solver, which may have had no time to say anything.
    TimedOut,
}

impl Ending {
    /// `None` for a signal, and for any code that no solver is known to give with a verdict.
    pub fn of(status: ExitStatus) -> Option<Self> {
        match status.code()? {
            0 => Some(Self::Silent),
            // The SAT competition has 10 and 20. To 10, clasp adds 1 if it was interrupted after
            // the model, and 20 if there is no other model.
            10 | 11 | 30 => Some(Self::Satisfiable),
            20 => Some(Self::Unsatisfiable),
            // clasp and MiniSat when interrupted, CryptoMiniSat, and clasp when out of memory.
            1 | 15 | 33 => Some(Self::GaveUpOrFailed),
            124 => Some(Self::TimedOut),
            _ => None,
        }
    }

    pub fn agrees_with(self, verdict: &SolverVerdict) -> bool {
        match self {
            Self::Silent => true,
            Self::Satisfiable => matches!(verdict, SolverVerdict::Satisfiable(_)),
            Self::Unsatisfiable => matches!(verdict, SolverVerdict::Unsatisfiable),
            Self::GaveUpOrFailed | Self::TimedOut => matches!(verdict, SolverVerdict::Unknown),
        }
    }
}
