//! The search for a full set of counts that two different grids share.

use super::encodings::{Counts, GridFormula};
use super::engines::Job;
use super::{Count, Engine, Puzzle, Solution, Solver, Uniqueness};
use crate::base::outcome::Stoppable;
use crate::sat::Backend;
use crate::sat::cnf::Lit;
use crate::sat::session::Session;
use crate::{Error, Outcome, Result, Stats};
use rustc_hash::FxHashSet;
use std::ops::ControlFlow;

type VisitPair<'a> = &'a mut dyn FnMut([Solution; 2], &Stats) -> ControlFlow<()>;

impl Solver {
    /// Two different solutions of the puzzle that show the same 4N counts.
    /// [`Engine::Auto`] means [`Engine::Sat`] here.
    pub fn ambiguous(&mut self, puzzle: &Puzzle) -> Result<Outcome<[Solution; 2]>> {
        let mut first = None;
        let count = self.all_ambiguous(puzzle, |pair, _| {
            first = Some(pair);
            ControlFlow::Break(())
        })?;
        Ok(match count {
            Count::Unknown(why) => Outcome::Unknown(why),
            _ => first.map_or(Outcome::Impossible, Outcome::Found),
        })
    }

    /// Gives `visit` one such pair for every such set of counts, until it breaks.
    pub fn all_ambiguous(
        &mut self,
        puzzle: &Puzzle,
        mut visit: impl FnMut([Solution; 2], &Stats) -> ControlFlow<()>,
    ) -> Result<Count> {
        let mut sets = 0;
        let mut counted = |pair: [Solution; 2], stats: &Stats| {
            sets += 1;
            visit(pair, stats)
        };
        let run = self.work(|job, stats| match job.engine {
            Engine::Auto | Engine::Sat => by_blocking(job, puzzle, stats, &mut counted),
            _ => by_enumeration(job, puzzle, stats, &mut counted),
        });
        self.stats.solutions = sets;
        self.tally(run)
    }
}

/// The puzzle with all the counts of one of its solutions.
fn under_counts(puzzle: &Puzzle, solution: &Solution) -> Puzzle {
    puzzle.with_only(puzzle.clues().chain(solution.edges().clues()))
}

/// Solve, block that grid, and solve again under its counts. Then block those counts and start over.
fn by_blocking(
    job: &Job<'_>,
    puzzle: &Puzzle,
    stats: &mut Stats,
    visit: VisitPair<'_>,
) -> Stoppable<ControlFlow<()>> {
    stats.encoding = Some(job.encoding.name());
    let (mut session, model) =
        Session::load(job.sat, Backend::Varisat, &job.budget, stats, |cnf| {
            GridFormula::new(cnf, puzzle, job.encoding, Counts::All)
        })?;
    let mut found_any = false;
    while session.solve()? {
        let grid = model.cells.read(&mut session);
        let first = Solution::checked(puzzle, &grid)?;
        let same_counts: Vec<Lit> = first
            .edges()
            .clues()
            .flat_map(|clue| model.literals(puzzle.size(), clue))
            .collect();
        session.forbid(model.cells.of(&grid));
        if session.solve_assuming(&same_counts)? {
            let second = Solution::checked(
                &under_counts(puzzle, &first),
                &model.cells.read(&mut session),
            )?;
            if first == second {
                return Err(Error::self_check("the solver gave a blocked grid again").into());
            }
            found_any = true;
            if visit([first, second], stats).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        session.forbid(same_counts);
    }
    if !found_any && job.sat.proof.is_some() {
        certify_none(job, puzzle)?;
    }
    Ok(ControlFlow::Continue(()))
}

/// The blocked counts rest on answers under assumptions, so the proof is of the two-grid formula instead.
fn certify_none(job: &Job<'_>, puzzle: &Puzzle) -> Stoppable<()> {
    let (session, ()) = Session::load(
        job.sat,
        Backend::Varisat,
        &job.budget,
        &mut Stats::default(),
        |cnf| {
            let (one, other) = (
                GridFormula::new(cnf, puzzle, job.encoding, Counts::All)?,
                GridFormula::new(cnf, puzzle, job.encoding, Counts::All)?,
            );
            one.require_ambiguous_pair(cnf, &other);
            Ok(())
        },
    )?;
    session.certify("no two grids share all their counts")
}

/// For any other engine: take each grid's counts, and ask whether they leave it unique.
fn by_enumeration(
    job: &Job<'_>,
    puzzle: &Puzzle,
    stats: &mut Stats,
    visit: VisitPair<'_>,
) -> Stoppable<ControlFlow<()>> {
    let (mut reported, mut flow) = (FxHashSet::default(), ControlFlow::Continue(()));
    job.enumerate(puzzle, stats, &mut |grid, stats| {
        let full = under_counts(puzzle, &Solution::checked(puzzle, grid)?);
        if !reported.contains(&full)
            && let Some(Uniqueness::Ambiguous(one, other)) =
                job.uniqueness(&full, &mut Stats::default())?
        {
            reported.insert(full);
            flow = visit([one, other], stats);
        }
        Ok(flow)
    })?;
    Ok(flow)
}
