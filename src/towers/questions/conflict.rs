//! Why a puzzle is impossible: a set of its clues that conflict, none of which can be left out.
//!
//! Each clue holds only under an assumption of its own, its *selector*. The set starts as the
//! solver's failed core, and shrinks by trying to do without each of its clues in turn. Constraints
//! are either rules that always hold, or have selectors as clues do.

use crate::base::outcome::{Stoppable, separate_stop};
use crate::sat::Backend;
use crate::sat::cnf::{Cnf, Lit};
use crate::sat::session::SatSession;
use crate::towers::encodings::{Counts, Encoding, GridFormula};
use crate::towers::engines::ConfiguredEngine;
use crate::towers::{Clue, Puzzle, Solver};
use crate::{Outcome, Result, Stats, Stop};

/// What keeps a puzzle from having a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Conflict {
    /// These clues, none of which can be left out. There are none if the rules and the constraints
    /// alone allow no grid.
    Clues(Vec<Clue>),
    /// Nothing: the puzzle has a solution.
    Solvable,
    /// The search stopped early.
    Unknown(Stop),
}

/// A part of a puzzle that can be left out.
#[derive(Clone, Copy)]
enum Premise<'a> {
    Clue(Clue),
    Constraint(&'a str),
}

/// A premise that holds while its selector is assumed.
struct OptionalPremise<'a> {
    premise: Premise<'a>,
    selector: Lit,
}

/// Gives a formula whose premises can be assumed.
type Selectors =
    for<'a> fn(&mut Cnf<'_>, &'a Puzzle, Encoding) -> Stoppable<Vec<OptionalPremise<'a>>>;

impl Solver {
    /// A minimal set of clues that conflict, from a SAT solver's failed assumptions. The puzzle's
    /// constraints count as rules; [`core`](Self::core) also says which of them are to blame.
    pub fn conflict(&mut self, puzzle: &Puzzle) -> Result<Conflict> {
        let ended = self.ask(|engine, stats| minimal_core(engine, puzzle, select_clues, stats));
        Ok(match separate_stop(ended)? {
            Ok(Some(core)) => Conflict::Clues(core.clues().collect()),
            Ok(None) => Conflict::Solvable,
            Err(why) => Conflict::Unknown(why),
        })
    }

    /// The puzzle with only some of its clues and constraints, which conflict, and none of which
    /// can be left out. [`Outcome::Impossible`] says that there is no such set, because the puzzle
    /// has a solution.
    ///
    /// ```
    /// use ziggusat::towers::{Puzzle, Solver};
    ///
    /// let mut puzzle: Puzzle = r#"{"top": [1, 0, 0, 2]}"#.parse()?;
    /// puzzle.constrain("r1c1 < r1c2")?;
    /// puzzle.constrain("r4c4 != 2")?;
    /// let core = Solver::default().core(&puzzle)?.found().unwrap();
    /// assert_eq!(core.clues().count(), 1);
    /// assert!(core.constraints().eq(["r1c1 < r1c2"]));
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn core(&mut self, puzzle: &Puzzle) -> Result<Outcome<Puzzle>> {
        Outcome::of(self.ask(|engine, stats| minimal_core(engine, puzzle, select_all, stats)))
    }
}

/// The puzzle's grid with a minimal set of premises that conflict, if they do.
fn minimal_core(
    engine: &ConfiguredEngine<'_>,
    puzzle: &Puzzle,
    selectors: Selectors,
    stats: &mut Stats,
) -> Stoppable<Option<Puzzle>> {
    let ConfiguredEngine { sat, budget, .. } = engine;
    let encoding = if engine.encoding.is_smt() {
        Encoding::default()
    } else {
        engine.encoding
    };
    let (mut session, mut untested) =
        SatSession::load(sat, Backend::Cadical, budget, stats, |cnf| {
            selectors(cnf, puzzle, encoding)
        })?;
    let mut needed = Vec::new();
    if solve_or_keep_core(&mut session, &needed, &mut untested)? {
        return Ok(None);
    }
    // The needed and the untested premises together always conflict.
    while let Some(left_out) = untested.pop() {
        if solve_or_keep_core(&mut session, &needed, &mut untested)? {
            needed.push(left_out);
        }
    }

    let mut core = puzzle.without_constraints().with_only([]);
    for optional in needed.iter().rev() {
        match optional.premise {
            Premise::Clue(clue) => core.set(clue),
            Premise::Constraint(text) => core.constrain(text)?,
        }
    }
    Ok(Some(core))
}

/// The clues can be assumed, and the constraints are required.
fn select_clues<'a>(
    cnf: &mut Cnf<'_>,
    puzzle: &'a Puzzle,
    encoding: Encoding,
) -> Stoppable<Vec<OptionalPremise<'a>>> {
    let formula = GridFormula::new(cnf, puzzle, encoding, Counts::Optional)?;
    Ok(optional_clues(cnf, puzzle, &formula))
}

/// The clues and the constraints can be assumed.
fn select_all<'a>(
    cnf: &mut Cnf<'_>,
    puzzle: &'a Puzzle,
    encoding: Encoding,
) -> Stoppable<Vec<OptionalPremise<'a>>> {
    let (formula, truths) = GridFormula::with_optional_constraints(cnf, puzzle, encoding)?;
    let mut premises = optional_clues(cnf, puzzle, &formula);
    for (text, truth) in puzzle.constraints().zip(truths) {
        premises.push(optional(cnf, Premise::Constraint(text), truth.equals(1)));
    }
    Ok(premises)
}

fn optional_clues<'a>(
    cnf: &mut Cnf<'_>,
    puzzle: &Puzzle,
    formula: &GridFormula,
) -> Vec<OptionalPremise<'a>> {
    let mut premises = Vec::new();
    for clue in puzzle.clues() {
        let literals = formula.literals(puzzle.size(), clue);
        premises.push(optional(cnf, Premise::Clue(clue), literals));
    }
    premises
}

/// Gives a selector to a premise that holds when both the literals do.
fn optional<'a>(
    cnf: &mut Cnf<'_>,
    premise: Premise<'a>,
    literals: [Lit; 2],
) -> OptionalPremise<'a> {
    let selector = cnf.variable();
    for literal in literals {
        cnf.implies(selector, literal);
    }
    OptionalPremise { premise, selector }
}

/// Whether some grid keeps all these premises. If none does, the untested ones outside the failed
/// core are dropped.
fn solve_or_keep_core(
    session: &mut SatSession,
    needed: &[OptionalPremise<'_>],
    untested: &mut Vec<OptionalPremise<'_>>,
) -> Stoppable<bool> {
    let mut selectors: Vec<Lit> = needed.iter().map(|optional| optional.selector).collect();
    selectors.extend(untested.iter().map(|optional| optional.selector));
    if session.solve_assuming(&selectors)? {
        return Ok(true);
    }
    untested.retain(|optional| session.is_in_failed_core(optional.selector));
    Ok(false)
}
