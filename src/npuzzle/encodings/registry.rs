//! The list of encodings, and the steps that are the same for all of them.

use super::definition::Definition;
use super::walk::Walk;
use super::{address, corners, slack, textbook};
use crate::base::named::register_encodings;
use crate::base::outcome::Stoppable;
use crate::npuzzle::position::Position;
use crate::npuzzle::shape::Shape;
use crate::sat::backend::Branching;
use crate::sat::cnf::Cnf;
use crate::{Error, Result, limits};

register_encodings! {
    CORNERS: "corners" => corners::DEFINITION,
    ADDRESS: "address" => address::DEFINITION,
    SLACK: "slack" => slack::DEFINITION,
    TEXTBOOK: "textbook" => textbook::DEFINITION,
}

impl Encoding {
    /// Clauses that can be satisfied exactly when `depth` moves or fewer solve the position.
    pub(in crate::npuzzle) fn encode(
        self,
        cnf: &mut Cnf<'_>,
        start: &Position,
        depth: usize,
    ) -> Stoppable<Walk> {
        refuse_over_limits(start.shape, depth)?;
        let walk = Walk::new(cnf, start, depth);
        (self.definition.tiles)(cnf, start, &walk)?;
        Ok(walk)
    }

    /// The name of the settings that CaDiCaL in process takes for this encoding, unless they are
    /// its own defaults or the formula is shuffled.
    #[cfg(feature = "lab")]
    pub(crate) fn solver_settings(self) -> Option<&'static str> {
        match self.branching() {
            Branching::Free => None,
            Branching::InOrder => Some("in-order"),
        }
    }

    pub(in crate::npuzzle) fn branching(self) -> Branching {
        self.definition.branching
    }
}

fn refuse_over_limits(shape: Shape, depth: usize) -> Result<()> {
    // On the largest board, even the square of the cells overflows 32 bits.
    let placements_per_step = shape.cells().saturating_pow(2);
    let placements = placements_per_step.saturating_mul(depth.saturating_add(1));
    if depth <= limits::PLAN_DEPTH && placements <= limits::PLAN_PLACEMENTS {
        return Ok(());
    }
    let message = format!("a formula for {depth} moves on a {shape} board is past the limit");
    Err(Error::out_of_reach(message).with_hint(format!(
        "the depth goes up to {}, and cells x cells x (depth + 1) up to {}",
        limits::PLAN_DEPTH,
        limits::PLAN_PLACEMENTS
    )))
}
