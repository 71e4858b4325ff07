//! The tuned IDA*: estimates updated by difference, and duplicate paths cut by an automaton.

mod automaton;
mod guides;
mod prices;
mod round;
mod walker;
mod wave;

pub(super) use prices::Prices;

use super::costs::in_units;
use super::pdb::{MOST_PATTERNS, PatternSet, View};
use super::position::Position;
use super::{Costs, Move};
use crate::{Budget, Progress, Stats, Stop};
use guides::{Guide, Lines, Patterns, Priced};
use round::{Exit, Round, Tally};
use walker::Walker;
use wave::Wave;

pub(super) struct IdaStar<'a> {
    pub start: &'a Position,
    pub costs: Costs,
    /// Without tables, whether linear conflicts are added to the Manhattan distance.
    pub conflicts: bool,
    pub tables: Option<&'a PatternSet>,
    /// The search gives up once it has generated this many nodes.
    pub node_limit: u64,
    pub budget: &'a Budget,
}

type Found = Result<Option<Vec<Move>>, Stop>;

impl IdaStar<'_> {
    /// A cheapest solution of a solvable position, or `None` if patience ran out.
    pub fn run(&self, stats: &mut Stats) -> Found {
        let (prices, lines) = (self.prices(), || Lines::new(self.start, self.conflicts));
        let Some(set) = self.tables else {
            return match prices.are_even() {
                true => self.walk(lines(), stats),
                false => self.walk(
                    Priced {
                        prices,
                        lines: lines(),
                        total: lines(),
                    },
                    stats,
                ),
            };
        };
        match (prices.are_even(), &set.views(self.start)[..]) {
            (true, [one, mirror]) => self.sweep(set, [one, mirror], stats),
            (true, views) => self.sweep(set, [&views[0]], stats),
            (false, views) => {
                let total = Patterns::new(set, [&views[0], &views[views.len() - 1]], self.start);
                self.walk(
                    Priced {
                        prices,
                        lines: lines(),
                        total,
                    },
                    stats,
                )
            }
        }
    }

    fn prices(&self) -> Prices {
        Prices::new(
            self.costs,
            self.start.shape,
            self.start.blank,
            self.start.blank_home,
        )
    }

    fn walk(&self, guide: impl Guide, stats: &mut Stats) -> Found {
        self.deepen(guide.estimate(), stats, |round| {
            round.run(guide.clone(), Walker::new(round, guide.clone()))
        })
    }

    /// Searches in waves, with the smallest nodes that hold the board.
    fn sweep<const V: usize>(
        &self,
        set: &PatternSet,
        views: [&View; V],
        stats: &mut Stats,
    ) -> Found {
        self.deepen(
            Patterns::new(set, views, self.start).estimate(),
            stats,
            |round| {
                set.patterns
                    .iter()
                    .for_each(|pattern| pattern.move_to_huge_pages(round.last_size));
                let patterns = Patterns::new(set, views, self.start);
                match (set.patterns.len(), self.start.shape.cells()) {
                    // A wave keeps its sums in bytes.
                    _ if round.bound >= u8::MAX.into() => {
                        round.run(patterns.clone(), Walker::new(round, patterns))
                    }
                    (..=3, ..=16) => {
                        round.run(patterns.clone(), Wave::<V, 3, 16>::new(round, patterns))
                    }
                    (..=5, ..=25) => {
                        round.run(patterns.clone(), Wave::<V, 5, 25>::new(round, patterns))
                    }
                    _ => round.run(
                        patterns.clone(),
                        Wave::<V, MOST_PATTERNS, 36>::new(round, patterns),
                    ),
                }
            },
        )
    }

    fn deepen(
        &self,
        mut bound: u64,
        stats: &mut Stats,
        run: impl Fn(&Round<'_>) -> (Tally, Result<(), Exit>),
    ) -> Found {
        let (prices, mut last_size) = (self.prices(), 0);
        loop {
            let lower_bound = in_units(prices.real(bound));
            stats.lower_bound = Some(
                stats
                    .lower_bound
                    .map_or(lower_bound, |known| known.max(lower_bound)),
            );
            self.budget.report(Progress::LowerBound(lower_bound));
            self.budget.check()?;
            let (tally, ended) = run(&Round::new(self, bound, last_size, prices.are_even())?);
            stats.expanded += tally.expanded;
            stats.generated += tally.generated;
            match ended {
                Ok(()) if stats.generated < self.node_limit => {
                    (bound, last_size) = (tally.least_excess, tally.generated)
                }
                Err(Exit::Solved(moves)) => return Ok(Some(moves)),
                Err(Exit::Stopped(why)) => return Err(why),
                _ => return Ok(None),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::npuzzle::{Board, Goal, Tables};

    #[test]
    fn the_wave_generates_the_same_nodes_as_the_walker_on_one_thread_and_cut_into_tasks() {
        for index in 0..20 {
            let (threads, last_size) = if index < 14 { (1, 5000) } else { (3, 100_000) };
            let budget = Budget::default().threads(crate::Threads::new(threads));
            let start = Position::of(
                &Board::solved(3, 3, &Goal::BlankLast)
                    .unwrap()
                    .shuffled(1, index),
            );
            let set = Tables::default()
                .get(&start, &budget)
                .ok()
                .flatten()
                .unwrap();
            let views = set.views(&start);
            let patterns = Patterns::new(&set, [&views[0], &views[1]], &start);
            let search = IdaStar {
                start: &start,
                costs: Costs::default(),
                conflicts: true,
                tables: Some(&set),
                node_limit: u64::MAX,
                budget: &budget,
            };
            let shortest = search.run(&mut Stats::default()).unwrap().unwrap().len() as u64;
            let round = Round::new(&search, shortest - 2, last_size, true).unwrap();
            let (walked, _) = round.run(patterns.clone(), Walker::new(&round, patterns.clone()));
            let (swept, _) = round.run(
                patterns.clone(),
                Wave::<2, 3, 16>::new(&round, patterns.clone()),
            );
            assert_eq!(
                (swept.expanded, swept.generated),
                (walked.expanded, walked.generated)
            );
            let round = Round::new(&search, shortest, last_size, true).unwrap();
            let (_, ended) = round.run(patterns.clone(), Wave::<2, 3, 16>::new(&round, patterns));
            assert!(matches!(ended, Err(Exit::Solved(moves)) if moves.len() as u64 == shortest));
        }
    }
}
