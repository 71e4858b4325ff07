//! `hint`.

use super::answer_parts::Mistakes;
use super::input::Input;
use super::player_answer::PlayerAnswer;
use super::searched::{ConflictSearch, Searched};
use super::steps::CandidateSteps;
use crate::Result;
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::towers::{Hint, Puzzle, Solver};
use serde::{Deserialize, Serialize};

/// The options of `hint`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct HintOptions {
    /// The puzzles, with the player's entries and pencil marks.
    #[serde(flatten)]
    pub input: Input,
    /// Where the candidates are shown.
    #[serde(flatten)]
    pub shown: CandidateSteps,
}

impl HintOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        self.shown.validate()?;
        let batch = self.input.games()?;
        batch.run(context, &|puzzle, reply| self.answer(puzzle, reply));
        Ok(())
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
        let mut solver = Solver::default().budget(reply.budget.clone());
        let outcome = solver.hint(&puzzle)?;
        let searched = Searched::new(puzzle, &solver, reply);
        let found = searched.require_found(outcome, ConflictSearch::Brief, reply)?;
        let Some((Searched { puzzle, .. }, hint)) = found else {
            return Ok(());
        };
        let answer = match hint {
            Hint::Steps(steps) => PlayerAnswer::Hint {
                puzzle,
                steps: self.shown.list(steps, reply),
                mistakes: Mistakes::default(),
            },
            Hint::Mistakes(mistakes) => PlayerAnswer::Mistake {
                puzzle,
                steps: [],
                mistakes: Mistakes::new(mistakes),
            },
            Hint::Solved => PlayerAnswer::Solved {
                puzzle,
                steps: [],
                mistakes: Mistakes::default(),
            },
        };
        reply.send(answer);
        Ok(())
    }
}
