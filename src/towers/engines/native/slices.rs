//! The counter's next step, which uses the symmetry of a state that no count constrains any more.
//!
//! What is left is then a set of open (row, column, symbol) triples, and the three axes play the
//! same role. A *slice* is the triples that have one value on one axis. If all the slices along an
//! axis are equal, they are interchangeable, and the count has a shortcut. Otherwise the counter
//! branches so as to finish first the slices that are unlike the others.

use super::propagator::Propagator;
use super::state::{Choice, GridState};
use super::width::Width;
use crate::base::bits::{members, smallest};
use crate::towers::line::Lane;

/// With fewer open cells than fill this many rows, plain branching is faster than slicing.
const MIN_OPEN_ROWS: usize = 3;

pub enum CountStep {
    /// No cell is open.
    Solved,
    /// The solutions are the ways to split this regular bipartite graph into a series of perfect
    /// matchings.
    Factorize(Vec<u32>),
    /// Count with the cell at this one symbol, and then without it.
    Branch(Choice),
}

/// What the counter should do with a propagated state.
#[inline(always)]
pub fn next_step<L: Width<W>, const W: usize>(
    propagator: &Propagator<L, W>,
    state: &GridState<L, W>,
) -> CountStep {
    if propagator.is_latin_completion(state)
        && let Some(step) = step_by_slices(state, propagator.rule().size())
    {
        return step;
    }
    match propagator.choose(state) {
        Some(cell) => CountStep::Branch(cell.tallest()),
        None => CountStep::Solved,
    }
}

/// A matrix over the two axes that follow the slice's own, in the cycle row, column, symbol. The
/// first of them is the index, and the second is the bit.
type Slice<const W: usize> = [u32; W];

/// How the slices along one axis differ. Empty slices are left out.
struct AxisSurvey<'a, const W: usize> {
    axis: usize,
    /// The slice with the most triples.
    fullest: &'a Slice<W>,
    /// How many slices differ from the fullest.
    unlike_count: usize,
    /// Of those, the one with the fewest triples, and its index.
    sparsest_unlike: Option<(usize, &'a Slice<W>)>,
}

/// `None` where too little is open for slicing to pay.
fn step_by_slices<L: Lane, const W: usize>(
    state: &GridState<L, W>,
    size: usize,
) -> Option<CountStep> {
    if (state.open_count(size) as usize) < MIN_OPEN_ROWS * size.max(1) {
        return None;
    }
    let mut slices = [[[0; W]; W]; 3];
    for row in 0..size {
        for column in members(state.open_in(row)) {
            for symbol in members(state.cell(row, column)) {
                slices[0][row][column] |= 1 << symbol;
                slices[1][column][symbol] |= 1 << row;
                slices[2][symbol][row] |= 1 << column;
            }
        }
    }
    let most_alike = (0..3)
        .filter_map(|axis| survey(axis, &slices[axis]))
        .min_by_key(|survey| survey.unlike_count)?;

    let Some((index, slice)) = most_alike.sparsest_unlike else {
        let neighbours = most_alike.fullest.iter().copied();
        let graph = neighbours.filter(|&set| set != 0).collect();
        return Some(CountStep::Factorize(graph));
    };
    // Branch where that slice has the fewest options.
    let (second, &options) = slice
        .iter()
        .enumerate()
        .filter(|&(_, &options)| options != 0)
        .min_by_key(|(_, options)| options.count_ones())?;
    let mut triple = [index, second, smallest(options)];
    triple.rotate_right(most_alike.axis);
    let [row, column, symbol] = triple;
    Some(CountStep::Branch(Choice {
        row,
        column,
        symbols: 1 << symbol,
    }))
}

/// `None` if every slice is empty.
fn survey<const W: usize>(axis: usize, slices: &[Slice<W>; W]) -> Option<AxisSurvey<'_, W>> {
    let fullest = slices
        .iter()
        .filter(|&slice| *slice != [0; W])
        .max_by_key(|slice| triple_count(slice))?;
    let mut unlike_count = 0;
    let mut sparsest_unlike = None;
    let mut fewest_triples = u32::MAX;
    for (index, slice) in slices.iter().enumerate() {
        if *slice == [0; W] || slice == fullest {
            continue;
        }
        unlike_count += 1;
        let triples = triple_count(slice);
        if triples < fewest_triples {
            fewest_triples = triples;
            sparsest_unlike = Some((index, slice));
        }
    }
    Some(AxisSurvey {
        axis,
        fullest,
        unlike_count,
        sparsest_unlike,
    })
}

fn triple_count<const W: usize>(slice: &Slice<W>) -> u32 {
    slice.iter().map(|set| set.count_ones()).sum()
}
