//! What `verify` says of one proof.

use crate::Stop;
use crate::api::verdict::Verdict;
use crate::api::wire;
use crate::npuzzle::Board;
use crate::npuzzle::proof::PlanClaim;
use crate::towers::proof::{Evidence, TowersClaim};
use crate::towers::{Objective, Puzzle};
use serde::Serialize;
use std::path::PathBuf;

/// The status of one proof, and its fields.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ProofAnswer {
    /// Every check has passed.
    #[non_exhaustive]
    Verified {
        /// The refutation's file.
        #[serde(serialize_with = "wire::path")]
        path: PathBuf,
        /// What is proved, in words.
        reason: String,
        /// What is proved.
        #[serde(flatten)]
        claim: ProvedClaim,
    },
    /// The files prove no claim about a puzzle. Theirs may still be true.
    #[non_exhaustive]
    Rejected {
        /// The refutation's file, or the formula's if it has none.
        #[serde(serialize_with = "wire::path")]
        path: PathBuf,
        /// The first fault, with its file and line as far as they are known.
        reason: String,
    },
    /// The checks stopped early.
    #[non_exhaustive]
    Unknown {
        /// The refutation's file.
        #[serde(serialize_with = "wire::path")]
        path: PathBuf,
        /// Why.
        reason: Stop,
    },
}

/// What a verified proof shows, and of which puzzle.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "claim", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ProvedClaim {
    /// The puzzle has exactly this many solutions.
    #[non_exhaustive]
    Solutions {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// How many.
        #[serde(flatten, serialize_with = "wire::count")]
        count: u128,
    },
    /// The puzzle's solutions give some expressions exactly this many lists of values.
    #[non_exhaustive]
    Values {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// The expressions, between commas.
        project: String,
        /// How many.
        #[serde(flatten, serialize_with = "wire::count")]
        count: u128,
    },
    /// Exactly this many sets of counts are shared by several of the puzzle's solutions.
    #[non_exhaustive]
    Ambiguous {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// How many.
        #[serde(flatten, serialize_with = "wire::count")]
        count: u128,
    },
    /// This is the least value that an expression has in a solution.
    #[non_exhaustive]
    Minimum {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// The expression.
        expression: String,
        /// The value.
        objective: i64,
    },
    /// This is the greatest value that an expression has in a solution.
    #[non_exhaustive]
    Maximum {
        /// The puzzle.
        #[serde(flatten)]
        puzzle: Puzzle,
        /// The expression.
        expression: String,
        /// The value.
        objective: i64,
    },
    /// These moves solve the board, and no fewer do.
    #[non_exhaustive]
    Shortest {
        /// The board.
        #[serde(flatten)]
        board: Board,
        /// One letter a move.
        moves: String,
        /// How many.
        length: usize,
    },
}

impl ProofAnswer {
    pub(in crate::api) fn verdict(&self) -> Verdict {
        match self {
            Self::Verified { .. } => Verdict::Yes,
            Self::Rejected { .. } => Verdict::No,
            Self::Unknown { reason, .. } => Verdict::Unknown(*reason),
        }
    }
}

impl ProvedClaim {
    pub(super) fn of_towers(claim: TowersClaim) -> Self {
        let puzzle = claim.puzzle;
        match claim.evidence {
            Evidence::Solutions(solutions) => Self::Solutions {
                puzzle,
                count: solutions.len() as u128,
            },
            Evidence::Values(project, witnesses) => Self::Values {
                puzzle,
                project,
                count: witnesses.len() as u128,
            },
            Evidence::Ambiguous(pairs) => Self::Ambiguous {
                puzzle,
                count: pairs.len() as u128,
            },
            Evidence::Optimum(Objective::Minimize(expression), optimum) => Self::Minimum {
                puzzle,
                expression,
                objective: optimum.objective,
            },
            Evidence::Optimum(Objective::Maximize(expression), optimum) => Self::Maximum {
                puzzle,
                expression,
                objective: optimum.objective,
            },
        }
    }

    pub(super) fn of_plan(claim: PlanClaim) -> Self {
        Self::Shortest {
            moves: claim.letters(),
            length: claim.moves.len(),
            board: claim.board,
        }
    }
}
