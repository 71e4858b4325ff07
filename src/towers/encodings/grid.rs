//! The variables "this cell has this height", and the rules that make them a Latin square.

use crate::base::outcome::Stoppable;
use crate::sat::cnf::{Cnf, Lit};
use crate::sat::session::Session;
use crate::towers::puzzle::Grid;
use crate::towers::{PARK, Puzzle};
use itertools::Itertools;

pub struct Cells {
    /// By cell, then by height from 0. A height that the rules lack is false.
    literals: Vec<Vec<Lit>>,
}

impl Cells {
    /// A grid under the puzzle's rules, without its clues.
    pub(super) fn new(cnf: &mut Cnf<'_>, puzzle: &Puzzle) -> Stoppable<Self> {
        let (size, rules) = (puzzle.size(), puzzle.rules());
        let mut variable = |height: usize| {
            if height < rules.lowest() {
                Lit::FALSE
            } else {
                cnf.variable()
            }
        };
        let literals = (0..size * size)
            .map(|_| (0..=puzzle.tallest()).map(&mut variable).collect_vec())
            .collect_vec();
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
                match (height, rules.parks) {
                    (PARK, parks @ 2..) => cnf.exactly(parks, &places),
                    _ => cnf.exactly_one(&places),
                }
            }
        }
        Ok(Self { literals })
    }

    pub fn has(&self, cell: usize, height: usize) -> Lit {
        self.literals[cell]
            .get(height)
            .copied()
            .unwrap_or(Lit::FALSE)
    }

    /// Every variable, as cell, height and literal.
    pub fn all(&self) -> impl Iterator<Item = (usize, usize, Lit)> {
        let cells = self.literals.iter().enumerate();
        let all = cells.flat_map(|(cell, heights)| {
            heights
                .iter()
                .enumerate()
                .map(move |(height, &literal)| (cell, height, literal))
        });
        all.filter(|&(.., literal)| literal != Lit::FALSE)
    }

    /// The literals that hold in this grid.
    pub fn of(&self, grid: &[u8]) -> impl Iterator<Item = Lit> {
        grid.iter()
            .enumerate()
            .map(|(cell, &height)| self.has(cell, height.into()))
    }

    /// The grid of the model just found.
    pub fn read(&self, session: &mut Session) -> Grid {
        let mut height = |cell: &Vec<Lit>| {
            cell.iter()
                .position(|&literal| session.holds(literal))
                .map_or(u8::MAX, |height| height as u8)
        };
        self.literals.iter().map(&mut height).collect()
    }
}
