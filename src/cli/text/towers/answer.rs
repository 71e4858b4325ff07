//! The answers about Towers.

use super::picture::picture;
use super::rivals::{shared_counts, with_suggestion};
use super::{candidates, player, setter};
use crate::cli::text::layout::{Layout, counted, indented, paragraphs, unknown};
use itertools::Itertools;
use ziggusat::api::towers::{Best, SecondSolution, TowersAnswer};
use ziggusat::towers::{Clue, Query};

pub fn layout(answer: &TowersAnswer, colour: bool) -> Layout {
    use TowersAnswer as Answer;
    match answer {
        Answer::Solved {
            solution, second, ..
        } => {
            let headline = match second {
                Some(SecondSolution::Found) => "one of several solutions",
                Some(SecondSolution::Unknown) => "a solution, not proved to be the only one",
                _ => "",
            };
            Layout::prose(headline, picture(solution, colour))
        }
        Answer::Optimized {
            solution,
            objective,
            ..
        } => Layout::prose(
            format!("objective {objective}, optimal"),
            picture(solution, colour),
        ),
        Answer::Sampled {
            solution,
            seed,
            draw,
            ..
        } => Layout::prose(
            format!("draw {draw}, seed {seed}"),
            picture(solution, colour),
        ),
        Answer::Projected {
            solution,
            project,
            values,
            ..
        } => {
            // As a comment, it is not taken for a row when the picture is read back.
            let comment = format!("# {} = {}", on_one_line(project), values.iter().join(","));
            Layout::body(format!("{comment}\n{}", picture(solution, colour)))
        }
        Answer::Impossible {
            conflict: Some(clues),
            conflict_where,
            ..
        } => conflict(clues, conflict_where.as_deref().unwrap_or_default()),
        Answer::Impossible { .. } => Layout::headline("impossible"),
        Answer::Counted {
            count,
            past_limit,
            shard,
            project,
            ..
        } => {
            let before = if *past_limit { "more than " } else { "" };
            let after = if shard.is_some() {
                " in this shard"
            } else {
                ""
            };
            let number = solutions_or_values(*count, project.as_deref());
            Layout::headline(format!("{before}{number}{after}"))
        }
        Answer::Analysed {
            puzzle,
            tallies: Some(tallies),
            ..
        } => candidates::tallied(puzzle, tallies, colour),
        Answer::Analysed {
            puzzle, candidates, ..
        } => candidates::plain(puzzle, candidates, colour),
        Answer::Unique { grids: [only], .. } => Layout::prose("unique", picture(only, colour)),
        Answer::Ambiguous { puzzle, rivals, .. } => {
            Layout::prose("ambiguous", with_suggestion(puzzle, rivals, colour))
        }
        Answer::SharedCounts { grids, .. }
        | Answer::Decoded {
            grids: Some(grids), ..
        } => shared_counts(grids, colour),
        Answer::NoSharedCounts { .. } => {
            Layout::headline("impossible: no two grids share all their counts")
        }
        Answer::Answered { bindings, .. } => Layout::Alternative(bindings.to_string()),
        Answer::Failed { .. } => Layout::headline("false."),
        Answer::Measured {
            puzzle,
            speedup,
            plain_seconds,
            sat_seconds,
            plain_runs,
            sat_runs,
            count,
            ..
        } => {
            let lines = [
                format!("Each engine lists the {}.", counted(count, "solution")),
                timing("plain", *plain_seconds, *plain_runs),
                timing("sat", *sat_seconds, *sat_runs),
                format!("speedup {speedup:.3}"),
            ];
            Layout::body(paragraphs([picture(puzzle, colour), lines.join("\n")]))
        }
        Answer::Decoded {
            solution,
            query: Query::Unique,
            ..
        } => Layout::prose("a second solution", picture(solution, colour)),
        Answer::Decoded { solution, .. } => Layout::body(picture(solution, colour)),
        Answer::Refuted { query, .. } => refuted(*query),
        Answer::Converted {
            text: Some(text), ..
        } => Layout::Bare(text.clone()),
        Answer::Unknown {
            reason,
            best:
                Some(Best::Solution {
                    solution,
                    objective,
                    ..
                }),
            ..
        } => {
            let known = format!("the best so far has objective {objective}");
            Layout::prose(unknown(*reason, Some(known)), picture(solution, colour))
        }
        Answer::Unknown {
            reason,
            best: Some(Best::Puzzle { puzzle, clues, .. }),
            ..
        } => {
            let known = format!("the best so far has {}", counted(clues, "clue"));
            Layout::prose(unknown(*reason, Some(known)), picture(puzzle, colour))
        }
        Answer::Unknown {
            reason,
            at_least,
            project,
            hint,
            ..
        } => {
            let known = match at_least {
                Some(found @ 1..) => {
                    let number = solutions_or_values(*found, project.as_deref());
                    Some(format!("{number} so far"))
                }
                _ => hint.clone(),
            };
            Layout::headline(unknown(*reason, known))
        }
        Answer::Player(answer) => player::layout(answer, colour),
        Answer::Setter(answer) => setter::layout(answer, colour),
        _ => Layout::Json,
    }
}

fn solutions_or_values(count: u128, project: Option<&str>) -> String {
    match project {
        Some(list) => format!("{} of {}", counted(count, "value"), on_one_line(list)),
        None => counted(count, "solution"),
    }
}

fn conflict(clues: &[Clue], constraints: &[String]) -> Layout {
    let subject = match (clues, constraints) {
        ([], []) => return Layout::headline("impossible: the rules allow no grid of this size"),
        ([only], []) => return Layout::headline(format!("impossible: no grid has {only}")),
        ([], [only]) => {
            return Layout::headline(format!("impossible: no grid keeps {}", constraint(only)));
        }
        (_, []) => "clues",
        ([], _) => "constraints",
        _ => "clues and constraints",
    };
    let mut members = clues.iter().map(Clue::to_string).collect_vec();
    members.extend(constraints.iter().map(|text| constraint(text)));
    Layout::prose(
        format!("impossible: these {subject} conflict"),
        indented(members),
    )
}

fn constraint(text: &str) -> String {
    format!("the constraint {}", on_one_line(text))
}

fn on_one_line(expression: &str) -> String {
    expression.split_whitespace().join(" ")
}

fn refuted(query: Query) -> Layout {
    let meaning = match query {
        Query::Unique => "there is no second solution",
        Query::Ambiguous => "no two grids share all their counts",
        _ => "there is no solution",
    };
    Layout::headline(format!("impossible: the solver says that {meaning}"))
}

fn timing(engine: &str, seconds: f64, runs: u32) -> String {
    format!(
        "{engine:8}{seconds:.6} s of CPU time, the mean of {}",
        counted(runs, "run")
    )
}
