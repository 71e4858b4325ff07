//! Visibility by decision diagram: a layer for each position, and a node for each (tallest so far, score).

use super::{Cnf, Definition, Form, Unary, View};
use crate::base::outcome::Halt;
use crate::sat::cnf::Lit;
use itertools::iproduct;
use std::collections::BTreeMap;

pub(super) const DEFINITION: Definition = Definition {
    summary: "a decision diagram for each line, over the tallest so far and the score",
    form: Form::Cnf { score, largest: 24 },
};

/// The tallest so far, and the score so far.
type Node = (usize, usize);

fn score(cnf: &mut Cnf<'_>, view: &View<'_>) -> Unary {
    let nodes = |at: usize| {
        iproduct!(view.heights(), 0..=view.cap())
            .filter(|&node| {
                node.1 <= (1..=node.0).map(|height| view.weight(height)).sum()
                    && is_alive(view, at, node)
            })
            .count()
    };
    let clauses: u64 = (0..view.len())
        .map(nodes)
        .map(|nodes| (nodes * view.tallest()) as u64 + cnf.at_most_one_size(nodes))
        .sum();
    if let Err(Halt::Failed(_)) = cnf.expect_clauses(clauses * view.len() as u64) {
        // The formula stays past the limit, so the caller's own checkpoint ends the encoding.
        return Unary::default();
    }
    let mut layer = BTreeMap::from([((0, 0), Lit::TRUE)]);
    for at in 0..view.len() {
        // Each node of the next layer, with the nodes that lead to it.
        let mut next: BTreeMap<Node, (Lit, Vec<Lit>)> = BTreeMap::new();
        for (&(tallest, score), &here) in &layer {
            let mut exits = vec![!here];
            for height in view.heights() {
                let node = if height > tallest {
                    (height, score + view.weight(height))
                } else {
                    (tallest, score)
                };
                if !is_alive(view, at, node) || view.has(at, height) == Lit::FALSE {
                    cnf.add([!here, !view.has(at, height)]);
                    continue;
                }
                let (there, entries) = next
                    .entry(node)
                    .or_insert_with(|| (cnf.variable(), Vec::new()));
                cnf.add([!here, !view.has(at, height), *there]);
                if entries.last() != Some(&here) {
                    entries.push(here);
                    exits.push(*there);
                }
            }
            if cnf.redundant {
                cnf.add(exits);
            }
        }
        if cnf.redundant {
            for (there, entries) in next.values() {
                cnf.add(entries.iter().copied().chain([!*there]));
            }
        }
        layer = next
            .into_iter()
            .map(|(node, (there, _))| (node, there))
            .collect();
        cnf.at_most_one(&layer.values().copied().collect::<Vec<_>>());
    }
    let mut by_score = vec![Vec::new(); view.cap() + 1];
    for ((_, score), end) in layer {
        by_score[score].push(end);
    }
    view.score_from(cnf, &by_score)
}

/// Whether a line can be at this node after position `at`, and still end well.
fn is_alive(view: &View<'_>, at: usize, (tallest, score): Node) -> bool {
    let taller = (tallest + 1..=view.tallest())
        .rev()
        .map(|height| view.weight(height));
    let (least, most) = (
        taller.clone().next().unwrap_or(0),
        taller.take(view.len() - 1 - at).sum::<usize>(),
    );
    tallest + view.parks() > at
        && least <= most
        && view
            .count
            .is_none_or(|count| (score + least..=score + most).contains(&count))
}
