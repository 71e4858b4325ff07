//! SMT-LIB scripts whose unknowns are whole numbers of one sort.

use itertools::Itertools;

/// The sort of a script's unknowns.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sort {
    Integer,
    /// Bit-vectors of this width.
    Bits(u32),
}

impl Sort {
    pub fn name(self) -> String {
        match self {
            Self::Integer => "Int".to_owned(),
            Self::Bits(width) => format!("(_ BitVec {width})"),
        }
    }

    /// The commands that open a file over this sort. The standard wants the option first.
    ///
    /// They change no assertion. Z3 needs neither, and the engine leaves them out, because Z3 lists
    /// solutions up to three times slower once it is told the logic.
    pub fn preamble(self) -> [String; 2] {
        let logic = match self {
            Self::Integer => "QF_LIA",
            Self::Bits(_) => "QF_BV",
        };
        [
            "(set-option :produce-models true)".to_owned(),
            format!("(set-logic {logic})"),
        ]
    }

    pub fn constant(self, value: usize) -> String {
        match self {
            Self::Integer => value.to_string(),
            Self::Bits(width) => format!("(_ bv{value} {width})"),
        }
    }

    /// A bit vector is in two's complement.
    pub fn signed_constant(self, value: i64) -> String {
        let magnitude = value.unsigned_abs();
        match self {
            Self::Integer if value < 0 => format!("(- {magnitude})"),
            Self::Integer => magnitude.to_string(),
            Self::Bits(width) if value < 0 => format!("(bvneg (_ bv{magnitude} {width}))"),
            Self::Bits(width) => format!("(_ bv{magnitude} {width})"),
        }
    }
}

/// Declarations and assertions, one a line, without `(check-sat)`.
pub(crate) struct Script {
    pub text: String,
    pub sort: Sort,
    /// The constants whose values make an answer.
    pub unknowns: Vec<String>,
    /// Further constants, whose values follow from those of the unknowns.
    pub observed: Vec<String>,
    /// The sort of those, which is signed.
    pub observed_sort: Sort,
}

impl Script {
    /// The assertion that the unknowns do not have all these values.
    pub fn blocking(&self, values: &[usize]) -> String {
        let mut equalities = Vec::new();
        for (name, &value) in self.unknowns.iter().zip(values) {
            equalities.push(format!("(= {name} {})", self.sort.constant(value)));
        }
        format!("(assert (not {}))", apply("and", "true", equalities))
    }

    /// The assertion that the observed constants do not have all these values.
    #[cfg(not(feature = "z3"))]
    pub fn blocking_observed(&self, values: &[i64]) -> String {
        let mut equalities = Vec::new();
        for (name, &value) in self.observed.iter().zip(values) {
            let value = self.observed_sort.signed_constant(value);
            equalities.push(format!("(= {name} {value})"));
        }
        format!("(assert (not {}))", apply("and", "true", equalities))
    }
}

/// An operator such as `and` or `+`, applied to any number of terms. The standard wants two
/// arguments or more, so the list starts with the neutral one, which stands alone for no terms.
pub(crate) fn apply(
    operator: &str,
    neutral: &str,
    terms: impl IntoIterator<Item = String>,
) -> String {
    let terms = terms.into_iter().join(" ");
    if terms.is_empty() {
        return neutral.to_owned();
    }
    format!("({operator} {neutral} {terms})")
}
