//! "At most one of these literals holds", four ways.
//!
//! Every auxiliary variable is defined in both directions, so none of them multiplies the models.

use super::cnf::{Cnf, Lit};
use super::options::AtMostOne;
use itertools::Itertools;

/// The recursive encodings leave a group of at most this many literals to the pairwise one.
const SMALL_GROUP: usize = 3;

impl Cnf<'_> {
    pub fn exactly_one(&mut self, literals: &[Lit]) {
        self.add(literals.iter().copied());
        self.at_most_one(literals);
    }

    pub fn at_most_one(&mut self, literals: &[Lit]) {
        let mut literals = literals.to_vec();
        literals.retain(|&literal| literal != Lit::FALSE);
        let is_large = literals.len() > SMALL_GROUP;
        match self.at_most_one {
            AtMostOne::Sequential => self.at_most_one_sequential(&literals),
            AtMostOne::Commander if is_large => self.at_most_one_commander(&literals),
            AtMostOne::Product if is_large => self.at_most_one_product(&literals),
            _ => self.at_most_one_pairwise(&literals),
        }
    }

    /// About how many clauses `at_most_one` takes for this many literals.
    pub fn at_most_one_size(&self, literals: usize) -> u64 {
        let literals = literals as u64;
        if self.at_most_one == AtMostOne::Pairwise {
            literals * literals / 2
        } else {
            4 * literals
        }
    }

    fn at_most_one_pairwise(&mut self, literals: &[Lit]) {
        for (at, &literal) in literals.iter().enumerate() {
            for &earlier in &literals[..at] {
                self.add([!earlier, !literal]);
            }
        }
    }

    fn at_most_one_sequential(&mut self, literals: &[Lit]) {
        let mut any_earlier = Lit::FALSE;
        for (&previous, &literal) in literals.iter().tuple_windows() {
            any_earlier = self.or([any_earlier, previous]);
            self.add([!any_earlier, !literal]);
        }
    }

    /// A group's commander holds exactly when one of the group does.
    fn at_most_one_commander(&mut self, literals: &[Lit]) {
        for group in literals.chunks(SMALL_GROUP) {
            self.at_most_one(group);
        }
        let commanders = literals
            .chunks(SMALL_GROUP)
            .map(|group| self.or(group.iter().copied()))
            .collect_vec();
        self.at_most_one(&commanders);
    }

    /// The literals fill the smallest square that holds them, row by row. Two that hold would
    /// differ in their row or in their column.
    fn at_most_one_product(&mut self, literals: &[Lit]) {
        let width = (literals.len() - 1).isqrt() + 1;
        let rows = literals
            .chunks(width)
            .map(|row| self.or(row.iter().copied()))
            .collect_vec();
        let columns = (0..width)
            .map(|column| self.or(literals[column..].iter().copied().step_by(width)))
            .collect_vec();
        self.at_most_one(&rows);
        self.at_most_one(&columns);
    }
}
