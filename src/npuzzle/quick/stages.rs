//! One pass over a board: a beam search, helped along by solving a line whenever it stalls.
//!
//! On a large board a beam brings every tile near its home, and then cannot see how to mend the
//! faults that are left far from the blank. A line is solved from the best board so far, and a new
//! beam goes on with the smaller board that remains. So a pass always ends.

use super::beam::{Beam, longest_run};
use super::lines;
use super::pace::Pace;
use super::score::Scorer;
use super::tour::Tour;
use super::trail::Trail;
use super::work::Work;
use crate::npuzzle::metric::Metric;
use crate::npuzzle::moves::Move;
use crate::npuzzle::position::Position;
use crate::npuzzle::shape::Shape;
use crate::{Budget, Stop};

/// A beam has stalled when its lowest score has not fallen for this many layers, and as many more
/// as it takes the blank to cross the board.
const STALL_LAYERS: usize = 24;

pub struct Pass<'a> {
    pub metric: Metric,
    pub scorer: &'a Scorer,
    pub pace: Pace,
    /// The most moves that a solution may have.
    pub moves_allowed: usize,
    pub budget: &'a Budget,
    pub work: Work,
}

pub struct PassResult {
    /// A solution, if one was found.
    pub moves: Option<Vec<Move>>,
    /// Whether every board was tried, so that nothing shorter was missed.
    pub is_exhaustive: bool,
}

/// Why a beam ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BeamEnd {
    /// It reached the goal or ran out of boards, and dropped none on the way.
    Exhausted,
    /// It reached the goal, stalled or ran out of boards.
    Ended,
    OutOfTime,
}

impl Pass<'_> {
    pub fn run(&mut self, start: &Position) -> Result<PassResult, Stop> {
        let (mut moves, end) = self.search(start, 0)?;
        let is_exhaustive = end == BeamEnd::Exhausted;
        let reached = after(start, &moves);
        if !reached.is_solved() {
            let Some(rest) = self.finish(&reached, self.metric.count(&moves), end)? else {
                return Ok(PassResult {
                    moves: None,
                    is_exhaustive,
                });
            };
            moves.extend(rest);
            moves = lines::without_undoing(&moves);
        }
        Ok(PassResult {
            moves: Some(moves),
            is_exhaustive,
        })
    }

    /// Solves a position that is `depth` moves into the pass, with a line and a beam in turn. It
    /// gives up once the moves allowed are too few.
    fn finish(
        &mut self,
        stalled: &Position,
        mut depth: usize,
        mut end: BeamEnd,
    ) -> Result<Option<Vec<Move>>, Stop> {
        if stalled.is_partial() {
            return Ok(Some(lines::solve(stalled, self.budget)?));
        }
        let (mut rest, moves_to_real_goal) = lines::with_blank_last(stalled);
        let mut moves = Vec::new();
        while !rest.is_solved() {
            self.budget.check()?;
            if depth + rest.manhattan() / longest_run(&rest, self.metric) > self.moves_allowed {
                return Ok(None);
            }
            if end == BeamEnd::OutOfTime {
                moves.extend(lines::solve(&rest, self.budget)?);
                break;
            }
            let (line_moves, smaller) = lines::solve_first_line(rest);
            depth += self.metric.count(&line_moves);
            moves.extend(line_moves);

            let beam_moves;
            (beam_moves, end) = self.search(&smaller, depth)?;
            rest = after(&smaller, &beam_moves);
            depth += self.metric.count(&beam_moves);
            moves.extend(beam_moves);
        }
        moves.extend(moves_to_real_goal);
        Ok(Some(moves))
    }

    /// Runs a beam from a position that is `depth` moves into the pass. It gives the moves to the
    /// goal, or else to the board that had the lowest score.
    fn search(&mut self, start: &Position, depth: usize) -> Result<(Vec<Move>, BeamEnd), Stop> {
        let moves_allowed = self.moves_allowed.saturating_sub(depth);
        let mut beam = Beam::new(start, self.metric, self.scorer, moves_allowed);
        let ended = self.advance_to_end(&mut beam, start.shape, depth);
        self.work += beam.work;
        let (trail, end) = ended?;
        Ok((beam.moves(trail), end))
    }

    fn advance_to_end(
        &mut self,
        beam: &mut Beam<'_>,
        shape: Shape,
        mut depth: usize,
    ) -> Result<(Trail, BeamEnd), Stop> {
        let stall_layers = STALL_LAYERS + shape.width + shape.height;
        let mut tour = Tour::new(shape, self.scorer);
        let mut lowest_score = 0;
        let mut lowest_trail = Trail::EMPTY;
        let mut lowest_depth = depth;
        while beam.goal().is_none()
            && let Some(best) = beam.best()
        {
            if beam.score(&best) < lowest_score {
                lowest_score = beam.score(&best);
                lowest_trail = best.trail;
                lowest_depth = depth;
            }
            if tour.steer(beam, best) {
                // The next layer's scores hold the pull, and are a fresh start.
                lowest_score = i64::MAX;
            }
            // A beam that has dropped nothing is a breadth-first search, and is left to finish.
            if depth - lowest_depth >= stall_layers && !beam.is_exhaustive() {
                break;
            }
            let Some(width) = self.pace.width(beam.layer().len(), depth, self.budget) else {
                return Ok((lowest_trail, BeamEnd::OutOfTime));
            };
            beam.advance(width, self.budget)?;
            depth += 1;
        }
        let trail = beam.goal().map_or(lowest_trail, |goal| goal.trail);
        if beam.is_exhaustive() {
            return Ok((trail, BeamEnd::Exhausted));
        }
        Ok((trail, BeamEnd::Ended))
    }
}

/// The position after some legal moves.
pub fn after(start: &Position, moves: &[Move]) -> Position {
    let mut position = start.clone();
    for &step in moves {
        position.play(step);
    }
    position
}
