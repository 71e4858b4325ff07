//! The records about Towers.

use super::answer_parts::{Best, Rivals, SecondSolution, as_puzzle};
use super::player_answer::PlayerAnswer;
use super::setter_answer::SetterAnswer;
use crate::api::search::SearchSummary;
use crate::api::verdict::Verdict;
use crate::api::wire;
use crate::towers::{Bindings, Candidates, Clue, Puzzle, Query, Solution, Tallies};
use crate::{Shard, Stop};
use serde::Serialize;

/// An answer about Towers. In JSON, `status` names it, and a puzzle's fields are the record's own.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TowersAnswer {
    /// A solution.
    #[non_exhaustive]
    Solved {
        /// The grid and all four sides, filled in.
        #[serde(flatten, serialize_with = "as_puzzle")]
        solution: Solution,
        /// Who searched, and for how long.
        #[serde(flatten)]
        search: SearchSummary,
        /// What a brief search for a second solution found, if that was asked for.
        #[serde(skip_serializing_if = "Option::is_none")]
        second: Option<SecondSolution>,
    },
    /// A solution than which none is better.
    #[serde(rename = "solved")]
    #[non_exhaustive]
    Optimized {
        /// The grid and all four sides, filled in.
        #[serde(flatten, serialize_with = "as_puzzle")]
        solution: Solution,
        /// Who searched, and for how long.
        #[serde(flatten)]
        search: SearchSummary,
        /// The value of the objective.
        objective: i64,
        /// Always true, since an answer that is not proved is unknown.
        optimal: bool,
    },
    /// A solution drawn at random.
    #[serde(rename = "solved")]
    #[non_exhaustive]
    Sampled {
        /// The grid and all four sides, filled in.
        #[serde(flatten, serialize_with = "as_puzzle")]
        solution: Solution,
        /// Who searched, and for how long.
        #[serde(flatten)]
        search: SearchSummary,
        /// The seed of its series.
        seed: u64,
        /// Its number in that series, from 1.
        draw: u64,
    },
    /// One solution for all those that agree with it on a projection.
    #[serde(rename = "solved")]
    #[non_exhaustive]
    Projected {
        /// The grid and all four sides, filled in.
        #[serde(flatten, serialize_with = "as_puzzle")]
        solution: Solution,
        /// Who searched, and for how long.
        #[serde(flatten)]
        search: SearchSummary,
        /// The projection, as it was given.
        project: String,
        /// Its values in order, with a value for each member of an array.
        values: Vec<i64>,
    },
    /// The puzzle has no solution.
    #[non_exhaustive]
    Impossible {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// Who searched, and for how long.
        #[serde(flatten)]
        search: SearchSummary,
        /// None, in the place of `unique`'s one or two.
        grids: [Solution; 0],
        /// Clues that conflict, none of which can be left out, if they were asked for.
        #[serde(skip_serializing_if = "Option::is_none")]
        conflict: Option<Vec<Clue>>,
        /// The constraints that belong to that conflict, if the puzzle has any constraints.
        #[serde(skip_serializing_if = "Option::is_none")]
        conflict_where: Option<Vec<String>>,
    },
    /// The number of solutions.
    #[non_exhaustive]
    Counted {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// Who searched, and for how long.
        #[serde(flatten)]
        search: SearchSummary,
        /// The number. JSON has it as a string too, in `count_text`.
        #[serde(flatten, serialize_with = "wire::count")]
        count: u128,
        /// Whether that is all of the puzzle's solutions.
        complete: bool,
        /// Whether the number is the limit, and there are more.
        past_limit: bool,
        /// The part of the count that this is.
        #[serde(skip_serializing_if = "Option::is_none")]
        shard: Option<Shard>,
        /// The projection, if solutions that agree on it count once.
        #[serde(skip_serializing_if = "Option::is_none")]
        project: Option<String>,
    },
    /// The values that the cells and counts take in some solution.
    #[non_exhaustive]
    Analysed {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// Who searched, and for how long.
        #[serde(flatten)]
        search: SearchSummary,
        /// The values.
        candidates: Candidates,
        /// How many solutions have each, if that was asked for.
        #[serde(skip_serializing_if = "Option::is_none")]
        tallies: Option<Tallies>,
        /// With those, the number of solutions. JSON has it as a string too, in `count_text`.
        #[serde(flatten, serialize_with = "wire::optional_count")]
        count: Option<u128>,
    },
    /// The puzzle has exactly one solution.
    #[non_exhaustive]
    Unique {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// Who searched, and for how long.
        #[serde(flatten)]
        search: SearchSummary,
        /// That solution.
        grids: [Solution; 1],
    },
    /// The puzzle has more than one solution.
    #[non_exhaustive]
    Ambiguous {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// Who searched, and for how long.
        #[serde(flatten)]
        search: SearchSummary,
        /// Two of them.
        #[serde(flatten)]
        rivals: Rivals,
    },
    /// A full set of counts that two different grids share.
    #[serde(rename = "ambiguous")]
    #[non_exhaustive]
    SharedCounts {
        /// The puzzle with those counts.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// Who searched, and for how long.
        #[serde(flatten)]
        search: SearchSummary,
        /// The two grids.
        grids: [Solution; 2],
    },
    /// No two solutions share all their counts.
    #[serde(rename = "impossible")]
    #[non_exhaustive]
    NoSharedCounts {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// Who searched, and for how long.
        #[serde(flatten)]
        search: SearchSummary,
    },
    /// One answer to a query.
    #[non_exhaustive]
    Answered {
        /// The values of its variables.
        bindings: Bindings,
        /// Who searched, and for how long.
        #[serde(flatten)]
        search: SearchSummary,
    },
    /// A query has no answer.
    #[serde(rename = "impossible")]
    #[non_exhaustive]
    Failed {
        /// Who searched, and for how long.
        #[serde(flatten)]
        search: SearchSummary,
    },
    /// The plain backtracker, timed against SAT.
    #[non_exhaustive]
    Measured {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// The first time over the second.
        speedup: f64,
        /// The mean CPU time of the plain backtracker.
        plain_seconds: f64,
        /// The mean CPU time of the SAT engine, encoding included.
        sat_seconds: f64,
        /// How often the plain backtracker ran.
        plain_runs: u32,
        /// How often the SAT engine ran.
        sat_runs: u32,
        /// The solutions that each run listed.
        #[serde(flatten, serialize_with = "wire::count")]
        count: u128,
        /// The SAT solver.
        #[serde(skip_serializing_if = "Option::is_none")]
        solver: Option<String>,
        /// The encoding.
        #[serde(skip_serializing_if = "Option::is_none")]
        encoding: Option<&'static str>,
    },
    /// The checked grid in another solver's model.
    #[serde(rename = "solved")]
    #[non_exhaustive]
    Decoded {
        /// The grid and all four sides.
        #[serde(flatten, serialize_with = "as_puzzle")]
        solution: Solution,
        /// What the formula asks.
        query: Query,
        /// For the query `ambiguous`, that grid and the other.
        #[serde(skip_serializing_if = "Option::is_none")]
        grids: Option<[Solution; 2]>,
    },
    /// Another solver says that the formula has no model.
    #[serde(rename = "impossible")]
    #[non_exhaustive]
    Refuted {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// What the formula asks.
        query: Query,
    },
    /// The puzzle in another format.
    #[non_exhaustive]
    Converted {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// Its text, unless the format is JSON.
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
    },
    /// The work stopped early.
    #[non_exhaustive]
    Unknown {
        /// Why.
        reason: Stop,
        /// The puzzle, if the question is about one.
        #[serde(flatten)]
        puzzle: Option<Puzzle>,
        /// Who searched, and for how long.
        #[serde(flatten)]
        search: Option<SearchSummary>,
        /// The solutions that a count had found.
        #[serde(skip_serializing_if = "Option::is_none")]
        at_least: Option<u128>,
        /// The projection, if solutions that agree on it counted once.
        #[serde(skip_serializing_if = "Option::is_none")]
        project: Option<String>,
        /// The best answer that a search for an optimum had found.
        #[serde(skip_serializing_if = "Option::is_none")]
        best: Option<Best>,
        /// What to try instead.
        #[serde(skip_serializing_if = "Option::is_none")]
        hint: Option<String>,
    },
    /// An answer for a player.
    #[serde(untagged)]
    Player(PlayerAnswer),
    /// An answer for a setter.
    #[serde(untagged)]
    Setter(SetterAnswer),
}

impl TowersAnswer {
    /// For work that stopped early and has no search to report.
    pub(super) fn stopped(reason: Stop, puzzle: Option<Puzzle>) -> Self {
        Self::Unknown {
            reason,
            puzzle,
            search: None,
            at_least: None,
            project: None,
            best: None,
            hint: None,
        }
    }

    pub(in crate::api) fn verdict(&self) -> Verdict {
        match self {
            Self::Solved { .. }
            | Self::Optimized { .. }
            | Self::Sampled { .. }
            | Self::Projected { .. }
            | Self::Counted { .. }
            | Self::Analysed { .. }
            | Self::Unique { .. }
            | Self::SharedCounts { .. }
            | Self::Answered { .. }
            | Self::Measured { .. }
            | Self::Decoded { .. }
            | Self::Converted { .. } => Verdict::Yes,
            Self::Impossible { .. }
            | Self::Ambiguous { .. }
            | Self::NoSharedCounts { .. }
            | Self::Failed { .. }
            | Self::Refuted { .. } => Verdict::No,
            Self::Unknown { reason, .. } => Verdict::Unknown(*reason),
            Self::Player(answer) => answer.verdict(),
            Self::Setter(answer) => answer.verdict(),
        }
    }

    /// The sentences that may mention options.
    pub(in crate::api) fn advice_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Unknown {
                hint: Some(hint), ..
            } => vec![hint],
            Self::Setter(SetterAnswer::NoSuchPuzzle { reason }) => reason.iter_mut().collect(),
            _ => Vec::new(),
        }
    }
}
