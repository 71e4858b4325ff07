//! `minimize`.

use super::answer::TowersAnswer;
use super::answer_parts::Best;
use super::input::Input;
use super::method::{Method, existence};
use super::searched::{ConflictSearch, Searched};
use super::setter_answer::SetterAnswer;
use super::unique;
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::base::words::counted;
use crate::towers::{Clue, Level, Places, Puzzle, Reduction, Solver};
use crate::{Error, Outcome, Result};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The options of `minimize`. A puzzle that is not unique is answered as by `unique`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MinimizeOptions {
    /// The puzzles. Their constraints always stay.
    #[serde(flatten)]
    pub input: Input,
    /// How they are solved.
    #[serde(flatten)]
    pub method: Method,
    /// Keeps the puzzle at this level or below.
    pub level: Option<Level>,
    /// Decides the order in which clues are tried.
    pub seed: u64,
    /// The places whose clues must stay.
    pub keep: Option<Places>,
    /// Whether to find a smallest set of the clues, and not just one from which none can go.
    pub fewest: bool,
    /// Whether to name the clues that could each go on their own. `fewest` implies it.
    pub redundant: bool,
}

impl MinimizeOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        self.reduction().validate()?;
        self.method.refuse_proof("`minimize`")?;
        self.method
            .prepare(&self.input)?
            .run(context, &|puzzle, reply| {
                self.method.solving.attribute(self.answer(puzzle, reply))
            });
        Ok(())
    }

    fn reduction(&self) -> Reduction {
        Reduction {
            level: self.level,
            seed: self.seed,
            keep: self.keep.clone().unwrap_or_default(),
            fewest: self.fewest,
        }
    }

    fn answer(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
        let question = |solver: &mut Solver| solver.unique(&puzzle);
        let (uniqueness, solver) = self.method.ask(reply, question, unique::summary)?;
        let searched = Searched::new(puzzle, &solver, reply);
        let unique = searched.require_unique(uniqueness, ConflictSearch::Full, reply)?;
        if let Some((Searched { puzzle, .. }, _)) = unique {
            let answer = self.reduce(puzzle, reply)?;
            reply.send(answer);
        }
        Ok(())
    }

    fn reduce(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<TowersAnswer> {
        let reduction = self.reduction();
        let summary = if self.fewest { size_summary } else { existence };
        let question = |solver: &mut Solver| solver.reduce(&puzzle, &reduction);
        let (outcome, solver) = self.method.ask(reply, question, summary)?;
        match outcome {
            Outcome::Found(minimized) => Ok(TowersAnswer::Setter(SetterAnswer::Minimized {
                clues: minimized.clues().count(),
                clues_before: puzzle.clues().count(),
                puzzle: minimized,
                optimal: if self.fewest { Some(true) } else { None },
                keep: self.keep.clone(),
                redundant: self.redundant_clues(&puzzle, reply)?,
            })),
            Outcome::Impossible => Err(no_solution()),
            Outcome::Unknown(reason) => {
                let best = solver.smallest().map(|smallest| Best::Puzzle {
                    puzzle: smallest.clone(),
                    clues: smallest.clues().count(),
                });
                Ok(Searched::new(puzzle, &solver, reply).unproved(reason, best))
            }
        }
    }

    /// The answer stands without these if their search is stopped, and then a warning says so.
    fn redundant_clues(
        &self,
        puzzle: &Puzzle,
        reply: &mut Reply<'_, '_>,
    ) -> Result<Option<Vec<Clue>>> {
        if !self.redundant && !self.fewest {
            return Ok(None);
        }
        let question = |solver: &mut Solver| solver.redundant(puzzle);
        let (outcome, _) = self.method.ask(reply, question, redundancy_summary)?;
        match outcome {
            Outcome::Found(clues) => Ok(Some(clues)),
            Outcome::Impossible => Err(no_solution()),
            Outcome::Unknown(reason) => {
                reply.warn(format!("the redundant clues are not named: {reason}"));
                Ok(None)
            }
        }
    }
}

fn no_solution() -> Error {
    Error::self_check("a unique puzzle has no solution")
}

/// Engines must agree on the size of a smallest set, but not on its clues.
fn size_summary(outcome: &Outcome<Puzzle>) -> Option<String> {
    match outcome {
        Outcome::Found(puzzle) => Some(counted(puzzle.clues().count(), "clue")),
        other => existence(other),
    }
}

fn redundancy_summary(outcome: &Outcome<Vec<Clue>>) -> Option<String> {
    match outcome {
        Outcome::Found(clues) => Some(format!("[{}] can go", clues.iter().join(", "))),
        other => existence(other),
    }
}
