//! "These many moves are enough" as a formula. The blank's walk is common to all encodings; they differ in how
//! they follow the tiles.

mod address;
mod placements;
mod slack;
mod textbook;
mod walk;

pub(super) use walk::Walk;

use super::position::Position;
use crate::base::named::register_encodings;
use crate::base::outcome::Stoppable;
use crate::sat::backend::Branching;
use crate::sat::cnf::Cnf;
use crate::{Error, limits};

register_encodings! {
    ADDRESS: "address" => address::DEFINITION,
    SLACK: "slack" => slack::DEFINITION,
    TEXTBOOK: "textbook" => textbook::DEFINITION,
}

struct Definition {
    summary: &'static str,
    /// Requires the walk to bring the tiles home.
    tiles: fn(&mut Cnf<'_>, &Position, &Walk) -> Stoppable<()>,
    /// How a solver that takes advice should branch.
    branching: Branching,
}

impl Encoding {
    /// Clauses that can be satisfied exactly when `depth` moves or fewer solve the position.
    pub(super) fn encode(
        self,
        cnf: &mut Cnf<'_>,
        start: &Position,
        depth: usize,
    ) -> Stoppable<Walk> {
        let placements = start
            .shape
            .cells()
            .pow(2)
            .saturating_mul(depth.saturating_add(1));
        if depth > limits::PLAN_DEPTH || placements > limits::PLAN_PLACEMENTS {
            return Err(Error::out_of_reach(format!(
                "a formula for {depth} moves on a {} board is past the limit",
                start.shape
            ))
            .with_hint(format!(
                "the depth goes up to {}, and cells x cells x (depth + 1) up to {}",
                limits::PLAN_DEPTH,
                limits::PLAN_PLACEMENTS
            ))
            .into());
        }
        let walk = Walk::new(cnf, start, depth);
        (self.definition.tiles)(cnf, start, &walk)?;
        Ok(walk)
    }

    pub(super) fn branching(self) -> Branching {
        self.definition.branching
    }
}
