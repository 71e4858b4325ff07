//! Sets of small numbers as the bits of a word.

/// The members of a set, smallest first.
pub(crate) fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut rest: u64 = set.into();
    std::iter::from_fn(move || {
        let member = (rest != 0).then(|| rest.trailing_zeros() as usize);
        rest &= rest.wrapping_sub(1);
        member
    })
}

/// The set `0..count`, for a count up to 32.
pub(crate) const fn below(count: usize) -> u32 {
    ((1u64 << count) - 1) as u32
}

/// Whether the set has two members or more.
pub(crate) const fn several(set: u32) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The largest member of a set that is not empty.
pub(crate) const fn largest(set: u32) -> usize {
    31 - set.leading_zeros() as usize
}

/// The smallest member of a set that is not empty.
pub(crate) const fn smallest(set: u32) -> usize {
    set.trailing_zeros() as usize
}

/// Eight bytes, each 0 or 1, as the bits of one. The multiplication moves each into the top byte.
#[inline(always)]
pub(crate) fn pack(flags: &[u8]) -> u8 {
    (u64::from_le(bytemuck::pod_read_unaligned(flags)).wrapping_mul(0x0102_0408_1020_4080) >> 56)
        as u8
}
