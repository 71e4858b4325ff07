//! The steps that a walk has to spare, beyond the Manhattan distance.
//!
//! A *wrong* move takes a tile away from home, and so uses two of them: itself, and the move back.
//! A *neutral* step uses one: it moves a tile that a partial goal leaves free, or is a rest. Every
//! plan uses up exactly what its walk has to spare.
//!
//! A whole goal has no neutral steps, so there the count is of pairs, which halves the counters.

use super::walk::Walk;
use crate::npuzzle::position::Position;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};

#[derive(Clone, Copy)]
pub struct Spare {
    pub steps: usize,
    counts_pairs: bool,
}

impl Spare {
    /// `None` means that there is no plan.
    pub fn of(start: &Position, walk: &Walk) -> Option<Self> {
        let steps = walk.moves().checked_sub(start.manhattan())?;
        let counts_pairs = !start.is_partial();
        if counts_pairs && steps % 2 == 1 {
            return None;
        }
        Some(Self {
            steps,
            counts_pairs,
        })
    }

    /// What the [uses](Self::use_of) of all steps add up to.
    pub fn total(self) -> usize {
        if self.counts_pairs {
            self.steps / 2
        } else {
            self.steps
        }
    }

    /// What one step uses. `is_away` means nothing if the step is neutral.
    pub fn use_of(self, cnf: &mut Cnf<'_>, is_away: Lit, is_neutral: Lit) -> Unary {
        if self.counts_pairs {
            debug_assert_eq!(is_neutral, Lit::FALSE);
            return Unary::weighted(is_away, 1);
        }
        let uses_any = cnf.or([is_away, is_neutral]);
        let uses_two = cnf.and([is_away, !is_neutral]);
        Unary(vec![uses_any, uses_two])
    }

    /// The most wrong moves that a sum of uses has room for.
    pub fn wrong_moves_within(self, uses: &Unary) -> Unary {
        if self.counts_pairs {
            return uses.clone();
        }
        let most = uses.0.len() / 2;
        Unary((1..=most).map(|count| uses.at_least(2 * count)).collect())
    }
}
