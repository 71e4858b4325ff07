//! The distances from the goal in one coloured puzzle.

use super::coloured_goal::ColouredGoal;
use super::graph::{ColouredGraph, NodeKind};
use super::layers::Layers;
use crate::host::huge_pages::HugeArray;
use crate::npuzzle::metric::Metric;
use crate::{Budget, Progress, Stop};

/// In the multi-tile metric, a build ends once it has reached one in this many of the nodes. The
/// others lie within a few runs of that distance, and telling them apart would save a search little
/// while the build took three times as long.
const MULTI_COVERAGE_DIVISOR: u64 = 3;

pub struct DistanceTable {
    pub graph: ColouredGraph,
    /// By node: the runs that a state of it needs at least, unless the state meets the goal.
    pub distances: HugeArray<u8>,
}

impl DistanceTable {
    /// The number of entries, if the colouring can have a table.
    pub fn size(goal: &ColouredGoal, metric: Metric) -> Option<usize> {
        ColouredGraph::size(goal, node_kind(metric))
    }

    /// The table must have a [`size`](Self::size).
    pub fn build(goal: &ColouredGoal, metric: Metric, budget: &Budget) -> Result<Self, Stop> {
        let kind = node_kind(metric);
        let graph = ColouredGraph::new(goal, kind);
        let total = graph.node_count() as u64;
        let mut distances = HugeArray::zeroed(graph.node_count()).ok_or(Stop::Memory)?;
        distances.fill(u8::MAX);

        // A line that has the goal in it takes one run to get there.
        let mut distance = u8::from(kind == NodeKind::Line);
        let mut layers = Layers::new(&graph, budget)?;
        let mut done = 0;
        loop {
            for node in layers.nodes() {
                distances[node] = distance;
            }
            done += layers.size() as u64;
            budget.report(Progress::Building { done, total });
            distance += 1;
            let has_enough = metric == Metric::Multi && done > total / MULTI_COVERAGE_DIVISOR;
            if has_enough || distance == u8::MAX || !layers.advance()? {
                break;
            }
        }
        // What has not been reached is at least one run further than the last layer.
        for entry in distances.iter_mut() {
            *entry = distance.min(*entry);
        }
        budget.report(Progress::Building { done: total, total });
        Ok(Self { graph, distances })
    }

    pub fn bytes(&self) -> usize {
        self.distances.len() + self.graph.bytes()
    }
}

fn node_kind(metric: Metric) -> NodeKind {
    match metric {
        Metric::Single => NodeKind::State(metric),
        Metric::Multi => NodeKind::Line,
    }
}
