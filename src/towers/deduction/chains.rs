//! Forcing chains through *bivalue* cells, which have two heights left.
//!
//! Suppose that the first cell is not a certain height. If that forces another cell to the height,
//! then one of the two has it, and no cell that shares a group with each of them can.

use super::marks::PencilMarks;
use super::reason::{ChainLink, Reason};
use crate::base::bits::{members, smallest};

struct Chain {
    symbol: usize,
    /// Never empty.
    links: Vec<ChainLink>,
}

/// A link that the breadth-first search has reached, and the index of the node before it.
#[derive(Clone, Copy)]
struct ChainNode {
    link: ChainLink,
    parent: Option<usize>,
}

/// Applies a chain that rules something out.
pub(super) fn forcing_chain(marks: &mut PencilMarks) -> Option<Reason> {
    let Chain { symbol, links } = find_chain(marks)?;
    let start = links[0].cell;
    let end = links[links.len() - 1].cell;
    let targets: Vec<usize> = targets(marks, start, end, symbol).collect();
    for cell in targets {
        marks.remove(cell, 1 << symbol);
    }
    Some(Reason::Chain { symbol, links })
}

/// The shortest chain for an explanation, since it is the easiest to read; otherwise the first.
fn find_chain(marks: &PencilMarks) -> Option<Chain> {
    let is_bivalue = |&cell: &usize| marks.candidates[cell].count_ones() == 2;
    let bivalue: Vec<usize> = (0..marks.candidates.len()).filter(is_bivalue).collect();
    let mut shortest: Option<Chain> = None;
    for &start in &bivalue {
        for symbol in members(marks.candidates[start] & marks.unrepeated_symbols()) {
            let Some(links) = chain_from(marks, start, symbol, &bivalue) else {
                continue;
            };
            if !marks.has_log() {
                return Some(Chain { symbol, links });
            }
            let is_shortest = match &shortest {
                Some(best) => links.len() < best.links.len(),
                None => true,
            };
            if is_shortest {
                shortest = Some(Chain { symbol, links });
            }
        }
    }
    shortest
}

/// Supposes that `start` is not `symbol`, and follows what that forces until another cell is.
fn chain_from(
    marks: &PencilMarks,
    start: usize,
    symbol: usize,
    bivalue: &[usize],
) -> Option<Vec<ChainLink>> {
    let mut nodes = vec![ChainNode {
        link: forced_without(marks, start, symbol),
        parent: None,
    }];
    let mut unvisited: Vec<usize> = bivalue
        .iter()
        .copied()
        .filter(|&cell| cell != start)
        .collect();
    let mut current = 0;
    while current < nodes.len() {
        let link = nodes[current].link;
        if link.symbol == symbol && targets(marks, start, link.cell, symbol).next().is_some() {
            return Some(path_to(&nodes, current));
        }
        // One park among several takes nothing from its peers.
        let taken = (1 << link.symbol) & marks.unrepeated_symbols();
        // The cells that this link forces move from `unvisited` to the end of the queue.
        unvisited.retain(|&cell| {
            let is_forced =
                marks.are_peers(link.cell, cell) && (marks.candidates[cell] & taken) != 0;
            if is_forced {
                nodes.push(ChainNode {
                    link: forced_without(marks, cell, link.symbol),
                    parent: Some(current),
                });
            }
            !is_forced
        });
        current += 1;
    }
    None
}

/// What a bivalue cell must be if it is not `symbol`.
fn forced_without(marks: &PencilMarks, cell: usize, symbol: usize) -> ChainLink {
    debug_assert_eq!(marks.candidates[cell].count_ones(), 2);
    ChainLink {
        cell,
        symbol: smallest(marks.candidates[cell] & !(1 << symbol)),
    }
}

fn path_to(nodes: &[ChainNode], last: usize) -> Vec<ChainLink> {
    let mut links = Vec::new();
    let mut next = Some(last);
    while let Some(index) = next {
        links.push(nodes[index].link);
        next = nodes[index].parent;
    }
    links.reverse();
    links
}

/// The cells that lose the symbol, given that `start` or `end` has it.
fn targets(
    marks: &PencilMarks,
    start: usize,
    end: usize,
    symbol: usize,
) -> impl Iterator<Item = usize> {
    (0..marks.candidates.len()).filter(move |&cell| {
        let has_symbol = (marks.candidates[cell] & (1 << symbol)) != 0;
        has_symbol && marks.are_peers(cell, start) && marks.are_peers(cell, end)
    })
}
