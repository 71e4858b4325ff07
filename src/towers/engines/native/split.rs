//! Splitting a puzzle into disjoint parts by giving more cells: for threads, shards and cubes.

use super::by_width;
use super::propagate::{Propagator, State};
use crate::Budget;
use crate::base::bits::members;
use crate::base::outcome::Stoppable;
use crate::towers::Puzzle;
use crate::towers::line::Lane;
use itertools::Itertools;
use std::collections::VecDeque;

/// More given cells, as cell number and height.
pub type Cube = Vec<(usize, usize)>;

/// About `parts` cubes that share out the puzzle's solutions. They depend on nothing but the puzzle.
pub fn cubes(puzzle: &Puzzle, parts: usize, budget: &Budget) -> Stoppable<Vec<Cube>> {
    let whole = by_width!(
        puzzle,
        refine(puzzle, vec![(Cube::new(), 1)], parts, budget)
    )?;
    Ok(whole.into_iter().map(|(cube, _)| cube).collect())
}

/// Splits weighted cubes, breadth first, until there are about `parts`. Cubes that propagation refutes are dropped.
pub(super) fn refine<L: Lane, const W: usize>(
    puzzle: &Puzzle,
    cubes: Vec<(Cube, u8)>,
    parts: usize,
    budget: &Budget,
) -> Stoppable<Vec<(Cube, u8)>> {
    let mut propagator = Propagator::<L, W>::new(puzzle);
    let mut root = propagator.start(puzzle);
    if !propagator.propagate(&mut root) {
        return Ok(Vec::new());
    }
    let (mut open, mut solved) = (VecDeque::from(cubes), Vec::new());
    while open.len() + solved.len() < parts
        && let Some((cube, weight)) = open.pop_front()
    {
        budget.check()?;
        let Some(state) = within(&mut propagator, root, &cube) else {
            continue;
        };
        let Some(choice) = propagator.branch(&state) else {
            solved.push((cube, weight));
            continue;
        };
        for symbol in members(state.cell(choice.row, choice.column)) {
            let given = (
                choice.row * puzzle.size() + choice.column,
                symbol + propagator.rule.lowest(),
            );
            if within(&mut propagator, state, &[given]).is_some() {
                open.push_back(([&cube[..], &[given]].concat(), weight));
            }
        }
    }
    solved.extend(open);
    Ok(solved)
}

/// The state with the cube's cells given, unless propagation refutes it.
pub(super) fn within<L: Lane, const W: usize>(
    propagator: &mut Propagator<L, W>,
    mut state: State<L, W>,
    cube: &[(usize, usize)],
) -> Option<State<L, W>> {
    for &(cell, height) in cube {
        state.keep(propagator.choice(cell, height));
    }
    propagator.propagate(&mut state).then_some(state)
}

/// Cubes with weights, whose weighted counts add up to the puzzle's.
///
/// A turn or mirror that maps the puzzle to itself maps its solutions onto each other, and moves the corners
/// among themselves. So one filling of the corners can stand for all its images.
pub(super) fn by_symmetry(puzzle: &Puzzle) -> Vec<(Cube, u8)> {
    let size = puzzle.size();
    let symmetries = (0..8)
        .map(|code| Symmetry { code, size })
        .filter(|symmetry| symmetry.preserves(puzzle))
        .collect_vec();
    // Without counts, the counter finds far more symmetry by itself.
    let has_counts = puzzle
        .places()
        .any(|(side, index)| puzzle.count(side, index).is_some());
    if symmetries.len() < 2 || !(2..=12).contains(&size) || !has_counts {
        return vec![(Cube::new(), 1)];
    }
    let corners = [0, size - 1, size * (size - 1), size * size - 1];
    let fillings = corners
        .map(|_| puzzle.heights())
        .into_iter()
        .multi_cartesian_product();
    let representative = |heights: Vec<usize>| {
        let cube: Cube = corners.into_iter().zip(heights).collect();
        let image = |symmetry: &Symmetry| {
            cube.iter()
                .map(|&(cell, height)| (symmetry.apply(cell), height))
                .sorted()
                .collect_vec()
        };
        let images = symmetries.iter().map(image).sorted().dedup().collect_vec();
        (images[0] == cube).then_some((cube, images.len() as u8))
    };
    fillings.filter_map(representative).collect()
}

/// One of the square's eight symmetries: bit 0 transposes, bit 1 flips the rows, bit 2 the columns.
struct Symmetry {
    code: u8,
    size: usize,
}

impl Symmetry {
    fn apply(&self, cell: usize) -> usize {
        let (row, column) = (cell / self.size, cell % self.size);
        let (row, column) = if self.code & 1 == 0 {
            (row, column)
        } else {
            (column, row)
        };
        let flip = |bit: u8, index: usize| {
            if self.code & bit == 0 {
                index
            } else {
                self.size - 1 - index
            }
        };
        flip(2, row) * self.size + flip(4, column)
    }

    fn preserves(&self, puzzle: &Puzzle) -> bool {
        let size = self.size;
        let boxes_fit = self.code & 1 == 0
            || puzzle
                .rules()
                .boxes
                .is_none_or(|(width, height)| width == height);
        let has_image = |(side, index): (crate::towers::Side, usize)| {
            let image = || side.sight(size, index).map(|cell| self.apply(cell));
            puzzle.places().any(|(other, at)| {
                puzzle.count(other, at) == puzzle.count(side, index)
                    && other.sight(size, at).eq(image())
            })
        };
        let is_given = |(cell, height): (usize, usize)| {
            puzzle.cell(self.apply(cell) / size, self.apply(cell) % size) == Some(height)
        };
        boxes_fit && puzzle.givens().all(is_given) && puzzle.places().all(has_image)
    }
}
