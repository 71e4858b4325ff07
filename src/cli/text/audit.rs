//! The findings of `audit`.

use super::board::on_one_line;
use super::layout::{counted, paragraphs};
use itertools::Itertools;
use ziggusat::api::Table;
use ziggusat::npuzzle::Audit;

pub fn findings(audits: &[&Audit]) -> String {
    let states = audits.first().map_or(0, |audit| audit.states);
    paragraphs([
        format!("{} can reach the goal.", counted(states, "state")),
        verdicts(audits).to_string(),
        counterexamples(audits).join("\n"),
        exceptions(audits).to_string(),
    ])
}

fn verdicts(audits: &[&Audit]) -> Table {
    let header = [
        "heuristic",
        "admissible",
        "consistent",
        "never below",
        "overestimates",
    ];
    let mut table = Table::new(&header, 4);
    let yes_or_no = |holds: bool| if holds { "yes" } else { "no" }.to_owned();
    for audit in audits {
        let dominated = audit
            .comparisons
            .iter()
            .filter(|comparison| comparison.below == 0);
        table.push(vec![
            audit.heuristic.to_string(),
            yes_or_no(audit.overestimates == 0),
            yes_or_no(audit.inconsistency.is_none()),
            dominated.map(|comparison| comparison.other).join(", "),
            audit.overestimates.to_string(),
        ]);
    }
    table
}

/// A sentence for each heuristic that is not admissible, and for each that is not consistent.
fn counterexamples(audits: &[&Audit]) -> Vec<String> {
    let mut sentences = Vec::new();
    for audit in audits {
        let name = audit.heuristic;
        if let Some(witness) = &audit.counterexample {
            sentences.push(format!(
                "{name} is {} on {}, which costs {}.",
                witness.value,
                on_one_line(&witness.board),
                witness.against
            ));
        }
        if let Some((step, witness)) = &audit.inconsistency {
            sentences.push(format!(
                "{name} is {} on {}, but move {step} and the estimate after it come to {}.",
                witness.value,
                on_one_line(&witness.board),
                witness.against
            ));
        }
    }
    sentences
}

/// Where each heuristic falls below another.
fn exceptions(audits: &[&Audit]) -> Table {
    let mut table = Table::new(
        &["heuristic", "is below", "first on", "values", "states"],
        4,
    );
    for audit in audits {
        for comparison in &audit.comparisons {
            if let Some(witness) = &comparison.exception {
                table.push(vec![
                    audit.heuristic.to_string(),
                    comparison.other.to_string(),
                    on_one_line(&witness.board),
                    format!("{} < {}", witness.value, witness.against),
                    comparison.below.to_string(),
                ]);
            }
        }
    }
    table
}
