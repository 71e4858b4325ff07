//! Splitting a puzzle into disjoint parts by giving more cells: for threads, shards and cubes.

use super::propagator::Propagator;
use super::slices::{self, CountStep};
use super::state::{Choice, GridState};
use super::width::{Width, by_width};
use crate::Budget;
use crate::base::bits::members;
use crate::base::outcome::Stoppable;
use crate::towers::Puzzle;
use std::collections::VecDeque;

/// More given cells, as cell number and height.
pub type Cube = Vec<(usize, usize)>;

/// A cube, each of whose solutions stands for `weight` solutions of the puzzle.
pub(super) struct WeightedCube {
    pub cube: Cube,
    pub weight: u8,
}

impl WeightedCube {
    /// The cube that holds every solution.
    pub fn whole() -> Self {
        Self {
            cube: Cube::new(),
            weight: 1,
        }
    }
}

/// About `parts` cubes that share out the puzzle's solutions. They depend on nothing but the
/// puzzle.
pub fn cubes(puzzle: &Puzzle, parts: usize, budget: &Budget) -> Stoppable<Vec<Cube>> {
    let whole = vec![WeightedCube::whole()];
    let refined = by_width!(puzzle, refine(puzzle, whole, parts, budget))?;
    Ok(refined.into_iter().map(|weighted| weighted.cube).collect())
}

/// Splits cubes, breadth first, until there are about `parts`. It makes none that propagation
/// refutes.
pub(super) fn refine<L: Width<W>, const W: usize>(
    puzzle: &Puzzle,
    cubes: Vec<WeightedCube>,
    parts: usize,
    budget: &Budget,
) -> Stoppable<Vec<WeightedCube>> {
    let mut propagator = Propagator::<L, W>::new(puzzle);
    let mut root = propagator.start(puzzle);
    if !propagator.propagate(&mut root) {
        return Ok(Vec::new());
    }
    let mut open = VecDeque::from(cubes);
    let mut solved = Vec::new();
    while open.len() + solved.len() < parts
        && let Some(parent) = open.pop_front()
    {
        budget.check()?;
        let Some(state) = restrict(&mut propagator, root, &parent.cube) else {
            continue;
        };
        let Some(Choice { row, column, .. }) = cell_to_split(&propagator, &state) else {
            solved.push(parent);
            continue;
        };
        let cell = row * puzzle.size() + column;
        for symbol in members(state.cell(row, column)) {
            let given = (cell, symbol + propagator.rule().lowest());
            if restrict(&mut propagator, state, &[given]).is_some() {
                let mut cube = parent.cube.clone();
                cube.push(given);
                open.push_back(WeightedCube {
                    cube,
                    weight: parent.weight,
                });
            }
        }
    }
    solved.extend(open);
    Ok(solved)
}

/// The cell on which the counter would branch, or any open one if it would not; `None` in a
/// solution.
fn cell_to_split<L: Width<W>, const W: usize>(
    propagator: &Propagator<L, W>,
    state: &GridState<L, W>,
) -> Option<Choice> {
    match slices::next_step(propagator, state) {
        CountStep::Solved => None,
        CountStep::Factorize(_) => propagator.choose(state),
        CountStep::Branch(choice) => Some(choice),
    }
}

/// The propagated state with the cube's cells given, unless propagation refutes it.
pub(super) fn restrict<L: Width<W>, const W: usize>(
    propagator: &mut Propagator<L, W>,
    mut state: GridState<L, W>,
    cube: &[(usize, usize)],
) -> Option<GridState<L, W>> {
    for &(cell, height) in cube {
        state.keep(propagator.choice(cell, height));
    }
    if !propagator.propagate(&mut state) {
        return None;
    }
    debug_assert!(state.copies_agree());
    Some(state)
}
