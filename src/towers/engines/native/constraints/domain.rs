//! The values that a term can still have: an exact set if they lie close together, and otherwise
//! every number between two bounds.

use crate::base::bits::members;
use crate::towers::constraints::tree::Bounds;

const WINDOW: i64 = u64::BITS as i64;

/// In a *narrow* domain, `high - low` is below 64 and bit `i` says whether `low + i` is a member.
/// In a wide one every bit is set. Both bounds are members, unless the domain is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Domain {
    pub low: i64,
    pub high: i64,
    bits: u64,
}

/// The lowest `count` bits, or as many as there are.
fn ones(count: i64) -> u64 {
    match count {
        ..=0 => 0,
        WINDOW.. => !0,
        _ => (1 << count) - 1,
    }
}

impl Domain {
    pub const EMPTY: Self = Self {
        low: 1,
        high: 0,
        bits: 0,
    };
    pub const FALSE: Self = Self::only(0);
    pub const TRUE: Self = Self::only(1);

    pub const fn only(value: i64) -> Self {
        Self {
            low: value,
            high: value,
            bits: 1,
        }
    }

    pub fn between(low: i64, high: i64) -> Self {
        if low > high {
            return Self::EMPTY;
        }
        let bits = ones(high - low + 1);
        Self { low, high, bits }
    }

    /// Bit `i` stands for `base + i`.
    pub fn from_bits(base: i64, bits: u64) -> Self {
        if bits == 0 {
            return Self::EMPTY;
        }
        Self {
            low: base + i64::from(bits.trailing_zeros()),
            high: base + i64::from(bits.ilog2()),
            bits: bits >> bits.trailing_zeros(),
        }
    }

    /// These values, which lie within the bounds. If those are wide, the values are not read.
    pub fn within(bounds: Bounds, values: impl Iterator<Item = i64>) -> Self {
        if bounds.high - bounds.low >= WINDOW {
            return bounds.into();
        }
        let mut bits = 0;
        for value in values {
            bits |= 1 << (value - bounds.low);
        }
        Self::from_bits(bounds.low, bits)
    }

    pub fn truth(can_be_false: bool, can_be_true: bool) -> Self {
        Self::from_bits(0, u64::from(can_be_false) | (u64::from(can_be_true) << 1))
    }

    pub fn bounds(self) -> Bounds {
        Bounds {
            low: self.low,
            high: self.high,
        }
    }

    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    pub fn is_single(self) -> bool {
        self.low == self.high
    }

    pub fn is_narrow(self) -> bool {
        self.high - self.low < WINDOW
    }

    pub fn contains(self, value: i64) -> bool {
        (self.window(value) & 1) == 1
    }

    /// The members of a narrow domain.
    pub fn values(self) -> impl Iterator<Item = i64> + Clone {
        debug_assert!(self.is_narrow());
        members(self.bits).map(move |offset| self.low + offset as i64)
    }

    /// The members from `base` to `base + 63`, as bits.
    pub fn window(self, base: i64) -> u64 {
        let shift = self.low - base;
        if !self.is_narrow() {
            ones(self.high - base + 1) & !ones(shift)
        } else if shift.abs() >= WINDOW {
            0
        } else if shift >= 0 {
            self.bits << shift
        } else {
            self.bits >> -shift
        }
    }

    pub fn intersect(self, other: Self) -> Self {
        let common = Self::between(self.low.max(other.low), self.high.min(other.high));
        if common.is_empty() || !common.is_narrow() {
            return common;
        }
        Self::from_bits(
            common.low,
            self.window(common.low) & other.window(common.low),
        )
    }

    pub fn meets(self, other: Self) -> bool {
        !self.intersect(other).is_empty()
    }

    /// A domain that holds the members of both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let hull = Self::between(self.low.min(other.low), self.high.max(other.high));
        if !hull.is_narrow() {
            return hull;
        }
        Self::from_bits(hull.low, self.window(hull.low) | other.window(hull.low))
    }

    pub fn at_least(self, low: i64) -> Self {
        self.intersect(Self::between(low, self.high))
    }

    pub fn at_most(self, high: i64) -> Self {
        self.intersect(Self::between(self.low, high))
    }

    /// A wide domain can lose only its ends.
    pub fn without(self, value: i64) -> Self {
        self.at_most(value - 1).union(self.at_least(value + 1))
    }

    /// The members that pass a test. A wide domain keeps all.
    pub fn filter(self, keeps: impl Fn(i64) -> bool) -> Self {
        if !self.is_narrow() {
            return self;
        }
        Self::within(self.bounds(), self.values().filter(|&value| keeps(value)))
    }

    /// The image under a function, whose results lie within the bounds.
    pub fn map(self, bounds: Bounds, function: impl Fn(i64) -> i64) -> Self {
        if !self.is_narrow() {
            return bounds.into();
        }
        Self::within(bounds, self.values().map(function))
    }

    /// The domain is not empty.
    pub fn negate(self) -> Self {
        Self {
            low: -self.high,
            high: -self.low,
            bits: self.bits.reverse_bits() >> self.bits.leading_zeros(),
        }
    }

    /// Neither domain is empty.
    pub fn plus(self, other: Self) -> Self {
        let hull = Self::between(self.low + other.low, self.high + other.high);
        if !hull.is_narrow() {
            return hull;
        }
        let mut bits = 0;
        for shift in members(other.bits) {
            bits |= self.bits << shift;
        }
        Self { bits, ..hull }
    }

    /// Neither domain is empty.
    pub fn times(self, other: Self) -> Self {
        let bounds = self.bounds().times(other.bounds());
        if !(self.is_narrow() && other.is_narrow()) {
            return bounds.into();
        }
        let pairs = itertools::iproduct!(self.values(), other.values());
        Self::within(bounds, pairs.map(|(a, b)| a * b))
    }
}

impl From<Bounds> for Domain {
    fn from(bounds: Bounds) -> Self {
        Self::between(bounds.low, bounds.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::{Random, stream};
    use itertools::iproduct;
    use rand::RngExt;
    use std::collections::BTreeSet;

    fn random_domain(random: &mut Random) -> (Domain, BTreeSet<i64>) {
        let low = random.random_range(-70..70);
        let domain = if random.random_bool(0.3) {
            Domain::between(low, low + random.random_range(0..100))
        } else {
            Domain::from_bits(
                low,
                (random.random::<u64>() >> random.random_range(0..64)) | 1,
            )
        };
        let members = (-200..200).filter(|&value| domain.contains(value));
        (domain, members.collect())
    }

    /// The domain holds all the values, and no others if it is narrow and they are `exact`.
    fn assert_holds(domain: Domain, values: impl Iterator<Item = i64>, exact: bool) {
        let values: BTreeSet<i64> = values.collect();
        assert!(values.iter().all(|&value| domain.contains(value)));
        if exact && domain.is_narrow() {
            assert_eq!(domain.values().collect::<BTreeSet<_>>(), values);
        }
    }

    #[test]
    fn the_operations_agree_with_those_on_sets() {
        for index in 0..500 {
            let mut random = stream(7, index);
            let (a, of_a) = random_domain(&mut random);
            let (b, of_b) = random_domain(&mut random);
            let pairs = || iproduct!(&of_a, &of_b);
            assert_holds(a.intersect(b), of_a.intersection(&of_b).copied(), true);
            assert_holds(a.union(b), of_a.union(&of_b).copied(), true);
            assert_holds(a.negate(), of_a.iter().map(|value| -value), true);
            assert_holds(a.plus(b), pairs().map(|(x, y)| x + y), true);
            assert_holds(a.times(b), pairs().map(|(x, y)| x * y), false);
            let others = of_a.iter().copied().filter(|&value| value != b.low);
            assert_holds(a.without(b.low), others, true);
        }
    }
}
