//! Signed arithmetic in SMT-LIB, with division that rounds towards zero.
//!
//! Bit vectors have all of it built in. `QF_LIA` has neither division nor the product of two
//! unknowns, so there a quotient, a remainder and the bits of a factor are further unknowns, each
//! with an assertion that leaves it one value.
//!
//! An operand is a name or a constant. A method may repeat it without making the script grow fast.

use super::script::{Sort, apply};
use std::ops::RangeInclusive;

/// The commands that define terms over one sort of numbers.
pub(crate) struct Arithmetic {
    sort: Sort,
    /// The names that are defined are this, and then a number.
    prefix: String,
    commands: Vec<String>,
    bytes: usize,
}

/// The names of the results of a division.
struct Division {
    quotient: String,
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
        let name = self.next_name();
        self.push(format!("(define-fun {name} () {sort} {term})"));
        name
    }

    fn declare(&mut self, sort: &str) -> String {
        let name = self.next_name();
        self.push(format!("(declare-const {name} {sort})"));
        name
    }

    fn next_name(&self) -> String {
        format!("{}{}", self.prefix, self.commands.len() + 1)
    }

    fn push(&mut self, command: String) {
        self.bytes += command.len();
        self.commands.push(command);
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
        self.max(a, &self.negate(a))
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
        // `a` is `low` plus a number in binary, each of whose bits adds a multiple of `b`.
        let mut parts_of_a = Vec::new();
        let mut parts_of_product = Vec::new();
        for bit in 0..=(high - low).ilog2() {
            let is_set = self.declare("Bool");
            let weight = 1 << bit;
            parts_of_a.push(format!("(ite {is_set} {weight} 0)"));
            parts_of_product.push(format!("(ite {is_set} {} 0)", self.scaled(weight, b)));
        }
        let in_binary = apply("+", &self.constant(low), parts_of_a);
        self.push(format!("(assert (= {a} {in_binary}))"));
        apply("+", &self.scaled(low, b), parts_of_product)
    }

    /// The quotient, rounded towards zero. The divisor is not 0.
    pub fn quotient(&mut self, a: &str, divisor: i64) -> String {
        match self.sort {
            Sort::Bits(_) => format!("(bvsdiv {a} {})", self.constant(divisor)),
            Sort::Integer => self.divide_integer(a, divisor).quotient,
        }
    }

    /// The remainder, which has the sign of `a`. The divisor is not 0.
    pub fn remainder(&mut self, a: &str, divisor: i64) -> String {
        match self.sort {
            Sort::Bits(_) => format!("(bvsrem {a} {})", self.constant(divisor)),
            Sort::Integer => self.divide_integer(a, divisor).remainder,
        }
    }

    fn divide_integer(&mut self, a: &str, divisor: i64) -> Division {
        let quotient = self.declare("Int");
        let remainder = self.declare("Int");
        let multiple = self.scaled(divisor, &quotient);
        self.push(format!("(assert (= {a} (+ {multiple} {remainder})))"));
        let most = divisor.abs() - 1;
        let if_negative = format!("(<= {} {remainder} 0)", self.constant(-most));
        let otherwise = format!("(<= 0 {remainder} {most})");
        self.push(format!(
            "(assert (ite (< {a} 0) {if_negative} {otherwise}))"
        ));
        Division {
            quotient,
            remainder,
        }
    }
}
