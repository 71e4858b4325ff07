//! The answers for a player.

use super::picture::picture;
use super::rivals::with_suggestion;
use crate::cli::text::layout::{Layout, indented, paragraphs};
use itertools::Itertools;
use ziggusat::api::towers::{PlayerAnswer, Rivals};
use ziggusat::towers::{Puzzle, Step};

pub fn layout(answer: &PlayerAnswer, colour: bool) -> Layout {
    match answer {
        PlayerAnswer::Valid { .. } => Layout::headline("valid"),
        PlayerAnswer::Invalid { violations, .. } => Layout::prose("invalid", indented(violations)),
        PlayerAnswer::Explained {
            puzzle,
            steps,
            guessing,
            rivals,
            reached,
            ..
        } => Layout::body(paragraphs([
            numbered(steps),
            picture(reached, colour),
            what_is_left(puzzle, *guessing, rivals.as_ref(), colour),
        ])),
        _ => Layout::Json,
    }
}

fn numbered(steps: &[Step]) -> String {
    let line =
        |(step, number): (&Step, usize)| format!("{number:>3}. {} [{}]", step.text, step.technique);
    steps.iter().zip(1..).map(line).join("\n")
}

fn what_is_left(puzzle: &Puzzle, guessing: bool, rivals: Option<&Rivals>, colour: bool) -> String {
    if let Some(rivals) = rivals {
        format!(
            "The puzzle has more than one solution.\n{}",
            with_suggestion(puzzle, rivals, colour)
        )
    } else if guessing {
        "No technique applies any more: only guessing is left (unreasonable).".to_owned()
    } else {
        String::new()
    }
}
