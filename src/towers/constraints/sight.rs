//! The terms that speak of a grid: its cells, what is seen along a line, and its counts.

use super::tree::{Bounds, Node, Term, Tree};
use crate::towers::rules::{Rules, Side};

/// The size and the rules of a grid, which are all that a constraint's terms depend on.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub size: usize,
    pub rules: Rules,
}

impl Layout {
    fn tallest(self) -> usize {
        self.size - self.rules.parks
    }

    pub(super) fn cell(self, tree: &mut Tree, cell: usize) -> Term {
        let heights = [self.rules.lowest() as i64, self.tallest() as i64];
        tree.insert(Node::Cell(cell), Bounds::around(heights))
    }

    /// The cells seen from a place on the edge, nearest first.
    pub(super) fn line(self, tree: &mut Tree, side: Side, index: usize) -> Vec<Term> {
        let cells = side.sight(self.size, index);
        cells.map(|cell| self.cell(tree, cell)).collect()
    }

    /// For each term, whether it is above 0 and above all those before it.
    pub(super) fn visibility(self, tree: &mut Tree, line: &[Term]) -> Vec<Term> {
        let distinct = self.distinct_prefix(tree, line);
        let mut maximum = tree.constant(0);
        let mut visible = Vec::new();
        for (position, &term) in line.iter().enumerate() {
            visible.push(tree.less(maximum, term));
            maximum = tree.max(maximum, term);
            // Towers that differ in height reach at least their number.
            if position < distinct {
                let towers = (position + 1).saturating_sub(self.rules.parks);
                let floor = tree.constant(towers as i64);
                maximum = tree.max(maximum, floor);
            }
        }
        visible
    }

    /// How many of the first terms are different cells of one row or of one column.
    fn distinct_prefix(self, tree: &Tree, line: &[Term]) -> usize {
        let mut cells: Vec<usize> = Vec::new();
        for &term in line {
            let Node::Cell(cell) = *tree.node(term) else {
                break;
            };
            let shares_row = cells.iter().all(|at| at / self.size == cell / self.size);
            let shares_column = cells.iter().all(|at| at % self.size == cell % self.size);
            if cells.contains(&cell) || !(shares_row || shares_column) {
                break;
            }
            cells.push(cell);
        }
        cells.len()
    }

    /// How many terms of the line are visible.
    pub(super) fn seen(self, tree: &mut Tree, line: &[Term]) -> Term {
        if !self.rules.sums
            && let Some((side, index)) = self.place_that_sees(tree, line)
        {
            return self.count(tree, side, index);
        }
        let visible = self.visibility(tree, line);
        tree.sum(&visible)
    }

    /// The place on the edge whose line of sight this is, if there is one.
    fn place_that_sees(self, tree: &Tree, line: &[Term]) -> Option<(Side, usize)> {
        let Node::Cell(first) = *tree.node(*line.first()?) else {
            return None;
        };
        let (row, column) = (first / self.size, first % self.size);
        let places = Side::ALL.into_iter().zip([column, column, row, row]);
        for (side, index) in places {
            let cells = side.sight(self.size, index).map(Node::Cell);
            if cells.eq(line.iter().map(|&term| tree.node(term).clone())) {
                return Some((side, index));
            }
        }
        None
    }

    pub(super) fn count(self, tree: &mut Tree, side: Side, index: usize) -> Term {
        let line = self.line(tree, side, index);
        let mut scores = self.visibility(tree, &line);
        if self.rules.sums {
            let zero = tree.constant(0);
            for (score, &tower) in scores.iter_mut().zip(&line) {
                *score = tree.choose(*score, tower, zero);
            }
        }
        let definition = tree.sum(&scores);

        // The tallest tower is always seen, and at most all of them are.
        let least = self.rules.weight(self.tallest());
        let weights = (1..=self.tallest()).map(|height| self.rules.weight(height));
        let most: usize = weights.sum();
        let count = Node::Count {
            side,
            index,
            definition,
        };
        tree.insert(count, Bounds::around([least as i64, most as i64]))
    }
}
