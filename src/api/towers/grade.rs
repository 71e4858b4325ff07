//! `grade`.

use super::input::Input;
use super::searched::{ConflictSearch, Searched};
use super::setter_answer::SetterAnswer;
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::towers::{Level, Puzzle, Rating, Solver};
use crate::{Outcome, Result};

pub(super) fn run(input: &Input, context: &Context<'_, '_>) -> Result<()> {
    input.batch()?.run(context, &answer);
    Ok(())
}

fn answer(puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
    let mut solver = Solver::default().budget(reply.budget.clone());
    let outcome = solver.grade(&puzzle)?;
    let searched = Searched::new(puzzle, &solver, reply);
    let Some((searched, grade)) = searched.require_found(outcome, ConflictSearch::Full, reply)?
    else {
        return Ok(());
    };
    let uniqueness = Outcome::Found(grade.uniqueness);
    let unique = searched.require_unique(uniqueness, ConflictSearch::Full, reply)?;
    if let Some((Searched { puzzle, .. }, _)) = unique {
        reply.send(SetterAnswer::Graded {
            puzzle,
            level: grade.rating.level,
            rules: rules_used(&grade.rating),
            score: grade.rating.score,
            uses: grade.rating.uses,
        });
    }
    Ok(())
}

/// The names of the techniques that the puzzle needs, easiest first.
fn rules_used(rating: &Rating) -> Vec<&'static str> {
    let mut names = Vec::new();
    for (technique, _) in &rating.uses {
        names.push(technique.name());
    }
    if rating.level == Level::Unreasonable {
        names.push("guessing");
    }
    names
}
