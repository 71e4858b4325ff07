//! What the jobs of one request share.

use super::record::Record;
use crate::host::sequencer::Sequencer;
use crate::{Budget, Id, Stats};

/// What a job has to say. Both kinds reach the caller in the order of the input.
#[allow(
    clippy::large_enum_variant,
    reason = "the large variant is the usual one"
)]
pub(super) enum Event {
    Record(Record),
    Searched { id: Id, stats: Stats, seconds: f64 },
}

pub(super) struct Context<'s, 'a> {
    /// The caller's budget, which also stops once the caller wants no more records.
    pub budget: Budget,
    pub sequencer: &'s Sequencer<'a, Event>,
}

impl<'s, 'a> Context<'s, 'a> {
    pub fn new(budget: &Budget, sequencer: &'s Sequencer<'a, Event>) -> Self {
        Self {
            budget: budget.clone().stop_when(sequencer.closed_test()),
            sequencer,
        }
    }

    /// The same with another budget, which must have been made from this one's.
    pub fn with_budget(&self, budget: Budget) -> Self {
        Self {
            budget,
            sequencer: self.sequencer,
        }
    }
}
