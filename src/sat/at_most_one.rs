//! "At most one of these literals holds", four ways.
//!
//! Every auxiliary variable is defined in both directions, so none of them multiplies the models.

use super::cnf::{Cnf, Lit};
use super::options::AtMostOne;
use itertools::Itertools;

impl Cnf<'_> {
    pub fn at_most_one(&mut self, literals: &[Lit]) {
        let literals = literals
            .iter()
            .copied()
            .filter(|&literal| literal != Lit::FALSE)
            .collect_vec();
        match self.at_most_one {
            AtMostOne::Sequential => {
                let mut earlier = Lit::FALSE;
                for (&previous, &literal) in literals.iter().tuple_windows() {
                    earlier = self.or([earlier, previous]);
                    self.add([!earlier, !literal]);
                }
            }
            AtMostOne::Commander if literals.len() > 3 => {
                for group in literals.chunks(3) {
                    self.at_most_one(group);
                }
                let commanders = literals
                    .chunks(3)
                    .map(|group| self.or(group.iter().copied()))
                    .collect_vec();
                self.at_most_one(&commanders);
            }
            AtMostOne::Product if literals.len() > 3 => {
                let width = (literals.len() - 1).isqrt() + 1;
                let rows = literals
                    .chunks(width)
                    .map(|row| self.or(row.iter().copied()))
                    .collect_vec();
                let columns = (0..width)
                    .map(|at| self.or(literals[at..].iter().copied().step_by(width)))
                    .collect_vec();
                self.at_most_one(&rows);
                self.at_most_one(&columns);
            }
            _ => {
                for (at, &literal) in literals.iter().enumerate() {
                    for &earlier in &literals[..at] {
                        self.add([!earlier, !literal]);
                    }
                }
            }
        }
    }

    /// About how many clauses `at_most_one` takes for this many literals.
    pub fn at_most_one_size(&self, literals: usize) -> u64 {
        (if self.at_most_one == AtMostOne::Pairwise {
            literals * literals / 2
        } else {
            4 * literals
        }) as u64
    }

    pub fn exactly_one(&mut self, literals: &[Lit]) {
        self.add(literals.iter().copied());
        self.at_most_one(literals);
    }
}
