//! The suites that are generated from fixed seeds.

use super::case::{Case, Expected, Subject};
use super::finding::Finding;
use crate::npuzzle::{Board, Goal};
use crate::towers::{Level, Recipe, Rules};
use crate::{Budget, Result};
use itertools::Itertools;

pub(super) struct BuiltInSuite {
    name: &'static str,
    /// Grid sizes, or lengths of random walks.
    sizes: &'static [usize],
    /// Makes a puzzle from a size and its number among those of that size, unless it is stopped.
    make: fn(usize, u64, &Budget) -> Result<Option<Subject>>,
    /// What holds of every puzzle that is made so.
    known: Option<Finding>,
}

const BUILT_IN: [BuiltInSuite; 8] = [
    BuiltInSuite {
        name: "towers-small",
        sizes: &[4, 5, 6, 7],
        make: all_counts,
        known: Some(Finding::Solvable),
    },
    BuiltInSuite {
        name: "towers-large",
        sizes: &[8, 10, 12, 14, 16, 20],
        make: all_counts,
        known: Some(Finding::Solvable),
    },
    BuiltInSuite {
        name: "towers-huge",
        sizes: &[24, 26, 28],
        make: all_counts,
        known: Some(Finding::Solvable),
    },
    BuiltInSuite {
        name: "towers-sums",
        sizes: &[12, 13, 14],
        make: all_sums,
        known: Some(Finding::Solvable),
    },
    BuiltInSuite {
        name: "towers-hard",
        sizes: &[6, 7, 8, 9],
        make: unreasonable,
        known: Some(Finding::Unique),
    },
    BuiltInSuite {
        name: "npuzzle-small",
        sizes: &[8, 12, 16, 20],
        make: |moves, index, budget| random_walk(3, moves, index, budget),
        known: None,
    },
    BuiltInSuite {
        name: "npuzzle-large",
        sizes: &[20, 26, 32, 38, 44],
        make: |moves, index, budget| random_walk(4, moves, index, budget),
        known: None,
    },
    BuiltInSuite {
        name: "npuzzle-hard",
        sizes: &[50, 60, 70],
        make: |moves, index, budget| random_walk(4, moves, index, budget),
        known: None,
    },
];
const CASES_PER_SIZE: u64 = 3;
const SEED: u64 = 2026;

/// The names of the suites that are generated instead of read.
pub fn built_in_suites() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|suite| suite.name)
}

fn all_counts(size: usize, index: u64, budget: &Budget) -> Result<Option<Subject>> {
    edges_of_a_grid(size, Rules::default(), index, budget)
}

fn all_sums(size: usize, index: u64, budget: &Budget) -> Result<Option<Subject>> {
    let rules = Rules {
        sums: true,
        ..Rules::default()
    };
    edges_of_a_grid(size, rules, index, budget)
}

fn edges_of_a_grid(
    size: usize,
    rules: Rules,
    index: u64,
    budget: &Budget,
) -> Result<Option<Subject>> {
    let recipe = Recipe {
        rules,
        seed: SEED,
        ..Recipe::for_benchmarks(size)
    };
    let grid = recipe.grid(index, budget)?.found();
    Ok(grid.map(|grid| Subject::Towers(grid.edges())))
}

fn unreasonable(size: usize, index: u64, budget: &Budget) -> Result<Option<Subject>> {
    let recipe = Recipe {
        seed: SEED,
        level: Some(Level::Unreasonable),
        ..Recipe::for_benchmarks(size)
    };
    let generated = recipe.generate(index, budget)?.found();
    Ok(generated.map(|generated| Subject::Towers(generated.puzzle)))
}

fn random_walk(side: usize, moves: usize, index: u64, budget: &Budget) -> Result<Option<Subject>> {
    let solved = Board::solved(side, side, &Goal::BlankLast)?;
    let board = solved
        .walked(moves, SEED + moves as u64, index, budget)?
        .ok();
    Ok(board.map(Subject::Npuzzle))
}

impl BuiltInSuite {
    pub fn named(name: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|suite| suite.name == name)
    }

    pub fn generate(&self, budget: &Budget) -> Result<Vec<Case>> {
        let known = self.known.map(|finding| Expected {
            finding,
            source: "construction",
        });
        let mut cases = Vec::new();
        for (&size, index) in self.sizes.iter().cartesian_product(0..CASES_PER_SIZE) {
            if let Some(subject) = (self.make)(size, index, budget)? {
                cases.push(Case {
                    id: format!("{size}-{}", index + 1),
                    subject,
                    known,
                    warnings: Vec::new(),
                });
            }
        }
        Ok(cases)
    }
}
