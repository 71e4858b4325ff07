//! The lines of DIMACS, iCNF and DRAT files: a prefix, numbers, and a closing zero.

use crate::sat::clauses::Clauses;
use crate::sat::lit::Lit;
use std::io::{self, Write};

/// The version of the comments in exported formulas.
pub(crate) const VERSION: u32 = 1;

pub(in crate::sat) fn write_line(
    out: &mut impl Write,
    prefix: &str,
    numbers: impl IntoIterator<Item = i32>,
) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    out.write_all(prefix.as_bytes())?;
    for number in numbers {
        out.write_all(digits.format(number).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(b"0\n")
}

pub(super) fn write_literals(
    out: &mut impl Write,
    prefix: &str,
    literals: &[Lit],
) -> io::Result<()> {
    write_line(out, prefix, literals.iter().map(|literal| literal.0))
}

/// Writes DIMACS with no comments.
pub(in crate::sat) fn write_bare(clauses: &Clauses, out: &mut impl Write) -> io::Result<()> {
    let variables = clauses.highest_variable();
    writeln!(out, "p cnf {variables} {}", clauses.count())?;
    for clause in clauses.iter() {
        write_literals(out, "", clause)?;
    }
    Ok(())
}
