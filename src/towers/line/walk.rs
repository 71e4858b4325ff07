//! The exact filter for any rule: a walk over sets of heights.
//!
//! The tallest tower splits the line, and each count sees only its own half. The set of heights in
//! a half's first cells fixes both how many cells that is and their maximum, so a set needs to
//! store only the scores that it can be reached with. The two walks meet in complementary sets.
//!
//! The sets here hold *pieces*, so that their members are distinct: a line of `size` cells with
//! `k` parks has the parks as pieces `0..k`, and then the towers, up to the tallest at `size - 1`.
//! Parks are all alike, so the near half takes them from the lowest up and the far half from the
//! highest down. That leaves one set for each number of parks, and the halves still complement.

use super::rule::LineRule;
use crate::base::bits::{below, members};

/// The longest line that the walk takes: it keeps 2^(size − 1) sets.
const MAX_LENGTH: usize = 16;

/// A set of scores: bit `s` is score `s`.
type Scores = u64;

/// Scratch space, kept between calls.
#[derive(Default)]
pub struct SubsetWalk {
    near: HalfWalk,
    far: HalfWalk,
}

#[derive(Clone, Copy, Default)]
struct SetScores {
    /// The scores that the set is reached with.
    reached: Scores,
    /// Those of them that lead on to a whole arrangement.
    useful: Scores,
}

/// The walk from one end of the line towards the tallest tower.
#[derive(Default)]
struct HalfWalk {
    /// By set of pieces. All are empty outside a call.
    scores: Vec<SetScores>,
    /// The sets reached, smallest first, with room for one more.
    sets: Vec<u16>,
    /// Where the sets of each size start in `sets`.
    layers: [usize; MAX_LENGTH + 2],
    /// The pieces that each cell can hold, from this end of the line.
    cells: [u32; MAX_LENGTH],
    /// The score at which the tallest tower may follow, if there is one.
    wanted: Scores,
    /// What each piece adds to the score if it is seen. Without a count, all add 0.
    weights: [u8; MAX_LENGTH],
}

/// Whether the line is short enough, and the scores before its tallest tower fit in [`Scores`].
pub fn takes(rule: LineRule) -> bool {
    let too_large = rule.weight(rule.tallest()) + Scores::BITS as usize;
    let [near, far] = rule.counts.map(usize::from);
    rule.size() <= MAX_LENGTH && near < too_large && far < too_large
}

impl SubsetWalk {
    /// Narrows the cells of a line that the walk [`takes`]; false if no arrangement is left.
    pub fn filter(&mut self, rule: LineRule, cells: &mut [u32]) -> bool {
        debug_assert!(takes(rule) && cells.len() == rule.size());
        let size = cells.len();
        // Symbol 0 stands for this many pieces besides the first.
        let extra_parks = usize::from(rule.parks.max(1)) - 1;
        for (at, &symbols) in cells.iter().enumerate() {
            let pieces = (symbols << extra_parks) | ((symbols & 1) * below(extra_parks));
            self.near.cells[at] = pieces;
            self.far.cells[size - 1 - at] = pieces;
        }
        self.near
            .walk_forward(rule, rule.counts[0], |free| free & free.wrapping_neg());
        self.far
            .walk_forward(rule, rule.counts[1], |free| (free + 1) >> 1);

        let mut kept_near = [0; MAX_LENGTH];
        let mut kept_far = [0; MAX_LENGTH];
        self.meet(size, &mut kept_near);
        self.near.walk_back(size, &mut kept_near);
        self.far.walk_back(size, &mut kept_far);
        for (at, symbols) in cells.iter_mut().enumerate() {
            let pieces = kept_near[at] | kept_far[size - 1 - at];
            let has_extra_park = (pieces & below(extra_parks)) != 0;
            *symbols = (pieces >> extra_parks) | u32::from(has_extra_park);
        }
        cells[0] != 0
    }

    /// Marks as useful the complementary sets that meet both counts around the tallest tower, and
    /// keeps that tower in the cells where they do.
    #[inline(always)]
    fn meet(&mut self, size: usize, kept: &mut [u32; MAX_LENGTH]) {
        let Self { near, far } = self;
        let tallest = 1 << (size - 1);
        let all_others = below(size - 1) as usize;
        for (at, kept) in kept[..size].iter_mut().enumerate() {
            if (near.cells[at] & tallest) == 0 {
                continue;
            }
            for &set in &near.sets[near.layers[at]..near.layers[at + 1]] {
                let front = &mut near.scores[usize::from(set)];
                let back = &mut far.scores[usize::from(set) ^ all_others];
                let front_scores = front.reached & near.wanted;
                let back_scores = back.reached & far.wanted;
                let both_fit = front_scores != 0 && back_scores != 0;
                front.useful = if both_fit { front_scores } else { 0 };
                back.useful = if both_fit { back_scores } else { 0 };
                *kept |= u32::from(both_fit) * tallest;
            }
        }
    }
}

impl HalfWalk {
    /// Makes room for the line's sets, and works out the weights and the wanted score.
    #[inline(always)]
    fn prepare(&mut self, rule: LineRule, count: u16) {
        let size = rule.size();
        let set_count = 1 << (size - 1);
        if self.scores.len() < set_count {
            self.scores.resize(set_count, SetScores::default());
            self.sets.resize(set_count + 1, 0);
        }
        debug_assert_eq!(self.scores[0].reached, 0);
        for (piece, weight) in self.weights.iter_mut().enumerate().take(size) {
            let height = (piece + 1).saturating_sub(rule.parks.into());
            *weight = if count == 0 {
                0
            } else {
                rule.weight(height) as u8
            };
        }
        let before_tallest = usize::from(count).checked_sub(self.weights[size - 1].into());
        self.wanted = before_tallest.map_or(0, |score| 1 << score);
    }

    /// Finds every set that can open the line from this end. `next_park` picks one of the parks
    /// that are still free.
    fn walk_forward(&mut self, rule: LineRule, count: u16, next_park: impl Fn(u32) -> u32) {
        self.prepare(rule, count);
        let size = rule.size();
        let parks = below(rule.parks.into());
        let up_to_wanted = self.wanted | self.wanted.saturating_sub(1);
        let last_for_tallest = self.cells[..size]
            .iter()
            .rposition(|cell| (cell >> (size - 1)) != 0)
            .unwrap_or(0);
        let scores = &mut self.scores[..];
        let sets = &mut self.sets[..];

        // The walk starts at the empty set, with score 0.
        sets[0] = 0;
        scores[0].reached = 1;
        self.layers[1] = 1;
        let mut found = 1;
        for at in 0..size {
            let pieces = if at < last_for_tallest {
                self.cells[at] & below(size - 1)
            } else {
                0
            };
            for index in self.layers[at]..self.layers[at + 1] {
                let set = u32::from(sets[index]);
                let reached = scores[set as usize].reached;
                let free = !(set | parks) | next_park(parks & !set);
                for piece in members(pieces & free) {
                    let larger = set | (1 << piece);
                    let onward = (reached << gain(&self.weights, set, piece)) & up_to_wanted;
                    let known = &mut scores[larger as usize].reached;
                    // To avoid a branch the set is always written, but counted only if it is new.
                    sets[found] = larger as u16;
                    found += usize::from(*known == 0 && onward != 0);
                    *known |= onward;
                }
            }
            self.layers[at + 2] = found;
        }
    }

    /// Walks back from the meeting points, keeping the pieces on the way, and clears the scores.
    fn walk_back(&mut self, size: usize, kept: &mut [u32; MAX_LENGTH]) {
        let scores = &mut self.scores[..];
        for at in (0..size - 1).rev() {
            for &set in &self.sets[self.layers[at + 1]..self.layers[at + 2]] {
                let needed = std::mem::take(&mut scores[usize::from(set)]).useful;
                if needed == 0 {
                    continue;
                }
                for piece in members(u32::from(set) & self.cells[at]) {
                    let smaller = u32::from(set) ^ (1 << piece);
                    let before = &mut scores[smaller as usize];
                    let useful = (needed >> gain(&self.weights, smaller, piece)) & before.reached;
                    before.useful |= useful;
                    kept[at] |= u32::from(useful != 0) << piece;
                }
            }
        }
        scores[0] = SetScores::default();
    }
}

/// What a piece adds to the score when it stands behind a set of others.
#[inline(always)]
fn gain(weights: &[u8; MAX_LENGTH], in_front: u32, piece: usize) -> u8 {
    let is_seen = (in_front >> piece) == 0;
    // The remainder changes nothing, and saves a bounds check.
    if is_seen {
        weights[piece % MAX_LENGTH]
    } else {
        0
    }
}
