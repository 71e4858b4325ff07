//! `audit`.

use super::input::Family;
use super::{cache, object, spelt};
use crate::cli::batch::Batch;
use crate::cli::context::Context;
use crate::cli::record::{Record, number};
use crate::cli::{Exit, counted, table};
use clap::Args;
use itertools::Itertools;
use serde_json::{Value, json};
use ziggusat::npuzzle::{self, Costs, Solver, TableSize, Witness};
use ziggusat::{Id, Result};

#[derive(Args)]
pub struct Audit {
    #[command(flatten)]
    family: Family,
    /// The price of a tile's move in each direction, such as left=0.5
    #[arg(long)]
    cost: Option<Costs>,
}

impl Audit {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let solver = Solver::default()
            .costs(self.cost.unwrap_or_default())
            .tables(cache().size(TableSize::Default))
            .budget(context.budget.clone());
        Ok(Batch::new(context).once(|reply| {
            let audits = match solver.audit(&self.family.solved()?)? {
                Err(why) => {
                    reply.unknown(why, "", |_| {});
                    return Ok(());
                }
                Ok(audits) => audits,
            };
            for (audit, position) in audits.iter().zip(1..) {
                reply.label.id = Id::Number(position);
                reply.record("audited", |record| fields(record, audit));
            }
            reply.text(|| prose(&audits));
            Ok(())
        }))
    }
}

/// The witness's board, with its value and the number that it is held against under the name `against`.
fn witness(witness: &Witness, against: &str) -> Value {
    let mut value: Value = serde_json::from_str(&object(&witness.board)).unwrap_or_default();
    (value["value"], value[against]) = (number(witness.value), number(witness.against));
    value
}

fn dominated(audit: &npuzzle::Audit) -> Vec<&'static str> {
    audit
        .comparisons
        .iter()
        .filter(|comparison| comparison.below == 0)
        .map(|comparison| comparison.other.name())
        .collect()
}

fn fields(record: &mut Record<'_>, audit: &npuzzle::Audit) {
    record
        .field("heuristic", audit.heuristic.name())
        .field("states", &audit.states);
    record
        .field("admissible", &(audit.overestimates == 0))
        .field("overestimates", &audit.overestimates);
    record.field("consistent", &audit.inconsistency.is_none());
    record.field(
        "counterexample",
        &audit
            .counterexample
            .as_ref()
            .map(|found| witness(found, "cost")),
    );
    let inconsistency = audit
        .inconsistency
        .as_ref()
        .map(|(step, found)| json!({"move": step.to_string(), "board": witness(found, "allowed")}));
    let exceptions = audit.comparisons.iter().filter_map(|comparison| {
        Some(json!({"heuristic": comparison.other.name(), "states": comparison.below, "board": witness(comparison.exception.as_ref()?, "other")}))
    });
    record
        .field("inconsistency", &inconsistency)
        .field("dominates", &dominated(audit))
        .field("below", &exceptions.collect_vec());
}

fn prose(audits: &[npuzzle::Audit]) -> String {
    let yes = |fact: bool| if fact { "yes" } else { "no" }.to_owned();
    let mut verdicts = vec![table::header(&[
        "heuristic",
        "admissible",
        "consistent",
        "never below",
        "overestimates",
    ])];
    let mut exceptions = vec![table::header(&[
        "heuristic",
        "is below",
        "first on",
        "values",
        "states",
    ])];
    let mut faults = Vec::new();
    for audit in audits {
        let name = audit.heuristic.to_string();
        verdicts.push(vec![
            name.clone(),
            yes(audit.overestimates == 0),
            yes(audit.inconsistency.is_none()),
            dominated(audit).join(", "),
            audit.overestimates.to_string(),
        ]);
        faults.extend(audit.counterexample.iter().map(|found| {
            format!(
                "{name} is {} on {}, which costs {}.",
                found.value,
                spelt(&found.board),
                found.against
            )
        }));
        faults.extend(audit.inconsistency.iter().map(|(step, found)| {
            format!(
                "{name} is {} on {}, but move {step} and the estimate after it come to {}.",
                found.value,
                spelt(&found.board),
                found.against
            )
        }));
        for (comparison, found) in audit
            .comparisons
            .iter()
            .filter_map(|comparison| Some((comparison, comparison.exception.as_ref()?)))
        {
            let values = format!("{} < {}", found.value, found.against);
            exceptions.push(vec![
                name.clone(),
                comparison.other.to_string(),
                spelt(&found.board),
                values,
                comparison.below.to_string(),
            ]);
        }
    }
    let states = counted(audits.first().map_or(0, |audit| audit.states), "state");
    let parts = [
        format!("{states} can reach the goal."),
        table::markdown(&verdicts, 4),
        faults.join("\n"),
        table::markdown(&exceptions, 4),
    ];
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .join("\n\n")
}
