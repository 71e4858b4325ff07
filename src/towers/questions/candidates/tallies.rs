//! How many solutions have each candidate.
//!
//! The native engine either lists the solutions or counts the puzzle once with each candidate,
//! whichever is less work. Its tallies must agree with the checked witnesses and with the total.
//! The other engines cannot count without listing, so they list.

use super::by_place::ByPlace;
use super::histogram::{Histogram, Listing, clues_by_place, with_clue};
use super::values::Candidates;
use super::witnesses::witnesses;
use crate::base::locks::lock;
use crate::base::outcome::Stoppable;
use crate::host::parallel;
use crate::towers::engines::{ConfiguredEngine, Engine, native};
use crate::towers::{Clue, Puzzle, Side, Solver};
use crate::{Budget, Error, Outcome, Result, Stats};
use serde::{Serialize, Serializer};
use std::ops::ControlFlow;
use std::sync::Mutex;

/// Cubes differ much in size, so each thread lists many.
const CUBES_PER_THREAD: usize = 64;

/// This many solutions are listed in under a second, which counting is not sure to beat: a new
/// count costs the counter some of the symmetry that made the total quick.
const ALWAYS_LISTED: u128 = 1_000_000;

/// A puzzle's [`Candidates`], with the number of solutions that each would leave.
///
/// Each list goes with the same place's list of candidates, and adds up to
/// [`solutions`](Self::solutions).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tallies {
    candidates: Candidates,
    solutions: u128,
    by_candidate: ByPlace<u128>,
}

impl Tallies {
    /// The values that are tallied.
    pub fn candidates(&self) -> &Candidates {
        &self.candidates
    }

    /// The number of all the solutions.
    pub fn solutions(&self) -> u128 {
        self.solutions
    }

    /// The solutions with each of the heights in [`Candidates::cell`].
    pub fn cell(&self, row: usize, column: usize) -> &[u128] {
        self.by_candidate.cell(row, column)
    }

    /// The solutions with each of the counts in [`Candidates::count`].
    pub fn count(&self, side: Side, index: usize) -> &[u128] {
        self.by_candidate.count(side, index)
    }

    /// Checks that the histogram has just these candidates, and that each place's tallies add up to
    /// the total.
    fn checked(histogram: &Histogram, candidates: Candidates, solutions: u128) -> Result<Self> {
        if histogram.candidates() != candidates {
            return Err(Error::self_check("the tallies and the candidates differ"));
        }
        let by_candidate = histogram.tallies();
        for tallies in by_candidate.lists() {
            if checked_sum(tallies) != Some(solutions) {
                return Err(Error::self_check(format!(
                    "the tallies {tallies:?} do not add up to the {solutions} solutions"
                )));
            }
        }
        Ok(Self {
            candidates,
            solutions,
            by_candidate,
        })
    }

    /// The tallies of a histogram of all the solutions, or `None` if there are none.
    fn of_all(histogram: &Histogram) -> Stoppable<Option<Self>> {
        if histogram.solutions == 0 {
            return Ok(None);
        }
        let tallies = Self::checked(histogram, histogram.candidates(), histogram.solutions)?;
        Ok(Some(tallies))
    }
}

/// The numbers alone, in the shape that [`Candidates`] have.
impl Serialize for Tallies {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.by_candidate.serialize(serializer)
    }
}

impl Solver {
    /// The [`candidates`](Self::candidates), and how many solutions have each. It takes at least as
    /// long as counting the solutions does.
    pub fn tallies(&mut self, puzzle: &Puzzle) -> Result<Outcome<Tallies>> {
        Outcome::of(self.ask(|engine, stats| {
            if matches!(engine.kind, Engine::Auto | Engine::Native) {
                return native_tallies(engine, puzzle, stats);
            }
            let listing = Listing::up_to(u128::MAX, engine, puzzle, stats)?;
            Tallies::of_all(&listing.histogram)
        }))
    }
}

fn native_tallies(
    engine: &ConfiguredEngine<'_>,
    puzzle: &Puzzle,
    stats: &mut Stats,
) -> Stoppable<Option<Tallies>> {
    let listing = witnesses(engine, puzzle, stats)?;
    if listing.is_complete {
        return Tallies::of_all(&listing.histogram);
    }
    let places = candidates_by_place(puzzle, &listing.histogram);

    let budget = &engine.budget;
    let earlier_branches = stats.expanded;
    stats.engine = Engine::Native.name();
    stats.solutions = 0;
    native::count(puzzle, u128::MAX, budget, stats)?;
    let total = stats.solutions;

    // Listing takes about a branch for each solution. The candidates of one place share out the
    // solutions, so counting with each of them takes about as many branches as the total did.
    let open_places = places.iter().filter(|clues| clues.len() > 1).count();
    let branches_to_count = u128::from(stats.expanded - earlier_branches) * open_places as u128;
    let histogram = if total <= branches_to_count.max(ALWAYS_LISTED) {
        by_listing(puzzle, budget, stats)?
    } else {
        by_counting(puzzle, &places, total, budget, stats)?
    };
    let candidates = listing.histogram.candidates();
    Ok(Some(Tallies::checked(&histogram, candidates, total)?))
}

fn candidates_by_place(puzzle: &Puzzle, witnesses: &Histogram) -> Vec<Vec<Clue>> {
    let mut places = clues_by_place(puzzle);
    for clues in &mut places {
        clues.retain(|&clue| witnesses.frequency(clue) > 0);
    }
    places
}

fn by_listing(puzzle: &Puzzle, budget: &Budget, stats: &mut Stats) -> Stoppable<Histogram> {
    let cubes = native::cubes(puzzle, CUBES_PER_THREAD * budget.thread_count(), budget)?;
    let mut histogram = Histogram::new(puzzle);
    let shared = Mutex::new((&mut histogram, stats));
    let list_cube = |index: usize| -> Stoppable<()> {
        budget.check()?;
        let part = puzzle.with_cells(cubes[index].iter().copied());
        let mut of_part = Histogram::new(puzzle);
        let mut search = native::Enumerator::new(budget);
        search.run(&part, &mut |grid| {
            of_part.add_grid(grid, puzzle.rules());
            Ok(ControlFlow::Continue(()))
        })?;
        let (histogram, stats) = &mut *lock(&shared);
        histogram.merge(&of_part);
        stats.expanded += search.branches;
        Ok(())
    };
    parallel::spread(budget, cubes.len(), || list_cube)?;
    Ok(histogram)
}

/// Counts the puzzle with each candidate of each place, unless it is that place's only one.
fn by_counting(
    puzzle: &Puzzle,
    places: &[Vec<Clue>],
    total: u128,
    budget: &Budget,
    stats: &mut Stats,
) -> Stoppable<Histogram> {
    let mut histogram = Histogram::new(puzzle);
    histogram.solutions = total;
    let mut to_count = Vec::new();
    for candidates in places {
        match candidates[..] {
            [forced] => *histogram.frequency_mut(forced) = total,
            _ => to_count.extend_from_slice(candidates),
        }
    }
    let narrowed = |&clue: &Clue| with_clue(puzzle, clue);
    let counts = native::count_each(&to_count, narrowed, budget, stats)?;
    for (clue, solutions) in to_count.into_iter().zip(counts) {
        *histogram.frequency_mut(clue) = solutions;
    }
    Ok(histogram)
}

fn checked_sum(tallies: &[u128]) -> Option<u128> {
    let mut sum: u128 = 0;
    for &tally in tallies {
        sum = sum.checked_add(tally)?;
    }
    Some(sum)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ErrorKind, Threads};

    /// The histogram of one of the two grids of order 2.
    fn one_grid(grid: [u8; 4]) -> Histogram {
        let puzzle = Puzzle::new(2).unwrap();
        let mut histogram = Histogram::new(&puzzle);
        histogram.add_grid(&grid, puzzle.rules());
        histogram
    }

    #[test]
    fn counting_with_each_candidate_agrees_with_listing() {
        let cases = [
            r#"{"top": [1, 0, 0, 0]}"#,
            r#"{"left": [0, 2, 0, 0], "parks": 2}"#,
            r#"{"n": 4, "diagonals": true, "sums": true}"#,
        ];
        let budget = Budget::default().threads(Threads::new(2));
        let stats = &mut Stats::default();
        for text in cases {
            let puzzle: Puzzle = text.parse().unwrap();
            let listed = by_listing(&puzzle, &budget, stats).unwrap();
            let places = candidates_by_place(&puzzle, &listed);
            let counted = by_counting(&puzzle, &places, listed.solutions, &budget, stats).unwrap();
            assert_eq!(counted.candidates(), listed.candidates());
            assert_eq!(counted.tallies(), listed.tallies());
        }
    }

    #[test]
    fn tallies_that_miss_the_total_or_the_candidates_fail_the_self_check() {
        let histogram = one_grid([1, 2, 2, 1]);
        assert!(Tallies::checked(&histogram, histogram.candidates(), 1).is_ok());

        let wrong_total = Tallies::checked(&histogram, histogram.candidates(), 2);
        assert_eq!(wrong_total.unwrap_err().kind(), ErrorKind::SelfCheck);

        let wrong_values = Tallies::checked(&histogram, one_grid([2, 1, 1, 2]).candidates(), 1);
        assert_eq!(wrong_values.unwrap_err().kind(), ErrorKind::SelfCheck);
    }
}
