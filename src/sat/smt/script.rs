//! SMT-LIB scripts whose unknowns are whole numbers of one sort.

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

    pub fn constant(self, value: usize) -> String {
        match self {
            Self::Integer => value.to_string(),
            Self::Bits(width) => format!("(_ bv{value} {width})"),
        }
    }
}

/// Declarations and assertions, one a line, without `(check-sat)`.
pub(crate) struct Script {
    pub text: String,
    pub sort: Sort,
    /// The constants whose values make an answer.
    pub unknowns: Vec<String>,
}

impl Script {
    /// The assertion that the unknowns do not have all these values.
    pub fn blocking(&self, values: &[usize]) -> String {
        let mut equalities = String::new();
        for (name, &value) in self.unknowns.iter().zip(values) {
            equalities += &format!(" (= {name} {})", self.sort.constant(value));
        }
        format!("(assert (not (and true{equalities})))")
    }
}
