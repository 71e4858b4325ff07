//! A cell is an integer, a group is distinct, and a count is a sum.

use super::definition::{Definition, Form, Theory};
use crate::sat::smt::Sort;

pub(super) const DEFINITION: Definition = Definition {
    summary: "z3: a cell is an integer, and a count is a sum",
    form: Form::Smt(Theory {
        sort: |_| Sort::Integer,
        greater: ">",
        plus: "+",
    }),
};
