//! The moves that led to each node of a beam.
//!
//! A node carries its last moves in a word. A word that is full goes to a store that all nodes
//! share, so a node takes half a byte there instead of a link to its parent.

use crate::npuzzle::moves::Move;

const BITS_PER_MOVE: u32 = 2;
const NO_MOVES: u64 = 1;
const FULL: u64 = 1 << (u64::BITS - BITS_PER_MOVE);

#[derive(Clone, Copy)]
pub struct Trail {
    /// A one, and below it two bits for each move, the last one lowest.
    recent: u64,
    /// The place in the store of the moves before these.
    earlier: Option<u32>,
}

impl Trail {
    pub const EMPTY: Self = Self {
        recent: NO_MOVES,
        earlier: None,
    };

    #[inline(always)]
    pub fn last(self) -> Option<Move> {
        if self.recent == NO_MOVES {
            return None;
        }
        Some(Move::ALL[self.recent as usize % Move::ALL.len()])
    }
}

#[derive(Default)]
pub struct TrailStore(Vec<Trail>);

impl TrailStore {
    /// The trail with one more move.
    #[inline(always)]
    pub fn extended(&mut self, mut trail: Trail, step: Move) -> Trail {
        if trail.recent >= FULL {
            let place = self.0.len() as u32;
            self.0.push(trail);
            trail = Trail {
                recent: NO_MOVES,
                earlier: Some(place),
            };
        }
        trail.recent = (trail.recent << BITS_PER_MOVE) | step as u64;
        trail
    }

    pub fn moves(&self, mut trail: Trail) -> Vec<Move> {
        let mut moves = Vec::new();
        loop {
            while let Some(step) = trail.last() {
                moves.push(step);
                trail.recent >>= BITS_PER_MOVE;
            }
            let Some(earlier) = trail.earlier else {
                break;
            };
            trail = self.0[earlier as usize];
        }
        moves.reverse();
        moves
    }
}
