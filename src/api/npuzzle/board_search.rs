//! The fields that say who searched a board, and how much.

use crate::Stats;
use crate::api::search::SearchSummary;
use crate::api::wire;
use crate::npuzzle::{Engine, Solver};
use crate::search::Weight;
use serde::Serialize;

/// Who searched a board, and how much.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BoardSearch {
    /// The nodes, unless the engine is `sat` or `quick`, or no search was needed.
    #[serde(flatten)]
    pub nodes: Option<NodeCounts>,
    /// The engine and the time.
    #[serde(flatten)]
    pub summary: SearchSummary,
    /// What A* multiplied its heuristic by, if that was chosen.
    #[serde(
        skip_serializing_if = "Option::is_none",
        serialize_with = "wire::optional_cost"
    )]
    pub weight: Option<f64>,
}

/// The work of a search.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NodeCounts {
    /// The heuristic's name. Breadth-first search has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heuristic: Option<String>,
    /// States whose successors were produced.
    pub expanded: u64,
    /// Successors produced.
    pub generated: u64,
}

impl BoardSearch {
    /// For the solver's last call.
    pub(super) fn new(solver: &Solver, summary: SearchSummary) -> Self {
        let stats = solver.stats();
        let mut nodes = None;
        if stats.heuristic.is_some() || stats.engine == Engine::Bfs.name() {
            let heuristic = solver.own_heuristic_name().or(stats.heuristic);
            nodes = Some(NodeCounts::new(heuristic, stats));
        }
        Self {
            nodes,
            summary,
            weight: solver.weight.map(Weight::get),
        }
    }

    /// For a search whose nodes are not counted yet.
    pub(super) fn running(summary: SearchSummary) -> Self {
        Self {
            nodes: None,
            summary,
            weight: None,
        }
    }
}

impl NodeCounts {
    pub(super) fn new(heuristic: Option<&str>, stats: &Stats) -> Self {
        Self {
            heuristic: heuristic.map(str::to_owned),
            expanded: stats.expanded,
            generated: stats.generated,
        }
    }
}
