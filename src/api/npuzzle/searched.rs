//! The record of a search, which `solve` and `compare` share.

use super::answer::{BoardSearch, NpuzzleAnswer};
use crate::api::search::SearchSummary;
use crate::npuzzle::{Board, Engine, Goal, Solution};
use crate::{Outcome, Stats};

pub(super) const QUICK_HINT: &str = "option `engine=quick` finds a longer solution fast";

pub(super) fn answer(
    board: Board,
    outcome: Outcome<Solution>,
    stats: &Stats,
    summary: SearchSummary,
) -> NpuzzleAnswer {
    let is_quick = stats.engine == Engine::Quick.name();
    let search = BoardSearch::new(stats, summary);
    match outcome {
        Outcome::Found(solution) => NpuzzleAnswer::Solved {
            board,
            solution,
            lower_bound: if is_quick { stats.lower_bound } else { None },
            search,
            notation: None,
            notated: None,
            cross_checked: false,
            branching: None,
        },
        Outcome::Impossible => NpuzzleAnswer::Impossible {
            reason: board.obstacle(),
            hint: reachable_goals(&board),
            board,
            search,
        },
        Outcome::Unknown(reason) => NpuzzleAnswer::Unknown {
            board: Some(board),
            reason,
            lower_bound: stats.lower_bound,
            hint: if is_quick {
                None
            } else {
                Some(QUICK_HINT.to_owned())
            },
            search: Some(search),
        },
    }
}

/// Advice for a board that one of the usual goals would make solvable.
fn reachable_goals(board: &Board) -> Option<String> {
    let mut options = Vec::new();
    for goal in Goal::NAMED {
        if board.with_goal(goal).is_ok_and(|board| board.is_solvable()) {
            options.push(format!("option `goal={goal}`"));
        }
    }
    if options.is_empty() {
        return None;
    }
    Some(format!("it can be solved with {}", options.join(" or ")))
}
