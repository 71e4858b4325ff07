//! The answers about the N-puzzle.

use super::board::{on_one_line, tiles_on_one_line};
use super::layout::{Layout, Style, counted, indented, unknown, wrapped};
use super::{audit, depths};
use itertools::Itertools;
use std::path::Path;
use ziggusat::api::npuzzle::NpuzzleAnswer;
use ziggusat::npuzzle::{Analysis, Metric, Solution};

pub fn layout(answer: &NpuzzleAnswer, style: &Style) -> Layout {
    use NpuzzleAnswer as Answer;
    match answer {
        Answer::Solved {
            board,
            solution,
            lower_bound,
            notated,
            cross_checked,
            ..
        } => {
            let facts = [
                size(solution, style),
                optimality(solution, *lower_bound, *cross_checked),
                format!("goal {}", board.goal_text()),
            ];
            let moves = notated.clone().unwrap_or_else(|| solution.to_string());
            Layout::prose(facts.join(", "), moves)
        }
        Answer::Expanded {
            number,
            width,
            tiles,
            g,
            h,
            f,
            parent,
            frontier,
            ..
        } => {
            let origin = match parent {
                Some(parent) => format!("from #{parent}"),
                None => "the start".to_owned(),
            };
            let tiles = tiles_on_one_line(tiles, *width);
            Layout::headline(format!(
                "#{number} expands {tiles} ({origin}): g {g}, h {h}, f {f}, frontier {frontier}"
            ))
        }
        Answer::Impossible {
            board,
            reason,
            hint,
            ..
        } => {
            let headline = format!("impossible for the goal {}", board.goal_text());
            Layout::prose(headline, indented(reason.iter().chain(hint)))
        }
        Answer::Valid {
            moves,
            length,
            multi_length,
            analysis,
            ..
        } => {
            let length = counted(length, "move");
            let headline = format!("valid: {length}, or {multi_length} in the multi-tile metric");
            match analysis {
                Some(analysis) => Layout::prose(headline, indented(waste(analysis, moves))),
                None => Layout::headline(headline),
            }
        }
        Answer::Successor {
            letters,
            cost,
            board,
            ..
        } => Layout::headline(format!("{letters}, cost {cost}: {}", on_one_line(board))),
        Answer::Invalid { violations, .. } => Layout::prose("invalid", indented(violations)),
        Answer::Generated { board, .. } => Layout::Bare(on_one_line(board)),
        Answer::Evaluated { board, values, .. } => {
            let headline = if board.is_solvable() {
                ""
            } else {
                "the board is unsolvable, so these estimate nothing"
            };
            let mut lines = values
                .iter()
                .map(|(heuristic, value)| format!("{heuristic:12}{value}"));
            Layout::prose(headline, lines.join("\n"))
        }
        Answer::Audited { .. } => Layout::TableRow,
        Answer::Advantage {
            heuristic,
            beats,
            advantage,
            ..
        } => Layout::body(audit::advantage(heuristic, beats, advantage)),
        Answer::NoAdvantage {
            heuristic, beats, ..
        } => Layout::headline(format!(
            "impossible: on no board is {heuristic} larger than {}",
            beats.join(" and ")
        )),
        Answer::Swept {
            metric,
            counts,
            farthest,
            ..
        } => Layout::body(depths::findings(*metric, counts, farthest)),
        Answer::Built { path, bytes, .. } => table_file("built ", path, *bytes),
        Answer::Listed { path, bytes, .. } => table_file("", path, *bytes),
        Answer::Cleared { path, bytes, .. } => table_file("cleared ", path, *bytes),
        Answer::Decoded {
            board, solution, ..
        } => {
            let length = counted(solution.moves().len(), "move");
            Layout::prose(
                format!("{length}, goal {}", board.goal_text()),
                solution.to_string(),
            )
        }
        Answer::NoPlan { depth, .. } => {
            let depth = counted(depth, "move");
            Layout::headline(format!(
                "no plan: the solver finds none of {depth} or fewer"
            ))
        }
        Answer::Converted {
            text: Some(text), ..
        } => Layout::Bare(text.clone()),
        Answer::Unknown {
            reason,
            lower_bound,
            best,
            notated,
            hint,
            ..
        } => {
            let known = lower_bound.map(|bound| format!("any solution costs at least {bound}"));
            let mut lines = Vec::new();
            if let Some(best) = best {
                lines.push(format!(
                    "the best solution found has {}:",
                    size(best, style)
                ));
                lines.push(notated.clone().unwrap_or_else(|| best.to_string()));
            }
            if let Some(hint) = hint {
                lines.push(hint.clone());
            }
            Layout::prose(unknown(*reason, known), indented(lines))
        }
        _ => Layout::Json,
    }
}

/// The solution's length, and its cost where that is another number.
fn size(solution: &Solution, style: &Style) -> String {
    let length = solution.moves().len();
    if solution.metric() == Metric::Multi {
        let runs = counted(solution.cost(), "multi-tile move");
        format!("{runs} ({length} single)")
    } else if style.cost {
        format!("{}, cost {}", counted(length, "move"), solution.cost())
    } else {
        counted(length, "move")
    }
}

fn optimality(solution: &Solution, lower_bound: Option<f64>, cross_checked: bool) -> String {
    if solution.is_optimal() {
        let proof = if cross_checked {
            " by both SAT and IDA*"
        } else {
            ""
        };
        return format!("optimal{proof}");
    }
    match lower_bound {
        Some(bound) => format!("not proved optimal (the optimum is at least {bound})"),
        None => "not proved optimal".to_owned(),
    }
}

/// The optimum, and each wasted move by its number and its letter.
fn waste(analysis: &Analysis, letters: &str) -> Vec<String> {
    const LINE_WIDTH: usize = 78;
    if analysis.wasted.is_empty() {
        return vec!["optimal: no move is wasted".to_owned()];
    }
    let mut lines = vec![format!(
        "the optimum is {}, and the goal comes no nearer with {}:",
        analysis.optimum,
        counted(analysis.wasted.len(), "move")
    )];
    let with_letter = |&number: &usize| format!("{number} ({})", &letters[number - 1..number]);
    lines.extend(wrapped(
        analysis.wasted.iter().map(with_letter),
        "  ",
        LINE_WIDTH,
    ));
    lines
}

fn table_file(verb: &str, path: &Path, bytes: u64) -> Layout {
    let megabytes = bytes as f64 / 1e6;
    Layout::headline(format!("{verb}{} ({megabytes:.1} MB)", path.display()))
}
