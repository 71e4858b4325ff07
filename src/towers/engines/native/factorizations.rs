//! In how many ways a regular bipartite graph splits into a series of perfect matchings.
//!
//! That is the number of ways to finish a Latin rectangle. It does not change when either side is
//! renumbered, so each graph is sorted into a normal form first, and few forms need counting.
//!
//! A graph is a slice with, for each vertex on one side, the bit set of its neighbours.

use super::overflow::too_many;
use crate::Budget;
use crate::base::bits::members;
use crate::base::outcome::Stoppable;
use rustc_hash::FxHashMap;

/// A generous estimate of the memory that a cached graph takes.
const BYTES_PER_GRAPH: usize = 256;

const STEPS_PER_BUDGET_CHECK: u64 = 1024;

/// Sorting nearly always settles sooner. If it does not, the only cost is a missed cache hit.
const MAX_SORTING_ROUNDS: usize = 6;

pub struct Factorizations<'a> {
    budget: &'a Budget,
    /// The counts by normal form. It is emptied when it is full.
    known: FxHashMap<Vec<u32>, u128>,
    max_known: usize,
    steps: u64,
}

impl<'a> Factorizations<'a> {
    pub fn new(budget: &'a Budget, bytes: usize) -> Self {
        Self {
            budget,
            known: FxHashMap::default(),
            max_known: bytes / BYTES_PER_GRAPH,
            steps: 0,
        }
    }

    /// The count, or `enough` if it is known to be at least that.
    pub fn count_up_to(&mut self, graph: &[u32], enough: u128) -> Stoppable<u128> {
        debug_assert!(graph.iter().all(|set| set.count_ones() == degree(graph)));
        // Without a limit, `enough` is the largest number less what has been counted.
        let is_limited = enough < u128::MAX / 2;
        let at_least = lower_bound(graph);
        if is_limited && at_least >= enough {
            return Ok(enough);
        }
        if at_least == u128::MAX {
            return Err(too_many());
        }
        self.count(graph)
    }

    fn count(&mut self, graph: &[u32]) -> Stoppable<u128> {
        let degree = degree(graph);
        if degree <= 1 {
            return Ok(1);
        }
        let mut graph = normal_form(graph);
        if let Some(&known) = self.known.get(&graph) {
            return Ok(known);
        }
        // The first edge is in each of the `degree` matchings equally often, so it is enough to
        // count the series that have it in the first.
        let first_edge = graph[0] & graph[0].wrapping_neg();
        graph[0] ^= first_edge;
        let with_edge_first = self.match_from(&mut graph, 1, first_edge)?;
        graph[0] ^= first_edge;
        let ways = with_edge_first
            .checked_mul(degree.into())
            .ok_or_else(too_many)?;

        if self.known.len() >= self.max_known {
            self.known.clear();
        }
        self.known.insert(graph, ways);
        Ok(ways)
    }

    /// Adds up the counts of the graph less each way of finishing a matching. The vertices before
    /// `vertex` are matched to the `used` neighbours, and those edges are already removed.
    fn match_from(&mut self, graph: &mut [u32], vertex: usize, used: u32) -> Stoppable<u128> {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_BUDGET_CHECK) {
            self.budget.check()?;
        }
        if vertex == graph.len() {
            return self.count(graph);
        }
        let mut total = 0u128;
        for neighbour in members(graph[vertex] & !used) {
            let edge = 1 << neighbour;
            graph[vertex] ^= edge;
            let ways = self.match_from(graph, vertex + 1, used | edge)?;
            graph[vertex] ^= edge;
            total = total.checked_add(ways).ok_or_else(too_many)?;
        }
        Ok(total)
    }
}

fn degree(graph: &[u32]) -> u32 {
    graph.first().map_or(0, |set| set.count_ones())
}

/// A number that the count is known to reach; `u128::MAX` if it passes that.
///
/// By van der Waerden's bound, a k-regular graph with n vertices a side has at least n! (k/n)^n
/// perfect matchings. Removing one leaves a graph of the next lower degree.
fn lower_bound(graph: &[u32]) -> u128 {
    const ROUNDING_MARGIN: f64 = 0.999;
    let side = graph.len() as u32;
    let mut series = 1.0;
    for degree in 2..=degree(graph) {
        let mut matchings = 1.0;
        for factor in 1..=side {
            matchings *= f64::from(factor * degree) / f64::from(side);
        }
        series *= matchings;
    }
    // The cast saturates.
    (ROUNDING_MARGIN * series) as u128
}

/// Sorts the rows and the columns of the adjacency matrix in turn. Graphs with equal forms are
/// isomorphic, though isomorphic graphs may have different forms.
fn normal_form(graph: &[u32]) -> Vec<u32> {
    let mut form = graph.to_vec();
    for _ in 0..MAX_SORTING_ROUNDS {
        form.sort_unstable();
        let mut transposed = [0u32; u32::BITS as usize];
        for (vertex, &neighbours) in form.iter().enumerate() {
            for neighbour in members(neighbours) {
                transposed[neighbour] |= 1 << vertex;
            }
        }
        form.clear();
        form.extend(transposed.into_iter().filter(|&neighbours| neighbours != 0));
        if form.is_sorted() {
            break;
        }
    }
    form
}
