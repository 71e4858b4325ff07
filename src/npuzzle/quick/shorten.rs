//! The quick engine's main loop: take the line-by-line solution, and beat it with ever wider beams.
//!
//! There is a solution before and after every pass, so the work can stop at any time.

use super::beam::longest_run;
use super::lines;
use super::pace::{Forecast, MIN_WIDTH, Pace};
use super::portfolio::Portfolio;
use super::stages::PassResult;
use super::work::Work;
use crate::base::clock::Instant;
use crate::npuzzle::engine::UncheckedSolution;
use crate::npuzzle::estimator::Estimator;
use crate::npuzzle::metric::Metric;
use crate::npuzzle::moves::Move;
use crate::npuzzle::position::Position;
use crate::{Budget, Stats, Stop};

/// The first pass is as wide as takes about this many nodes, within the least width and this.
const FIRST_PASS_NODES: usize = 200_000;
const MAX_FIRST_WIDTH: usize = 256;
/// Without a timeout, a board whose Manhattan distance is above this is only solved line by line.
const MAX_DISTANCE_WITHOUT_TIMEOUT: usize = 150_000;
/// Each pass has a beam this many times as wide as the pass before.
const WIDTH_GROWTH: usize = 3;
/// A pass takes all of the time if less is left than this many times what it would take anyway.
const LAST_PASS_GROWTH: f64 = 12.0;
/// The speed that is assumed until a pass has measured it.
const FIRST_SECONDS_PER_NODE: f64 = 2e-7;
/// Solving the rest line by line is left this many times what it took for the whole board.
const MARGIN_FOR_LINES: f64 = 1.5;
/// A timed pass that ends early is followed by another, unless it took under this many seconds.
const MIN_TIMED_SECONDS: f64 = 0.002;

/// What a node of a layer takes beside its board: itself, its children and their hashes.
const BYTES_PER_NODE: usize = 512;
/// A board's codes and homes, with room for their arrays to double.
const BYTES_PER_CELL: usize = 8;
/// A node's share of the trails, with the same room.
const BYTES_PER_MOVE: usize = 1;

/// Moves that solve a solvable position. It is stopped only if it has no solution yet.
pub fn solve(
    start: &Position,
    metric: Metric,
    budget: &Budget,
    stats: &mut Stats,
) -> Result<UncheckedSolution, Stop> {
    let lower_bound = lower_bound(start, metric);
    stats.lower_bound = Some(lower_bound as f64);
    let mut shortener = Shortener::with_bound(start, metric, lower_bound, budget)?;
    // A stop is the usual way for this to end, and the answer is then the shortest so far.
    if budget.has_deadline() {
        while !shortener.is_exhausted() && shortener.shorten(budget).is_ok() {}
    } else if start.manhattan() <= MAX_DISTANCE_WITHOUT_TIMEOUT {
        let _: Result<(), Stop> = shortener.shorten(budget);
    }
    stats.expanded = shortener.work.expanded;
    stats.generated = shortener.work.generated;
    stats.lower_bound = Some(shortener.lower_bound as f64);
    Ok(UncheckedSolution {
        optimal: shortener.is_optimal(),
        moves: shortener.moves,
    })
}

fn lower_bound(start: &Position, metric: Metric) -> usize {
    let single_moves = Estimator::new(start).conflict_bound(&start.homes);
    single_moves.div_ceil(longest_run(start, metric))
}

/// A solution that gets shorter with each pass.
pub struct Shortener {
    start: Position,
    metric: Metric,
    moves: Vec<Move>,
    /// How many moves they are in the metric.
    length: usize,
    /// No solution has fewer moves than this.
    lower_bound: usize,
    /// The width of the next pass, unless there is to be none.
    width: Option<usize>,
    passes: usize,
    /// On one thread.
    seconds_per_node: f64,
    seconds_for_lines: f64,
    work: Work,
}

impl Shortener {
    /// Starts from the line-by-line solution of a solvable position.
    pub fn new(start: &Position, metric: Metric, budget: &Budget) -> Result<Self, Stop> {
        Self::with_bound(start, metric, lower_bound(start, metric), budget)
    }

    fn with_bound(
        start: &Position,
        metric: Metric,
        lower_bound: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let began = Instant::now();
        let moves = lines::solve(start, budget)?;
        let layers = start.manhattan() + start.shape.cells();
        Ok(Self {
            start: start.clone(),
            metric,
            length: metric.count(&moves),
            moves,
            lower_bound,
            width: Some((FIRST_PASS_NODES / layers).clamp(MIN_WIDTH, MAX_FIRST_WIDTH)),
            passes: 0,
            seconds_per_node: FIRST_SECONDS_PER_NODE,
            seconds_for_lines: MARGIN_FOR_LINES * began.elapsed().as_secs_f64(),
            work: Work::default(),
        })
    }

    /// The shortest solution so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The nodes of all passes so far.
    pub fn generated(&self) -> u64 {
        self.work.generated
    }

    /// Whether no further pass can help.
    pub fn is_exhausted(&self) -> bool {
        self.width.is_none() || self.is_optimal()
    }

    fn is_optimal(&self) -> bool {
        debug_assert!(self.length >= self.lower_bound);
        self.length == self.lower_bound
    }

    /// Makes one pass, which takes a few times as long as the one before, or else what little time
    /// is left. A stop loses nothing.
    pub fn shorten(&mut self, budget: &Budget) -> Result<(), Stop> {
        let Some(width) = self.width else {
            return Ok(());
        };
        if self.is_optimal() {
            return Ok(());
        }
        // The first pass is the only one without a timeout, and is the same on any threads.
        let threads = if self.passes == 0 {
            1
        } else {
            budget.thread_count()
        };
        let max_width = self.widest_beam(budget.bytes() / threads);
        let pace = self.pace(width.min(max_width), max_width, budget);
        let portfolio = Portfolio {
            start: &self.start,
            metric: self.metric,
            moves_allowed: self.length - 1,
            earlier_passes: self.passes,
        };

        let began = Instant::now();
        let attempts = portfolio.attempt_on_threads(threads, &pace, budget);
        let seconds = began.elapsed().as_secs_f64();
        let nodes = attempts.iter().map(|attempt| attempt.work.expanded).max();
        self.seconds_per_node = seconds / nodes.unwrap_or(0).max(1) as f64;
        self.passes += 1;
        let is_last = match pace {
            Pace::Fixed(_) => width >= max_width,
            Pace::Timed(_) => seconds < MIN_TIMED_SECONDS,
        };
        self.width = if is_last {
            None
        } else {
            Some(width.saturating_mul(WIDTH_GROWTH))
        };

        let mut ended = Ok(());
        for attempt in attempts {
            self.work += attempt.work;
            match attempt.result {
                Ok(result) => self.keep(result),
                Err(why) => ended = Err(why),
            }
        }
        ended
    }

    fn widest_beam(&self, bytes: usize) -> usize {
        let bytes_per_node = BYTES_PER_NODE
            + BYTES_PER_CELL * self.start.shape.cells()
            + BYTES_PER_MOVE * self.moves.len();
        (bytes / bytes_per_node).max(MIN_WIDTH)
    }

    fn pace(&self, width: usize, max_width: usize, budget: &Budget) -> Pace {
        let seconds = self.seconds_per_node * width as f64 * self.length as f64;
        match budget.time_left() {
            Some(left) if left.as_secs_f64() < LAST_PASS_GROWTH * seconds => {
                Pace::timed(Forecast {
                    best_length: self.length,
                    max_width,
                    seconds_per_node: self.seconds_per_node,
                    seconds_for_lines: self.seconds_for_lines,
                })
            }
            _ => Pace::Fixed(width),
        }
    }

    fn keep(&mut self, result: PassResult) {
        if let Some(moves) = result.moves {
            let length = self.metric.count(&moves);
            if length < self.length {
                self.moves = moves;
                self.length = length;
            }
        }
        if result.is_exhaustive {
            self.lower_bound = self.length;
        }
    }
}
