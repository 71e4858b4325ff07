//! Any solvable board, fast and not optimally.
//!
//! A first solution is built line by line, as a person would. Then stretches of it are replaced by shorter ones
//! that a beam search finds: once for the last corner, and with time to spare, again and again with wider beams.

mod beam;
mod lines;
mod stretch;

use super::Move;
use super::heuristics::Estimator;
use super::position::Position;
use crate::{Budget, Stats, Stop};
use stretch::Stretch;

/// Cells of the last corner, which the first beam solves; and that beam's width.
const CORNER: usize = 36;
const FIRST_WIDTH: usize = 300;

/// Moves that solve the position, and whether they are proved to be fewest.
pub(super) fn solve(
    start: &Position,
    budget: &Budget,
    stats: &mut Stats,
) -> Result<(Vec<Move>, bool), Stop> {
    let estimator = Estimator::new(start);
    let lower_bound =
        estimator.moves_along(&start.homes, 0) + estimator.moves_along(&start.homes, 1);
    stats.lower_bound = Some(lower_bound as f64);
    let (moves, corner) = lines::solve(start, CORNER, budget)?;
    let mut polisher = Polisher {
        start,
        moves,
        lower_bound,
        budget,
        stats,
    };
    // Whatever stops the polishing, the moves in hand still solve the board.
    let _stopped = polisher.polish(corner);
    let Polisher {
        moves, lower_bound, ..
    } = polisher;
    stats.lower_bound = Some(lower_bound as f64);
    let optimal = moves.len() == lower_bound;
    Ok((moves, optimal))
}

struct Polisher<'a> {
    start: &'a Position,
    moves: Vec<Move>,
    lower_bound: usize,
    budget: &'a Budget,
    stats: &'a mut Stats,
}

impl Polisher<'_> {
    fn polish(&mut self, corner: usize) -> Result<(), Stop> {
        let mut width = FIRST_WIDTH;
        self.shorten_from(corner, width)?;
        while self.budget.has_deadline() && self.moves.len() > self.lower_bound {
            if self.start.shape.cells() > CORNER {
                self.shorten_stretches(width / 30)?;
            }
            width *= 3;
            // A beam's memory is its width times the length of its paths.
            let longest = if self.start.shape.cells() <= beam::MOST_CELLS {
                self.moves.len()
            } else {
                width.isqrt() * 8
            };
            if width.saturating_mul(longest * beam::BYTES_A_NODE) > self.budget.bytes() {
                break;
            }
            if self.start.shape.cells() <= beam::MOST_CELLS {
                self.shorten_from(0, width)?;
            }
        }
        Ok(())
    }

    /// Tries to replace the moves from `first` on, as far as a beam can take them.
    fn shorten_from(&mut self, first: usize, width: usize) -> Result<(), Stop> {
        let mut position = self.start.clone();
        self.moves[..first]
            .iter()
            .for_each(|&step| position.play(step));
        // Only a search of the whole board can prove anything, so a small one is not cut down to the moves' reach.
        let whole = first == 0 && position.shape.cells() <= beam::MOST_CELLS;
        let stretch = Stretch::of(position.shape, position.blank, &self.moves[first..]);
        let (length, problem) = (
            stretch.moves.len(),
            if whole { position } else { stretch.problem() },
        );
        let found = beam::search(&problem, length, width, self.budget, self.stats)?;
        if let Some(shorter) = found.moves {
            self.moves.splice(first..first + length, shorter);
        }
        if whole && found.exhaustive {
            self.lower_bound = self.moves.len();
        }
        Ok(())
    }

    /// Goes through the moves once, in stretches that grow with the beam's width.
    fn shorten_stretches(&mut self, width: usize) -> Result<(), Stop> {
        let (shape, mut blank) = (self.start.shape, self.start.blank);
        let (mut polished, mut done, mut ended) = (Vec::with_capacity(self.moves.len()), 0, Ok(()));
        while done < self.moves.len() && ended.is_ok() {
            let longest = &self.moves[done..self.moves.len().min(done + 12 * width.isqrt())];
            let stretch = Stretch::of(shape, blank, longest);
            match beam::search(
                &stretch.problem(),
                stretch.moves.len(),
                width,
                self.budget,
                self.stats,
            ) {
                Ok(found) => {
                    polished.extend_from_slice(found.moves.as_deref().unwrap_or(stretch.moves));
                    (blank, done) = (stretch.end, done + stretch.moves.len());
                }
                Err(why) => ended = Err(why),
            }
        }
        self.moves.splice(..done, polished);
        ended
    }
}
