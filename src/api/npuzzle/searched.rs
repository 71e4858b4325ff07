//! The record of a search, which `solve` and `compare` share, and the advice in it.

use super::answer::NpuzzleAnswer;
use super::board_search::BoardSearch;
use crate::Outcome;
use crate::npuzzle::{Board, Engine, Goal, Solution, Solver};

const QUICK_HINT: &str = "option `engine=quick` finds a longer solution fast";
const SHORTENING_HINT: &str =
    "option `engine=quick` spends all of its time on shortening a solution, and none on the bound";

/// The record of the solver's last call.
pub(super) fn answer(
    board: Board,
    outcome: Outcome<Solution>,
    solver: &Solver,
    search: BoardSearch,
) -> NpuzzleAnswer {
    let stats = solver.stats();
    let is_quick = stats.engine == Engine::Quick.name();
    match outcome {
        Outcome::Found(solution) => {
            let lower_bound = if is_quick { stats.lower_bound } else { None };
            solved(board, solution, lower_bound, search)
        }
        Outcome::Impossible => NpuzzleAnswer::Impossible {
            reason: board.obstacle(),
            hint: reachable_goals(&board),
            board,
            search,
        },
        Outcome::Unknown(reason) => NpuzzleAnswer::Unknown {
            hint: if is_quick {
                None
            } else {
                Some(faster_ways(&board, solver))
            },
            board: Some(board),
            reason,
            lower_bound: stats.lower_bound,
            best: solver.best().cloned(),
            notation: None,
            notated: None,
            search: Some(search),
        },
    }
}

pub(super) fn solved(
    board: Board,
    solution: Solution,
    lower_bound: Option<f64>,
    search: BoardSearch,
) -> NpuzzleAnswer {
    NpuzzleAnswer::Solved {
        board,
        solution,
        lower_bound,
        search,
        notation: None,
        notated: None,
        cross_checked: false,
        branching: None,
    }
}

/// What the quick engine would do for an exact search that takes too long. It takes no costs.
pub(super) fn quick_hint(solver: &Solver) -> String {
    let hint = match solver.best() {
        Some(_) => SHORTENING_HINT,
        None => QUICK_HINT,
    };
    if solver.costs.is_unit() {
        hint.to_owned()
    } else {
        format!("without option `cost`, {hint}")
    }
}

/// Advice for an exact search that takes too long.
pub(super) fn faster_ways(board: &Board, solver: &Solver) -> String {
    let quick = quick_hint(solver);
    if !solver.lacks_large_tables(board) {
        return quick;
    }
    let mut family = format!("option `size={}x{}`", board.width(), board.height());
    if board.goal() != Goal::default() {
        family.push_str(", the same option `goal`");
    }
    format!(
        "large tables would speed this search up: build them once with the command \
         `tables build`, {family} and option `large`; {quick}"
    )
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
