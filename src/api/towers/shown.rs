//! What `convert` shows of a puzzle beside its clues: a title and a solution.

use super::answer::TowersAnswer;
use crate::api::reply::Reply;
use crate::towers::{Puzzle, Solution, Solver, Uniqueness};
use crate::{Error, Id, Outcome, Result};

pub(super) struct ShownSolution {
    pub solution: Solution,
    pub is_unique: bool,
}

/// A solution, with a warning if there are others. If the search is stopped, that is answered here.
pub(super) fn solve_to_show(
    puzzle: &Puzzle,
    reply: &mut Reply<'_, '_>,
) -> Result<Option<ShownSolution>> {
    let mut solver = Solver::default().budget(reply.budget.clone());
    match solver.unique(puzzle)? {
        Outcome::Found(Uniqueness::Unique(solution)) => Ok(Some(ShownSolution {
            solution,
            is_unique: true,
        })),
        Outcome::Found(Uniqueness::Ambiguous(solution, _)) => {
            warn_about_puzzle(reply, "has other solutions than the one shown");
            Ok(Some(ShownSolution {
                solution,
                is_unique: false,
            }))
        }
        Outcome::Impossible => Err(Error::input("the puzzle has no solution to show")
            .with_hint("`towers unique` says which clues conflict")),
        Outcome::Unknown(reason) => {
            reply.send(TowersAnswer::stopped(reason, None));
            Ok(None)
        }
    }
}

/// The puzzle's title, or else its id if that is a text.
pub(super) fn title_of(reply: &Reply<'_, '_>) -> Option<String> {
    if let Some(title) = &reply.label.title {
        return Some(title.clone());
    }
    match &reply.label.id {
        Id::Text(id) => Some(id.clone()),
        Id::Number(_) => None,
    }
}

pub(super) fn warn_of_unprinted_play(puzzle: &Puzzle, reply: &mut Reply<'_, '_>) {
    if puzzle.has_play() {
        warn_about_puzzle(reply, "has entries or pencil marks, which are not printed");
    }
}

/// Names the puzzle by its line too, since the ids repeat where several batches are joined.
pub(super) fn warn_about_puzzle(reply: &mut Reply<'_, '_>, predicate: &str) {
    let id = &reply.label.id;
    let warning = match reply.label.line {
        Some(line) => format!("line {line}: puzzle {id} {predicate}"),
        None => format!("puzzle {id} {predicate}"),
    };
    reply.warn(warning);
}
