//! The lines of DIMACS, iCNF and DRAT files.

use crate::sat::clauses::Clauses;
use crate::sat::lit::Lit;
use std::io::{self, Write};

/// The version of the comments in exported formulas.
pub(crate) const VERSION: u32 = 1;

pub(super) fn numbers(literals: &[Lit]) -> impl Iterator<Item = i32> {
    literals.iter().map(|literal| literal.0)
}

pub(in crate::sat) fn write_line(
    out: &mut impl Write,
    prefix: &str,
    literals: impl Iterator<Item = i32>,
) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    out.write_all(prefix.as_bytes())?;
    for literal in literals {
        out.write_all(digits.format(literal).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(b"0\n")
}

/// DIMACS with no comments.
pub(in crate::sat) fn write_bare(clauses: &Clauses, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "p cnf {} {}",
        clauses.highest_variable(),
        clauses.count()
    )?;
    clauses
        .iter()
        .try_for_each(|clause| write_line(out, "", numbers(clause)))
}
