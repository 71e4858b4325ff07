//! Listing and counting all the solutions.

use crate::base::outcome::{Stoppable, separate_stop};
use crate::towers::engines::{ConfiguredEngine, Engine, native};
use crate::towers::{Puzzle, Solution, Solver};
use crate::{Budget, Result, Shard, Stats, Stop};
use std::ops::ControlFlow;

/// Up to this many solutions are counted by listing them. The native counter does not restart, so
/// the search finds a few solutions of a hard puzzle sooner.
const MAX_COUNTED_BY_LISTING: u128 = 10_000;

/// Each shard takes many cubes, so that their differences in size even out.
const CUBES_PER_SHARD: usize = 32;
/// All the shards together have about this many cubes at most.
const MAX_SHARED_CUBES: usize = 1 << 20;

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

impl Count {
    /// The count of a listing that has ended after `visited` answers.
    pub(in crate::towers) fn of_listing(
        ended: Stoppable<ControlFlow<()>>,
        visited: u128,
    ) -> Result<Self> {
        Ok(match separate_stop(ended)? {
            Ok(ControlFlow::Continue(())) => Self::Exactly(visited),
            Ok(ControlFlow::Break(())) => Self::AtLeast(visited),
            Err(why) => Self::Unknown(why),
        })
    }
}

impl Solver {
    /// Gives `visit` every solution exactly once, in no promised order, until it breaks.
    ///
    /// The statistics that come with each name the engine, solver and encoding; their figures are
    /// final only afterwards.
    pub fn solve_all(
        &mut self,
        puzzle: &Puzzle,
        mut visit: impl FnMut(Solution, &Stats) -> ControlFlow<()>,
    ) -> Result<Count> {
        let ended = self.ask(|engine, stats| engine.solutions(puzzle, stats, &mut visit));
        Count::of_listing(ended, self.stats().solutions)
    }

    /// The number of solutions, or [`Count::AtLeast`] the limit if there are more than that.
    pub fn count(&mut self, puzzle: &Puzzle, limit: Option<u128>) -> Result<Count> {
        self.count_in(puzzle, None, limit)
    }

    /// The number of solutions in one shard of the puzzle. The shards' counts add up to the whole,
    /// whatever engine and threads count each, provided that one release of this crate counts them
    /// all.
    pub fn count_shard(
        &mut self,
        puzzle: &Puzzle,
        shard: Shard,
        limit: Option<u128>,
    ) -> Result<Count> {
        self.count_in(puzzle, Some(shard), limit)
    }

    fn count_in(
        &mut self,
        puzzle: &Puzzle,
        shard: Option<Shard>,
        limit: Option<u128>,
    ) -> Result<Count> {
        // One solution past the limit shows that there are more.
        let enough = limit.map_or(u128::MAX, |limit| limit.saturating_add(1));
        let ended = self.ask(|engine, stats| {
            let parts = match shard {
                Some(shard) => parts_of_shard(puzzle, shard, &engine.budget)?,
                None => vec![puzzle.clone()],
            };
            for part in &parts {
                add_solutions(engine, part, enough, stats)?;
            }
            Ok(())
        });
        if let Err(why) = separate_stop(ended)? {
            return Ok(Count::Unknown(why));
        }
        let found = self.stats().solutions;
        match limit {
            Some(limit) if found > limit => Ok(Count::AtLeast(limit)),
            _ => Ok(Count::Exactly(found)),
        }
    }
}

/// Puzzles with more cells given, whose solutions together are the shard's.
fn parts_of_shard(puzzle: &Puzzle, shard: Shard, budget: &Budget) -> Stoppable<Vec<Puzzle>> {
    let wanted = shard
        .parts()
        .saturating_mul(CUBES_PER_SHARD)
        .min(MAX_SHARED_CUBES);
    let cubes = native::cubes(puzzle, wanted, budget)?;
    let mut parts = Vec::new();
    for (position, cube) in cubes.into_iter().enumerate() {
        if shard.takes(position) {
            parts.push(puzzle.with_cells(cube));
        }
    }
    Ok(parts)
}

/// Adds the puzzle's solutions to the statistics, until those reach `enough`.
fn add_solutions(
    engine: &ConfiguredEngine<'_>,
    puzzle: &Puzzle,
    enough: u128,
    stats: &mut Stats,
) -> Stoppable<()> {
    let mut wanted = enough.saturating_sub(stats.solutions);
    if wanted == 0 {
        return Ok(());
    }
    let may_use_counter = matches!(engine.kind, Engine::Auto | Engine::Native);
    if may_use_counter && wanted > MAX_COUNTED_BY_LISTING {
        // Constraints may contradict each other in a way that only SAT sees.
        let asks_sat = engine.kind == Engine::Auto && puzzle.has_constraints();
        if asks_sat
            && engine
                .first_solutions(puzzle, 1, &mut Stats::default())?
                .is_empty()
        {
            return Ok(());
        }
        stats.engine = Engine::Native.name();
        return native::count(puzzle, wanted, &engine.budget, stats);
    }
    let _flow = engine.solutions(puzzle, stats, &mut |_, _| {
        wanted -= 1;
        if wanted > 0 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    Ok(())
}
