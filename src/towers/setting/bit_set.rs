//! Sets of small numbers that may need more than one word.

use crate::base::bits;

pub(super) const WORD_BITS: usize = u64::BITS as usize;

/// The number `i` is a member when bit `i % 64` of word `i / 64` is set.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct BitSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set = set.with(member);
        }
        set
    }

    pub fn with(mut self, member: usize) -> Self {
        self.0[member / WORD_BITS] |= 1 << (member % WORD_BITS);
        self
    }

    pub fn without(mut self, member: usize) -> Self {
        self.0[member / WORD_BITS] &= !(1 << (member % WORD_BITS));
        self
    }

    #[inline(always)]
    pub fn contains(self, member: usize) -> bool {
        ((self.0[member / WORD_BITS] >> (member % WORD_BITS)) & 1) != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }

    /// Smallest first.
    pub fn members(self) -> Vec<usize> {
        let mut members = Vec::new();
        for (at, word) in self.0.into_iter().enumerate() {
            members.extend(bits::members(word).map(|bit| at * WORD_BITS + bit));
        }
        members
    }
}
