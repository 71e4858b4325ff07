//! A cell is an unsigned bit vector, wide enough that no count overflows.

use super::definition::{Definition, Form, Theory};
use crate::sat::smt::Sort;

pub(super) const DEFINITION: Definition = Definition {
    summary: "z3: a cell is a bit vector, and a count is a sum",
    form: Form::Smt(Theory {
        sort: |largest| Sort::Bits(largest.max(1).ilog2() + 1),
        greater: "bvugt",
        plus: "bvadd",
    }),
};
