//! A search's expansions in the puzzle's own terms: tiles, moves and costs.

use super::costs::in_units;
use super::moves::Move;
use super::space::Homes;
use super::tile_names::TileNames;
use super::tile_run::TileRun;
use crate::search::{ExpandedNode, Strategy};

/// A board that a search has just expanded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expansion {
    /// The tiles, row by row. Those that a partial goal leaves free are alike to the search, and
    /// are `None`. The blank is always 0.
    pub tiles: Vec<Option<usize>>,
    /// The cost of the moves from the start.
    pub g: f64,
    /// The heuristic's value, which is 0 in breadth-first search.
    pub h: f64,
    /// g + h, but g + weight × h in weighted A*, and h in greedy search.
    pub f: f64,
    /// The number, from 0, of the expansion that generated it. The start has none, and IDA* expands
    /// the start once in each iteration.
    pub parent: Option<u64>,
    /// How many boards now wait on the frontier, its children included.
    pub frontier: usize,
    /// The successors that have joined the frontier.
    pub children: Vec<Child>,
}

/// A board that an [`Expansion`] has put on the frontier.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Child {
    /// The move that leads to it, once for each tile that slides.
    pub moves: Vec<Move>,
    /// See [`Expansion::tiles`].
    pub tiles: Vec<Option<usize>>,
    /// See [`Expansion::g`].
    pub g: f64,
    /// See [`Expansion::h`].
    pub h: f64,
    /// See [`Expansion::f`].
    pub f: f64,
}

impl Expansion {
    pub(super) fn of(
        node: &ExpandedNode<'_, Homes, TileRun>,
        strategy: Strategy,
        names: &TileNames<'_>,
    ) -> Self {
        let mut children = Vec::new();
        for child in &node.children {
            children.push(Child {
                moves: child.action.moves().collect(),
                tiles: names.without_free_tiles(child.state),
                g: in_units(child.cost),
                h: in_units(child.estimate),
                f: evaluation(strategy, child.cost, child.estimate),
            });
        }
        Self {
            tiles: names.without_free_tiles(node.state),
            g: in_units(node.cost),
            h: in_units(node.estimate),
            f: evaluation(strategy, node.cost, node.estimate),
            parent: node.parent,
            frontier: node.frontier,
            children,
        }
    }
}

/// The f of a node, to three decimals, from its g and h as prices.
fn evaluation(strategy: Strategy, cost: u64, estimate: u64) -> f64 {
    let price = match strategy {
        Strategy::Greedy => estimate,
        Strategy::WeightedAstar(weight) => {
            cost.saturating_add((weight.get() * estimate as f64).round() as u64)
        }
        _ => cost.saturating_add(estimate),
    };
    in_units(price)
}
