//! The records about the N-puzzle.

use super::board_search::BoardSearch;
use super::{audit_fields, fields};
use crate::Stop;
use crate::api::verdict::Verdict;
use crate::api::wire;
use crate::npuzzle::{
    Advantage, Analysis, Audit, Board, Child, Goal, Heuristic, Metric, Notation, Solution,
};
use serde::Serialize;
use std::path::PathBuf;

/// An answer about the N-puzzle. In JSON, `status` names it, and a board's fields are the record's
/// own.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NpuzzleAnswer {
    /// Moves that solve the board.
    #[non_exhaustive]
    Solved {
        /// The board.
        #[serde(flatten)]
        board: Board,
        /// The fields `moves`, `length`, `cost` and `optimal`, and `metric` unless it is `single`.
        #[serde(flatten, serialize_with = "fields::solution")]
        solution: Solution,
        /// From the `quick` engine, the least that a solution can cost.
        #[serde(
            skip_serializing_if = "Option::is_none",
            serialize_with = "wire::optional_cost"
        )]
        lower_bound: Option<f64>,
        /// Who searched, and how much.
        #[serde(flatten)]
        search: BoardSearch,
        /// The notation that was asked for, unless it is the tile's direction.
        #[serde(skip_serializing_if = "Option::is_none")]
        notation: Option<Notation>,
        /// The moves in that notation.
        #[serde(skip_serializing_if = "Option::is_none")]
        notated: Option<String>,
        /// Whether SAT and IDA* both found this length, or for a list the same solutions. JSON has
        /// it only if so.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        cross_checked: bool,
        /// From `compare`, the effective branching factor.
        #[serde(skip_serializing_if = "Option::is_none")]
        branching: Option<f64>,
    },
    /// A search is producing the successors of a board.
    #[non_exhaustive]
    Expanded {
        /// How many expansions came before this one.
        number: u64,
        /// Cells across.
        width: usize,
        /// Cells down.
        height: usize,
        /// The tiles, row by row. Those that a partial goal leaves free are alike, and are `None`.
        tiles: Vec<Option<usize>>,
        /// The cost of the moves that led here.
        #[serde(serialize_with = "wire::cost")]
        g: f64,
        /// The heuristic's value.
        #[serde(serialize_with = "wire::cost")]
        h: f64,
        /// The value by which the search ranks the board.
        #[serde(serialize_with = "wire::cost")]
        f: f64,
        /// The number of the expansion that produced the board, unless it is the start.
        parent: Option<u64>,
        /// How many boards are waiting.
        frontier: usize,
        /// The successors that have joined them.
        #[serde(serialize_with = "fields::children")]
        children: Vec<Child>,
    },
    /// The goal cannot be reached.
    #[non_exhaustive]
    Impossible {
        /// The board.
        #[serde(flatten)]
        board: Board,
        /// Why not.
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
        /// The usual goals that can be reached.
        #[serde(skip_serializing_if = "Option::is_none")]
        hint: Option<String>,
        /// Who searched, and how much.
        #[serde(flatten)]
        search: BoardSearch,
    },
    /// The moves solve the board.
    #[non_exhaustive]
    Valid {
        /// The board.
        #[serde(flatten)]
        board: Board,
        /// None.
        violations: Vec<String>,
        /// The moves, as one letter for the direction of each tile.
        moves: String,
        /// Their number.
        length: usize,
        /// Their number in the multi-tile metric.
        multi_length: usize,
        /// The fields `optimum` and `wasted`, if they were asked for.
        #[serde(flatten, serialize_with = "fields::analysis")]
        analysis: Option<Analysis>,
    },
    /// The moves do not solve the board.
    #[non_exhaustive]
    Invalid {
        /// The board.
        #[serde(flatten)]
        board: Board,
        /// A sentence for each fault.
        violations: Vec<String>,
    },
    /// A random solvable board.
    #[non_exhaustive]
    Generated {
        /// The board.
        #[serde(flatten)]
        board: Board,
        /// The seed of its series.
        seed: u64,
    },
    /// Every heuristic's value on the board.
    #[non_exhaustive]
    Evaluated {
        /// The board.
        #[serde(flatten)]
        board: Board,
        /// The values. In JSON they are an object, by name.
        #[serde(serialize_with = "fields::by_name")]
        values: Vec<(Heuristic, u64)>,
    },
    /// One of the moves that a board allows.
    #[serde(rename = "listed")]
    #[non_exhaustive]
    Successor {
        /// The move, which in the multi-tile metric has a letter for each tile.
        #[serde(rename = "move")]
        letters: String,
        /// What it costs.
        #[serde(serialize_with = "wire::cost")]
        cost: f64,
        /// The board after it.
        #[serde(flatten)]
        board: Board,
    },
    /// What a sweep of every state found out about one heuristic.
    #[non_exhaustive]
    Audited {
        /// The findings.
        #[serde(flatten, serialize_with = "audit_fields::serialize")]
        audit: Audit,
    },
    /// There are boards on which one heuristic is larger than several others at once.
    #[serde(rename = "compared")]
    #[non_exhaustive]
    Advantage {
        /// The heuristic's name.
        heuristic: String,
        /// The names of the others.
        beats: Vec<String>,
        /// The fields `states`, `wins` and `examples`.
        #[serde(flatten, serialize_with = "audit_fields::advantage")]
        advantage: Advantage,
    },
    /// There is no such board.
    #[serde(rename = "impossible")]
    #[non_exhaustive]
    NoAdvantage {
        /// The heuristic's name.
        heuristic: String,
        /// The names of the others.
        beats: Vec<String>,
    },
    /// The states at each distance from the goal.
    #[non_exhaustive]
    Swept {
        /// Cells across.
        width: usize,
        /// Cells down.
        height: usize,
        /// The goal.
        goal: Goal,
        /// The metric of the distances. JSON has it unless it is `single`.
        #[serde(skip_serializing_if = "fields::is_single")]
        metric: Metric,
        /// The number of states at each distance, from 0.
        counts: Vec<u64>,
        /// The boards at the greatest distance. In JSON each is the list of its tiles.
        #[serde(serialize_with = "fields::tiles")]
        farthest: Vec<Board>,
    },
    /// A pattern database is built and saved.
    #[non_exhaustive]
    Built {
        /// Where it is.
        #[serde(serialize_with = "wire::path")]
        path: PathBuf,
        /// Its length.
        bytes: u64,
    },
    /// A pattern database is in the cache folder.
    #[non_exhaustive]
    Listed {
        /// Where it is.
        #[serde(serialize_with = "wire::path")]
        path: PathBuf,
        /// Its length.
        bytes: u64,
    },
    /// A pattern database was deleted.
    #[non_exhaustive]
    Cleared {
        /// Where it is.
        #[serde(serialize_with = "wire::path")]
        path: PathBuf,
        /// Its length.
        bytes: u64,
    },
    /// The checked plan in another solver's model.
    #[serde(rename = "solved")]
    #[non_exhaustive]
    Decoded {
        /// The board.
        #[serde(flatten)]
        board: Board,
        /// The fields `moves`, `length`, `cost` and `optimal`.
        #[serde(flatten, serialize_with = "fields::solution")]
        solution: Solution,
        /// The most moves that the formula allows.
        depth: usize,
    },
    /// Another solver says that no plan is within the depth.
    #[non_exhaustive]
    NoPlan {
        /// The board.
        #[serde(flatten)]
        board: Board,
        /// The most moves that the formula allows.
        depth: usize,
    },
    /// The board in another format.
    #[non_exhaustive]
    Converted {
        /// The board.
        #[serde(flatten)]
        board: Board,
        /// Its text, unless the format is JSON.
        #[serde(skip_serializing_if = "Option::is_none")]
        text: Option<String>,
    },
    /// The work stopped early.
    #[non_exhaustive]
    Unknown {
        /// The board, if the question is about one.
        #[serde(flatten)]
        board: Option<Board>,
        /// Why.
        reason: Stop,
        /// The least that a solution can cost, as far as the search got.
        #[serde(
            skip_serializing_if = "Option::is_none",
            serialize_with = "wire::optional_cost"
        )]
        lower_bound: Option<f64>,
        /// The best solution found, as the fields `best` and `best_cost`.
        #[serde(flatten, serialize_with = "fields::best")]
        best: Option<Solution>,
        /// The notation that was asked for, if there is a best and it is not the tile's direction.
        #[serde(skip_serializing_if = "Option::is_none")]
        notation: Option<Notation>,
        /// The best solution in that notation.
        #[serde(skip_serializing_if = "Option::is_none")]
        notated: Option<String>,
        /// What to try instead.
        #[serde(skip_serializing_if = "Option::is_none")]
        hint: Option<String>,
        /// Who searched, and how much.
        #[serde(flatten)]
        search: Option<BoardSearch>,
    },
}

impl NpuzzleAnswer {
    /// For work that stopped early and has no search to report.
    pub(super) fn stopped(reason: Stop, board: Option<Board>) -> Self {
        Self::Unknown {
            board,
            reason,
            lower_bound: None,
            best: None,
            notation: None,
            notated: None,
            hint: None,
            search: None,
        }
    }

    /// The same with advice, if it is an answer that has a place for it.
    pub(super) fn with_hint(mut self, advice: &str) -> Self {
        if let Self::Impossible { hint, .. } | Self::Unknown { hint, .. } = &mut self {
            *hint = Some(advice.to_owned());
        }
        self
    }

    /// The same with its moves in a second notation too, if it has any.
    pub(super) fn notated_in(mut self, wanted: Notation) -> Self {
        if wanted == Notation::Direction {
            return self;
        }
        if let Self::Solved {
            board,
            solution,
            notation,
            notated,
            ..
        }
        | Self::Unknown {
            board: Some(board),
            best: Some(solution),
            notation,
            notated,
            ..
        } = &mut self
        {
            *notation = Some(wanted);
            *notated = Some(wanted.write(board, solution.moves()));
        }
        self
    }

    /// The same, confirmed by a second engine.
    pub(super) fn cross_checked(mut self) -> Self {
        if let Self::Solved { cross_checked, .. } = &mut self {
            *cross_checked = true;
        }
        self
    }

    pub(in crate::api) fn verdict(&self) -> Verdict {
        match self {
            Self::Solved { .. }
            | Self::Expanded { .. }
            | Self::Valid { .. }
            | Self::Generated { .. }
            | Self::Evaluated { .. }
            | Self::Successor { .. }
            | Self::Audited { .. }
            | Self::Advantage { .. }
            | Self::Swept { .. }
            | Self::Built { .. }
            | Self::Listed { .. }
            | Self::Cleared { .. }
            | Self::Decoded { .. }
            | Self::Converted { .. } => Verdict::Yes,
            Self::Impossible { .. }
            | Self::Invalid { .. }
            | Self::NoPlan { .. }
            | Self::NoAdvantage { .. } => Verdict::No,
            Self::Unknown { reason, .. } => Verdict::Unknown(*reason),
        }
    }

    /// About how many bytes the board and the moves take, which is up to megabytes.
    pub(in crate::api) fn heap_bytes(&self) -> usize {
        let of_board = |board: &Board| 4 * board.width() * board.height();
        match self {
            Self::Solved {
                board, solution, ..
            } => of_board(board) + solution.moves().len(),
            Self::Expanded {
                tiles, children, ..
            } => (1 + children.len()) * size_of_val(&tiles[..]),
            Self::Unknown {
                best: Some(best), ..
            } => best.moves().len(),
            Self::Valid { board, moves, .. } => of_board(board) + moves.len(),
            Self::Impossible { board, .. }
            | Self::Successor { board, .. }
            | Self::Invalid { board, .. }
            | Self::Generated { board, .. }
            | Self::Evaluated { board, .. }
            | Self::Converted { board, .. } => of_board(board),
            _ => 0,
        }
    }

    /// The sentences that may mention options.
    pub(in crate::api) fn advice_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Impossible { hint, .. } | Self::Unknown { hint, .. } => hint.iter_mut().collect(),
            Self::Invalid { violations, .. } => violations.iter_mut().collect(),
            _ => Vec::new(),
        }
    }
}
