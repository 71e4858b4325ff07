//! The families by name.

use super::definition::Definition;
use super::{cages, planning, skyline};
use crate::api::wire::as_text;
use crate::base::named::named_enum;

named_enum! {
    /// The families of hard formulas.
    Family, "family" {
        /// A 15-puzzle, at its optimum and two moves below.
        Planning = "planning",
        /// Towers with a sum for each cage of cells, and the same with one sum too high.
        Cages = "cages",
        /// Towers with the most towers seen from the left, and with one more.
        Skyline = "skyline",
    }
}

as_text!(Family);

impl Family {
    pub(super) fn definition(self) -> &'static Definition {
        match self {
            Self::Planning => &planning::DEFINITION,
            Self::Cages => &cages::DEFINITION,
            Self::Skyline => &skyline::DEFINITION,
        }
    }
}
