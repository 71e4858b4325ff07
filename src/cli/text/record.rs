//! The text of any record, and of a search's statistics.

use super::board::note_on_lost_goal;
use super::layout::{Layout, Style, unknown};
use super::{audit, compare, npuzzle, proof, towers};
use ziggusat::api::npuzzle::NpuzzleAnswer;
use ziggusat::api::towers::{SetterAnswer, TowersAnswer};
use ziggusat::api::{Answer, Record, Table};
use ziggusat::{Id, Stats};

pub fn layout(record: &Record, style: &Style) -> Layout {
    match &record.answer {
        Answer::Towers(answer) => towers::layout(answer, style.colour),
        Answer::Npuzzle(_) if style.comparison.is_some() => Layout::TableRow,
        Answer::Npuzzle(answer) => npuzzle::layout(answer, style),
        Answer::Proof(answer) => proof::layout(answer),
        Answer::Written { path, .. } => Layout::headline(format!("wrote {}", path.display())),
        Answer::Unwritten { reason, .. } => Layout::headline(unknown(*reason, None)),
        Answer::Encoding { .. } => Layout::TableRow,
        _ => Layout::Json,
    }
}

/// The text of all the records of one request whose layout is [`Layout::TableRow`].
pub fn table(records: &[Record], style: &Style) -> String {
    if let Some(format) = style.comparison {
        return compare::table(records, format);
    }
    let mut audits = Vec::new();
    let mut encodings = Table::new(&["name", "format", "idea"], 3);
    for record in records {
        match &record.answer {
            Answer::Npuzzle(NpuzzleAnswer::Audited { audit, .. }) => audits.push(audit),
            Answer::Encoding {
                name,
                format,
                default,
                summary,
                ..
            } => {
                let mark = if *default { " (default)" } else { "" };
                encodings.push(vec![
                    format!("{name}{mark}"),
                    format.to_string(),
                    summary.to_string(),
                ]);
            }
            _ => {}
        }
    }
    if audits.is_empty() {
        encodings.to_string()
    } else {
        audit::findings(&audits)
    }
}

pub fn statistics(id: &Id, stats: &Stats, seconds: f64) -> String {
    let mut figures = vec![format!("engine {}", stats.engine)];
    let names = [
        ("solver", stats.solver.as_deref()),
        ("encoding", stats.encoding),
        ("heuristic", stats.heuristic),
    ];
    for (what, name) in names {
        if let Some(name) = name {
            figures.push(format!("{what} {name}"));
        }
    }
    let counts = [
        ("variables", stats.variables),
        ("clauses", stats.clauses),
        ("conflicts", stats.conflicts.unwrap_or(0)),
        ("expanded", stats.expanded),
        ("generated", stats.generated),
    ];
    for (what, count) in counts {
        if count > 0 {
            figures.push(format!("{count} {what}"));
        }
    }
    format!("{id}: {}, {seconds:.6} s", figures.join(", "))
}

/// What a reader should know about the text of every record like this one.
pub fn note(record: &Record) -> Option<String> {
    match &record.answer {
        Answer::Towers(TowersAnswer::Setter(SetterAnswer::Graded { .. })) => {
            Some("the score is our own model, and is not fitted to people's times".to_owned())
        }
        _ => note_on_lost_goal(record),
    }
}
