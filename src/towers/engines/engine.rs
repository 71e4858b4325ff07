//! The names of the engines.

use crate::base::named::named_enum;

named_enum! {
    /// The ways to search for grids.
    #[derive(Default)]
    Engine, "engine" {
        /// Whichever is fastest for the question. The choice may change between releases.
        #[default]
        Auto = "auto",
        /// CNF, solved by a SAT solver.
        Sat = "sat",
        /// SMT-LIB, solved by Z3.
        Z3 = "z3",
        /// The tuned search.
        Native = "native",
        /// Backtracking with no propagation: the baseline.
        Plain = "plain",
    }
}
