//! `check`.

use super::answer_parts::Mistakes;
use super::input::Input;
use super::player_answer::PlayerAnswer;
use crate::Result;
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::towers::{Puzzle, Solver};
use std::time::Duration;

/// How long the search for a way to finish a grid may take, where the caller sets no timeout. The
/// status does not depend on that search.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) fn run(input: &Input, context: &Context<'_, '_>) -> Result<()> {
    input.games()?.run(context, &answer);
    Ok(())
}

fn answer(puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
    let mut budget = reply.budget.clone();
    if !budget.has_deadline() {
        budget = budget.timeout(DEFAULT_TIMEOUT);
    }
    let review = Solver::default().budget(budget).review(&puzzle)?;
    let mut violations = Vec::new();
    let mut broken_rules = Vec::new();
    for violation in &review.violations {
        violations.push(violation.to_string());
        if violation.breaks_rule() {
            broken_rules.push(violation.to_string());
        }
    }
    if violations.is_empty() {
        reply.send(PlayerAnswer::Valid {
            puzzle,
            violations,
            standing: review.standing,
        });
    } else {
        reply.send(PlayerAnswer::Invalid {
            puzzle,
            violations,
            broken_rules,
            standing: review.standing,
            mistakes: Mistakes::new(review.mistakes),
        });
    }
    Ok(())
}
