//! Visibility by decision diagram: a layer for each position, and a node for each pair of the
//! tallest so far and the score so far.

use super::definition::{Definition, Form};
use super::view::LineView;
use crate::base::outcome::Stoppable;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};
use itertools::Itertools;
use std::collections::BTreeMap;

pub(super) const DEFINITION: Definition = Definition {
    summary: "a decision diagram for each line, over the tallest so far and the score",
    form: Form::Cnf { score, largest: 24 },
};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct DiagramNode {
    tallest: usize,
    score: usize,
}

/// The nodes after some position, each with the literal "the line is at this node".
type Layer = BTreeMap<DiagramNode, Lit>;

fn score(cnf: &mut Cnf<'_>, view: &LineView<'_>) -> Stoppable<Unary> {
    // One diagram can be huge, so the limit is checked first, as if each line of a side had one.
    cnf.expect_clauses(estimate_clauses(cnf, view) * view.len() as u64)?;

    let mut layer = Layer::from([(DiagramNode::default(), Lit::TRUE)]);
    for at in 0..view.len() {
        layer = next_layer(cnf, view, at, &layer);
        cnf.at_most_one(&layer.values().copied().collect_vec());
    }
    let mut by_score = vec![Vec::new(); view.cap() + 1];
    for (node, is_end) in layer {
        by_score[node.score].push(is_end);
    }
    Ok(view.score_from(cnf, &by_score))
}

/// The nodes that the cell at a position leads to from the layer before, with their clauses.
fn next_layer(cnf: &mut Cnf<'_>, view: &LineView<'_>, at: usize, layer: &Layer) -> Layer {
    let mut next = Layer::new();
    let mut predecessors: BTreeMap<DiagramNode, Vec<Lit>> = BTreeMap::new();
    for (&node, &here) in layer {
        let mut some_successor = vec![!here];
        for height in view.heights() {
            let has_height = view.has(at, height);
            let target = node.after(view, height);
            if !target.can_meet_count(view, at) || has_height == Lit::FALSE {
                cnf.add([!here, !has_height]);
                continue;
            }
            let there = *next.entry(target).or_insert_with(|| cnf.variable());
            cnf.add([!here, !has_height, there]);
            // Every hidden height leads to the same node, which is listed once.
            let sources = predecessors.entry(target).or_default();
            if sources.last() != Some(&here) {
                sources.push(here);
                some_successor.push(there);
            }
        }
        if cnf.redundant {
            cnf.add(some_successor);
        }
    }
    if cnf.redundant {
        for (node, mut some_predecessor) in predecessors {
            some_predecessor.push(!next[&node]);
            cnf.add(some_predecessor);
        }
    }
    next
}

/// About how many clauses the view's diagram has.
fn estimate_clauses(cnf: &Cnf<'_>, view: &LineView<'_>) -> u64 {
    let mut clauses = 0;
    for at in 0..view.len() {
        let mut nodes = 0;
        for tallest in view.heights() {
            let all_seen: usize = (1..=tallest).map(|height| view.weight(height)).sum();
            for score in 0..=view.cap().min(all_seen) {
                let node = DiagramNode { tallest, score };
                if node.can_meet_count(view, at) {
                    nodes += 1;
                }
            }
        }
        clauses += (nodes * view.tallest()) as u64 + cnf.at_most_one_size(nodes);
    }
    clauses
}

impl DiagramNode {
    /// The node that a cell of this height leads to.
    fn after(self, view: &LineView<'_>, height: usize) -> Self {
        if height <= self.tallest {
            return self;
        }
        Self {
            tallest: height,
            score: self.score + view.weight(height),
        }
    }

    /// Whether a line can be at this node after position `at`, and still end with its count.
    fn can_meet_count(self, view: &LineView<'_>, at: usize) -> bool {
        // The cells so far hold parks and different heights up to the tallest.
        let has_enough_heights = self.tallest + view.parks() > at;

        // What is still to be seen includes the line's tallest tower, and at best the next
        // tallest ones too, one in each cell that is left.
        let cells_left = view.len() - 1 - at;
        let mut weights_to_come = (self.tallest + 1..=view.tallest())
            .rev()
            .map(|height| view.weight(height));
        let most: usize = weights_to_come.clone().take(cells_left).sum();
        let least = weights_to_come.next().unwrap_or(0);

        let lowest_allowed = (self.score + least).max(*view.scores.start());
        let highest_allowed = (self.score + most).min(*view.scores.end());
        has_enough_heights && lowest_allowed <= highest_allowed
    }
}
