//! Signed arithmetic in SMT-LIB, with division that rounds towards zero.
//!
//! Bit vectors have all of it built in. `QF_LIA` has neither division nor the product of two
//! unknowns, so there both are spelt out by binary long division, which bounded numbers allow.
//!
//! An operand is a name or a constant. A method may repeat it without making the script grow fast.

use super::script::{Sort, apply};
use std::ops::RangeInclusive;

/// A list of `define-fun` commands over one sort of numbers.
pub(crate) struct Arithmetic {
    sort: Sort,
    /// The names that are defined are this, and then a number.
    prefix: String,
    commands: Vec<String>,
    bytes: usize,
}

/// A division of a number that is not negative.
struct LongDivision {
    /// The quotient's bits: when each is set, and its weight.
    bits: Vec<(String, i64)>,
    remainder: String,
}

impl Arithmetic {
    /// Bit vectors must be wide enough to hold every result with its sign.
    pub fn new(sort: Sort, prefix: String) -> Self {
        Self {
            sort,
            prefix,
            commands: Vec::new(),
            bytes: 0,
        }
    }

    pub fn sort(&self) -> Sort {
        self.sort
    }

    /// The length of the commands so far.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn into_commands(self) -> Vec<String> {
        self.commands
    }

    /// Gives a number a name.
    pub fn name_number(&mut self, term: &str) -> String {
        self.define(&self.sort.name(), term)
    }

    /// Gives a truth value a name.
    pub fn name_truth(&mut self, term: &str) -> String {
        self.define("Bool", term)
    }

    fn define(&mut self, sort: &str, term: &str) -> String {
        let name = format!("{}{}", self.prefix, self.commands.len() + 1);
        let command = format!("(define-fun {name} () {sort} {term})");
        self.bytes += command.len();
        self.commands.push(command);
        name
    }

    pub fn constant(&self, value: i64) -> String {
        self.sort.signed_constant(value)
    }

    /// An unsigned term of a narrower sort, as a number of this one.
    pub fn widened(&self, term: &str, sort: Sort) -> String {
        match (sort, self.sort) {
            (Sort::Bits(narrow), Sort::Bits(wide)) => {
                debug_assert!(narrow < wide);
                format!("((_ zero_extend {}) {term})", wide - narrow)
            }
            _ => term.to_owned(),
        }
    }

    fn operator(&self, on_integers: &'static str, on_bits: &'static str) -> &'static str {
        match self.sort {
            Sort::Integer => on_integers,
            Sort::Bits(_) => on_bits,
        }
    }

    pub fn negate(&self, a: &str) -> String {
        format!("({} {a})", self.operator("-", "bvneg"))
    }

    pub fn plus(&self, a: &str, b: &str) -> String {
        format!("({} {a} {b})", self.operator("+", "bvadd"))
    }

    pub fn less(&self, a: &str, b: &str) -> String {
        format!("({} {a} {b})", self.operator("<", "bvslt"))
    }

    pub fn max(&self, a: &str, b: &str) -> String {
        format!("(ite {} {b} {a})", self.less(a, b))
    }

    pub fn abs(&self, a: &str) -> String {
        self.with_sign_of(a, a)
    }

    /// `term`, negated if `a` is negative.
    fn with_sign_of(&self, a: &str, term: &str) -> String {
        let is_negative = self.less(a, &self.constant(0));
        format!("(ite {is_negative} {} {term})", self.negate(term))
    }

    fn scaled(&self, factor: i64, a: &str) -> String {
        let times = self.operator("*", "bvmul");
        format!("({times} {} {a})", self.constant(factor))
    }

    /// The product, where `a` lies in `range`. The narrower that is, the shorter the script.
    pub fn times(&mut self, a: &str, range: RangeInclusive<i64>, b: &str) -> String {
        let (low, high) = range.into_inner();
        if low == high {
            return self.scaled(low, b);
        }
        if let Sort::Bits(_) = self.sort {
            return format!("(bvmul {a} {b})");
        }
        let excess = self.plus(a, &self.constant(-low));
        let mut terms = Vec::new();
        for (is_set, weight) in self.long_division(&excess, high - low, 1).bits {
            terms.push(format!("(ite {is_set} {} 0)", self.scaled(weight, b)));
        }
        apply("+", &self.scaled(low, b), terms)
    }

    /// The quotient, where the absolute value of `a` is at most `magnitude`.
    pub fn quotient(&mut self, a: &str, magnitude: i64, divisor: i64) -> String {
        if let Sort::Bits(_) = self.sort {
            return format!("(bvsdiv {a} {})", self.constant(divisor));
        }
        let division = self.long_division(&self.abs(a), magnitude, divisor.abs());
        let mut terms = Vec::new();
        for (is_set, weight) in division.bits {
            let weight = self.constant(weight * divisor.signum());
            terms.push(format!("(ite {is_set} {weight} 0)"));
        }
        let quotient = self.name_number(&apply("+", "0", terms));
        self.with_sign_of(a, &quotient)
    }

    /// The remainder, which has the sign of `a`. The divisor is positive.
    pub fn remainder(&mut self, a: &str, magnitude: i64, divisor: i64) -> String {
        if let Sort::Bits(_) = self.sort {
            return format!("(bvsrem {a} {})", self.constant(divisor));
        }
        let division = self.long_division(&self.abs(a), magnitude, divisor);
        self.with_sign_of(a, &division.remainder)
    }

    /// Divides an integer from 0 to `most` by a positive divisor.
    fn long_division(&mut self, dividend: &str, most: i64, divisor: i64) -> LongDivision {
        let quotient_bits = i64::BITS - (most / divisor).leading_zeros();
        let mut bits = Vec::new();
        let mut rest = self.name_number(dividend);
        for bit in (0..quotient_bits).rev() {
            let multiple = divisor << bit;
            let is_set = format!("(>= {rest} {multiple})");
            rest = self.name_number(&format!("(ite {is_set} (- {rest} {multiple}) {rest})"));
            bits.push((is_set, 1 << bit));
        }
        LongDivision {
            bits,
            remainder: rest,
        }
    }
}
