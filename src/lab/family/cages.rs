//! Towers with a sum for each cage of cells, and the same with one sum too high.
//!
//! The counts and sums are those of a random grid, which therefore solves the first puzzle. The
//! cages cover each cell once, and the heights of every grid have the same total, so nothing solves
//! the second.

use super::definition::{Definition, Twins, towers_formula};
use crate::base::outcome::Stoppable;
use crate::base::random::{self, Random};
use crate::towers::{Puzzle, Recipe, Solution};
use crate::{Budget, Error, Outcome};
use itertools::Itertools;
use rand::seq::IndexedRandom;

pub(super) const DEFINITION: Definition = Definition {
    summary: "Towers with a sum for each cage of cells, and the same with one sum too high",
    description: include_str!("cages.md"),
    max_scale: 10,
    generate,
};

/// A cage has fewer cells only if other cages shut it in.
const CAGE_CELLS: usize = 4;

/// The numbers of the seed's two independent streams.
const GRID_STREAM: u64 = 0;
const CAGE_STREAM: u64 = 1;

/// A row and a column, from 0.
type Cell = (usize, usize);

struct Cage {
    cells: Vec<Cell>,
    sum: usize,
}

fn generate(scale: usize, seed: u64, budget: &Budget) -> Stoppable<Twins> {
    let size = 8 + scale;
    let grid = random_grid(size, seed, budget)?;
    let rows = grid.rows();
    let mut cages = Vec::new();
    for cells in partition(size, &mut random::stream(seed, CAGE_STREAM)) {
        let sum = cells.iter().map(|&(row, column)| rows[row][column]).sum();
        cages.push(Cage { cells, sum });
    }
    let solvable = with_cages(grid.edges(), &cages)?;
    Solution::checked(&solvable, &grid.grid())?;

    // A sum near the mean can be made in the most ways, so raising it shows least.
    let mean_sum = CAGE_CELLS * (size + 1) / 2;
    let raised = cages
        .iter_mut()
        .filter(|cage| cage.cells.len() == CAGE_CELLS)
        .min_by_key(|cage| cage.sum.abs_diff(mean_sum))
        .expect("nothing shuts in the first cage");
    raised.sum += 1;
    let unsolvable = with_cages(grid.edges(), &cages)?;
    Ok(Twins {
        satisfiable: towers_formula(&solvable, budget)?,
        unsatisfiable: towers_formula(&unsolvable, budget)?,
    })
}

fn random_grid(size: usize, seed: u64, budget: &Budget) -> Stoppable<Solution> {
    let recipe = Recipe {
        seed,
        ..Recipe::for_benchmarks(size)
    };
    match recipe.grid(GRID_STREAM, budget)? {
        Outcome::Found(grid) => Ok(grid),
        Outcome::Unknown(why) => Err(why.into()),
        Outcome::Impossible => Err(Error::self_check("a size has no Latin square").into()),
    }
}

/// Cuts the grid into connected groups. Each starts at the first free cell in reading order, and
/// grows by random free neighbours.
fn partition(size: usize, random: &mut Random) -> Vec<Vec<Cell>> {
    let mut free: Vec<Cell> = (0..size).cartesian_product(0..size).collect();
    let mut groups = Vec::new();
    while !free.is_empty() {
        let mut group = vec![free.remove(0)];
        while group.len() < CAGE_CELLS {
            let neighbours: Vec<usize> = free
                .iter()
                .positions(|&cell| touches(&group, cell))
                .collect();
            match neighbours.choose(random) {
                Some(&position) => group.push(free.remove(position)),
                None => break,
            }
        }
        groups.push(group);
    }
    groups
}

fn touches(group: &[Cell], (row, column): Cell) -> bool {
    group
        .iter()
        .any(|member| member.0.abs_diff(row) + member.1.abs_diff(column) == 1)
}

fn with_cages(mut puzzle: Puzzle, cages: &[Cage]) -> Stoppable<Puzzle> {
    for cage in cages {
        let name = |&(row, column): &Cell| format!("r{}c{}", row + 1, column + 1);
        let terms = cage.cells.iter().map(name).join(" + ");
        puzzle.constrain(&format!("{terms} = {}", cage.sum))?;
    }
    Ok(puzzle)
}
