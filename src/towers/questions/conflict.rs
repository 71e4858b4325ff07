//! Why a puzzle is impossible: a set of its clues that conflict, none of which can be left out.
//!
//! Each clue holds only under an assumption of its own, its *selector*. The set starts as the
//! solver's failed core, and shrinks by trying to do without each of its clues in turn.

use crate::base::outcome::{Stoppable, separate_stop};
use crate::sat::Backend;
use crate::sat::cnf::{Cnf, Lit};
use crate::sat::session::SatSession;
use crate::towers::encodings::{Counts, Encoding, GridFormula};
use crate::towers::engines::ConfiguredEngine;
use crate::towers::{Clue, Puzzle, Solver};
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

/// A clue that holds while its selector is assumed.
struct OptionalClue {
    clue: Clue,
    selector: Lit,
}

impl Solver {
    /// A minimal set of clues that conflict, from a SAT solver's failed assumptions.
    pub fn conflict(&mut self, puzzle: &Puzzle) -> Result<Conflict> {
        let ended = self.ask(|engine, stats| minimal_conflict(engine, puzzle, stats));
        Ok(separate_stop(ended)?.unwrap_or_else(Conflict::Unknown))
    }
}

fn minimal_conflict(
    engine: &ConfiguredEngine<'_>,
    puzzle: &Puzzle,
    stats: &mut Stats,
) -> Stoppable<Conflict> {
    let ConfiguredEngine { sat, budget, .. } = engine;
    let encoding = if engine.encoding.is_smt() {
        Encoding::default()
    } else {
        engine.encoding
    };
    let (mut session, mut untested) =
        SatSession::load(sat, Backend::Cadical, budget, stats, |cnf| {
            encode_with_selectors(cnf, puzzle, encoding)
        })?;
    let mut needed = Vec::new();
    if solve_or_keep_core(&mut session, &needed, &mut untested)? {
        return Ok(Conflict::Solvable);
    }
    // The needed and the untested clues together always conflict.
    while let Some(left_out) = untested.pop() {
        if solve_or_keep_core(&mut session, &needed, &mut untested)? {
            needed.push(left_out);
        }
    }
    let in_puzzle_order = needed.iter().rev().map(|optional| optional.clue);
    Ok(Conflict::Clues(in_puzzle_order.collect()))
}

fn encode_with_selectors(
    cnf: &mut Cnf<'_>,
    puzzle: &Puzzle,
    encoding: Encoding,
) -> Stoppable<Vec<OptionalClue>> {
    let formula = GridFormula::new(cnf, puzzle, encoding, Counts::Optional)?;
    let mut clues = Vec::new();
    for clue in puzzle.clues() {
        let selector = cnf.variable();
        for literal in formula.literals(puzzle.size(), clue) {
            cnf.implies(selector, literal);
        }
        clues.push(OptionalClue { clue, selector });
    }
    Ok(clues)
}

/// Whether some grid keeps all these clues. If none does, the untested clues outside the failed
/// core are dropped.
fn solve_or_keep_core(
    session: &mut SatSession,
    needed: &[OptionalClue],
    untested: &mut Vec<OptionalClue>,
) -> Stoppable<bool> {
    let clues = needed.iter().chain(untested.iter());
    let selectors: Vec<Lit> = clues.map(|optional| optional.selector).collect();
    if session.solve_assuming(&selectors)? {
        return Ok(true);
    }
    untested.retain(|optional| session.is_in_failed_core(optional.selector));
    Ok(false)
}
