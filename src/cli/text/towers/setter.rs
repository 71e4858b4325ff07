//! The answers for a setter.

use super::picture::picture;
use crate::cli::text::layout::{Layout, counted, wrapped};
use itertools::Itertools;
use ziggusat::api::towers::SetterAnswer;
use ziggusat::towers::{Clue, Level, Side, Technique};

pub fn layout(answer: &SetterAnswer, colour: bool) -> Layout {
    match answer {
        SetterAnswer::Generated {
            puzzle,
            level,
            score,
            seed,
            ..
        } => Layout::prose(
            format!("{level}, score {score}, seed {seed}"),
            picture(puzzle, colour),
        ),
        SetterAnswer::NoSuchPuzzle { reason, .. } => {
            let reason = reason.as_deref().unwrap_or("no puzzle keeps to this theme");
            Layout::headline(format!("impossible: {reason}"))
        }
        SetterAnswer::Minimized {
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
        SetterAnswer::Graded {
            level, score, uses, ..
        } => Layout::headline(grade(*level, *score, uses)),
        _ => Layout::Json,
    }
}

fn grade(level: Level, score: u32, uses: &[(Technique, usize)]) -> String {
    let mut needs = Vec::new();
    for (technique, times) in uses {
        needs.push(format!("{times} {technique}"));
    }
    if level == Level::Unreasonable {
        needs.push("guessing".to_owned());
    }
    if needs.is_empty() {
        needs.push("nothing is left to do".to_owned());
    }
    format!("{level} (score {score}: {})", needs.join(", "))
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
