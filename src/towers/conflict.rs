//! Why a puzzle is impossible: a set of its clues that conflict, none of which can be left out.

use super::encodings::{Counts, Model};
use super::{Clue, Encoding, Puzzle, Solver};
use crate::sat::Backend;
use crate::sat::cnf::Lit;
use crate::sat::session::Session;
use crate::{Outcome, Result, Stats};

impl Solver {
    /// A minimal set of conflicting clues, which is empty if the rules alone allow no grid.
    /// [`Outcome::Impossible`] means that there is no conflict: the puzzle has a solution.
    pub fn conflict(&mut self, puzzle: &Puzzle) -> Result<Outcome<Vec<Clue>>> {
        Outcome::of(self.work(|job, stats: &mut Stats| {
            let encoding = if job.encoding.is_smt() { Encoding::default() } else { job.encoding };
            let (mut session, mut suspects) = Session::load(job.sat, Backend::Cadical, &job.budget, stats, |cnf| {
                let model = Model::new(cnf, puzzle, encoding, Counts::Optional)?;
                let mut selector = |clue: Clue| {
                    let selector = cnf.variable();
                    model.literals(puzzle.size(), clue).into_iter().for_each(|literal| cnf.implies(selector, literal));
                    (clue, selector)
                };
                Ok(puzzle.clues().map(&mut selector).collect::<Vec<_>>())
            })?;
            let selectors = |clues: &[(Clue, Lit)]| clues.iter().map(|&(_, selector)| selector).collect::<Vec<_>>();
            if session.solve_assuming(&selectors(&suspects))? {
                return Ok(None);
            }
            suspects.retain(|&(_, selector)| session.blames(selector));
            let mut needed = Vec::new();
            while let Some(suspect) = suspects.pop() {
                if session.solve_assuming(&[selectors(&needed), selectors(&suspects)].concat())? {
                    needed.push(suspect);
                } else {
                    suspects.retain(|&(_, selector)| session.blames(selector));
                }
            }
            Ok(Some(needed.into_iter().rev().map(|(clue, _)| clue).collect()))
        }))
    }
}
