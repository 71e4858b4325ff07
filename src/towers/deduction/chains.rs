//! Forcing chains through *bivalue* cells, which have two heights left.
//!
//! Suppose that the first cell is not a certain height. If that forces another cell to the height,
//! then one of the two has it, and no cell that shares a group with each of them can.

use super::marks::PencilMarks;
use super::reason::{ChainLink, Reason};
use crate::base::bits::{members, smallest};

pub(super) struct Chain {
    symbol: usize,
    /// Never empty.
    links: Vec<ChainLink>,
}

impl Chain {
    pub fn length(&self) -> usize {
        self.links.len()
    }

    pub fn apply(self, marks: &mut PencilMarks) -> Reason {
        let Self { symbol, links } = self;
        let start = links[0].cell;
        let end = links[links.len() - 1].cell;
        let targets: Vec<usize> = targets(marks, start, end, symbol).collect();
        for cell in targets {
            marks.remove(cell, 1 << symbol);
        }
        Reason::Chain { symbol, links }
    }
}

/// A link that the breadth-first search has reached, and the index of the node before it.
#[derive(Clone, Copy)]
struct ChainNode {
    link: ChainLink,
    parent: Option<usize>,
}

/// Applies the first chain that rules something out.
pub(super) fn first_chain(marks: &mut PencilMarks) -> Option<Reason> {
    let chain = chains(marks, &bivalue_cells(marks)).next()?;
    Some(chain.apply(marks))
}

/// Applies the shortest one, which is the easiest to read.
pub(super) fn shortest_chain(marks: &mut PencilMarks) -> Option<Reason> {
    let chain = chains(marks, &bivalue_cells(marks)).min_by_key(Chain::length)?;
    Some(chain.apply(marks))
}

pub(super) fn bivalue_cells(marks: &PencilMarks) -> Vec<usize> {
    let is_bivalue = |&cell: &usize| marks.candidates[cell].count_ones() == 2;
    (0..marks.candidates.len()).filter(is_bivalue).collect()
}

/// For each bivalue cell and each of its symbols, the shortest chain that rules something out.
pub(super) fn chains(marks: &PencilMarks, bivalue: &[usize]) -> impl Iterator<Item = Chain> {
    bivalue.iter().flat_map(move |&start| {
        let symbols = members(marks.candidates[start] & marks.unrepeated_symbols());
        symbols.filter_map(move |symbol| {
            let links = chain_from(marks, start, symbol, bivalue)?;
            Some(Chain { symbol, links })
        })
    })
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
