//! The `auto` engine: the native search, which shares its time with SAT while it is stuck.
//!
//! The native search is nearly always the faster, but each of the two has puzzles on which it is
//! hundreds of times slower than the other. So after a head start they take equal turns, on one
//! thread, and `auto` needs about twice the time of the better.
//!
//! A SAT solver cannot be paused without changing its course, but it keeps asking whether it should
//! stop. The native search takes its turns inside that question, and answers yes once it has news.

use super::engine::Engine;
use super::native::depth_first::{self, DepthFirst, Pause};
use super::sat::SatEngine;
use super::visitor::StatsVisitor;
use crate::base::clock::Instant;
use crate::base::locks::lock;
use crate::base::outcome::{Halt, Stoppable};
use crate::towers::puzzle::{Grid, Puzzle};
use crate::{Budget, Stats, Stop};
use rustc_hash::FxHashSet;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// On a grid up to this size a branch takes microseconds. On a larger one it can take milliseconds.
const LARGEST_QUICK_SIZE: usize = 9;

/// The quick branches between two looks at the clock and the budget.
const QUICK_BRANCHES_PER_STEP: u64 = 32;

/// A shorter turn would be spent on refilling the processor's caches.
const SHORTEST_TURN: Duration = Duration::from_millis(4);

/// Once the native search has found this many grids it works alone, since it lists far faster.
const GRIDS_TO_WORK_ALONE: usize = 2;

/// What the native search may spend on a grid before SAT joins in. Both must be used up.
#[derive(Clone, Copy)]
pub(super) struct HeadStart {
    /// This keeps a small, easy puzzle's answer the same on a slow or a busy machine.
    branches: u64,
    time: Duration,
}

impl HeadStart {
    /// The time is about what SAT needs for an easy puzzle of the size.
    pub fn for_puzzle(puzzle: &Puzzle) -> Self {
        let fourth_power = puzzle.size().pow(4) as u64;
        Self {
            branches: if puzzle.size() <= LARGEST_QUICK_SIZE {
                512
            } else {
                0
            },
            time: Duration::from_millis(10) + Duration::from_micros(fourth_power / 4),
        }
    }
}

pub(super) fn enumerate(
    puzzle: &Puzzle,
    sat: &SatEngine<'_>,
    head_start: HeadStart,
    stats: &mut Stats,
    visit: StatsVisitor<'_>,
) -> Stoppable<()> {
    let native = Arc::new(Mutex::new(NativeSearch::new(puzzle)));
    let ended = take_turns(puzzle, sat, head_start, &native, stats, visit);
    stats.expanded += lock(&native).search.branches();
    ended
}

fn take_turns(
    puzzle: &Puzzle,
    sat: &SatEngine<'_>,
    head_start: HeadStart,
    shared: &Arc<Mutex<NativeSearch>>,
    stats: &mut Stats,
    visit: StatsVisitor<'_>,
) -> Stoppable<()> {
    stats.engine = Engine::Native.name();
    for _ in 0..GRIDS_TO_WORK_ALONE {
        lock(shared).use_head_start(head_start, sat.budget)?;
        if lock(shared).is_stuck() && run_beside_sat(puzzle, sat, shared, stats, visit)?.is_break()
        {
            return Ok(());
        }
        let mut native = lock(shared);
        if native.visit_next(sat.budget, stats, visit)?.is_break() {
            return Ok(());
        }
        let grid = native.grid.clone();
        native.visited.insert(grid);
    }
    let mut native = lock(shared);
    while native.visit_next(sat.budget, stats, visit)?.is_continue() {}
    Ok(())
}

/// Runs SAT beside the native search, and visits the grids that it finds. It gives `Break` if SAT
/// has ended the enumeration, and otherwise leaves the rest to the native search.
fn run_beside_sat(
    puzzle: &Puzzle,
    sat: &SatEngine<'_>,
    shared: &Arc<Mutex<NativeSearch>>,
    stats: &mut Stats,
    visit: StatsVisitor<'_>,
) -> Stoppable<ControlFlow<()>> {
    let turns = Arc::new(Mutex::new(Turns::new(Arc::clone(shared), sat.budget)));
    let of_solver = Arc::clone(&turns);
    let budget = sat
        .budget
        .clone()
        .stop_when(move || lock(&of_solver).take());
    let sharing = SatEngine {
        budget: &budget,
        ..*sat
    };
    let before = stats.clone();
    let ended = sharing.enumerate(puzzle, stats, &mut |grid, stats| {
        if lock(shared).visited.insert(grid.to_vec()) {
            return visit(grid, stats);
        }
        Ok(ControlFlow::Continue(()))
    });
    // A solver that was left behind on another thread may still ask.
    lock(&turns).is_over = true;
    match ended {
        Ok(()) => return Ok(ControlFlow::Break(())),
        Err(Halt::Stopped(Stop::Interrupt)) => sat.budget.check()?,
        Err(Halt::Failed(error)) if error.is_out_of_reach() => {}
        Err(halt) => return Err(halt),
    }
    *stats = before;
    Ok(ControlFlow::Continue(()))
}

/// The native search, which passes over the grids that are already known.
struct NativeSearch {
    search: Box<dyn DepthFirst>,
    /// Why it last paused. A solution waits in `grid` until it is visited.
    pause: Pause,
    grid: Grid,
    /// The branches between two looks at the clock and the budget.
    step: u64,
    /// The count of branches at which the budget is next checked.
    next_check: u64,
    /// The grids that either engine has visited and that the other may yet find.
    visited: FxHashSet<Grid>,
}

impl NativeSearch {
    fn new(puzzle: &Puzzle) -> Self {
        let step = if puzzle.size() <= LARGEST_QUICK_SIZE {
            QUICK_BRANCHES_PER_STEP
        } else {
            1
        };
        Self {
            search: depth_first::start(puzzle, None),
            pause: Pause::Branches,
            grid: Grid::new(),
            step,
            next_check: step,
            visited: FxHashSet::default(),
        }
    }

    /// Whether it has neither a new grid nor the end to report.
    fn is_stuck(&self) -> bool {
        match self.pause {
            Pause::Branches => true,
            Pause::Solution => self.visited.contains(&self.grid),
            Pause::Finished => false,
        }
    }

    /// Searches while it is stuck and `has_time` says so, given the branches that it has tried.
    fn run(&mut self, budget: &Budget, mut has_time: impl FnMut(u64) -> bool) -> Result<(), Stop> {
        while self.is_stuck() && has_time(self.search.branches()) {
            let branches = self.search.branches();
            if branches >= self.next_check {
                budget.check()?;
                self.next_check = branches + self.step;
            }
            self.pause = self
                .search
                .advance(self.next_check - branches, None, &mut self.grid);
        }
        Ok(())
    }

    fn use_head_start(&mut self, head_start: HeadStart, budget: &Budget) -> Result<(), Stop> {
        let due = Instant::now() + head_start.time;
        let least = self.search.branches() + head_start.branches;
        self.run(budget, |branches| branches < least || Instant::now() < due)
    }

    /// Finds and visits a new grid. It gives `Break` if there is none, or the visitor has enough.
    fn visit_next(
        &mut self,
        budget: &Budget,
        stats: &Stats,
        visit: StatsVisitor<'_>,
    ) -> Stoppable<ControlFlow<()>> {
        self.run(budget, |_| true)?;
        if self.pause == Pause::Finished {
            return Ok(ControlFlow::Break(()));
        }
        self.pause = Pause::Branches;
        visit(&self.grid, stats)
    }
}

/// The native search's share of the time while SAT runs.
struct Turns {
    native: Arc<Mutex<NativeSearch>>,
    budget: Budget,
    /// When SAT's present turn began.
    since: Instant,
    is_over: bool,
}

impl Turns {
    fn new(native: Arc<Mutex<NativeSearch>>, budget: &Budget) -> Self {
        Self {
            native,
            budget: budget.clone(),
            since: Instant::now(),
            is_over: false,
        }
    }

    /// Gives the native search as long as SAT has just had. It says whether SAT should stop.
    fn take(&mut self) -> bool {
        let turn = self.since.elapsed();
        if !self.is_over && turn >= SHORTEST_TURN {
            let due = Instant::now() + turn;
            let mut native = lock(&self.native);
            // A stop is left for the solver to find in its own copy of the budget.
            let _stop = native.run(&self.budget, |_| Instant::now() < due);
            self.is_over = !native.is_stuck();
            self.since = Instant::now();
        }
        self.is_over
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::Options;
    use crate::towers::Encoding;
    use crate::towers::engines::plain;
    use itertools::{Itertools, iproduct};
    use std::sync::atomic::{AtomicUsize, Ordering};

    const NO_HEAD_START: HeadStart = HeadStart {
        branches: 0,
        time: Duration::ZERO,
    };

    fn puzzle(top: usize, left: usize) -> Puzzle {
        let text = format!(r#"{{"top":[0,{top},0,0],"left":[0,0,{left},0]}}"#);
        text.parse().unwrap()
    }

    /// The grids in sorted order, from the plain engine.
    fn expected_grids(puzzle: &Puzzle) -> Vec<Grid> {
        let mut grids = Vec::new();
        let mut keep = |grid: &[u8]| {
            grids.push(grid.to_vec());
            Ok(ControlFlow::Continue(()))
        };
        plain::enumerate(puzzle, &Budget::default(), &mut keep).unwrap();
        grids.sort();
        grids
    }

    /// What `auto` visited, and how it ended.
    struct AutoListing {
        /// In sorted order.
        grids: Vec<Grid>,
        engines: Vec<&'static str>,
        ended: Stoppable<()>,
    }

    /// Each of SAT's grids takes a whole turn, so the native search is sure to get its own.
    fn list(puzzle: &Puzzle, budget: &Budget) -> AutoListing {
        let sat = SatEngine {
            encoding: Encoding::default(),
            options: &Options::default(),
            budget,
        };
        let mut grids = Vec::new();
        let mut engines = Vec::new();
        let mut keep = |grid: &[u8], stats: &Stats| {
            grids.push(grid.to_vec());
            engines.push(stats.engine);
            if stats.engine == "sat" {
                std::thread::sleep(SHORTEST_TURN);
            }
            Ok(ControlFlow::Continue(()))
        };
        let ended = enumerate(
            puzzle,
            &sat,
            NO_HEAD_START,
            &mut Stats::default(),
            &mut keep,
        );
        grids.sort();
        AutoListing {
            grids,
            engines,
            ended,
        }
    }

    #[test]
    fn the_two_engines_together_give_each_grid_once() {
        let mut engines = Vec::new();
        for (top, left, _) in iproduct!(1..=4, 1..=4, 0..3) {
            let puzzle = puzzle(top, left);
            let listing = list(&puzzle, &Budget::default());
            listing.ended.unwrap();
            assert_eq!(listing.grids, expected_grids(&puzzle));
            engines.extend(listing.engines);
        }
        assert!(engines.contains(&"native") && engines.contains(&"sat"));
    }

    #[test]
    fn a_stop_while_both_engines_run_is_reported() {
        let puzzle = puzzle(3, 3);
        let expected = expected_grids(&puzzle);
        for allowed_checks in 0.. {
            let checks = AtomicUsize::new(0);
            let is_due = move || checks.fetch_add(1, Ordering::Relaxed) >= allowed_checks;
            let listing = list(&puzzle, &Budget::default().stop_when(is_due));
            if listing.ended.is_ok() {
                assert_eq!(listing.grids, expected);
                assert!(allowed_checks > 0);
                break;
            }
            assert!(matches!(listing.ended, Err(Halt::Stopped(Stop::Interrupt))));
            assert!(listing.grids.iter().all_unique());
        }
    }
}
