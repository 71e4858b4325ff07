//! The record of a search, which `solve`, `compare` and `decode` share.

use super::{object, spelt};
use crate::cli::Exit;
use crate::cli::record::{Record, number};
use itertools::Itertools;
use ziggusat::npuzzle::{Board, Engine, Goal, Solution};
use ziggusat::{Outcome, Stats};

pub const QUICK_HINT: &str = "--engine quick finds a longer solution fast";

pub fn goal_name(board: &Board) -> String {
    let goal = board.goal();
    goal.name().map_or_else(
        || {
            Board::solved(board.width(), board.height(), &goal)
                .as_ref()
                .map(spelt)
                .unwrap_or_default()
        },
        str::to_owned,
    )
}

/// Advice for a board that one of the usual goals would make solvable.
pub fn other_goals(board: &Board) -> Option<String> {
    let reachable = Goal::NAMED
        .iter()
        .filter(|goal| board.with_goal(goal).is_ok_and(|board| board.is_solvable()));
    Some(reachable.map(|goal| format!("--goal {goal}")).join(" or "))
        .filter(|flags| !flags.is_empty())
        .map(|flags| format!("it can be solved with {flags}"))
}

/// How a search of one board ended.
pub struct Answer<'a> {
    pub board: &'a Board,
    pub outcome: &'a Outcome<Solution>,
    pub stats: &'a Stats,
    pub seconds: f64,
}

impl Answer<'_> {
    pub fn status(&self) -> &'static str {
        match self.outcome {
            Outcome::Found(_) => "solved",
            Outcome::Impossible => "impossible",
            Outcome::Unknown(_) => "unknown",
        }
    }

    pub fn exit(&self) -> Exit {
        match self.outcome {
            Outcome::Found(_) => Exit::Yes,
            Outcome::Impossible => Exit::No,
            Outcome::Unknown(_) => Exit::Unknown,
        }
    }

    pub fn fields(&self, record: &mut Record<'_>) {
        let (stats, is_quick) = (self.stats, self.stats.engine == Engine::Quick.name());
        record.merge(&object(self.board));
        match self.outcome {
            Outcome::Found(solution) => solution_fields(record, solution).optional(
                "lower_bound",
                stats.lower_bound.filter(|_| is_quick).map(number),
            ),
            Outcome::Impossible => record
                .optional("reason", self.board.obstacle())
                .optional("hint", other_goals(self.board)),
            Outcome::Unknown(why) => record
                .field("reason", why.name())
                .optional("lower_bound", stats.lower_bound.map(number))
                .optional("hint", (!is_quick).then_some(QUICK_HINT)),
        };
        if let Some(heuristic) = stats.heuristic {
            record
                .field("heuristic", heuristic)
                .field("expanded", &stats.expanded)
                .field("generated", &stats.generated);
        }
        record.search(stats, self.seconds);
    }
}

pub fn solution_fields<'r, 'b>(
    record: &'r mut Record<'b>,
    solution: &Solution,
) -> &'r mut Record<'b> {
    record
        .field("moves", &solution.to_string())
        .field("length", &solution.moves().len());
    record
        .field("cost", &number(solution.cost()))
        .field("optimal", &solution.is_optimal())
}
