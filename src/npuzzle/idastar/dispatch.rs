//! Choosing the heuristic of a search, and the compiled code that runs an iteration with it.

use super::batch;
use super::batched::BatchedSearch;
use super::depth_first::DepthFirstSearch;
use super::incremental::{AxisBounds, IncrementalHeuristic, PriceBound};
use super::iteration::{Iteration, IterationResult, Wanted};
use super::pattern_sums::PatternSums;
use super::prices::Prices;
use super::tasks;
use crate::npuzzle::pdb::{MAX_CELLS, MAX_PATTERNS, PatternSet};
use crate::npuzzle::position::Position;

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
    tables: Option<&'a PatternSet>,
) -> Box<dyn ChosenHeuristic + 'a> {
    let axis_bounds = || AxisBounds::new(start, conflicts);
    let Some(set) = tables else {
        if prices.are_uniform() {
            return Box::new(NodeByNode(axis_bounds()));
        }
        let heuristic = PriceBound::new(prices, axis_bounds(), axis_bounds());
        return Box::new(NodeByNode(heuristic));
    };

    let orientations = set.orientations(start);
    let first = &orientations[0];
    let mirror = orientations.get(1);
    if !prices.are_uniform() {
        let sums = PatternSums::new(set, [first, mirror.unwrap_or(first)], start);
        return Box::new(NodeByNode(PriceBound::new(prices, axis_bounds(), sums)));
    }
    match mirror {
        Some(mirror) => Box::new(InBatches(PatternSums::new(set, [first, mirror], start))),
        None => Box::new(InBatches(PatternSums::new(set, [first], start))),
    }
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

struct InBatches<'a, const ORIENTATIONS: usize>(PatternSums<'a, ORIENTATIONS>);

impl<const ORIENTATIONS: usize> ChosenHeuristic for InBatches<'_, ORIENTATIONS> {
    fn first_bound(&self) -> u64 {
        self.0.estimate()
    }

    /// Uses the smallest nodes that hold the board. There is one size for the 15-puzzle (3
    /// patterns, 16 cells), one for the 24-puzzle (5 and 25), and one for the rest.
    fn run(&self, iteration: &Iteration<'_>, wanted: Wanted<'_>) -> IterationResult {
        let sums = &self.0;
        let cells = iteration.start.shape.cells();
        if iteration.bound > batch::MAX_BOUND {
            run_depth_first(iteration, sums, wanted)
        } else if sums.pattern_count <= 3 && cells <= 16 {
            run_batched::<ORIENTATIONS, 3, 16>(iteration, sums, wanted)
        } else if sums.pattern_count <= 5 && cells <= 25 {
            run_batched::<ORIENTATIONS, 5, 25>(iteration, sums, wanted)
        } else {
            run_batched::<ORIENTATIONS, MAX_PATTERNS, MAX_CELLS>(iteration, sums, wanted)
        }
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

pub fn run_batched<'a, const ORIENTATIONS: usize, const PATTERNS: usize, const CELLS: usize>(
    iteration: &'a Iteration<'a>,
    sums: &PatternSums<'a, ORIENTATIONS>,
    wanted: Wanted<'_>,
) -> IterationResult {
    let search = BatchedSearch::<ORIENTATIONS, PATTERNS, CELLS>::new(iteration, sums);
    tasks::run(iteration, sums, search, wanted)
}
