//! A minimum hitting set of a family of sets that is too large to list: *implicit* hitting sets.
//!
//! The search is a branch and bound over the sets known so far. A node branches on the members of
//! its smallest set that is not yet hit, and each member that it has tried is barred from the later
//! branches. A choice that hits every known set goes to the oracle, which accepts it or names sets
//! that it misses. Every node above misses those too, so the search adds them and goes on.
//!
//! Known sets are only ever added, so a branch that has been ruled out stays so.

use super::bit_set::{BitSet, WORD_BITS};
use crate::base::outcome::Stoppable;
use crate::{Budget, Stop, limits};
use std::cmp::Reverse;

/// Enough for every cell and every count of the largest grid.
const MAX_ELEMENTS: usize = limits::TOWERS_SIZE * (limits::TOWERS_SIZE + 4);
const MAX_WORDS: usize = MAX_ELEMENTS.div_ceil(WORD_BITS);

/// The first branches are chosen when few sets are known, so the search starts afresh whenever
/// their number has grown by this factor.
const GROWTH_BEFORE_RESTART: usize = 2;

/// Takes some elements, in rising order, and gives sets of the family that have none of them. It
/// gives no set only if they hit the whole family.
pub(super) type Oracle<'a> = &'a mut dyn FnMut(&[usize]) -> Stoppable<Vec<Vec<usize>>>;

/// Offers the oracle hitting sets of fewer than `size_to_beat` of the elements `0..elements`, each
/// smaller than the last that it accepted, until it is proved that there is no smaller one.
pub(super) fn minimize(
    elements: usize,
    size_to_beat: usize,
    budget: &Budget,
    oracle: Oracle<'_>,
) -> Stoppable<()> {
    debug_assert!(elements <= MAX_ELEMENTS);
    match elements.div_ceil(WORD_BITS) {
        0..=1 => BranchAndBound::<1>::new(budget, oracle).run(elements, size_to_beat),
        2 => BranchAndBound::<2>::new(budget, oracle).run(elements, size_to_beat),
        _ => BranchAndBound::<MAX_WORDS>::new(budget, oracle).run(elements, size_to_beat),
    }
}

struct BranchAndBound<'a, const WORDS: usize> {
    budget: &'a Budget,
    oracle: Oracle<'a>,
    /// The sets that the oracle has named.
    known: Vec<BitSet<WORDS>>,
    /// The number of known sets past which the search starts afresh.
    restart_after: usize,
}

/// A partial choice, and what is left to do.
struct Branch<const WORDS: usize> {
    chosen: BitSet<WORDS>,
    /// The elements that may still be chosen.
    allowed: BitSet<WORDS>,
    /// How many more may be chosen.
    room: usize,
    /// The allowed part of each known set that has no chosen element.
    missed: Vec<BitSet<WORDS>>,
}

enum BranchEnd {
    /// The oracle accepted a choice of this size.
    Accepted(usize),
    /// The branch holds no hitting set.
    RuledOut,
    Restart,
}

impl<'a, const WORDS: usize> BranchAndBound<'a, WORDS> {
    fn new(budget: &'a Budget, oracle: Oracle<'a>) -> Self {
        Self {
            budget,
            oracle,
            known: Vec::new(),
            restart_after: 0,
        }
    }

    fn run(&mut self, elements: usize, mut size_to_beat: usize) -> Stoppable<()> {
        while size_to_beat > 0 {
            self.known.sort_by_key(|set| set.len());
            self.restart_after = GROWTH_BEFORE_RESTART * self.known.len();
            // Until the restart, each level of the search holds a list of at most this many sets.
            let bytes_per_level = self.restart_after * size_of::<BitSet<WORDS>>();
            if bytes_per_level.saturating_mul(size_to_beat) > self.budget.bytes() {
                return Err(Stop::Memory.into());
            }
            let root = Branch {
                chosen: BitSet::EMPTY,
                allowed: BitSet::of(0..elements),
                room: size_to_beat - 1,
                missed: self.known.clone(),
            };
            match self.search(root)? {
                BranchEnd::Accepted(size) => size_to_beat = size,
                BranchEnd::RuledOut => break,
                BranchEnd::Restart => {}
            }
        }
        Ok(())
    }

    fn search(&mut self, mut branch: Branch<WORDS>) -> Stoppable<BranchEnd> {
        self.budget.check()?;
        if branch.missed.is_empty() {
            let chosen = branch.chosen.members();
            let named = (self.oracle)(&chosen)?;
            if named.is_empty() {
                return Ok(BranchEnd::Accepted(chosen.len()));
            }
            let known_before = self.known.len();
            self.known.extend(named.into_iter().map(BitSet::of));
            if self.known.len() > self.restart_after {
                return Ok(BranchEnd::Restart);
            }
            branch.add_missed(&self.known[known_before..]);
        }
        if branch.has_too_many_disjoint_sets() {
            return Ok(BranchEnd::RuledOut);
        }
        for element in branch.elements_to_try() {
            branch.allowed = branch.allowed.without(element);
            if !branch.may_succeed_with(element) {
                continue;
            }
            let known_before = self.known.len();
            match self.search(branch.choosing(element))? {
                BranchEnd::RuledOut => branch.add_missed(&self.known[known_before..]),
                ending => return Ok(ending),
            }
        }
        Ok(BranchEnd::RuledOut)
    }
}

impl<const WORDS: usize> Branch<WORDS> {
    fn add_missed(&mut self, sets: &[BitSet<WORDS>]) {
        for set in sets {
            debug_assert!(set.intersection(self.chosen).is_empty());
            self.missed.push(set.intersection(self.allowed));
        }
    }

    /// The bound: sets that share no element need one each.
    fn has_too_many_disjoint_sets(&self) -> bool {
        let mut used = BitSet::EMPTY;
        let mut disjoint = 0;
        for &set in &self.missed {
            if set.intersection(used).is_empty() {
                used = used.union(set);
                disjoint += 1;
            }
        }
        disjoint > self.room
    }

    /// The members of the smallest missed set, those that hit the most sets first.
    fn elements_to_try(&self) -> Vec<usize> {
        let smallest = self.missed.iter().min_by_key(|set| set.len());
        let mut elements = smallest.map_or(Vec::new(), |set| set.members());
        // Nearer the leaves, sorting would take longer than trying them all.
        if self.room > 2 {
            let hits = |element| {
                self.missed
                    .iter()
                    .filter(|set| set.contains(element))
                    .count()
            };
            elements.sort_by_cached_key(|&element| Reverse(hits(element)));
        }
        elements
    }

    /// A quick test for the last two choices, where nearly all the branches are. The sets that the
    /// last but one misses must have an allowed element in common.
    fn may_succeed_with(&self, element: usize) -> bool {
        let mut common = match self.room {
            1 => BitSet::EMPTY,
            2 => self.allowed,
            _ => return true,
        };
        for &set in &self.missed {
            if !set.contains(element) {
                common = common.intersection(set);
                if common.is_empty() {
                    return false;
                }
            }
        }
        true
    }

    fn choosing(&self, element: usize) -> Self {
        let mut missed = Vec::with_capacity(self.missed.len());
        for &set in &self.missed {
            if !set.contains(element) {
                missed.push(set.intersection(self.allowed));
            }
        }
        Self {
            chosen: self.chosen.with(element),
            allowed: self.allowed,
            room: self.room - 1,
            missed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random;
    use itertools::Itertools;
    use rand::RngExt;

    const USED_ELEMENTS: usize = 12;

    fn is_hit(set: &[usize], chosen: &[usize]) -> bool {
        set.iter().any(|member| chosen.contains(member))
    }

    #[test]
    fn the_last_accepted_set_is_as_small_as_any_at_every_width() {
        for (seed, spacing) in (0..60).cartesian_product([1, 10, 90]) {
            let mut random = random::stream(seed, 0);
            let elements = (0..USED_ELEMENTS).map(|at| at * spacing).collect_vec();
            let mut family = Vec::new();
            for _ in 0..seed {
                let mut set = elements.clone();
                set.retain(|_| random.random_bool(0.3));
                family.push(set);
            }
            family.retain(|set| !set.is_empty());
            let mut by_size = elements.iter().copied().powerset();
            let least = by_size.find(|chosen| family.iter().all(|set| is_hit(set, chosen)));

            let mut best = elements.clone();
            let mut oracle = |chosen: &[usize]| {
                let missed = family.iter().find(|set| !is_hit(set, chosen));
                if missed.is_none() {
                    best = chosen.to_vec();
                }
                Ok(Vec::from_iter(missed.cloned()))
            };
            let budget = Budget::default();
            minimize(USED_ELEMENTS * spacing, USED_ELEMENTS, &budget, &mut oracle).unwrap();
            assert_eq!(best.len(), least.unwrap().len(), "{family:?}");
        }
    }
}
