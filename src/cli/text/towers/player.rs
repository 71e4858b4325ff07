//! The answers for a player.

use super::framed::Spot;
use super::game::{self, Highlights};
use super::picture::picture;
use super::rivals::with_suggestion;
use super::steps::numbered;
use crate::cli::text::layout::{Layout, counted, indented, paragraphs};
use itertools::iproduct;
use ziggusat::Outcome;
use ziggusat::api::towers::{ListedStep, Mistakes, PlayerAnswer, Rivals};
use ziggusat::towers::{Mark, Puzzle, Standing};

pub fn layout(answer: &PlayerAnswer, colour: bool) -> Layout {
    match answer {
        PlayerAnswer::Valid { .. } => Layout::headline("valid"),
        PlayerAnswer::Invalid {
            puzzle,
            broken_rules,
            standing,
            mistakes,
            ..
        } => unsolved(puzzle, broken_rules, standing, mistakes, colour),
        PlayerAnswer::Hint { puzzle, steps, .. } => Layout::body(hint(puzzle, steps, colour)),
        PlayerAnswer::Mistake {
            puzzle, mistakes, ..
        } => Layout::prose("mistake", what_is_wrong(puzzle, mistakes, colour)),
        PlayerAnswer::Solved { .. } => Layout::headline("solved: the grid is full and right"),
        PlayerAnswer::Explained {
            puzzle,
            steps,
            guessing,
            final_candidates,
            rivals,
            reached,
            ..
        } => {
            let end = match final_candidates {
                Some(left) => game::with_candidates(puzzle, left, &Highlights::default(), colour),
                None => picture(reached, colour),
            };
            Layout::body(paragraphs([
                numbered(puzzle, steps, colour),
                end,
                what_is_left(puzzle, *guessing, rivals.as_deref(), colour),
            ]))
        }
        _ => Layout::Json,
    }
}

/// What `check` says of a grid that is wrong or not finished.
fn unsolved(
    puzzle: &Puzzle,
    broken_rules: &[String],
    standing: &Outcome<Standing>,
    mistakes: &Mistakes,
    colour: bool,
) -> Layout {
    let left = counted(empty_cells(puzzle), "cell");
    match standing {
        Outcome::Found(Standing::RightSoFar) => {
            Layout::headline(format!("right so far, with {left} to fill"))
        }
        Outcome::Unknown(reason) => Layout::headline(format!(
            "unfinished, with {left} to fill: no rule is broken yet, \
             but whether it can be finished is unknown ({reason})"
        )),
        Outcome::Impossible => Layout::prose(
            "wrong: no solution has all the counts and given cells",
            indented(broken_rules),
        ),
        Outcome::Found(_) => {
            let mut parts = vec![indented(broken_rules)];
            if !mistakes.cells.is_empty() {
                parts.push(what_is_wrong(puzzle, mistakes, colour));
            }
            Layout::prose("wrong", paragraphs(parts))
        }
    }
}

fn empty_cells(puzzle: &Puzzle) -> usize {
    let filled = puzzle.with_entries_given();
    iproduct!(0..puzzle.size(), 0..puzzle.size())
        .filter(|&(row, column)| filled.cell(row, column).is_none())
        .count()
}

fn hint(puzzle: &Puzzle, steps: &[ListedStep], colour: bool) -> String {
    let mut highlights = Highlights::default();
    let mut after = puzzle.clone();
    for ListedStep { step, .. } in steps {
        highlights.add_step(step);
        for &Mark {
            row,
            column,
            height,
            ..
        } in &step.placed
        {
            highlights.starred.push(Spot::Cell(row, column));
            after
                .set_entry(row, column, Some(height))
                .expect("a checked step places a tower that fits");
        }
    }
    let grid = game::as_played(&after, &highlights, colour);
    let legend = if highlights
        .spoken_of
        .iter()
        .all(|spot| highlights.starred.contains(spot))
    {
        "What is new has a *."
    } else {
        "What is new has a *, and what the hint speaks of is in brackets."
    };
    paragraphs([numbered(puzzle, steps, colour), format!("{grid}\n{legend}")])
}

/// The reasons, and the grid with a `*` at each of the cells.
fn what_is_wrong(puzzle: &Puzzle, mistakes: &Mistakes, colour: bool) -> String {
    let mut highlights = Highlights::default();
    for mistake in &mistakes.cells {
        highlights
            .starred
            .push(Spot::Cell(mistake.row, mistake.column));
    }
    paragraphs([
        indented(&mistakes.reasons),
        game::as_played(puzzle, &highlights, colour),
    ])
}

fn what_is_left(puzzle: &Puzzle, guessing: bool, rivals: Option<&Rivals>, colour: bool) -> String {
    if let Some(rivals) = rivals {
        format!(
            "The puzzle has more than one solution.\n{}",
            with_suggestion(puzzle, rivals, colour)
        )
    } else if guessing {
        "No technique applies any more: only guessing is left (unreasonable). \
         With --trials the path goes on."
            .to_owned()
    } else {
        String::new()
    }
}
