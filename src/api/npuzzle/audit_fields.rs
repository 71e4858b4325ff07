//! An audit as JSON has it.

use crate::api::wire::Cost;
use crate::base::schema::Versioned;
use crate::npuzzle::{Audit, Board, Heuristic, Witness};
use serde::{Serialize, Serializer};

#[derive(Serialize)]
struct AuditFields<'a> {
    heuristic: Heuristic,
    states: u64,
    admissible: bool,
    overestimates: u64,
    consistent: bool,
    counterexample: Option<WitnessFields<'a>>,
    inconsistency: Option<Inconsistency<'a>>,
    dominates: Vec<Heuristic>,
    below: Vec<Exception<'a>>,
}

/// A board with the heuristic's value on it, and the number that the value is held against.
#[derive(Serialize)]
struct WitnessFields<'a> {
    #[serde(flatten)]
    board: Versioned<'a, Board>,
    value: Cost,
    #[serde(flatten)]
    against: Against,
}

/// The variant's name is the field's.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Against {
    Cost(Cost),
    Allowed(Cost),
    Other(Cost),
}

#[derive(Serialize)]
struct Inconsistency<'a> {
    #[serde(rename = "move")]
    step: char,
    board: WitnessFields<'a>,
}

#[derive(Serialize)]
struct Exception<'a> {
    heuristic: Heuristic,
    states: u64,
    board: WitnessFields<'a>,
}

impl<'a> WitnessFields<'a> {
    fn new(witness: &'a Witness, against: fn(Cost) -> Against) -> Self {
        Self {
            board: Versioned::new(&witness.board, None),
            value: Cost(witness.value),
            against: against(Cost(witness.against)),
        }
    }
}

pub(super) fn serialize<S: Serializer>(audit: &Audit, serializer: S) -> Result<S::Ok, S::Error> {
    let mut dominates = Vec::new();
    let mut below = Vec::new();
    for comparison in &audit.comparisons {
        match &comparison.exception {
            None => dominates.push(comparison.other),
            Some(witness) => below.push(Exception {
                heuristic: comparison.other,
                states: comparison.below,
                board: WitnessFields::new(witness, Against::Other),
            }),
        }
    }
    let counterexample = audit.counterexample.as_ref();
    let inconsistency = audit.inconsistency.as_ref();
    let fields = AuditFields {
        heuristic: audit.heuristic,
        states: audit.states,
        admissible: audit.overestimates == 0,
        overestimates: audit.overestimates,
        consistent: inconsistency.is_none(),
        counterexample: counterexample.map(|witness| WitnessFields::new(witness, Against::Cost)),
        inconsistency: inconsistency.map(|(step, witness)| Inconsistency {
            step: step.letter(),
            board: WitnessFields::new(witness, Against::Allowed),
        }),
        dominates,
        below,
    };
    fields.serialize(serializer)
}
