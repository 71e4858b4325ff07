//! Symmetry in a state that no count constrains any more.
//!
//! What is left is then a set of open (row, column, symbol) triples, and the three axes play the same role.
//! If all the slices along one axis are equal, they are interchangeable, and the count has a shortcut.
//! Otherwise the counter branches so as to finish the odd slices first.

use super::propagate::{Choice, State};
use crate::base::bits::{members, smallest};
use crate::towers::line::Lane;

pub enum Structure {
    Solved,
    /// The solutions are the ways to split this regular bipartite graph into a series of perfect matchings.
    Interchangeable(Vec<u32>),
    Branch(Choice),
}

/// `None` where so little is open that plain branching is faster.
pub fn structure<L: Lane, const W: usize>(state: &State<L, W>, size: usize) -> Option<Structure> {
    if state
        .open_cells(size)
        .map(|open| open.count_ones() as usize)
        .sum::<usize>()
        < 3 * size.max(1)
    {
        return None;
    }
    // A slice along one axis is a matrix over the next two, in the cycle row, column, symbol.
    let mut axes = [[[0u32; W]; W]; 3];
    for row in 0..size {
        for column in members(state.open_in(row)) {
            for symbol in members(state.cell(row, column)) {
                axes[0][row][column] |= 1 << symbol;
                axes[1][column][symbol] |= 1 << row;
                axes[2][symbol][row] |= 1 << column;
            }
        }
    }
    let triples = |slice: &[u32; W]| slice.iter().map(|set| set.count_ones()).sum::<u32>();
    let survey = |axis: usize| {
        let slices = || {
            axes[axis]
                .iter()
                .enumerate()
                .filter(|(_, slice)| **slice != [0; W])
        };
        let fullest = slices().max_by_key(|(_, slice)| triples(slice))?.1;
        let odd = || slices().filter(|(_, slice)| *slice != fullest);
        Some((
            odd().count(),
            axis,
            fullest,
            odd().min_by_key(|(_, slice)| triples(slice)),
        ))
    };
    let (_, axis, fullest, odd) = (0..3).filter_map(survey).min_by_key(|&(odd, ..)| odd)?;
    let Some((index, slice)) = odd else {
        return Some(Structure::Interchangeable(
            fullest.iter().copied().filter(|&set| set != 0).collect(),
        ));
    };
    let (second, &set) = slice
        .iter()
        .enumerate()
        .filter(|(_, set)| **set != 0)
        .min_by_key(|(_, set)| set.count_ones())?;
    let mut triple = [index, second, smallest(set)];
    triple.rotate_right(axis);
    Some(Structure::Branch(Choice {
        row: triple[0],
        column: triple[1],
        symbols: 1 << triple[2],
    }))
}
