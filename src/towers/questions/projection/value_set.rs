//! The lists of values that a projection has met.

use crate::base::outcome::Stoppable;
use crate::{Budget, Error, Stop};
use rustc_hash::FxHashSet;

pub(super) type ValueSet = FxHashSet<Vec<i64>>;

/// A generous figure for a list's slot in a set, and for the allocator's own use.
const OVERHEAD_BYTES: usize = 96;

/// A solver's clause against a list takes about this many times the memory of the list.
const CLAUSE_BYTES_PER_LIST_BYTE: usize = 4;

/// The memory that a list of this many values takes in a set.
pub(super) fn bytes_per_list(length: usize) -> usize {
    OVERHEAD_BYTES + length * size_of::<i64>()
}

/// Records values that a solver has given, and is to block. It must not have given them before.
pub(super) fn record_blocked(
    blocked: &mut ValueSet,
    values: &[i64],
    budget: &Budget,
) -> Stoppable<()> {
    let bytes_each = bytes_per_list(values.len()) * (1 + CLAUSE_BYTES_PER_LIST_BYTE);
    if blocked.len().saturating_mul(bytes_each) > budget.bytes() {
        return Err(Stop::Memory.into());
    }
    if !blocked.insert(values.to_vec()) {
        return Err(
            Error::self_check(format!("an engine gave the values {values:?} twice")).into(),
        );
    }
    Ok(())
}

/// Refuses values from a search that was to keep their first ones fixed, if it did not.
pub(super) fn check_prefix(values: &[i64], fixed: &[i64]) -> crate::Result<()> {
    if !values.starts_with(fixed) {
        return Err(Error::self_check(format!(
            "an engine gave the values {values:?}, which do not begin with {fixed:?}"
        )));
    }
    Ok(())
}
