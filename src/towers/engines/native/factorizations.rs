//! In how many ways a regular bipartite graph splits into a series of perfect matchings.
//!
//! That is the number of ways to finish a Latin rectangle. It does not change when either side is renumbered,
//! so each graph is sorted into a normal form first, and few forms need counting.

use super::count::too_many;
use crate::Budget;
use crate::base::bits::members;
use crate::base::outcome::Stoppable;
use rustc_hash::FxHashMap;

pub struct Factorizations<'a> {
    budget: &'a Budget,
    known: FxHashMap<Vec<u32>, u128>,
    most: usize,
    matchings: u64,
}

impl<'a> Factorizations<'a> {
    pub fn new(budget: &'a Budget, bytes: usize) -> Self {
        const BYTES_A_GRAPH: usize = 256;
        Self {
            budget,
            known: FxHashMap::default(),
            most: bytes / BYTES_A_GRAPH,
            matchings: 0,
        }
    }

    /// The count, or `enough` if it is known to be at least that. `graph` has the neighbours of each vertex on one side.
    pub fn count_up_to(&mut self, graph: &[u32], enough: u128) -> Stoppable<u128> {
        // Without a limit, `enough` is the largest number less what has been counted.
        let is_limited = enough < u128::MAX / 2;
        match lower_bound(graph) {
            least if is_limited && least >= enough => Ok(enough),
            u128::MAX => Err(too_many()),
            _ => self.count(graph),
        }
    }

    fn count(&mut self, graph: &[u32]) -> Stoppable<u128> {
        let degree = graph
            .first()
            .map_or(0, |neighbours| neighbours.count_ones());
        if degree <= 1 {
            return Ok(1);
        }
        let mut graph = normal_form(graph);
        if let Some(&known) = self.known.get(&graph) {
            return Ok(known);
        }
        // The first edge is as likely to be in any matching of the series as in the first.
        let edge = graph[0] & graph[0].wrapping_neg();
        graph[0] ^= edge;
        let ways = self
            .match_from(&mut graph, 1, edge)?
            .checked_mul(degree.into())
            .ok_or_else(too_many)?;
        graph[0] ^= edge;
        if self.known.len() >= self.most {
            self.known.clear();
        }
        self.known.insert(graph, ways);
        Ok(ways)
    }

    /// Adds up the counts of the graph less each way of finishing a matching from `vertex` on.
    fn match_from(&mut self, graph: &mut [u32], vertex: usize, used: u32) -> Stoppable<u128> {
        self.matchings += 1;
        if self.matchings.is_multiple_of(1024) {
            self.budget.check()?;
        }
        if vertex == graph.len() {
            return self.count(graph);
        }
        let mut total = 0u128;
        for neighbour in members(graph[vertex] & !used) {
            graph[vertex] ^= 1 << neighbour;
            total = total
                .checked_add(self.match_from(graph, vertex + 1, used | 1 << neighbour)?)
                .ok_or_else(too_many)?;
            graph[vertex] ^= 1 << neighbour;
        }
        Ok(total)
    }
}

/// By van der Waerden's bound, a k-regular graph with n vertices a side has at least n! (k/n)^n perfect matchings.
fn lower_bound(graph: &[u32]) -> u128 {
    let (side, degree) = (
        graph.len() as u32,
        graph
            .first()
            .map_or(0, |neighbours| neighbours.count_ones()),
    );
    let matchings = |k: u32| {
        (1..=side)
            .map(|factor| f64::from(factor * k) / f64::from(side))
            .product::<f64>()
    };
    // The margin covers rounding, and the cast saturates.
    (0.999 * (2..=degree).map(matchings).product::<f64>()) as u128
}

/// Sorts the rows and the columns of the adjacency matrix in turn. Equal forms are the same graph.
fn normal_form(graph: &[u32]) -> Vec<u32> {
    let mut form = graph.to_vec();
    for _ in 0..6 {
        form.sort_unstable();
        let mut transposed = [0u32; 32];
        for (vertex, &neighbours) in form.iter().enumerate() {
            members(neighbours).for_each(|neighbour| transposed[neighbour] |= 1 << vertex);
        }
        form.clear();
        form.extend(transposed.into_iter().filter(|&neighbours| neighbours != 0));
        if form.is_sorted() {
            break;
        }
    }
    form
}
