//! An integer that takes one of a few values, which need not be neighbours.
//!
//! The *rank* of a value is its place among them, from 0 for the least. An *order* literal says
//! "at least this rank", and a *direct* literal "exactly this rank". An integer is born with one
//! kind, and gets the other when a gadget first asks for it. A function that keeps or reverses the
//! order of the values, such as `3 - x`, shares the literals of its argument and costs nothing.

use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};
use itertools::Itertools;
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub(crate) struct Integer {
    /// In rising order, and never empty.
    values: Vec<i64>,
    literals: Rc<RankLiterals>,
    /// Whether the shared literals count ranks from the greatest value.
    is_reversed: bool,
}

/// At least one of the two kinds exists. If both do, clauses tie them together.
#[derive(Debug, Default)]
struct RankLiterals {
    /// By rank, from true for rank 0 to false for one past the last. Each implies the one before.
    order: OnceCell<Vec<Lit>>,
    /// By rank. Exactly one holds.
    direct: OnceCell<Vec<Lit>>,
}

impl Integer {
    pub fn constant(value: i64) -> Self {
        Self::from_order(vec![value], vec![Lit::TRUE, Lit::FALSE])
    }

    /// 1 if the literal holds, else 0.
    pub fn from_truth(literal: Lit) -> Self {
        Self::either(literal, [0, 1])
    }

    /// The integer that has each value exactly when its literal holds. The values must rise, and
    /// the caller's clauses must make exactly one of the literals hold.
    pub fn from_direct(choices: impl IntoIterator<Item = (i64, Lit)>) -> Self {
        let (values, direct): (Vec<i64>, Vec<Lit>) = choices.into_iter().unzip();
        match values[..] {
            [only] => Self::constant(only),
            [low, high] => Self::either(direct[1], [low, high]),
            _ => {
                let literals = RankLiterals {
                    order: OnceCell::new(),
                    direct: OnceCell::from(direct),
                };
                Self::new(values, literals)
            }
        }
    }

    /// The same number as a sum gives it. An adder leaves the order of its outputs implicit, so
    /// that is stated here.
    pub fn from_unary(cnf: &mut Cnf<'_>, number: &Unary) -> Self {
        let values = number.values();
        let mut order = values
            .iter()
            .map(|&value| number.at_least(value))
            .collect_vec();
        order.push(Lit::FALSE);
        require_order(cnf, &order);
        let values = values.into_iter().map(|value| value as i64).collect();
        Self::from_order(values, order)
    }

    /// A new integer that is free to take any of these rising values.
    pub(super) fn fresh(cnf: &mut Cnf<'_>, values: Vec<i64>) -> Self {
        let mut order = vec![Lit::TRUE];
        order.resize_with(values.len(), || cnf.variable());
        order.push(Lit::FALSE);
        require_order(cnf, &order);
        Self::from_order(values, order)
    }

    /// The higher value if the literal holds, else the lower.
    fn either(literal: Lit, [low, high]: [i64; 2]) -> Self {
        match literal {
            Lit::FALSE => Self::constant(low),
            Lit::TRUE => Self::constant(high),
            _ => Self::from_order(vec![low, high], vec![Lit::TRUE, literal, Lit::FALSE]),
        }
    }

    fn from_order(values: Vec<i64>, order: Vec<Lit>) -> Self {
        debug_assert_eq!(order.len(), values.len() + 1);
        // With one or two values, the direct literals need no variables of their own.
        let direct = match order[..] {
            [_, _] => OnceCell::from(vec![Lit::TRUE]),
            [_, is_high, _] => OnceCell::from(vec![!is_high, is_high]),
            _ => OnceCell::new(),
        };
        let order = OnceCell::from(order);
        Self::new(values, RankLiterals { order, direct })
    }

    fn new(values: Vec<i64>, literals: RankLiterals) -> Self {
        debug_assert!(!values.is_empty() && rises(&values));
        Self {
            values,
            literals: Rc::new(literals),
            is_reversed: false,
        }
    }

    /// The values that it may take, in rising order.
    pub fn values(&self) -> &[i64] {
        &self.values
    }

    /// The two literals that hold together exactly when the integer has this value.
    pub fn equals(&self, value: i64) -> [Lit; 2] {
        let Ok(rank) = self.values.binary_search(&value) else {
            return [Lit::FALSE, Lit::TRUE];
        };
        if self.has_direct() {
            [self.has_rank(rank), Lit::TRUE]
        } else {
            [self.reaches_rank(rank), !self.reaches_rank(rank + 1)]
        }
    }

    /// "The integer is this value or more." It must have order literals.
    pub(super) fn at_least(&self, value: i64) -> Lit {
        self.reaches_rank(self.values.partition_point(|&other| other < value))
    }

    /// "The integer is this value." It must have direct literals.
    pub(super) fn is(&self, value: i64) -> Lit {
        match self.values.binary_search(&value) {
            Ok(rank) => self.has_rank(rank),
            Err(_) => Lit::FALSE,
        }
    }

    pub(super) fn reaches_rank(&self, rank: usize) -> Lit {
        let order = self.literals.order.get().expect("order literals exist");
        if self.is_reversed {
            !order[self.values.len() - rank]
        } else {
            order[rank]
        }
    }

    fn has_rank(&self, rank: usize) -> Lit {
        let direct = self.literals.direct.get().expect("direct literals exist");
        if self.is_reversed {
            direct[self.values.len() - 1 - rank]
        } else {
            direct[rank]
        }
    }

    pub(super) fn has_direct(&self) -> bool {
        self.literals.direct.get().is_some()
    }

    /// Makes the order literals, unless they exist.
    pub(super) fn need_order(&self, cnf: &mut Cnf<'_>) {
        let RankLiterals { order, direct } = &*self.literals;
        if let Some(direct) = direct.get() {
            order.get_or_init(|| order_from_direct(cnf, direct));
        }
    }

    /// Makes the direct literals, unless they exist.
    pub(super) fn need_direct(&self, cnf: &mut Cnf<'_>) {
        let RankLiterals { order, direct } = &*self.literals;
        if let Some(order) = order.get() {
            direct.get_or_init(|| direct_from_order(cnf, order));
        }
    }

    pub(super) fn negated(&self) -> Self {
        let values = self.values.iter().rev().map(|value| -value).collect();
        self.renamed(values, true)
    }

    /// The same literals for other values, which with `reverses` stand in the opposite order.
    fn renamed(&self, values: Vec<i64>, reverses: bool) -> Self {
        debug_assert!(values.len() == self.values.len() && rises(&values));
        Self {
            values,
            literals: Rc::clone(&self.literals),
            is_reversed: self.is_reversed != reverses,
        }
    }

    /// Forbids the values that are not allowed, and gives the same integer without them. If none
    /// is allowed, the formula has no model, and the result is arbitrary.
    pub(super) fn restricted(&self, cnf: &mut Cnf<'_>, is_allowed: impl Fn(i64) -> bool) -> Self {
        let mut kept = Vec::new();
        for &value in &self.values {
            if is_allowed(value) {
                kept.push(value);
            } else {
                cnf.add(self.equals(value).map(|literal| !literal));
            }
        }
        if kept.len() == self.values.len() {
            return self.clone();
        }
        if kept.is_empty() {
            return Self::constant(self.values[0]);
        }
        if self.has_direct() {
            return Self::from_direct(kept.into_iter().map(|value| (value, self.is(value))));
        }
        let mut order = vec![Lit::TRUE];
        order.extend(kept[1..].iter().map(|&value| self.at_least(value)));
        order.push(Lit::FALSE);
        Self::from_order(kept, order)
    }

    /// Any function of the integer.
    pub(super) fn map(&self, cnf: &mut Cnf<'_>, function: impl Fn(i64) -> i64) -> Self {
        let images = self.values.iter().map(|&value| function(value));
        let images = images.collect_vec();
        let values = images.iter().copied().sorted().dedup().collect_vec();
        if values == images {
            return self.renamed(values, false);
        }
        if values.iter().rev().eq(&images) {
            return self.renamed(values, true);
        }
        match values[..] {
            [only] => Self::constant(only),
            [low, high] => {
                let is_high = images.iter().map(|&image| image == high).collect_vec();
                Self::either(self.has_rank_among(cnf, &is_high), [low, high])
            }
            _ => self.by_preimages(cnf, &images, values),
        }
    }

    /// The integer that is `images[rank]`. `values` are those images in rising order, once each.
    fn by_preimages(&self, cnf: &mut Cnf<'_>, images: &[i64], values: Vec<i64>) -> Self {
        self.need_direct(cnf);
        let mut preimages = vec![Vec::new(); values.len()];
        for (rank, image) in images.iter().enumerate() {
            let image_rank = values.partition_point(|value| value < image);
            preimages[image_rank].push(self.has_rank(rank));
        }
        let direct = preimages.into_iter().map(|literals| cnf.or(literals));
        let result = Self::from_direct(values.into_iter().zip(direct));
        // Through the order literals, one value that is chosen rules out the others at once.
        result.need_order(cnf);
        result
    }

    /// The literal that holds exactly when the rank is a chosen one. Some are, and some are not.
    fn has_rank_among(&self, cnf: &mut Cnf<'_>, is_chosen: &[bool]) -> Lit {
        let (chosen, others): (Vec<usize>, Vec<usize>) =
            (0..is_chosen.len()).partition(|&rank| is_chosen[rank]);
        let is_one_direct_literal = self.has_direct() && chosen.len().min(others.len()) == 1;
        let changes = (1..is_chosen.len()).filter(|&rank| is_chosen[rank] != is_chosen[rank - 1]);
        if !is_one_direct_literal && let Ok(threshold) = changes.exactly_one() {
            self.need_order(cnf);
            return self.reaches_rank(threshold).signed(is_chosen[threshold]);
        }

        self.need_direct(cnf);
        if let [only] = others[..] {
            return !self.has_rank(only);
        }
        let is_among = cnf.or(chosen.iter().map(|&rank| self.has_rank(rank)));
        if cnf.redundant && chosen.len() > 1 {
            for &rank in &others {
                cnf.implies(self.has_rank(rank), !is_among);
            }
        }
        is_among
    }
}

fn rises(values: &[i64]) -> bool {
    values.is_sorted_by(|lower, higher| lower < higher)
}

fn require_order(cnf: &mut Cnf<'_>, order: &[Lit]) {
    for (&lower, &higher) in order.iter().tuple_windows() {
        cnf.implies(higher, lower);
    }
}

/// For three values or more. The literals next to the two ends are direct ones.
fn order_from_direct(cnf: &mut Cnf<'_>, direct: &[Lit]) -> Vec<Lit> {
    let last = direct.len() - 1;
    let mut order = vec![Lit::TRUE, !direct[0]];
    order.resize_with(last, || cnf.variable());
    order.extend([direct[last], Lit::FALSE]);
    require_order(cnf, &order);
    channel(cnf, &order, direct);
    order
}

/// For three values or more. The literals at the two ends are order ones.
fn direct_from_order(cnf: &mut Cnf<'_>, order: &[Lit]) -> Vec<Lit> {
    let last = order.len() - 2;
    let mut direct = vec![!order[1]];
    direct.resize_with(last, || cnf.variable());
    direct.push(order[last]);
    channel(cnf, order, &direct);
    direct
}

/// An integer has a rank exactly when it reaches that one and not the next.
fn channel(cnf: &mut Cnf<'_>, order: &[Lit], direct: &[Lit]) {
    for rank in 1..direct.len() - 1 {
        cnf.implies(direct[rank], order[rank]);
        cnf.implies(direct[rank], !order[rank + 1]);
        cnf.add([!order[rank], order[rank + 1], direct[rank]]);
    }
}
