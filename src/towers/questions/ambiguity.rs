//! The search for a full set of counts that two different grids share.

use super::count::Count;
use super::solve::{Uniqueness, uniqueness};
use crate::base::outcome::Stoppable;
use crate::sat::Backend;
use crate::sat::cnf::Lit;
use crate::sat::session::SatSession;
use crate::towers::encodings::{Counts, GridFormula};
use crate::towers::engines::{ConfiguredEngine, Engine};
use crate::towers::proof::{Evidence, TowersClaim};
use crate::towers::{Puzzle, Solution, Solver};
use crate::{Error, Outcome, Result, Stats};
use rustc_hash::FxHashSet;
use std::ops::ControlFlow;

type PairVisitor<'a> = &'a mut dyn FnMut([Solution; 2], &Stats) -> ControlFlow<()>;

/// How many pairs are wanted, by which [`Engine::Auto`] chooses its search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    One,
    All,
}

impl Solver {
    /// Two different solutions of the puzzle that show the same 4N counts.
    /// [`Engine::Auto`] means [`Engine::Sat`] here.
    pub fn ambiguous(&mut self, puzzle: &Puzzle) -> Result<Outcome<[Solution; 2]>> {
        let mut first = None;
        let count = self.list_pairs(puzzle, Wanted::One, &mut |pair, _| {
            first = Some(pair);
            ControlFlow::Break(())
        })?;
        if let Count::Unknown(why) = count {
            return Ok(Outcome::Unknown(why));
        }
        Ok(first.map_or(Outcome::Impossible, Outcome::Found))
    }

    /// Gives `visit` one such pair for every such set of counts, until it breaks.
    /// [`Engine::Auto`] enumerates the grids here, which is far faster than blocking each.
    pub fn all_ambiguous(
        &mut self,
        puzzle: &Puzzle,
        mut visit: impl FnMut([Solution; 2], &Stats) -> ControlFlow<()>,
    ) -> Result<Count> {
        self.list_pairs(puzzle, Wanted::All, &mut visit)
    }

    fn list_pairs(
        &mut self,
        puzzle: &Puzzle,
        wanted: Wanted,
        visit: PairVisitor<'_>,
    ) -> Result<Count> {
        let mut pairs = 0;
        let ended = self.ask(|engine, stats| {
            let wants_proof = engine.sat.proof.is_some();
            let mut witnesses = Vec::new();
            let mut count_and_visit = |pair: [Solution; 2], stats: &Stats| {
                pairs += 1;
                if wants_proof {
                    witnesses.push(pair.clone());
                }
                visit(pair, stats)
            };
            let is_blocking = match engine.kind {
                Engine::Auto => wanted == Wanted::One,
                kind => kind == Engine::Sat,
            };
            let ended = if is_blocking {
                by_blocking(engine, puzzle, stats, &mut count_and_visit)
            } else {
                by_enumeration(engine, puzzle, stats, &mut count_and_visit)
            };
            // The answers to this question are pairs, and not the grids that were tried.
            stats.solutions = pairs;
            let flow = ended?;
            if flow.is_continue() {
                let evidence = Evidence::Ambiguous(witnesses);
                let claim = TowersClaim::new(puzzle, engine.encoding, evidence);
                claim.certify(engine.sat, &engine.budget, stats)?;
            }
            Ok(flow)
        });
        Count::of_listing(ended, pairs)
    }
}

/// The puzzle with all the counts of one of its solutions.
fn with_counts_of(puzzle: &Puzzle, solution: &Solution) -> Puzzle {
    puzzle.with_only(puzzle.clues().chain(solution.edges().clues()))
}

/// Solves, blocks that grid, and solves again under its counts. Then blocks those counts and starts
/// over.
fn by_blocking(
    engine: &ConfiguredEngine<'_>,
    puzzle: &Puzzle,
    stats: &mut Stats,
    visit: PairVisitor<'_>,
) -> Stoppable<ControlFlow<()>> {
    let ConfiguredEngine { sat, budget, .. } = engine;
    stats.encoding = Some(engine.encoding.name());
    let (mut session, formula) = SatSession::load(sat, Backend::Varisat, budget, stats, |cnf| {
        GridFormula::new(cnf, puzzle, engine.encoding, Counts::All)
    })?;
    while session.solve_counting(&[], stats)? {
        let first_grid = formula.cells.read(&mut session);
        let first = Solution::checked(puzzle, &first_grid)?;
        let mut same_counts: Vec<Lit> = Vec::new();
        for count in first.edges().clues() {
            same_counts.extend(formula.literals(puzzle.size(), count));
        }
        session.forbid(formula.cells.of(&first_grid));
        if session.solve_counting(&same_counts, stats)? {
            let second_grid = formula.cells.read(&mut session);
            let second = Solution::checked(&with_counts_of(puzzle, &first), &second_grid)?;
            if first == second {
                return Err(Error::self_check("the solver gave a blocked grid again").into());
            }
            if visit([first, second], stats).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        session.forbid(same_counts);
    }
    Ok(ControlFlow::Continue(()))
}

/// Takes each grid's counts, and asks whether they leave it unique.
fn by_enumeration(
    engine: &ConfiguredEngine<'_>,
    puzzle: &Puzzle,
    stats: &mut Stats,
    visit: PairVisitor<'_>,
) -> Stoppable<ControlFlow<()>> {
    let mut reported = FxHashSet::default();
    let mut flow = ControlFlow::Continue(());
    engine.grids(puzzle, stats, &mut |grid, stats| {
        let with_counts = with_counts_of(puzzle, &Solution::checked(puzzle, grid)?);
        if reported.contains(&with_counts) {
            return Ok(ControlFlow::Continue(()));
        }
        let found = uniqueness(engine, &with_counts, &mut Stats::default())?;
        if let Some(Uniqueness::Ambiguous(one, other)) = found {
            reported.insert(with_counts);
            flow = visit([one, other], stats);
        }
        Ok(flow)
    })?;
    Ok(flow)
}
