//! The quick engine's main loop: take the line-by-line solution, and shorten it with beam searches.
//!
//! The moves solve the board before and after every replacement, so the work can stop at any time.

use super::beam::{self, BYTES_PER_NODE};
use super::lines;
use super::segment::Segment;
use crate::npuzzle::engine::UncheckedSolution;
use crate::npuzzle::heuristics::Estimator;
use crate::npuzzle::metric::Metric;
use crate::npuzzle::moves::Move;
use crate::npuzzle::position::Position;
use crate::{Budget, Stats, Stop};

/// The first beam solves the last corner of the board, which has up to this many cells.
const CORNER_CELLS: usize = 36;
const FIRST_WIDTH: usize = 300;
/// Each pass has a beam this many times as wide as the pass before.
const WIDTH_GROWTH: usize = 3;
/// A pass has many segments, so their beams are this many times narrower than the pass's own.
const SEGMENT_NARROWING: usize = 30;
/// A segment has up to this many moves, times the square root of its beam's width.
const SEGMENT_MOVES: usize = 12;
/// A board that is too large for one beam is shortened only in segments. The estimate of their
/// memory takes a path to have this many moves, times the square root of the pass's width.
const ESTIMATED_PATH_MOVES: usize = 8;

/// Moves that solve a solvable position. It is stopped only if it has no solution yet.
pub fn solve(
    start: &Position,
    metric: Metric,
    budget: &Budget,
    stats: &mut Stats,
) -> Result<UncheckedSolution, Stop> {
    let mut shortener = Shortener::new(start, metric, budget)?;
    // A stop is the usual way for this to end, and the answer is then the shortest so far.
    while shortener.shorten(budget).is_ok() && budget.has_deadline() && !shortener.is_exhausted() {}
    stats.expanded = shortener.stats.expanded;
    stats.generated = shortener.stats.generated;
    stats.lower_bound = Some(shortener.lower_bound as f64);
    Ok(UncheckedSolution {
        optimal: shortener.is_optimal(),
        moves: shortener.moves,
    })
}

/// A solution that gets shorter with each pass.
pub struct Shortener {
    start: Position,
    metric: Metric,
    moves: Vec<Move>,
    moves_before_corner: usize,
    /// No solution has fewer moves than this.
    lower_bound: usize,
    /// The width of the next pass, unless that would not fit the memory.
    width: Option<usize>,
    stats: Stats,
}

impl Shortener {
    /// Starts from the line-by-line solution of a solvable position.
    pub fn new(start: &Position, metric: Metric, budget: &Budget) -> Result<Self, Stop> {
        let first = lines::solve(start, CORNER_CELLS, budget)?;
        Ok(Self {
            start: start.clone(),
            metric,
            moves: first.moves,
            moves_before_corner: first.moves_before_corner,
            lower_bound: Estimator::new(start).conflict_bound(&start.homes),
            width: Some(FIRST_WIDTH),
            stats: Stats::default(),
        })
    }

    /// The shortest solution so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The nodes that all passes so far have generated.
    pub fn generated(&self) -> u64 {
        self.stats.generated
    }

    /// Whether no further pass can help.
    pub fn is_exhausted(&self) -> bool {
        self.width.is_none() || self.is_optimal()
    }

    /// Makes one pass, which takes a few times as long as the one before. A stop loses nothing.
    pub fn shorten(&mut self, budget: &Budget) -> Result<(), Stop> {
        let Some(width) = self.width else {
            return Ok(());
        };
        if width == FIRST_WIDTH {
            self.shorten_from(self.moves_before_corner, width, budget)?;
        } else if self.beam_takes_whole_board() {
            self.shorten_from(0, width, budget)?;
        }
        if budget.has_deadline() && self.start.shape.cells() > CORNER_CELLS {
            self.shorten_segments(width / SEGMENT_NARROWING, budget)?;
        }
        let wider = width.saturating_mul(WIDTH_GROWTH);
        self.width = None;
        if self.fits_memory(wider, budget) {
            self.width = Some(wider);
        }
        Ok(())
    }

    fn is_optimal(&self) -> bool {
        debug_assert!(self.moves.len() >= self.lower_bound);
        self.metric == Metric::Single && self.moves.len() == self.lower_bound
    }

    fn beam_takes_whole_board(&self) -> bool {
        self.start.shape.cells() <= beam::MAX_CELLS
    }

    /// A beam's memory is its width times the length of its paths.
    fn fits_memory(&self, width: usize, budget: &Budget) -> bool {
        let path_length = if self.beam_takes_whole_board() {
            self.moves.len()
        } else {
            ESTIMATED_PATH_MOVES * width.isqrt()
        };
        let bytes = width.checked_mul(path_length * BYTES_PER_NODE);
        bytes.is_some_and(|bytes| bytes <= budget.bytes())
    }

    /// Tries to replace the moves from number `first` on, as far as one beam can take them.
    fn shorten_from(&mut self, first: usize, width: usize, budget: &Budget) -> Result<(), Stop> {
        let mut position = self.start.clone();
        for &step in &self.moves[..first] {
            position.play(step);
        }
        let segment = Segment::longest(position.shape, position.blank, &self.moves[first..]);
        let length = segment.moves.len();
        // Only a search of the whole board can prove a lower bound, so a board that is small enough
        // is not cut down to the segment's rectangle.
        let is_whole_board = first == 0 && self.beam_takes_whole_board();
        if !is_whole_board {
            position = segment.position();
        }
        let result = beam::search(&position, length, width, budget, &mut self.stats)?;
        if let Some(shorter) = result.shorter {
            self.moves.splice(first..first + length, shorter);
        }
        if is_whole_board && result.exhaustive {
            self.lower_bound = self.moves.len();
        }
        Ok(())
    }

    /// Goes through the moves once, in segments that grow with the beam's width. If it is stopped,
    /// it keeps what it has gained so far.
    fn shorten_segments(&mut self, width: usize, budget: &Budget) -> Result<(), Stop> {
        let max_length = SEGMENT_MOVES * width.isqrt();
        let mut blank = self.start.blank;
        // `replacement` has the same effect as the first `done` moves.
        let mut replacement = Vec::with_capacity(self.moves.len());
        let mut done = 0;
        let mut ending = Ok(());
        while done < self.moves.len() {
            let end = self.moves.len().min(done + max_length);
            let segment = Segment::longest(self.start.shape, blank, &self.moves[done..end]);
            let length = segment.moves.len();
            match beam::search(&segment.position(), length, width, budget, &mut self.stats) {
                Ok(result) => {
                    let best = result.shorter.as_deref().unwrap_or(segment.moves);
                    replacement.extend_from_slice(best);
                    blank = segment.end;
                    done += length;
                }
                Err(why) => {
                    ending = Err(why);
                    break;
                }
            }
        }
        self.moves.splice(..done, replacement);
        ending
    }
}
