//! An audit as JSON has it.

use crate::api::wire::Cost;
use crate::base::schema::Versioned;
use crate::npuzzle::{Advantage, Audit, Board, Witness};
use serde::{Serialize, Serializer};

#[derive(Serialize)]
struct AuditFields<'a> {
    heuristic: &'a str,
    states: u64,
    admissible: bool,
    overestimates: u64,
    consistent: bool,
    counterexample: Option<WitnessFields<'a>>,
    inconsistency: Option<Inconsistency<'a>>,
    dominates: Vec<&'a str>,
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
    letters: String,
    board: WitnessFields<'a>,
}

#[derive(Serialize)]
struct Exception<'a> {
    heuristic: &'a str,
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
            None => dominates.push(comparison.other_name.as_str()),
            Some(witness) => below.push(Exception {
                heuristic: &comparison.other_name,
                states: comparison.below,
                board: WitnessFields::new(witness, Against::Other),
            }),
        }
    }
    let counterexample = audit.counterexample.as_ref();
    let inconsistency = audit.inconsistency.as_ref();
    let fields = AuditFields {
        heuristic: &audit.name,
        states: audit.states,
        admissible: audit.overestimates == 0,
        overestimates: audit.overestimates,
        consistent: audit.is_consistent(),
        counterexample: counterexample.map(|witness| WitnessFields::new(witness, Against::Cost)),
        inconsistency: inconsistency.map(|(step, witness)| Inconsistency {
            letters: step.to_string().repeat(audit.inconsistent_tiles),
            board: WitnessFields::new(witness, Against::Allowed),
        }),
        dominates,
        below,
    };
    fields.serialize(serializer)
}

#[derive(Serialize)]
struct AdvantageFields<'a> {
    states: u64,
    wins: u64,
    examples: Vec<WinFields<'a>>,
}

#[derive(Serialize)]
struct WinFields<'a> {
    #[serde(flatten)]
    board: Versioned<'a, Board>,
    cost: Cost,
    value: Cost,
    others: Vec<Cost>,
}

pub(super) fn advantage<S: Serializer>(
    advantage: &Advantage,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut examples = Vec::new();
    for win in &advantage.examples {
        examples.push(WinFields {
            board: Versioned::new(&win.board, None),
            cost: Cost(win.cost),
            value: Cost(win.value),
            others: win.others.iter().copied().map(Cost).collect(),
        });
    }
    let fields = AdvantageFields {
        states: advantage.states,
        wins: advantage.wins,
        examples,
    };
    fields.serialize(serializer)
}
