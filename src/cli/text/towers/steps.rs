//! Numbered steps. Their sentences cite each other by these numbers, and within a trial by letter.

use super::game::{self, Highlights};
use ziggusat::api::towers::ListedStep;
use ziggusat::towers::{Puzzle, Step};

/// A line for each step, under the picture of its candidates if it has them.
pub fn numbered(puzzle: &Puzzle, steps: &[ListedStep], colour: bool) -> String {
    let mut lines = Vec::new();
    for (
        ListedStep {
            step, candidates, ..
        },
        number,
    ) in steps.iter().zip(1..)
    {
        if let Some(candidates) = candidates {
            if number > 1 {
                lines.push(String::new());
            }
            let mut highlights = Highlights::default();
            highlights.add_step(step);
            lines.push(format!(
                "Before step {number}, with what it speaks of in brackets:"
            ));
            lines.push(game::with_candidates(
                puzzle,
                candidates,
                &highlights,
                colour,
            ));
        }
        lines.push(format!("{number:>3}. {}", sentence(step)));
        for (inner, letter) in step.trial.iter().zip('a'..) {
            lines.push(format!("     {letter}. {}", sentence(inner)));
        }
    }
    lines.join("\n")
}

fn sentence(step: &Step) -> String {
    let remark = if step.hardest {
        ", the hardest step"
    } else {
        ""
    };
    format!("{} [{}{remark}]", step.text, step.technique)
}
