//! Choosing the heuristic of a search, and the compiled code that runs an iteration with it.

use super::batch;
use super::depth_first::DepthFirstSearch;
use super::incremental::{AxisBounds, IncrementalHeuristic, PriceBound};
use super::iteration::{Iteration, IterationResult, Wanted};
use super::pattern_sums::PatternSums;
use super::prices::Prices;
use super::selecting::SelectingSearch;
use super::tasks;
use super::views::Views;
use crate::npuzzle::pdb::{MAX_CELLS, MAX_PATTERNS, PatternSet};
use crate::npuzzle::position::Position;
use std::sync::Arc;

/// A heuristic that stands at the start of a search, whatever its type.
pub trait ChosenHeuristic {
    fn first_bound(&self) -> u64;

    fn run(&self, iteration: &Iteration<'_>, wanted: Wanted<'_>) -> IterationResult;
}

/// The strongest heuristic that these tables and prices allow. `conflicts` says whether linear
/// conflicts are added to the Manhattan distance, wherever that is used.
pub fn choose<'a>(
    start: &Position,
    prices: Prices,
    conflicts: bool,
    tables: &'a [Arc<PatternSet>],
) -> Box<dyn ChosenHeuristic + 'a> {
    let axis_bounds = || AxisBounds::new(start, conflicts);
    let Some(set) = tables.first() else {
        if prices.are_uniform() {
            return Box::new(NodeByNode(axis_bounds()));
        }
        let heuristic = PriceBound::new(prices, axis_bounds(), axis_bounds());
        return Box::new(NodeByNode(heuristic));
    };

    let orientations = set.orientations(start);
    let first_and_mirror = [&orientations[0], &orientations[orientations.len() - 1]];
    let sums = PatternSums::new(set, first_and_mirror, start);
    if !prices.are_uniform() {
        return Box::new(NodeByNode(PriceBound::new(prices, axis_bounds(), sums)));
    }
    let views = Views::new(tables, start);
    Box::new(InBatches { sums, views })
}

struct NodeByNode<H>(H);

impl<H: IncrementalHeuristic> ChosenHeuristic for NodeByNode<H> {
    fn first_bound(&self) -> u64 {
        self.0.estimate()
    }

    fn run(&self, iteration: &Iteration<'_>, wanted: Wanted<'_>) -> IterationResult {
        run_depth_first(iteration, &self.0, wanted)
    }
}

struct InBatches<'a> {
    /// Those of the first partition, for the work that is done node by node.
    sums: PatternSums<'a, 2>,
    views: Views<'a>,
}

impl ChosenHeuristic for InBatches<'_> {
    fn first_bound(&self) -> u64 {
        self.views.first_bound()
    }

    /// Uses the smallest nodes that hold the board. There is one size for the
    /// 15-puzzle, one each for the 24-puzzle's default and large tables, and one for the rest.
    fn run(&self, iteration: &Iteration<'_>, wanted: Wanted<'_>) -> IterationResult {
        let Self { sums, views } = self;
        if iteration.bound > batch::MAX_BOUND {
            return run_depth_first(iteration, sums, wanted);
        }
        let cells = iteration.start.shape.cells();
        let run = match (views.count(), views.pattern_count, cells) {
            (1, ..=3, ..=16) => run_batched::<1, 3, 16>,
            (_, ..=3, ..=16) => run_batched::<2, 3, 16>,
            (2.., ..=4, ..=25) => run_batched::<2, 4, 25>,
            (1, ..=5, ..=25) => run_batched::<1, 5, 25>,
            (_, ..=5, ..=25) => run_batched::<2, 5, 25>,
            (1, _, _) => run_batched::<1, MAX_PATTERNS, MAX_CELLS>,
            _ => run_batched::<2, MAX_PATTERNS, MAX_CELLS>,
        };
        run(iteration, sums, views, wanted)
    }
}

pub fn run_depth_first(
    iteration: &Iteration<'_>,
    heuristic: &impl IncrementalHeuristic,
    wanted: Wanted<'_>,
) -> IterationResult {
    let search = DepthFirstSearch::new(iteration, heuristic.clone());
    tasks::run(iteration, heuristic, search, wanted)
}

pub fn run_batched<const CHOSEN: usize, const PATTERNS: usize, const CELLS: usize>(
    iteration: &Iteration<'_>,
    sums: &PatternSums<'_, 2>,
    views: &Views<'_>,
    wanted: Wanted<'_>,
) -> IterationResult {
    let search = SelectingSearch::<CHOSEN, PATTERNS, CELLS>::new(iteration, views);
    tasks::run(iteration, sums, search, wanted)
}
