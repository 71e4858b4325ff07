//! The answers that several questions share: unknown, impossible and ambiguous.

use super::answer::TowersAnswer;
use super::answer_parts::{Best, Rivals};
use crate::api::reply::Reply;
use crate::api::search::SearchSummary;
use crate::towers::{Count, Puzzle, Solution, Solver, Uniqueness};
use crate::{Error, Outcome, Result, Stop};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use std::time::Duration;

/// How long a brief search for the conflicting clues may take.
const BRIEF_TIMEOUT: Duration = Duration::from_secs(2);

/// How hard to look for the clues that make a puzzle impossible. In JSON it is `false`, `"briefly"`
/// or `true`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConflictSearch {
    /// Not at all.
    #[default]
    Skip,
    /// For up to two seconds.
    Brief,
    /// For as long as the budget allows.
    Full,
}

impl Serialize for ConflictSearch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Skip => serializer.serialize_bool(false),
            Self::Brief => serializer.serialize_str("briefly"),
            Self::Full => serializer.serialize_bool(true),
        }
    }
}

impl<'de> Deserialize<'de> for ConflictSearch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Bool(false) => Ok(Self::Skip),
            Value::Bool(true) => Ok(Self::Full),
            value if value == "briefly" => Ok(Self::Brief),
            _ => Err(serde::de::Error::custom(
                "expected true, false or \"briefly\"",
            )),
        }
    }
}

/// A puzzle whose search has ended.
pub(super) struct Searched {
    pub puzzle: Puzzle,
    pub search: SearchSummary,
}

impl Searched {
    pub fn new(puzzle: Puzzle, solver: &Solver, reply: &mut Reply<'_, '_>) -> Self {
        let search = reply.search_ended(solver.stats());
        Self { puzzle, search }
    }

    pub fn unknown(self, reason: Stop) -> TowersAnswer {
        self.unproved(reason, None)
    }

    /// For a search for an optimum that was stopped.
    pub fn unproved(self, reason: Stop, best: Option<Best>) -> TowersAnswer {
        TowersAnswer::Unknown {
            reason,
            puzzle: Some(self.puzzle),
            search: Some(self.search),
            at_least: None,
            project: None,
            best,
            hint: None,
        }
    }

    pub fn send_impossible(self, effort: ConflictSearch, reply: &mut Reply<'_, '_>) -> Result<()> {
        let mut conflict = None;
        let mut conflict_where = None;
        if let Some(core) = find_conflict(&self.puzzle, effort, reply)? {
            conflict = Some(core.clues().collect());
            if self.puzzle.has_constraints() {
                conflict_where = Some(core.constraints().map(str::to_owned).collect());
            }
        }
        reply.send(TowersAnswer::Impossible {
            puzzle: self.puzzle,
            search: self.search,
            grids: [],
            conflict,
            conflict_where,
        });
        Ok(())
    }

    /// After a list of solutions, says so if it is empty or was stopped.
    pub fn end_listing(
        self,
        count: Count,
        effort: ConflictSearch,
        reply: &mut Reply<'_, '_>,
    ) -> Result<()> {
        match count {
            Count::Exactly(0) => self.send_impossible(effort, reply)?,
            Count::Exactly(_) | Count::AtLeast(_) => {}
            Count::Unknown(reason) => reply.send(self.unknown(reason)),
        }
        Ok(())
    }

    /// Gives back what was found. Any other outcome is answered here.
    pub fn require_found<T>(
        self,
        outcome: Outcome<T>,
        effort: ConflictSearch,
        reply: &mut Reply<'_, '_>,
    ) -> Result<Option<(Self, T)>> {
        match outcome {
            Outcome::Found(found) => return Ok(Some((self, found))),
            Outcome::Impossible => self.send_impossible(effort, reply)?,
            Outcome::Unknown(reason) => reply.send(self.unknown(reason)),
        }
        Ok(None)
    }

    /// Gives back the one solution of a unique puzzle. Any other outcome is answered here.
    pub fn require_unique(
        self,
        outcome: Outcome<Uniqueness>,
        effort: ConflictSearch,
        reply: &mut Reply<'_, '_>,
    ) -> Result<Option<(Self, Solution)>> {
        match outcome {
            Outcome::Found(Uniqueness::Unique(solution)) => return Ok(Some((self, solution))),
            Outcome::Found(Uniqueness::Ambiguous(one, other)) => {
                let rivals = Rivals::find(&self.puzzle, [one, other], &reply.budget)?;
                reply.send(TowersAnswer::Ambiguous {
                    puzzle: self.puzzle,
                    search: self.search,
                    rivals,
                })
            }
            Outcome::Impossible => self.send_impossible(effort, reply)?,
            Outcome::Unknown(reason) => reply.send(self.unknown(reason)),
        }
        Ok(None)
    }
}

/// The puzzle with only the clues and constraints that conflict. The verdict stands without them if
/// their search is stopped or its formula is past the limit, and then a warning says so where they
/// were asked for.
fn find_conflict(
    puzzle: &Puzzle,
    effort: ConflictSearch,
    reply: &mut Reply<'_, '_>,
) -> Result<Option<Puzzle>> {
    let budget = match effort {
        ConflictSearch::Skip => return Ok(None),
        ConflictSearch::Brief => reply.budget.clone().timeout(BRIEF_TIMEOUT),
        ConflictSearch::Full => reply.budget.clone(),
    };
    let cause = match Solver::default().budget(budget).core(puzzle) {
        Ok(Outcome::Found(core)) => return Ok(Some(core)),
        Ok(Outcome::Impossible) => {
            return Err(Error::disagreement(
                "SAT solves a puzzle that was found impossible",
            ));
        }
        Ok(Outcome::Unknown(reason)) => reason.to_string(),
        Err(error) if error.is_out_of_reach() => error.message().to_owned(),
        Err(error) => return Err(error),
    };
    if effort == ConflictSearch::Full {
        reply.warn(format!("the clues that conflict are not named: {cause}"));
    }
    Ok(None)
}
