//! Finding unavoidable sets of clues.
//!
//! Any other grid that keeps the rules breaks some of a solution's clues, and a puzzle can be
//! unique only if it has one of those: they are an *unavoidable set*. Small sets say the most, and
//! the first grid that an engine finds is seldom close to the solution. So clues are put back in
//! random order, each unless it leaves no other grid, until only a few grids are left.

use super::second_solution::other_solutions;
use crate::base::outcome::Stoppable;
use crate::base::random::Random;
use crate::towers::{Clue, Puzzle, Solution};
use crate::{Budget, Stats};
use rand::seq::SliceRandom;

/// One search lists this many other grids at most.
const GRIDS_PER_SEARCH: usize = 8;

/// Of the sets that turn up on the way, this many of the smallest are reported.
const SETS_PER_ANSWER: usize = 4;

/// A set of clues is a list of indices into `optional`, in rising order.
pub(super) struct UnavoidableSets<'a> {
    /// The puzzle with only the clues that always stay.
    pub base: Puzzle,
    pub optional: &'a [Clue],
    pub solution: &'a Solution,
    pub random: Random,
    pub budget: &'a Budget,
    pub stats: &'a mut Stats,
}

impl UnavoidableSets<'_> {
    pub fn puzzle_with(&self, chosen: &[usize]) -> Puzzle {
        let mut puzzle = self.base.clone();
        for &index in chosen {
            puzzle.set(self.optional[index]);
        }
        puzzle
    }

    /// Some small sets that have none of the chosen clues. There are none only if those clues make
    /// a unique puzzle.
    pub fn missed_by(&mut self, chosen: &[usize]) -> Stoppable<Vec<Vec<usize>>> {
        let mut untried: Vec<usize> = (0..self.optional.len()).collect();
        untried.retain(|index| !chosen.contains(index));
        untried.shuffle(&mut self.random);

        let mut puzzle = self.puzzle_with(chosen);
        let mut sets = self.broken_by_others(&puzzle)?;
        let mut has_many_grids = sets.len() == GRIDS_PER_SEARCH;
        while has_many_grids && let Some(index) = untried.pop() {
            let clue = self.optional[index];
            puzzle.set(clue);
            let closer = self.broken_by_others(&puzzle)?;
            if closer.is_empty() {
                puzzle.remove(clue);
            } else {
                has_many_grids = closer.len() == GRIDS_PER_SEARCH;
                sets.extend(closer);
            }
        }
        let mut smallest = minimal_sets(sets);
        smallest.truncate(SETS_PER_ANSWER);
        Ok(smallest)
    }

    /// For each of the puzzle's first few other solutions, the clues that it breaks.
    fn broken_by_others(&mut self, puzzle: &Puzzle) -> Stoppable<Vec<Vec<usize>>> {
        let others = other_solutions(
            puzzle,
            self.solution,
            GRIDS_PER_SEARCH,
            self.budget,
            self.stats,
        )?;
        let mut sets = Vec::new();
        for other in others {
            let is_broken = |&index: &usize| !keeps(&other, self.optional[index]);
            sets.push((0..self.optional.len()).filter(is_broken).collect());
        }
        Ok(sets)
    }
}

fn keeps(solution: &Solution, clue: Clue) -> bool {
    let full = solution.as_puzzle();
    match clue {
        Clue::Count { side, index, count } => full.count(side, index) == Some(count),
        Clue::Cell {
            row,
            column,
            height,
        } => full.cell(row, column) == Some(height),
    }
}

/// The sets that contain no other, smallest first. Each set is in rising order.
fn minimal_sets(mut sets: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    sets.sort_by_key(Vec::len);
    let mut minimal: Vec<Vec<usize>> = Vec::new();
    for set in sets {
        let is_member = |member| set.binary_search(member).is_ok();
        if !minimal.iter().any(|smaller| smaller.iter().all(is_member)) {
            minimal.push(set);
        }
    }
    minimal
}
