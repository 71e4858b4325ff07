//! Sets of small numbers as the bits of a word: `i` is a member when bit `i` is set.

/// The members of a set, smallest first.
pub(crate) fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut rest: u64 = set.into();
    std::iter::from_fn(move || {
        if rest == 0 {
            return None;
        }
        let member = rest.trailing_zeros() as usize;
        rest &= rest - 1;
        Some(member)
    })
}

/// The set `0..count`, for a count up to 32.
pub(crate) const fn below(count: usize) -> u32 {
    debug_assert!(count <= 32);
    ((1u64 << count) - 1) as u32
}

/// Whether the set has two members or more.
pub(crate) const fn several(set: u32) -> bool {
    (set & set.wrapping_sub(1)) != 0
}

/// The largest member of a set that is not empty.
pub(crate) const fn largest(set: u32) -> usize {
    debug_assert!(set != 0);
    31 - set.leading_zeros() as usize
}

/// The smallest member of a set that is not empty.
pub(crate) const fn smallest(set: u32) -> usize {
    debug_assert!(set != 0);
    set.trailing_zeros() as usize
}

/// Eight bytes, each 0 or 1, as the bits of one byte: `flags[i]` becomes bit `i`.
#[inline(always)]
pub(crate) fn pack(flags: &[u8]) -> u8 {
    // Multiplying by this moves bit `8 * i` to bit `56 + i`, and no two partial products overlap.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let word = u64::from_le(bytemuck::pod_read_unaligned(flags));
    debug_assert_eq!(word & !LOW_BIT_OF_EACH_BYTE, 0);
    (word.wrapping_mul(GATHER) >> 56) as u8
}

/// Bit 0 of each of a word's eight bytes.
pub(crate) const LOW_BIT_OF_EACH_BYTE: u64 = 0x0101_0101_0101_0101;
