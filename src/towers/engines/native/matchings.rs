//! Counting and numbering the perfect matchings of a small bipartite graph.
//!
//! A graph has, for each row, the bit set of the columns that it may be matched to. The matchings
//! are counted by dynamic programming over sets of columns, so each row doubles the work.

use crate::base::bits::members;

/// The matchings of the graph that was last loaded.
pub struct Matchings {
    graph: Vec<u32>,
    /// By set of columns: the ways to match just those to as many of the first rows.
    ways: Vec<u64>,
}

impl Matchings {
    /// Starts with the graph of `size` rows that has no edges.
    pub fn new(size: usize) -> Self {
        let mut ways = vec![0; 1 << size];
        ways[0] = 1;
        Self {
            graph: vec![0; size],
            ways,
        }
    }

    /// Counts the matchings of a graph. That costs nothing if it is the same as the last.
    pub fn load(&mut self, graph: &[u32]) {
        if self.graph == graph {
            return;
        }
        self.graph.copy_from_slice(graph);
        self.ways[1..].fill(0);
        for used in 0..self.all_columns() {
            let ways = self.ways[used];
            if ways == 0 {
                continue;
            }
            let next_row = used.count_ones() as usize;
            for column in members(graph[next_row] & !(used as u32)) {
                self.ways[used | (1 << column)] += ways;
            }
        }
    }

    pub fn count(&self) -> u64 {
        self.ways[self.all_columns()]
    }

    /// Visits the row and column of each edge of matching number `rank`.
    pub fn visit_nth(&self, mut rank: u64, mut visit: impl FnMut(usize, usize)) {
        debug_assert!(rank < self.count());
        let mut unmatched = self.all_columns();
        for (row, &columns) in self.graph.iter().enumerate().rev() {
            for column in members(columns & (unmatched as u32)) {
                let rest = unmatched ^ (1 << column);
                if rank < self.ways[rest] {
                    visit(row, column);
                    unmatched = rest;
                    break;
                }
                rank -= self.ways[rest];
            }
        }
        debug_assert_eq!(unmatched, 0);
    }

    fn all_columns(&self) -> usize {
        self.ways.len() - 1
    }
}

/// The most perfect matchings that a graph can have, if its rows have at most these degrees.
///
/// By Bregman's theorem, that is no more than the product over the rows of d!^(1/d).
pub fn most_matchings(degrees: impl Iterator<Item = usize>) -> u64 {
    // This keeps rounding from taking a whole product to just below its value.
    const ROUNDING_MARGIN: f64 = 1.0 + 1e-12;
    let mut product = ROUNDING_MARGIN;
    for degree in degrees {
        if degree == 0 {
            return 0;
        }
        let factorial: f64 = (1..=degree).map(|factor| factor as f64).product();
        product *= factorial.powf(1.0 / degree as f64);
    }
    product as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random;
    use itertools::Itertools;
    use rand::RngExt;

    #[test]
    fn each_matching_has_one_number_and_their_count_is_within_the_bound() {
        let mut random = random::stream(1, 0);
        for size in 0..=5 {
            let mut matchings = Matchings::new(size);
            for _ in 0..30 {
                let mut columns = || random.random_range(0..1u32 << size);
                let graph = (0..size).map(|_| columns() | columns()).collect_vec();
                let mut expected = (0..size).permutations(size).collect_vec();
                expected.retain(|column_of| {
                    (0..size).all(|row| members(graph[row]).contains(&column_of[row]))
                });

                matchings.load(&graph);
                let mut numbered = Vec::new();
                for rank in 0..matchings.count() {
                    let mut column_of = vec![size; size];
                    matchings.visit_nth(rank, |row, column| column_of[row] = column);
                    numbered.push(column_of);
                }
                numbered.sort();
                assert_eq!(numbered, expected);

                let degrees = graph.iter().map(|set| set.count_ones() as usize);
                assert!(most_matchings(degrees) >= expected.len() as u64);
            }
        }
    }

    #[test]
    fn the_bound_is_exact_for_a_complete_graph() {
        let mut factorial = 1;
        for size in 1..=13 {
            factorial *= size as u64;
            assert_eq!(most_matchings(std::iter::repeat_n(size, size)), factorial);
        }
    }
}
