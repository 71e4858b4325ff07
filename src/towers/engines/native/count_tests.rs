//! The counter against a brute force, which lists every grid of a variant and filters the list.

use super::count::{count, count_cubes};
use super::count_cache::CacheLimits;
use super::counter::CountTotals;
use crate::base::outcome::Halt;
use crate::base::random::{Random, stream};
use crate::towers::{Clue, Puzzle, Rules, Side};
use crate::{Budget, Stats, Stop, Threads};
use rand::RngExt;
use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

/// Every grid of a variant, made cell by cell with no propagation.
struct BruteForce {
    size: usize,
    rules: Rules,
    /// The heights of the first cells, which every grid has and every puzzle gives.
    prefix: Vec<usize>,
    /// The grids' heights, row by row.
    grids: Vec<Vec<usize>>,
}

impl BruteForce {
    fn new(size: usize, rules: Rules, prefix: &[usize]) -> Self {
        let mut all = Self {
            size,
            rules,
            prefix: prefix.to_vec(),
            grids: Vec::new(),
        };
        all.fill(&mut prefix.to_vec());
        all
    }

    fn fill(&mut self, grid: &mut Vec<usize>) {
        if grid.len() == self.size * self.size {
            self.grids.push(grid.clone());
            return;
        }
        for height in 0..=self.size - self.rules.parks {
            if self.may_follow(grid, height) {
                grid.push(height);
                self.fill(grid);
                grid.pop();
            }
        }
    }

    /// Whether no group has the height too often once the next cell has it.
    fn may_follow(&self, grid: &[usize], height: usize) -> bool {
        let allowed = if height == 0 { self.rules.parks } else { 1 };
        let mut uses = [0; 5];
        for (cell, &other) in grid.iter().enumerate() {
            if other == height {
                for (uses, is_shared) in uses.iter_mut().zip(self.shared_groups(cell, grid.len())) {
                    *uses += usize::from(is_shared);
                }
            }
        }
        uses.iter().all(|&uses| uses < allowed)
    }

    /// Whether two cells share a row, a column, each of the diagonals, and a box.
    fn shared_groups(&self, one: usize, other: usize) -> [bool; 5] {
        let rows = [one / self.size, other / self.size];
        let columns = [one % self.size, other % self.size];
        let both_falling = rows == columns;
        let both_rising = rows == columns.map(|column| self.size - 1 - column);
        let same_box = self.rules.boxes.is_some_and(|(width, height)| {
            rows[0] / height == rows[1] / height && columns[0] / width == columns[1] / width
        });
        [
            rows[0] == rows[1],
            columns[0] == columns[1],
            self.rules.diagonals && both_falling,
            self.rules.diagonals && both_rising,
            same_box,
        ]
    }

    fn seen(&self, grid: &[usize], side: Side, index: usize) -> usize {
        let mut tallest = 0;
        let mut seen = 0;
        for step in 0..self.size {
            let (row, column) = match side {
                Side::Top => (step, index),
                Side::Bottom => (self.size - 1 - step, index),
                Side::Left => (index, step),
                Side::Right => (index, self.size - 1 - step),
            };
            let height = grid[row * self.size + column];
            if height > tallest {
                tallest = height;
                seen += if self.rules.sums { height } else { 1 };
            }
        }
        seen
    }

    fn given(&self, grid: &[usize], cell: usize) -> Clue {
        Clue::Cell {
            row: cell / self.size,
            column: cell % self.size,
            height: grid[cell],
        }
    }

    /// A few clues of a random grid, so that there are many solutions.
    fn random_puzzle(&self, random: &mut Random) -> Puzzle {
        let grid = &self.grids[random.random_range(0..self.grids.len())];
        let mut clues = Vec::new();
        for cell in 0..self.prefix.len() {
            clues.push(self.given(grid, cell));
        }
        if random.random_bool(0.3) {
            clues.push(self.given(grid, random.random_range(0..grid.len())));
        }
        // The diagonals leave few grids, so they get fewer counts.
        let counts = if self.rules.diagonals { 1..=2 } else { 2..=5 };
        for _ in 0..random.random_range(counts) {
            let side = Side::ALL[random.random_range(0..4)];
            let index = random.random_range(0..self.size);
            let count = self.seen(grid, side, index);
            clues.push(Clue::Count { side, index, count });
        }
        let mut puzzle = Puzzle::with_rules(self.size, self.rules).unwrap();
        for clue in clues {
            puzzle.add(clue).unwrap();
        }
        puzzle
    }

    fn holds(&self, grid: &[usize], clue: Clue) -> bool {
        match clue {
            Clue::Count { side, index, count } => self.seen(grid, side, index) == count,
            Clue::Cell { row, column, .. } => self.given(grid, row * self.size + column) == clue,
        }
    }

    fn count(&self, puzzle: &Puzzle) -> u128 {
        let clues: Vec<Clue> = puzzle.clues().collect();
        let mut solutions = 0;
        for grid in &self.grids {
            if clues.iter().all(|&clue| self.holds(grid, clue)) {
                solutions += 1;
            }
        }
        solutions
    }
}

/// Counts random puzzles with several caches and numbers of threads, and compares with the oracle.
fn check_counter(oracle: &BruteForce, puzzles: u64) {
    let cases: Vec<(Puzzle, u128)> = (0..puzzles)
        .map(|index| {
            let puzzle = oracle.random_puzzle(&mut stream(11, index));
            let expected = oracle.count(&puzzle);
            (puzzle, expected)
        })
        .collect();
    let check_and_count_hits = |threads: usize, limits: CacheLimits| {
        let budget = Budget::default().threads(Threads::new(threads));
        let mut hits = 0;
        for (puzzle, expected) in &cases {
            let mut totals = CountTotals::default();
            count_cubes::<u8, 8>(puzzle, u128::MAX, &budget, limits, &mut totals).unwrap();
            assert_eq!(totals.solutions, *expected, "{threads} threads: {puzzle}");
            hits += totals.cache_hits;
        }
        hits
    };

    // Few subproblems of so small a grid reach the usual size for caching, so most of the setups
    // cache every one.
    let usual = CacheLimits::new(1 << 26);
    let eager = CacheLimits {
        min_open_cells: 1,
        ..usual
    };
    let tiny = CacheLimits {
        min_open_cells: 1,
        ..CacheLimits::new(0)
    };
    check_and_count_hits(1, usual);
    for threads in [1, 3] {
        for limits in [eager, tiny] {
            let hits = check_and_count_hits(threads, limits);
            assert!(hits >= 10, "only {hits} hits on {threads} threads");
        }
    }
}

#[test]
fn cached_counts_match_brute_force_under_the_plain_rules() {
    let oracle = BruteForce::new(5, Rules::default(), &[]);
    assert_eq!(oracle.grids.len(), 161_280, "the Latin squares of order 5");
    check_counter(&oracle, 16);
}

#[test]
fn cached_counts_match_brute_force_with_parks() {
    // Two parks allow far more grids, so fewer puzzles keep the test quick.
    for (parks, puzzles) in [(1, 16), (2, 4)] {
        let rules = Rules {
            parks,
            ..Rules::default()
        };
        check_counter(&BruteForce::new(5, rules, &[]), puzzles);
    }
}

#[test]
fn cached_counts_match_brute_force_with_diagonals() {
    let rules = Rules {
        diagonals: true,
        ..Rules::default()
    };
    // There are few grids, so it takes many puzzles to hit the cache often.
    check_counter(&BruteForce::new(5, rules, &[]), 200);
}

#[test]
fn cached_counts_match_brute_force_with_sums() {
    let rules = Rules {
        sums: true,
        ..Rules::default()
    };
    check_counter(&BruteForce::new(5, rules, &[]), 16);
}

#[test]
fn cached_counts_match_brute_force_with_boxes() {
    let rules = Rules {
        boxes: Some((3, 2)),
        ..Rules::default()
    };
    let oracle = BruteForce::new(6, rules, &[3, 1, 5, 2, 6, 4]);
    // There are 28,200,960 sudoku grids of order 6, and as many have each first row.
    assert_eq!(oracle.grids.len(), 28_200_960 / 720);
    check_counter(&oracle, 16);
}

#[test]
fn a_second_thread_works_on_one_count() {
    // This count is far too long to finish. It is stopped once two threads have checked the budget.
    // The limit on checks only makes the test fail, and not hang, if no second thread comes.
    const MAX_CHECKS: u64 = 1_000_000;
    let puzzle: Puzzle = r#"{"top":[3,2,4,3,1,2,5,3,4]}"#.parse().unwrap();
    let workers = Arc::new(Mutex::new(HashSet::new()));
    let checks = AtomicU64::new(0);
    let budget = Budget::default().threads(Threads::new(2)).stop_when({
        let workers = Arc::clone(&workers);
        move || {
            let mut workers = workers.lock().unwrap();
            workers.insert(std::thread::current().id());
            let earlier_checks = checks.fetch_add(1, Ordering::Relaxed);
            workers.len() >= 2 || earlier_checks >= MAX_CHECKS
        }
    });
    let ended = count(&puzzle, u128::MAX, &budget, &mut Stats::default());
    assert!(matches!(ended, Err(Halt::Stopped(Stop::Interrupt))));
    assert_eq!(workers.lock().unwrap().len(), 2);
}
