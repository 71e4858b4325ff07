//! Z3, in process with the feature `z3`, else as a program on the `PATH`. Both read the same SMT-LIB.

#[cfg(feature = "z3")]
mod linked;
#[cfg(not(feature = "z3"))]
mod piped;

#[cfg(feature = "z3")]
pub(crate) use linked::Z3;
#[cfg(not(feature = "z3"))]
pub(crate) use piped::Z3;

/// The version of Z3, if there is one.
pub fn z3_version() -> Option<String> {
    #[cfg(feature = "z3")]
    return Some(z3::full_version().to_owned());
    #[cfg(not(feature = "z3"))]
    super::Backend::Command("z3".parse().ok()?).version()
}

/// The sort of a script's unknowns.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sort {
    Integer,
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
        let equal = self
            .unknowns
            .iter()
            .zip(values)
            .map(|(name, &value)| format!(" (= {name} {})", self.sort.constant(value)));
        format!("(assert (not (and true{})))", equal.collect::<String>())
    }
}
