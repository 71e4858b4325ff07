//! The answers about Towers.

use super::candidates;
use super::layout::{Layout, counted, indented, paragraphs, unknown, wrapped};
use super::picture::{picture, side_by_side};
use itertools::Itertools;
use ziggusat::api::towers::{Best, Rivals, TowersAnswer};
use ziggusat::towers::{Clue, Query, Side, Solution, Step};

pub fn layout(answer: &TowersAnswer, colour: bool) -> Layout {
    use TowersAnswer as Answer;
    match answer {
        Answer::Solved { solution, .. } => Layout::body(picture(solution, colour)),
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
        Answer::Ambiguous { rivals, .. } => {
            Layout::prose("ambiguous", with_suggestion(rivals, colour))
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
        Answer::Valid { .. } => Layout::headline("valid"),
        Answer::Invalid { violations, .. } => Layout::prose("invalid", indented(violations)),
        Answer::Generated {
            puzzle,
            level,
            seed,
            ..
        } => Layout::prose(format!("{level}, seed {seed}"), picture(puzzle, colour)),
        Answer::Minimized {
            puzzle,
            clues,
            clues_before,
            optimal,
            keep,
            redundant,
            ..
        } => {
            let verb = if *clues == 1 { "is" } else { "are" };
            let given = counted(clues_before, "clue");
            let mut headline = format!("{clues} of {given} {verb} needed");
            if keep.is_some() {
                headline += ", counting those that must stay";
            }
            if *optimal == Some(true) {
                headline += ", and no fewer will do";
            }
            let mut body = picture(puzzle, colour);
            if let Some(clues) = redundant {
                body += &format!("\n{}", redundancy(clues, *clues_before));
            }
            Layout::prose(headline, body)
        }
        Answer::Graded { level, rules, .. } if rules.is_empty() => {
            Layout::headline(format!("{level} (nothing is left to do)"))
        }
        Answer::Graded { level, rules, .. } => {
            Layout::headline(format!("{level} ({})", rules.join(", ")))
        }
        Answer::Explained {
            steps,
            guessing,
            rivals,
            reached,
            ..
        } => Layout::body(paragraphs([
            numbered(steps),
            picture(reached, colour),
            what_is_left(*guessing, rivals.as_ref(), colour),
        ])),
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

/// Says which of the given clues are redundant, as comments, so that the picture reads back.
fn redundancy(redundant: &[Clue], given: usize) -> String {
    const WIDTH: usize = 60;
    if redundant.is_empty() {
        return "# No clue that was given could go on its own.".to_owned();
    }
    if redundant.len() == given {
        return "# Any one of the clues that were given could go on its own.".to_owned();
    }
    let mut text =
        "# Of the clues that were given, any one of these could go on its own:".to_owned();
    for (kind, places) in &redundant
        .iter()
        .map(place)
        .chunk_by(|(kind, _)| kind.clone())
    {
        for line in wrapped(places.map(|(_, place)| place), " ", WIDTH) {
            text += &format!("\n#   {kind} at {line}");
        }
    }
    text
}

/// The kind of a clue, such as `top counts`, and its row or column or both.
fn place(clue: &Clue) -> (String, String) {
    match *clue {
        Clue::Count { side, index, .. } => {
            let line = if matches!(side, Side::Top | Side::Bottom) {
                'c'
            } else {
                'r'
            };
            (format!("{side} counts"), format!("{line}{}", index + 1))
        }
        Clue::Cell { row, column, .. } => {
            ("cells".to_owned(), format!("r{}c{}", row + 1, column + 1))
        }
        other => ("clues".to_owned(), other.to_string()),
    }
}

fn refuted(query: Query) -> Layout {
    let meaning = match query {
        Query::Unique => "there is no second solution",
        Query::Ambiguous => "no two grids share all their counts",
        _ => "there is no solution",
    };
    Layout::headline(format!("impossible: the solver says that {meaning}"))
}

fn shared_counts([one, other]: &[Solution; 2], colour: bool) -> Layout {
    let headline = "two grids with the same counts; they differ at *";
    Layout::prose(headline, side_by_side(one, other, colour))
}

fn with_suggestion(rivals: &Rivals, colour: bool) -> String {
    let [one, other] = &rivals.grids;
    let mut text = side_by_side(one, other, colour);
    if let Some(clue) = rivals.suggestion {
        text +=
            &format!("\nThey differ at *. Adding {clue} keeps the first and rules out the second.");
    }
    text
}

fn timing(engine: &str, seconds: f64, runs: u32) -> String {
    format!(
        "{engine:8}{seconds:.6} s of CPU time, the mean of {}",
        counted(runs, "run")
    )
}

fn numbered(steps: &[Step]) -> String {
    let line =
        |(step, number): (&Step, usize)| format!("{number:>3}. {} [{}]", step.text, step.technique);
    steps.iter().zip(1..).map(line).join("\n")
}

fn what_is_left(guessing: bool, rivals: Option<&Rivals>, colour: bool) -> String {
    if let Some(rivals) = rivals {
        format!(
            "The puzzle has more than one solution.\n{}",
            with_suggestion(rivals, colour)
        )
    } else if guessing {
        "No technique applies any more: only guessing is left (unreasonable).".to_owned()
    } else {
        String::new()
    }
}
