//! What the jobs of one request share.

use super::record::{Answer, Record};
use crate::host::sequencer::Sequencer;
use crate::{Budget, Id, Stats};

/// What a job has to say. It all reaches the caller in the order of the input.
pub(super) enum Event {
    Record(Box<Record>),
    /// A warning that came too late for the job's last record, or from a job that has none.
    Warning(String),
    Searched {
        id: Id,
        stats: Box<Stats>,
        seconds: f64,
    },
}

impl Event {
    /// A rough figure, which needs to be right only about what can be very large.
    pub fn heap_bytes(&self) -> usize {
        const USUAL_PUZZLE_BYTES: usize = 512;
        let Self::Record(record) = self else {
            return size_of::<Stats>();
        };
        let large_parts = match &record.answer {
            Answer::Document(document) => document.heap_bytes(),
            Answer::Npuzzle(answer) => answer.heap_bytes(),
            _ => 0,
        };
        size_of::<Record>() + USUAL_PUZZLE_BYTES + large_parts
    }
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
