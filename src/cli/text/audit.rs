//! The findings of `audit`.

use super::board::on_one_line;
use super::layout::{counted, paragraphs};
use itertools::Itertools;
use ziggusat::api::Table;
use ziggusat::npuzzle::{Advantage, Audit};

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
            audit.name.clone(),
            yes_or_no(audit.overestimates == 0),
            yes_or_no(audit.is_consistent()),
            dominated
                .map(|comparison| &comparison.other_name)
                .join(", "),
            audit.overestimates.to_string(),
        ]);
    }
    table
}

/// A sentence for each heuristic that is not admissible, and for each that is not consistent.
fn counterexamples(audits: &[&Audit]) -> Vec<String> {
    let mut sentences = Vec::new();
    for audit in audits {
        let name = &audit.name;
        if let Some(witness) = &audit.counterexample {
            sentences.push(format!(
                "{name} is {} on {}, which costs {}.",
                witness.value,
                on_one_line(&witness.board),
                witness.against
            ));
        }
        if let Some((step, witness)) = &audit.inconsistency {
            let step = step.to_string().repeat(audit.inconsistent_tiles);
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
                    audit.name.clone(),
                    comparison.other_name.clone(),
                    on_one_line(&witness.board),
                    format!("{} < {}", witness.value, witness.against),
                    comparison.below.to_string(),
                ]);
            }
        }
    }
    table
}

/// How often the heuristic beats all the others, and a table of the nearest such boards.
pub fn advantage(heuristic: &str, others: &[String], advantage: &Advantage) -> String {
    let sentence = format!(
        "{heuristic} is larger than {} on {} of {}.",
        others.join(" and "),
        advantage.wins,
        counted(advantage.states, "state")
    );
    let mut header = vec!["board", "cost", heuristic];
    header.extend(others.iter().map(String::as_str));
    let mut table = Table::new(&header, 1);
    for win in &advantage.examples {
        let mut row = vec![
            on_one_line(&win.board),
            win.cost.to_string(),
            win.value.to_string(),
        ];
        row.extend(win.others.iter().map(f64::to_string));
        table.push(row);
    }
    paragraphs([sentence, table.to_string()])
}
