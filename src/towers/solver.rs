//! Solve, count and unique, written once above the engines.

use super::engines::{Job, native};
use super::{Encoding, Engine, Puzzle, Solution};
use crate::base::outcome::{Stoppable, separate_stop};
use crate::{Budget, Error, Outcome, Result, Shard, Stats, Stop, sat};
use std::ops::ControlFlow;

/// Answers questions about puzzles. Every grid that it gives has passed [`check`](super::check).
#[derive(Clone, Debug, Default)]
pub struct Solver {
    engine: Engine,
    pub(super) encoding: Option<Encoding>,
    pub(super) sat: sat::Options,
    pub(super) budget: Budget,
    pub(super) stats: Stats,
}

/// Whether a puzzle that has a solution has just one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// This is proved to be the only solution.
    Unique(Solution),
    /// Here are two, and there may be more.
    Ambiguous(Solution, Solution),
}

impl Uniqueness {
    /// The one or two solutions.
    pub fn solutions(&self) -> impl Iterator<Item = &Solution> {
        match self {
            Self::Unique(only) => [Some(only), None],
            Self::Ambiguous(one, other) => [Some(one), Some(other)],
        }
        .into_iter()
        .flatten()
    }
}

/// How many answers there are, or how far the search got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Count {
    /// That is all of them.
    Exactly(u128),
    /// The visitor ended the search at this many, or this is the limit and there are more.
    AtLeast(u128),
    /// The budget ran out. [`Stats::solutions`] says how many had been found.
    Unknown(Stop),
}

impl Solver {
    /// Chooses the engine.
    #[must_use]
    pub fn engine(mut self, engine: Engine) -> Self {
        self.engine = engine;
        self
    }

    /// Chooses the encoding, and with [`Engine::Auto`] the engine that it belongs to.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.encoding = Some(encoding);
        self
    }

    /// Chooses the SAT solver and the parts of the encoding. Naming a solver or a proof makes
    /// [`Engine::Auto`] mean [`Engine::Sat`].
    #[must_use]
    pub fn sat(mut self, options: sat::Options) -> Self {
        self.sat = options;
        self
    }

    /// Sets what each call may spend.
    #[must_use]
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Figures about the last call.
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Checks that the choices go together, as every call does first.
    pub fn validate(&self) -> Result<()> {
        self.choice().map(drop)
    }

    /// One solution.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Outcome<Solution>> {
        Outcome::of(self.work(|job, stats| Ok(job.first(puzzle, 1, stats)?.pop())))
    }

    /// Whether there is no solution, one, or more.
    pub fn unique(&mut self, puzzle: &Puzzle) -> Result<Outcome<Uniqueness>> {
        Outcome::of(self.work(|job, stats| job.uniqueness(puzzle, stats)))
    }

    /// Gives `visit` every solution exactly once, in no promised order, until it breaks.
    /// The statistics that come with each name the engine, solver and encoding; their figures are final only afterwards.
    pub fn solve_all(
        &mut self,
        puzzle: &Puzzle,
        mut visit: impl FnMut(Solution, &Stats) -> ControlFlow<()>,
    ) -> Result<Count> {
        let run = self.work(|job, stats| job.solutions(puzzle, stats, &mut visit));
        self.tally(run)
    }

    /// The number of solutions, or [`Count::AtLeast`] the limit if there are more than that.
    pub fn count(&mut self, puzzle: &Puzzle, limit: Option<u128>) -> Result<Count> {
        self.count_parts(limit, |_| Ok(vec![puzzle.clone()]))
    }

    /// The number of solutions in one shard of the puzzle. The shards' counts add up to the whole, whatever
    /// engine and threads count each, provided that one release of this crate counts them all.
    pub fn count_shard(
        &mut self,
        puzzle: &Puzzle,
        shard: Shard,
        limit: Option<u128>,
    ) -> Result<Count> {
        self.count_parts(limit, |budget| {
            let cubes = native::cubes(
                puzzle,
                shard.parts().saturating_mul(32).min(1 << 20),
                budget,
            )?
            .into_iter()
            .enumerate();
            Ok(cubes
                .filter(|&(position, _)| shard.takes(position))
                .map(|(_, cube)| puzzle.with_cells(cube))
                .collect())
        })
    }

    fn count_parts(
        &mut self,
        limit: Option<u128>,
        parts: impl FnOnce(&Budget) -> Stoppable<Vec<Puzzle>>,
    ) -> Result<Count> {
        let enough = limit.map_or(u128::MAX, |limit| limit.saturating_add(1));
        let run = self.work(|job, stats| {
            parts(&job.budget)?
                .iter()
                .try_for_each(|part| job.count(part, enough, stats))
        });
        Ok(match (separate_stop(run)?, limit) {
            (Err(why), _) => Count::Unknown(why),
            (Ok(()), Some(limit)) if self.stats.solutions > limit => Count::AtLeast(limit),
            (Ok(()), _) => Count::Exactly(self.stats.solutions),
        })
    }

    pub(super) fn tally(&self, run: Stoppable<ControlFlow<()>>) -> Result<Count> {
        Ok(match separate_stop(run)? {
            Ok(ControlFlow::Continue(())) => Count::Exactly(self.stats.solutions),
            Ok(ControlFlow::Break(())) => Count::AtLeast(self.stats.solutions),
            Err(why) => Count::Unknown(why),
        })
    }

    /// Validates the choices, starts the clock and the statistics, and runs `task`.
    pub(super) fn work<T>(
        &mut self,
        task: impl FnOnce(&Job<'_>, &mut Stats) -> Stoppable<T>,
    ) -> Stoppable<T> {
        let (engine, encoding) = self.choice()?;
        self.stats = Stats {
            engine: engine.name(),
            ..Stats::default()
        };
        task(
            &Job {
                engine,
                encoding,
                sat: &self.sat,
                budget: self.budget.started(),
            },
            &mut self.stats,
        )
    }

    fn choice(&self) -> Result<(Engine, Encoding)> {
        let of_encoding = self.encoding.map(|encoding| {
            if encoding.is_smt() {
                Engine::Z3
            } else {
                Engine::Sat
            }
        });
        let wishes = [
            Some(self.engine)
                .filter(|&engine| engine != Engine::Auto)
                .map(|engine| (engine, format!("the {engine} engine"))),
            of_encoding
                .zip(self.encoding)
                .map(|(engine, encoding)| (engine, format!("the {encoding} encoding"))),
            self.sat
                .backend
                .as_ref()
                .map(|backend| (Engine::Sat, format!("the solver {backend}"))),
            self.sat
                .proof
                .as_ref()
                .map(|_| (Engine::Sat, "a proof".to_owned())),
        ];
        let mut wishes = wishes.into_iter().flatten();
        let (engine, first) = wishes.next().unwrap_or_default();
        if let Some((needed, other)) = wishes.find(|&(needed, _)| needed != engine) {
            return Err(Error::input(format!(
                "{other} needs the {needed} engine, so it does not go with {first}"
            )));
        }
        Ok((
            engine,
            self.encoding.unwrap_or_else(|| {
                if engine == Engine::Z3 {
                    Encoding::default_smt()
                } else {
                    Encoding::default()
                }
            }),
        ))
    }
}

impl Job<'_> {
    /// Checks and visits each solution, and counts them in the statistics.
    pub fn solutions(
        &self,
        puzzle: &Puzzle,
        stats: &mut Stats,
        visit: &mut dyn FnMut(Solution, &Stats) -> ControlFlow<()>,
    ) -> Stoppable<ControlFlow<()>> {
        let (mut found, mut flow) = (0, ControlFlow::Continue(()));
        let ended = self.enumerate(puzzle, stats, &mut |grid, stats| {
            found += 1;
            flow = visit(Solution::checked(puzzle, grid)?, stats);
            Ok(flow)
        });
        stats.solutions += found;
        ended.map(|()| flow)
    }

    /// The first solutions, at most `most`.
    pub fn first(
        &self,
        puzzle: &Puzzle,
        most: usize,
        stats: &mut Stats,
    ) -> Stoppable<Vec<Solution>> {
        let mut found = Vec::new();
        let _flow = self.solutions(puzzle, stats, &mut |solution, _| {
            found.push(solution);
            if found.len() < most {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        Ok(found)
    }

    pub fn uniqueness(&self, puzzle: &Puzzle, stats: &mut Stats) -> Stoppable<Option<Uniqueness>> {
        let mut found = self.first(puzzle, 2, stats)?.into_iter();
        match (found.next(), found.next()) {
            (Some(one), Some(other)) if one == other => {
                Err(Error::self_check("an engine gave the same grid twice").into())
            }
            (Some(one), Some(other)) => Ok(Some(Uniqueness::Ambiguous(one, other))),
            (only, _) => Ok(only.map(Uniqueness::Unique)),
        }
    }

    /// Adds the puzzle's solutions to the statistics, until those reach `enough`.
    fn count(&self, puzzle: &Puzzle, enough: u128, stats: &mut Stats) -> Stoppable<()> {
        let Some(mut wanted) = enough
            .checked_sub(stats.solutions)
            .filter(|&wanted| wanted > 0)
        else {
            return Ok(());
        };
        // The counter does not restart, so a few solutions of a hard puzzle come sooner by enumeration.
        if matches!(self.engine, Engine::Auto | Engine::Native) && wanted > 10_000 {
            stats.engine = Engine::Native.name();
            return native::count(puzzle, wanted, &self.budget, stats);
        }
        let mut tick = |_, _: &Stats| {
            wanted -= 1;
            if wanted > 0 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        self.solutions(puzzle, stats, &mut tick).map(drop)
    }
}
