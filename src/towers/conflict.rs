//! Why a puzzle is impossible: a set of its clues that conflict, none of which can be left out.

use super::encodings::{Counts, GridFormula};
use super::{Clue, Encoding, Puzzle, Solver};
use crate::base::outcome::separate_stop;
use crate::sat::Backend;
use crate::sat::cnf::Lit;
use crate::sat::session::Session;
use crate::{Result, Stats, Stop};

/// What keeps a puzzle from having a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Conflict {
    /// These clues, none of which can be left out. There are none if the rules alone allow no grid.
    Clues(Vec<Clue>),
    /// Nothing: the puzzle has a solution.
    Solvable,
    /// The search stopped early.
    Unknown(Stop),
}

impl Solver {
    /// A minimal set of clues that conflict, from a SAT solver's failed assumptions.
    pub fn conflict(&mut self, puzzle: &Puzzle) -> Result<Conflict> {
        let run = self.work(|job, stats: &mut Stats| {
            let encoding = if job.encoding.is_smt() {
                Encoding::default()
            } else {
                job.encoding
            };
            let (mut session, mut suspects) =
                Session::load(job.sat, Backend::Cadical, &job.budget, stats, |cnf| {
                    let model = GridFormula::new(cnf, puzzle, encoding, Counts::Optional)?;
                    let mut selector = |clue: Clue| {
                        let selector = cnf.variable();
                        model
                            .literals(puzzle.size(), clue)
                            .into_iter()
                            .for_each(|literal| cnf.implies(selector, literal));
                        (clue, selector)
                    };
                    Ok(puzzle.clues().map(&mut selector).collect::<Vec<_>>())
                })?;
            let selectors = |clues: &[(Clue, Lit)]| {
                clues
                    .iter()
                    .map(|&(_, selector)| selector)
                    .collect::<Vec<_>>()
            };
            if session.solve_assuming(&selectors(&suspects))? {
                return Ok(Conflict::Solvable);
            }
            suspects.retain(|&(_, selector)| session.is_in_failed_core(selector));
            let mut needed = Vec::new();
            while let Some(suspect) = suspects.pop() {
                if session.solve_assuming(&[selectors(&needed), selectors(&suspects)].concat())? {
                    needed.push(suspect);
                } else {
                    suspects.retain(|&(_, selector)| session.is_in_failed_core(selector));
                }
            }
            Ok(Conflict::Clues(
                needed.into_iter().rev().map(|(clue, _)| clue).collect(),
            ))
        });
        Ok(separate_stop(run)?.unwrap_or_else(Conflict::Unknown))
    }
}
