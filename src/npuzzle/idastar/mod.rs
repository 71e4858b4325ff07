//! The tuned IDA*: moves made in place, estimates updated by difference, and duplicate paths cut by an automaton.

mod automaton;
mod guides;
mod prices;
mod walker;

pub(super) use prices::Prices;

use super::costs::in_units;
use super::pdb::PatternSet;
use super::position::Position;
use super::{Costs, Move};
use crate::{Budget, Progress, Stats, Stop, threads};
use automaton::Automaton;
use guides::{Guide, Lines, Patterns, Priced};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use walker::{Exit, Tally, Walker};

pub(super) struct Search<'a> {
    pub start: &'a Position,
    pub costs: Costs,
    /// Without tables, whether linear conflicts are added to the Manhattan distance.
    pub conflicts: bool,
    pub tables: Option<&'a PatternSet>,
    /// The search gives up once it has generated this many nodes.
    pub patience: u64,
    pub budget: &'a Budget,
}

/// Nodes in a round from which the next is worth sharing among threads, and the tables worth huge pages.
const WORTH_THREADS: u64 = 50_000;
const WORTH_HUGE_PAGES: u64 = 5_000_000;

impl Search<'_> {
    /// A cheapest solution of a solvable position, or `None` if patience ran out.
    pub fn run(&self, stats: &mut Stats) -> Result<Option<Vec<Move>>, Stop> {
        let prices = Prices::new(self.costs, self.start.shape, self.start.blank, self.start.blank_home);
        let lines = Lines::new(self.start, self.conflicts);
        let Some(set) = self.tables else {
            return match prices.are_even() {
                true => self.deepen(prices, || lines.clone(), stats),
                false => self.deepen(prices, || Priced { prices, lines: lines.clone(), total: lines.clone() }, stats),
            };
        };
        match (prices.are_even(), &set.views(self.start)[..]) {
            (true, [one, mirror]) => self.deepen(prices, || Patterns::new(set, [one, mirror], self.start), stats),
            (true, views) => self.deepen(prices, || Patterns::new(set, [&views[0]], self.start), stats),
            (false, views) => {
                let total = || Patterns::new(set, [&views[0], &views[views.len() - 1]], self.start);
                self.deepen(prices, || Priced { prices, lines: lines.clone(), total: total() }, stats)
            }
        }
    }

    fn deepen<G: Guide>(
        &self,
        prices: Prices,
        guide: impl Fn() -> G,
        stats: &mut Stats,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let (mut bound, mut last_round) = (guide().estimate(), 0);
        loop {
            let lower_bound = in_units(prices.real(bound));
            stats.lower_bound = Some(stats.lower_bound.map_or(lower_bound, |known| known.max(lower_bound)));
            self.budget.report(Progress::LowerBound(lower_bound));
            self.budget.check()?;
            if last_round > WORTH_HUGE_PAGES {
                self.tables.into_iter().flat_map(|set| &set.patterns).for_each(|pattern| pattern.move_to_huge_pages());
            }
            // A path that is cut for an equally long one may be the cheaper, unless all moves cost the same.
            let automaton = Automaton::for_round(self.start.shape, if prices.are_even() { last_round } else { 0 });
            let solved = AtomicBool::new(false);
            let walker = Walker::new(self, guide(), &automaton, bound, &solved);
            let (tally, ended) = self.round(walker, last_round, &solved);
            stats.expanded += tally.expanded;
            stats.generated += tally.generated;
            match ended {
                Ok(()) if stats.generated < self.patience => {
                    (bound, last_round) = (tally.least_excess, tally.generated)
                }
                Err(Exit::Solved(moves)) => return Ok(Some(moves)),
                Err(Exit::Stopped(why)) => return Err(why),
                _ => return Ok(None),
            }
        }
    }

    /// Searches everything within the walker's bound.
    fn round<G: Guide>(
        &self,
        mut walker: Walker<'_, G>,
        last_round: u64,
        solved: &AtomicBool,
    ) -> (Tally, Result<(), Exit>) {
        let threads = self.budget.pool().map_or(1, |pool| pool.count());
        if threads == 1 || last_round < WORTH_THREADS {
            let ended = walker.explore(&[]);
            return (walker.tally, ended);
        }
        let prefixes = match walker.split((last_round as usize / 500).min(2048 * threads)) {
            Ok(prefixes) => prefixes,
            Err(exit) => return (walker.tally, Err(exit)),
        };
        let shared = Mutex::new((walker.tally, None));
        let ended = threads::spread(self.budget, prefixes.len(), || {
            let (mut walker, prefixes, shared) = (walker.clone(), &prefixes, &shared);
            move |task: usize| {
                walker.tally = Tally::default();
                let ended = walker.explore(&prefixes[task]);
                let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
                shared.0.absorb(walker.tally);
                if let Err(Exit::Solved(moves)) = &ended {
                    shared.1.get_or_insert_with(|| moves.clone());
                    solved.store(true, Relaxed);
                }
                ended
            }
        });
        let (tally, solution) = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        (tally, solution.map_or(ended, |moves| Err(Exit::Solved(moves))))
    }
}
