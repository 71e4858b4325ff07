//! The exact filter for any rule: a walk over sets of heights.
//!
//! The tallest tower splits the line, and each count sees only its own part. The set of heights in a part's
//! first cells fixes both how many cells that is and their maximum, so a set needs to store only the scores
//! that it can be reached with, as a bit mask. The two walks meet in complementary sets.
//!
//! Here every park is a piece of its own, worth nothing, so that the pieces are distinct.

use super::LineRule;
use crate::base::bits::{below, members};

/// The longest line that the walk takes: it keeps 2^(size − 1) sets.
pub const LONGEST: usize = 16;

type Scores = u64;

/// Scratch space, kept between calls. The masks are all zero outside a call.
#[derive(Default)]
pub struct Walk {
    parts: [Part; 2],
}

#[derive(Default)]
struct Part {
    /// By set: the scores that it is reached with, and those of them that lead to a whole arrangement.
    scores: Vec<[Scores; 2]>,
    /// The sets reached, smallest first, with room for one more.
    sets: Vec<u16>,
    /// Where the sets of each size start in `sets`.
    layers: [usize; LONGEST + 2],
    /// The pieces that each cell can hold, from this part's end of the line.
    cells: [u32; LONGEST],
    /// The scores at which the tallest tower may follow.
    wanted: Scores,
    worth: [u8; LONGEST],
}

pub fn takes(rule: LineRule) -> bool {
    rule.size() <= LONGEST
        && rule
            .counts
            .iter()
            .all(|&count| usize::from(count) < rule.weight(rule.tallest()) + Scores::BITS as usize)
}

impl Walk {
    /// Narrows the cells of a line that the walk [`takes`]; false if no arrangement is left.
    pub fn filter(&mut self, rule: LineRule, cells: &mut [u32]) -> bool {
        let (size, spare_parks) = (cells.len(), usize::from(rule.parks.max(1)) - 1);
        let (tallest, rest) = (1 << (size - 1), below(size - 1));
        let [near, far] = &mut self.parts;
        for (at, &cell) in cells.iter().enumerate() {
            near.cells[at] = cell << spare_parks | (cell & 1) * below(spare_parks);
            far.cells[size - 1 - at] = near.cells[at];
        }
        near.advance(rule, rule.counts[0]);
        far.advance(rule, rule.counts[1]);

        let mut kept = [[0; LONGEST]; 2];
        for at in (0..size).filter(|&at| near.cells[at] & tallest != 0) {
            for &set in &near.sets[near.layers[at]..near.layers[at + 1]] {
                let (front, back) = (
                    &mut near.scores[usize::from(set)],
                    &mut far.scores[usize::from(set) ^ rest as usize],
                );
                let (ahead, behind) = (front[0] & near.wanted, back[0] & far.wanted);
                let meet = ahead != 0 && behind != 0;
                (front[1], back[1]) = if meet { (ahead, behind) } else { (0, 0) };
                kept[0][at] |= u32::from(meet) * tallest;
            }
        }
        near.retreat(size, &mut kept[0]);
        far.retreat(size, &mut kept[1]);
        for (at, cell) in cells.iter_mut().enumerate() {
            let pieces = kept[0][at] | kept[1][size - 1 - at];
            *cell = pieces >> spare_parks | u32::from(pieces & below(spare_parks) != 0);
        }
        cells[0] != 0
    }
}

impl Part {
    /// Finds every set that can open the line from this end.
    fn advance(&mut self, rule: LineRule, count: u16) {
        let size = rule.size();
        if self.scores.len() < 1 << (size - 1) {
            self.scores.resize(1 << (size - 1), [0; 2]);
            self.sets.resize((1 << (size - 1)) + 1, 0);
        }
        for (piece, worth) in self.worth.iter_mut().enumerate().take(size) {
            *worth = if count == 0 {
                0
            } else {
                rule.weight((piece + 1).saturating_sub(rule.parks.into()))
                    .min(63) as u8
            };
        }
        self.wanted = usize::from(count)
            .checked_sub(self.worth[size - 1].into())
            .map_or(0, |score| 1 << score);
        let alive = self.wanted | self.wanted.saturating_sub(1);
        let last = self.cells[..size]
            .iter()
            .rposition(|cell| cell >> (size - 1) != 0)
            .unwrap_or(0);
        let (scores, sets) = (&mut self.scores[..], &mut self.sets[..]);
        (sets[0], scores[0][0], self.layers[1]) = (0, 1, 1);
        let mut found = 1;
        for at in 0..size {
            let pieces = if at < last {
                self.cells[at] & below(size - 1)
            } else {
                0
            };
            for index in self.layers[at]..self.layers[at + 1] {
                let set = u32::from(sets[index]);
                let reached = scores[set as usize][0];
                for piece in members(pieces & !set) {
                    let shift = if set >> piece == 0 {
                        self.worth[piece % LONGEST]
                    } else {
                        0
                    };
                    let (larger, onward) = (set | 1 << piece, reached << shift & alive);
                    let slot = &mut scores[larger as usize][0];
                    sets[found] = larger as u16;
                    found += usize::from(*slot == 0 && onward != 0);
                    *slot |= onward;
                }
            }
            self.layers[at + 2] = found;
        }
    }

    /// Walks back from the meeting points, keeping the pieces on the way, and clears the masks.
    fn retreat(&mut self, size: usize, kept: &mut [u32; LONGEST]) {
        let scores = &mut self.scores[..];
        for at in (0..size - 1).rev() {
            for &set in &self.sets[self.layers[at + 1]..self.layers[at + 2]] {
                let [_, needed] = std::mem::take(&mut scores[usize::from(set)]);
                let pieces = if needed == 0 {
                    0
                } else {
                    u32::from(set) & self.cells[at]
                };
                for piece in members(pieces) {
                    let smaller = u32::from(set) ^ 1 << piece;
                    let shift = if smaller >> piece == 0 {
                        self.worth[piece % LONGEST]
                    } else {
                        0
                    };
                    let slot = &mut scores[smaller as usize];
                    let useful = needed >> shift & slot[0];
                    slot[1] |= useful;
                    kept[at] |= u32::from(useful != 0) << piece;
                }
            }
        }
        scores[0] = [0; 2];
    }
}
