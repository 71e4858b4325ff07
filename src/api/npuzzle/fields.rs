//! The library's answers as the fields of a record.

use crate::api::wire::Cost;
use crate::npuzzle::{Analysis, Board, Child, Heuristic, Metric, Solution};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

pub(super) fn solution<S: Serializer>(
    solution: &Solution,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct SolutionFields {
        moves: String,
        length: usize,
        cost: Cost,
        #[serde(skip_serializing_if = "is_single")]
        metric: Metric,
        optimal: bool,
    }
    let fields = SolutionFields {
        moves: solution.to_string(),
        length: solution.moves().len(),
        cost: Cost(solution.cost()),
        metric: solution.metric(),
        optimal: solution.is_optimal(),
    };
    fields.serialize(serializer)
}

pub(super) fn is_single(metric: &Metric) -> bool {
    *metric == Metric::Single
}

pub(super) fn best<S: Serializer>(
    best: &Option<Solution>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut object = serializer.serialize_map(None)?;
    if let Some(solution) = best {
        object.serialize_entry("best", &solution.to_string())?;
        object.serialize_entry("best_cost", &Cost(solution.cost()))?;
        if !is_single(&solution.metric()) {
            object.serialize_entry("metric", &solution.metric())?;
        }
    }
    object.end()
}

pub(super) fn children<S: Serializer>(
    children: &[Child],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct ChildFields<'a> {
        r#move: String,
        tiles: &'a [Option<usize>],
        g: Cost,
        h: Cost,
        f: Cost,
    }
    serializer.collect_seq(children.iter().map(|child| ChildFields {
        r#move: child.moves.iter().map(|step| step.letter()).collect(),
        tiles: &child.tiles,
        g: Cost(child.g),
        h: Cost(child.h),
        f: Cost(child.f),
    }))
}

/// Each board as the list of its tiles.
pub(super) fn tiles<S: Serializer>(boards: &[Board], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(boards.iter().map(Board::tiles))
}

pub(super) fn analysis<S: Serializer>(
    analysis: &Option<Analysis>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut object = serializer.serialize_map(None)?;
    if let Some(analysis) = analysis {
        object.serialize_entry("optimum", &analysis.optimum)?;
        object.serialize_entry("wasted", &analysis.wasted)?;
    }
    object.end()
}

pub(super) fn by_name<S: Serializer>(
    values: &[(Heuristic, u64)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(values.iter().copied())
}
