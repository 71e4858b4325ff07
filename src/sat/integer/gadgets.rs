//! The clauses that define one integer from others.
//!
//! Each gadget is given the values that its result is allowed, in rising order, and forbids
//! whatever would give another. A truth value that is allowed only 1 is the constant true, so the
//! clauses that define it shrink to those that assert it: `x < y` is then `x ≥ v → y ≥ v + 1`.

use super::number::Integer;
use crate::sat::cnf::{Cnf, Lit};
use itertools::iproduct;

/// An integer that is free to take these values. If there are none, the formula has no model.
fn result_among(cnf: &mut Cnf<'_>, allowed: &[i64]) -> Integer {
    if allowed.is_empty() {
        cnf.add([]);
        return Integer::constant(0);
    }
    Integer::fresh(cnf, allowed.to_vec())
}

/// A function of one integer.
pub(super) fn unary(
    cnf: &mut Cnf<'_>,
    operand: &Integer,
    function: impl Fn(i64) -> i64,
    allowed: &[i64],
) -> Integer {
    let is_allowed = |value| allowed.binary_search(&function(value)).is_ok();
    operand.restricted(cnf, is_allowed).map(cnf, &function)
}

/// A function that never falls as either operand rises, in the order encoding.
pub(super) fn monotone(
    cnf: &mut Cnf<'_>,
    [a, b]: [&Integer; 2],
    function: impl Fn(i64, i64) -> i64,
    allowed: &[i64],
) -> Integer {
    a.need_order(cnf);
    b.need_order(cnf);
    let result = result_among(cnf, allowed);
    bound_from_below(cnf, [a, b], &result, &function);
    // An upper bound on the result is a lower bound on its negation.
    let negated = [&a.negated(), &b.negated()];
    bound_from_below(cnf, negated, &result.negated(), |x, y| -function(-x, -y));
    result
}

/// `a ≥ x ∧ b ≥ y → result ≥ function(x, y)`, except where a smaller pair gives the same bound.
/// That leaves a linear number of clauses for a comparison, a maximum or a sum that is fixed.
fn bound_from_below(
    cnf: &mut Cnf<'_>,
    [a, b]: [&Integer; 2],
    result: &Integer,
    function: impl Fn(i64, i64) -> i64,
) {
    // By the rank of `b`: the rank that the result must reach with the last value of `a`.
    let mut ranks = vec![0; b.values().len()];
    for (a_rank, &x) in a.values().iter().enumerate() {
        let mut with_smaller_y = 0;
        for (b_rank, &y) in b.values().iter().enumerate() {
            let bound = function(x, y);
            let rank = result.values().partition_point(|&value| value < bound);
            if rank > ranks[b_rank].max(with_smaller_y) {
                let reached = result.reaches_rank(rank);
                cnf.add([!a.reaches_rank(a_rank), !b.reaches_rank(b_rank), reached]);
            }
            ranks[b_rank] = rank;
            with_smaller_y = rank;
        }
    }
}

/// Any function of two integers, in the direct encoding: a clause for each pair of values.
pub(super) fn tabulated(
    cnf: &mut Cnf<'_>,
    [a, b]: [&Integer; 2],
    function: impl Fn(i64, i64) -> i64,
    allowed: &[i64],
) -> Integer {
    let result = result_among(cnf, allowed);
    for integer in [a, b, &result] {
        integer.need_direct(cnf);
    }
    for (&x, &y) in iproduct!(a.values(), b.values()) {
        cnf.add([!a.is(x), !b.is(y), result.is(function(x, y))]);
    }
    result
}

/// 1 if the two are equal, else 0.
pub(super) fn equality(cnf: &mut Cnf<'_>, [a, b]: [&Integer; 2], allowed: &[i64]) -> Integer {
    let result = result_among(cnf, allowed);
    let are_equal = result.is(1);
    require_equal_if(cnf, are_equal, [a, b]);
    for &value in a.values() {
        let both = a.equals(value).into_iter().chain(b.equals(value));
        cnf.add(both.map(|literal| !literal).chain([are_equal]));
    }
    result
}

/// The first branch if the condition holds, else the second.
pub(super) fn choice(
    cnf: &mut Cnf<'_>,
    condition: Lit,
    [then, otherwise]: [&Integer; 2],
    allowed: &[i64],
) -> Integer {
    match condition {
        Lit::TRUE => return unary(cnf, then, |value| value, allowed),
        Lit::FALSE => return unary(cnf, otherwise, |value| value, allowed),
        _ => {}
    }
    let result = result_among(cnf, allowed);
    if then.has_direct() && otherwise.has_direct() {
        result.need_direct(cnf);
    }
    require_equal_if(cnf, condition, [&result, then]);
    require_equal_if(cnf, !condition, [&result, otherwise]);
    result
}

/// 1 if all the literals hold, else 0.
pub(super) fn conjunction(cnf: &mut Cnf<'_>, literals: Vec<Lit>, allowed: &[i64]) -> Integer {
    if allowed == [0] {
        cnf.add(literals.into_iter().map(|literal| !literal));
        return Integer::constant(0);
    }
    let all = Integer::from_truth(cnf.and(literals));
    all.restricted(cnf, |value| allowed.contains(&value))
}

/// Ties the two together by their direct literals if both have them, and else by their order.
fn require_equal_if(cnf: &mut Cnf<'_>, condition: Lit, [a, b]: [&Integer; 2]) {
    if condition == Lit::FALSE {
        return;
    }
    let is_direct = a.has_direct() && b.has_direct();
    if !is_direct {
        a.need_order(cnf);
        b.need_order(cnf);
    }
    for [one, other] in [[a, b], [b, a]] {
        for &value in one.values() {
            if is_direct {
                cnf.add([!condition, !one.is(value), other.is(value)]);
            } else {
                cnf.add([!condition, !one.at_least(value), other.at_least(value)]);
            }
        }
    }
}
