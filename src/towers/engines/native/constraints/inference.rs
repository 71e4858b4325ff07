//! What one operation says about its result, and about its operands.
//!
//! No domain that these functions are given is empty. Cells and counts are the network's business.

use super::domain::Domain;
use crate::towers::constraints::tree::{Node, Term};

/// What an operation can give from these values of its operands. It is exact if each has one.
pub fn result(node: &Node, values: &[Domain]) -> Domain {
    let of = |term: Term| values[term.index()];
    match *node {
        Node::Constant(value) => Domain::only(value),
        Node::Cell(_) | Node::Count { .. } => unreachable!("the network reads the grid"),
        Node::Negate(a) => of(a).negate(),
        Node::Abs(a) => of(a).map(of(a).bounds().abs(), i64::abs),
        Node::Div(a, by) => of(a).map(of(a).bounds().quotient(by), |value| value / by),
        Node::Mod(a, by) => of(a).map(of(a).bounds().remainder(by), |value| value % by),
        Node::Plus(a, b) => of(a).plus(of(b)),
        Node::Times(a, b) => of(a).times(of(b)),
        Node::Max(a, b) => of(a).at_least(of(b).low).union(of(b).at_least(of(a).low)),
        Node::If(condition, then, otherwise) => match of(condition) {
            Domain::TRUE => of(then),
            Domain::FALSE => of(otherwise),
            _ => of(then).union(of(otherwise)),
        },
        Node::Less(a, b) => Domain::truth(of(a).high >= of(b).low, of(a).low < of(b).high),
        Node::Equal(a, b) => {
            let must_be_equal = of(a).is_single() && of(a) == of(b);
            Domain::truth(!must_be_equal, of(a).meets(of(b)))
        }
        Node::In(a, ref set) => {
            let inside = split_by(set, true, of(a));
            Domain::truth(!split_by(set, false, of(a)).is_empty(), !inside.is_empty())
        }
        Node::Not(a) => Domain::between(1 - of(a).high, 1 - of(a).low),
        Node::And(ref terms) => {
            let can_fail = terms.iter().any(|&term| of(term).low == 0);
            Domain::truth(can_fail, terms.iter().all(|&term| of(term).high == 1))
        }
    }
}

/// The values that are in the sorted set, or those that are not.
fn split_by(set: &[i64], inside: bool, values: Domain) -> Domain {
    values.filter(|value| set.binary_search(&value).is_ok() == inside)
}

/// Tells `require` what the operands must be if the result is to be in `wanted`, which is a proper
/// part of what [`result`] gives. So a truth value is wanted either true or false.
pub fn operands(
    node: &Node,
    wanted: Domain,
    values: &[Domain],
    mut require: impl FnMut(Term, Domain),
) {
    let of = |term: Term| values[term.index()];
    let holds = wanted == Domain::TRUE;
    match *node {
        Node::Constant(_) | Node::Cell(_) | Node::Count { .. } => {}
        Node::Negate(a) => require(a, wanted.negate()),
        Node::Abs(a) => require(a, wanted.union(wanted.negate())),
        Node::Div(a, by) => require(a, of(a).filter(|value| wanted.contains(value / by))),
        Node::Mod(a, by) => require(a, of(a).filter(|value| wanted.contains(value % by))),
        Node::Plus(a, b) => {
            require(a, wanted.plus(of(b).negate()));
            require(b, wanted.plus(of(a).negate()));
        }
        Node::Times(a, b) => {
            require(a, factors(of(a), of(b), wanted));
            require(b, factors(of(b), of(a), wanted));
        }
        Node::Max(a, b) => {
            for (one, other) in [(a, b), (b, a)] {
                if of(other).meets(wanted) {
                    require(one, of(one).at_most(wanted.high));
                } else {
                    require(one, wanted);
                }
            }
        }
        Node::If(condition, then, otherwise) => {
            let open = Domain::truth(of(otherwise).meets(wanted), of(then).meets(wanted));
            require(condition, open);
            match open.intersect(of(condition)) {
                Domain::TRUE => require(then, wanted),
                Domain::FALSE => require(otherwise, wanted),
                _ => {}
            }
        }
        Node::Less(a, b) if holds => {
            require(a, of(a).at_most(of(b).high - 1));
            require(b, of(b).at_least(of(a).low + 1));
        }
        Node::Less(a, b) => {
            require(a, of(a).at_least(of(b).low));
            require(b, of(b).at_most(of(a).high));
        }
        Node::Equal(a, b) => {
            for (one, other) in [(a, b), (b, a)] {
                if holds {
                    require(one, of(other));
                } else if of(other).is_single() {
                    require(one, of(one).without(of(other).low));
                }
            }
        }
        Node::In(a, ref set) => require(a, split_by(set, holds, of(a))),
        Node::Not(a) => require(a, Domain::truth(holds, !holds)),
        Node::And(ref terms) if holds => {
            for &term in terms {
                require(term, Domain::TRUE);
            }
        }
        Node::And(ref terms) => {
            let mut open = terms.iter().filter(|&&term| of(term) != Domain::TRUE);
            if let (Some(&last), None) = (open.next(), open.next()) {
                require(last, Domain::FALSE);
            }
        }
    }
}

/// The values of `own` that some value of `other` may multiply into `wanted`.
fn factors(own: Domain, other: Domain, wanted: Domain) -> Domain {
    if own.is_narrow() {
        return own.filter(|value| {
            if value != 0 && wanted.is_single() {
                wanted.low % value == 0 && other.contains(wanted.low / value)
            } else {
                Domain::only(value).times(other).meets(wanted)
            }
        });
    }
    if other.low <= 0 && other.high >= 0 {
        return own;
    }
    // Rounding towards zero keeps every exact quotient within these bounds.
    let by_low = wanted.bounds().quotient(other.low);
    let by_high = wanted.bounds().quotient(other.high);
    Domain::between(by_low.low.min(by_high.low), by_low.high.max(by_high.high))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::{Random, stream};
    use crate::towers::Puzzle;
    use rand::RngExt;

    /// A narrow or a wide domain that holds the value.
    fn around(value: i64, random: &mut Random) -> Domain {
        let reach = [0, 3, 30, 300][random.random_range(0..4)];
        let low = value - random.random_range(0..=reach);
        let domain = Domain::between(low, value + random.random_range(0..=reach));
        let kept: u64 = random.random();
        domain.filter(|other| other == value || ((kept >> (other - low)) & 1) == 1)
    }

    #[test]
    fn no_inference_loses_the_values_of_a_solution() {
        let mut puzzle = Puzzle::new(4).unwrap();
        let text = "abs(-r1c1) div -3 + r1c1 mod 3 + r1c1 * r2c2 + max(r1c1, r2c2) + (r1c1 < r2c2) \
                    + (r1c1 in {1, 3}) + if r1c1 = r2c2 then r3c3 else r4c4 endif > 9";
        puzzle.constrain(text).unwrap();
        let constraints = puzzle.compiled().unwrap();
        let tree = constraints.tree();
        let terms = tree.needed_by(&constraints.roots(), |_| false);

        let mut random = stream(11, 0);
        for _ in 0..3000 {
            // The rules of inference hold for any numbers, so the cells range far beyond a grid's.
            let mut exact = vec![Domain::EMPTY; tree.len()];
            let mut values = exact.clone();
            for &term in &terms {
                let (node, at) = (tree.node(term), term.index());
                if let Node::Cell(_) = node {
                    exact[at] = Domain::only(random.random_range(-6..60));
                    values[at] = around(exact[at].low, &mut random);
                    continue;
                }
                exact[at] = result(node, &exact);
                values[at] = result(node, &values);
                assert!(
                    exact[at].is_single() && values[at].meets(exact[at]),
                    "{node:?}"
                );

                let wanted = values[at].intersect(around(exact[at].low, &mut random));
                if wanted != values[at] {
                    operands(node, wanted, &values, |operand, allowed| {
                        assert!(
                            allowed.meets(exact[operand.index()]),
                            "{node:?} in {wanted:?}"
                        );
                    });
                }
            }
        }
    }
}
