//! What every solver can do.

use crate::base::outcome::Stoppable;
use crate::sat::lit::Lit;

/// An encoding's advice on what to branch on. Only CaDiCaL in process takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Branching {
    /// As the solver sees fit.
    Free,
    /// The variables in the order of their numbers: for a plan, forward in time.
    InOrder,
}

/// One solver at work on one formula. After an `Err` it must be dropped.
///
/// No literal that it is given is a constant.
pub(in crate::sat) trait SatSolver {
    fn add(&mut self, clause: &[Lit]);

    /// Whether the clauses and the assumptions can all hold.
    fn solve(&mut self, assumptions: &[Lit]) -> Stoppable<bool>;

    /// The literal's value in the model just found.
    fn holds(&mut self, literal: Lit) -> bool;

    /// Whether the refutation just found may have needed this assumption.
    fn is_in_failed_core(&mut self, assumption: Lit) -> bool;

    /// The conflicts of all its searches, if it tells. This may be asked even after an `Err`.
    fn conflicts(&self) -> Option<u64> {
        None
    }
}
