//! The Markdown for the standings under one heading: a verdict, and up to three tables.

use super::results::VIRTUAL_BEST;
use super::standing::{Score, Standing};
use crate::api::Table;
use crate::lab::words::{counted, markdown_text, three_digits};
use itertools::Itertools;

/// The Markdown section for standings that share a heading, as the report has it.
pub fn ranking(standings: &[Standing]) -> String {
    let Some(first) = standings.first() else {
        return String::new();
    };
    let mut parts = vec![
        format!("## {}", markdown_text(&first.id)),
        format!("{}. {}", puzzles(standings), verdict(standings)),
        scores(standings),
    ];
    let mut notes = Vec::new();
    for standing in standings {
        if !standing.warnings.is_empty() {
            notes.push(format!(
                "- {}: {}.",
                name(standing),
                standing.warnings.join("; ")
            ));
        }
    }
    if !notes.is_empty() {
        parts.push(notes.join("\n"));
    }
    let has_both =
        |standing: &Standing| standing.satisfiable.is_some() && standing.unsatisfiable.is_some();
    if standings.iter().any(has_both) {
        parts.push(scores_apart(standings));
    }
    parts.push(costs(standings));
    parts.join("\n\n")
}

fn name(standing: &Standing) -> String {
    markdown_text(&standing.contestant)
}

fn puzzles(standings: &[Standing]) -> String {
    let most = |score: fn(&Standing) -> Option<&Score>| {
        let scores = standings.iter().filter_map(score);
        scores.map(|score| score.puzzles).max().unwrap_or(0)
    };
    format!(
        "{}, {} known to be satisfiable and {} unsatisfiable",
        counted(standings[0].puzzles, "puzzle"),
        most(|standing| standing.satisfiable.as_ref()),
        most(|standing| standing.unsatisfiable.as_ref())
    )
}

fn verdict(standings: &[Standing]) -> String {
    let ranked = standings.iter().filter(|standing| !standing.disqualified);
    let ranked = ranked.collect_vec();
    let [best, others @ ..] = &ranked[..] else {
        return "No winner: every contestant is disqualified.".to_owned();
    };
    if best.winner {
        return format!("Winner: {}.", name(best));
    }
    if others.is_empty() {
        return "No winner: there are no two contestants to compare.".to_owned();
    }
    let level = others.iter().filter(|other| !other.is_shown_slower());
    format!(
        "No winner: {} is not shown to be faster than {}.",
        name(best),
        level.map(|other| name(other)).join("; ")
    )
}

fn scores(standings: &[Standing]) -> String {
    let header = [
        "contestant",
        "solved",
        "PAR-2 (95%)",
        "over the best (95%)",
        "p",
        "faster on",
        "spread",
    ];
    let mut rows = Vec::new();
    let are_several_ranked = standings.get(1).is_some_and(|second| !second.disqualified);
    if let Some(score) = &standings[0].virtual_best
        && are_several_ranked
    {
        rows.push([vec![format!("*{VIRTUAL_BEST}*")], score_cells(Some(score))].concat());
    }
    for standing in standings {
        let mut row = vec![
            name(standing),
            format!("{} of {}", standing.solved, standing.runs),
            with_interval(standing.par2, standing.par2_interval),
        ];
        match &standing.against_best {
            Some(paired) => row.extend([
                with_interval(paired.ratio, paired.ratio_interval),
                p_value(paired.p_value),
                format!("{} of {}", paired.faster_on, paired.puzzles),
            ]),
            None if standing.disqualified => {
                row.extend(["disqualified".to_owned(), String::new(), String::new()]);
            }
            None => row.extend([String::new(), String::new(), String::new()]),
        }
        row.push(or_blank(standing.spread, three_digits));
        rows.push(row);
    }
    table(&header, 1, &rows)
}

fn scores_apart(standings: &[Standing]) -> String {
    let header = [
        "contestant",
        "satisfiable",
        "PAR-2 (95%)",
        "unsatisfiable",
        "PAR-2 (95%)",
    ];
    let mut rows = Vec::new();
    for standing in standings {
        let mut row = vec![name(standing)];
        row.extend(score_cells(standing.satisfiable.as_ref()));
        row.extend(score_cells(standing.unsatisfiable.as_ref()));
        rows.push(row);
    }
    table(&header, 1, &rows)
}

fn costs(standings: &[Standing]) -> String {
    const MEBIBYTE: f64 = (1 << 20) as f64;
    let header = [
        "contestant",
        "solver version",
        "median",
        "CPU",
        "conflicts",
        "peak MiB",
        "variables",
        "clauses",
    ];
    let mut rows = Vec::new();
    for standing in standings {
        rows.push(vec![
            name(standing),
            markdown_text(&standing.solver_versions.join(", ")),
            or_blank(standing.median_seconds, three_digits),
            or_blank(standing.median_cpu_seconds, three_digits),
            or_blank(standing.median_conflicts, |count| format!("{count:.0}")),
            or_blank(standing.peak_bytes, |bytes| {
                format!("{:.0}", bytes as f64 / MEBIBYTE)
            }),
            or_blank(standing.variables, |count| count.to_string()),
            or_blank(standing.clauses, |count| count.to_string()),
        ]);
    }
    table(&header, 2, &rows)
}

/// A table without the columns that are blank in every row.
fn table(header: &[&str], text_columns: usize, rows: &[Vec<String>]) -> String {
    let cell = |row: &[String], column: usize| row.get(column).cloned().unwrap_or_default();
    let is_used = |&column: &usize| rows.iter().any(|row| !cell(row, column).is_empty());
    let columns = (0..header.len()).filter(is_used).collect_vec();
    let header = columns.iter().map(|&column| header[column]).collect_vec();
    let mut table = Table::new(&header, (0..text_columns).filter(is_used).count());
    for row in rows {
        table.push(columns.iter().map(|&column| cell(row, column)).collect());
    }
    table.to_string()
}

/// The runs solved, and PAR-2.
fn score_cells(score: Option<&Score>) -> Vec<String> {
    vec![
        or_blank(score, |score| format!("{} of {}", score.solved, score.runs)),
        or_blank(score, |score| {
            with_interval(score.par2, score.par2_interval)
        }),
    ]
}

fn with_interval(value: f64, interval: Option<[f64; 2]>) -> String {
    let value = three_digits(value);
    match interval.map(|ends| ends.map(three_digits)) {
        Some([low, high]) => format!("{value} ({low}–{high})"),
        None => value,
    }
}

fn p_value(p: f64) -> String {
    const LEAST_SHOWN: f64 = 0.001;
    if p < LEAST_SHOWN {
        format!("< {LEAST_SHOWN}")
    } else {
        format!("{p:.3}")
    }
}

fn or_blank<T>(value: Option<T>, show: impl Fn(T) -> String) -> String {
    value.map(show).unwrap_or_default()
}
