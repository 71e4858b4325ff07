//! The variables "this cell has this height", and the rules that make them a Latin square.

use crate::base::outcome::Stoppable;
use crate::sat::cnf::{Cnf, Lit};
use crate::sat::session::SatSession;
use crate::towers::puzzle::{Grid, NO_HEIGHT};
use crate::towers::{PARK, Puzzle};
use itertools::Itertools;

pub struct Cells {
    /// By cell, then by height from 0. A height that the rules lack is false.
    literals: Vec<Vec<Lit>>,
}

impl Cells {
    /// A grid under the puzzle's rules, without its clues.
    pub(super) fn new(cnf: &mut Cnf<'_>, puzzle: &Puzzle) -> Stoppable<Self> {
        let size = puzzle.size();
        let rules = puzzle.rules();
        let mut literals = vec![vec![Lit::FALSE; puzzle.tallest() + 1]; size * size];
        for cell in &mut literals {
            for height in puzzle.heights() {
                cell[height] = cnf.variable();
            }
        }
        for cell in &literals {
            cnf.exactly_one(cell);
        }
        for group in rules.groups(size) {
            cnf.checkpoint()?;
            for height in puzzle.heights() {
                let places = group
                    .iter()
                    .map(|&cell| literals[cell][height])
                    .collect_vec();
                if height == PARK && rules.parks > 1 {
                    cnf.exactly(rules.parks, &places);
                } else {
                    cnf.exactly_one(&places);
                }
            }
        }
        Ok(Self { literals })
    }

    /// "The cell has this height."
    pub fn has(&self, cell: usize, height: usize) -> Lit {
        self.literals[cell]
            .get(height)
            .copied()
            .unwrap_or(Lit::FALSE)
    }

    /// Every variable, as cell, height and literal.
    pub fn all(&self) -> impl Iterator<Item = (usize, usize, Lit)> {
        let mut variables = Vec::new();
        for (cell, literals) in self.literals.iter().enumerate() {
            for (height, &literal) in literals.iter().enumerate() {
                if literal != Lit::FALSE {
                    variables.push((cell, height, literal));
                }
            }
        }
        variables.into_iter()
    }

    /// The literals that hold in this grid.
    pub fn of(&self, grid: &[u8]) -> impl Iterator<Item = Lit> {
        grid.iter()
            .enumerate()
            .map(|(cell, &height)| self.has(cell, height.into()))
    }

    /// The grid of the assignment that the solver has just found.
    pub fn read(&self, session: &mut SatSession) -> Grid {
        let mut grid = Grid::with_capacity(self.literals.len());
        for literals in &self.literals {
            let height = literals.iter().position(|&literal| session.holds(literal));
            grid.push(height.map_or(NO_HEIGHT, |height| height as u8));
        }
        grid
    }
}
