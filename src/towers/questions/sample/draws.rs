//! Sampling: from a list where the solutions are few, and otherwise without listing them.

use super::turns::Sampler;
use crate::base::outcome::Stoppable;
use crate::base::random;
use crate::towers::engines::{ConfiguredEngine, Engine};
use crate::towers::puzzle::Grid;
use crate::towers::{Count, Puzzle, Solution, Solver};
use crate::{Result, Stats, Stop};
use rand::distr::Distribution;
use rand::distr::slice::{Choose, Empty};
use std::ops::ControlFlow;

/// The native engine lists up to this many solutions.
const MAX_LISTED: usize = 1000;

impl Solver {
    /// Gives `visit` independent draws, each exactly uniform over the solutions, until it breaks.
    ///
    /// The result is then [`Count::AtLeast`] the number of draws. It is `Count::Exactly(0)` if
    /// there is no solution. A seed gives the same draws within a release on any number of threads,
    /// provided that the budget has 64 MiB of memory or more.
    ///
    /// No approximate method stands in. With [`Engine::Auto`] or [`Engine::Native`] it is quick if
    /// the solutions can be counted, or if the grid is at most 11 cells wide and has few clues. In
    /// between, as on a 9x9 grid with a dozen counts, it runs until the budget stops it. Any other
    /// engine lists all the solutions first.
    pub fn sample(
        &mut self,
        puzzle: &Puzzle,
        seed: u64,
        mut visit: impl FnMut(Solution, &Stats) -> ControlFlow<()>,
    ) -> Result<Count> {
        let mut draws = 0;
        let ended = self.ask(|engine, stats| {
            let mut counting_visit = |solution, stats: &Stats| {
                draws += 1;
                visit(solution, stats)
            };
            let ended = sample(engine, puzzle, seed, stats, &mut counting_visit);
            stats.solutions = draws;
            ended
        });
        Count::of_listing(ended, draws)
    }
}

/// Draws until the visitor breaks. It returns `Continue` only if there is nothing to draw.
fn sample(
    engine: &ConfiguredEngine<'_>,
    puzzle: &Puzzle,
    seed: u64,
    stats: &mut Stats,
    visit: &mut dyn FnMut(Solution, &Stats) -> ControlFlow<()>,
) -> Stoppable<ControlFlow<()>> {
    let mut source = Source::new(engine, puzzle, stats)?;
    let mut random = random::stream(seed, 0);
    loop {
        engine.budget.check()?;
        let grid = match &mut source {
            Source::List(grids) => match Choose::new(grids) {
                Ok(uniform) => uniform.sample(&mut random).clone(),
                Err(Empty) => return Ok(ControlFlow::Continue(())),
            },
            Source::Unlisted(sampler) => sampler.draw(&mut random, stats)?,
        };
        if visit(Solution::checked(puzzle, &grid)?, stats).is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
}

/// Where the draws come from.
enum Source<'a> {
    /// All the solutions. They are sorted, so that the engine's order does not affect the draws.
    List(Vec<Grid>),
    Unlisted(Sampler<'a>),
}

impl<'a> Source<'a> {
    fn new(
        engine: &'a ConfiguredEngine<'_>,
        puzzle: &'a Puzzle,
        stats: &mut Stats,
    ) -> Stoppable<Self> {
        let must_list = !matches!(engine.kind, Engine::Auto | Engine::Native);
        let most = if must_list {
            // A growing list may have room for as many again.
            let bytes_per_grid = 2 * size_of::<Grid>() + puzzle.size().pow(2);
            engine.budget.bytes() / bytes_per_grid
        } else {
            MAX_LISTED
        };
        let mut grids = Vec::new();
        let flow = engine.solutions(puzzle, stats, &mut |solution, _| {
            if grids.len() == most {
                return ControlFlow::Break(());
            }
            grids.push(solution.grid());
            ControlFlow::Continue(())
        })?;
        if flow.is_continue() {
            grids.sort_unstable();
            return Ok(Self::List(grids));
        }
        if must_list {
            return Err(Stop::Memory.into());
        }
        stats.engine = Engine::Native.name();
        Ok(Self::Unlisted(Sampler::new(puzzle, &engine.budget)?))
    }
}
