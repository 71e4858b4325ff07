//! The settings of the built-in CaDiCaL, and how a contestant's name shows its solver.

use crate::api::BuiltInSolver;
use crate::api::wire::as_text;
use crate::base::named::named_enum;
use crate::sat::backend::Branching;

named_enum! {
    /// The settings under which the built-in CaDiCaL can run any encoding.
    SolverSettings, "choice of solver settings" {
        /// CaDiCaL's own.
        Default = "default",
        /// It decides the variables in the order of their numbers, and does not simplify.
        InOrder = "in-order",
    }
}

as_text!(SolverSettings);

impl SolverSettings {
    pub(super) fn branching(self) -> Branching {
        match self {
            Self::Default => Branching::Free,
            Self::InOrder => Branching::InOrder,
        }
    }
}

/// A solver in a contestant's name. No program passes for the built-in solver of the same name.
pub(super) fn solver_name(solver: &str, is_outside: bool, settings: SolverSettings) -> String {
    if is_outside && solver.parse::<BuiltInSolver>().is_ok() {
        format!("{solver} (outside)")
    } else if settings == SolverSettings::Default {
        solver.to_owned()
    } else {
        format!("{solver} {settings}")
    }
}
