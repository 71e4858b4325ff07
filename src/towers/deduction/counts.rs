//! The techniques that rest on counts.

use super::deducer::{Deducer, Reason, Sight};
use crate::base::bits::{below, smallest};
use crate::limits::TOWERS_SIZE;
use crate::towers::line::{Filter, Lane, LineRule, Verdict};

/// A line as one count sees it.
struct View {
    cells: [usize; TOWERS_SIZE],
    /// By height: the position at which it is placed.
    position: [Option<u8>; TOWERS_SIZE + 1],
}

impl Deducer {
    fn view(&self, sight: Sight) -> View {
        let mut view = View {
            cells: [0; TOWERS_SIZE],
            position: [None; TOWERS_SIZE + 1],
        };
        for (at, cell) in sight.side.sight(self.rule.size(), sight.index).enumerate() {
            view.cells[at] = cell;
            if self.placed[cell] && self.candidates[cell] != 0 {
                view.position[smallest(self.candidates[cell]) + self.rule.lowest()] =
                    Some(at as u8);
            }
        }
        view
    }

    fn symbol(&self, height: usize) -> usize {
        height - self.rule.lowest()
    }

    /// The score of a line in which every tower from this height up is seen.
    fn score_from(&self, height: usize) -> usize {
        (height..=self.rule.tallest())
            .map(|height| self.rule.weight(height))
            .sum()
    }

    pub(super) fn one_or_all(&mut self, sight: Sight) -> Option<Reason> {
        let (tallest, parks) = (self.rule.tallest(), usize::from(self.rule.parks));
        let (sees_one, sees_all) = (
            sight.count == self.score_from(tallest),
            sight.count == self.score_from(1),
        );
        let mut cells = sight.side.sight(self.rule.size(), sight.index);
        if sees_all {
            let mut changed = false;
            for (at, cell) in cells.enumerate() {
                // The parks can shift a tower back by one cell each.
                let in_reach = below((at + 2).min(32)) & !below((at + 1).saturating_sub(parks));
                changed |= if parks == 0 {
                    self.place(cell, at)
                } else {
                    self.remove(cell, !(in_reach | 1))
                };
            }
            return changed.then_some(Reason::All(sight));
        }
        let first = cells.next().filter(|_| sees_one)?;
        let changed = if parks == 0 {
            self.place(first, self.symbol(tallest))
        } else {
            self.remove(first, !(1 << tallest | 1))
        };
        changed.then_some(Reason::One(sight))
    }

    pub(super) fn facing_counts(&mut self, near: Sight, far: Sight) -> Option<Reason> {
        let size = self.rule.size();
        let applies = self.rule.parks == 0 && !self.rule.sums && near.count + far.count == size + 1;
        let cell = applies.then(|| near.side.sight(size, near.index).nth(near.count - 1))??;
        self.place(cell, size - 1)
            .then_some(Reason::Facing(near, far))
    }

    /// A tower leaves only the cells in front of it, itself, and the taller towers not known to be hidden.
    pub(super) fn edge_limit(&mut self, sight: Sight) -> Option<Reason> {
        let (view, tallest) = (self.view(sight), self.rule.tallest());
        let (mut taller, mut front, mut changed) = (0, u8::MAX, false);
        for height in (1..=tallest).rev() {
            let mut most = taller + self.rule.weight(height);
            for at in 0..self.rule.size() {
                let too_much = at == 0
                    && height < tallest
                    && self.rule.weight(height) + self.rule.weight(tallest) > sight.count;
                if most >= sight.count && !too_much {
                    break;
                }
                changed |= self.remove(view.cells[at], 1 << self.symbol(height));
                // A cell in front may hold a lower tower; or a taller one, which is counted already.
                most += if self.rule.sums {
                    height.saturating_sub(at + 1)
                } else {
                    1
                };
            }
            if view.position[height].is_none_or(|at| at < front) {
                taller += self.rule.weight(height);
            }
            front = front.min(view.position[height].unwrap_or(u8::MAX));
        }
        changed.then_some(Reason::EdgeLimit(sight))
    }

    /// With the tallest towers placed and one short of the count, the first cell is the tallest before them.
    pub(super) fn nearly_satisfied(&mut self, sight: Sight) -> Option<Reason> {
        if self.rule.parks > 0 || self.rule.sums {
            return None;
        }
        let (view, size) = (self.view(sight), self.rule.size());
        let (mut seen, mut front) = (0, size);
        for at in (1..=size)
            .rev()
            .map_while(|height| view.position[height])
            .map(usize::from)
        {
            seen += usize::from(at < front);
            front = front.min(at);
        }
        if seen + 1 != sight.count || front < 2 {
            return None;
        }
        let in_front = (1..=size)
            .filter(|&height| view.position[height].is_none_or(|at| usize::from(at) < front));
        let too_low = in_front
            .take(front - 1)
            .fold(0, |symbols, height| symbols | 1 << (height - 1));
        self.remove(view.cells[0], too_low)
            .then_some(Reason::NearlySatisfied { sight, front })
    }

    pub(super) fn arrangements(&mut self, sight: Sight) -> Option<Reason> {
        let (view, size) = (self.view(sight), self.rule.size());
        let rule = self.rule.between(Some(sight.count), None);
        let mut kept: [u32; TOWERS_SIZE] = std::array::from_fn(|at| {
            if at < size {
                self.candidates[view.cells[at]]
            } else {
                0
            }
        });
        match size {
            0..=8 => narrow(&mut self.filters.0, rule, &mut kept),
            9..=16 => narrow(&mut self.filters.1, rule, &mut kept),
            _ => narrow(&mut self.filters.2, rule, &mut kept),
        }
        let changed = (0..size).fold(false, |changed, at| {
            self.remove(view.cells[at], !kept[at]) | changed
        });
        changed.then_some(Reason::Arrangements(sight))
    }
}

fn narrow<L: Lane, const W: usize>(filter: &mut Filter<L, W>, rule: LineRule, cells: &mut [u32]) {
    let mut line = std::array::from_fn(|at| L::narrow(cells[at]));
    if filter.apply(rule, &mut line) != Verdict::Impossible {
        cells[..W].copy_from_slice(&line.map(Into::into));
    }
}
