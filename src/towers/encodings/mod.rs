//! Towers as a formula. The grid is common to all encodings; they differ in how they say what is seen.

mod bitvector;
mod diagram;
mod grid;
mod heights;
mod integer;
mod maximum;
mod model;
mod pairwise;
mod smt;
mod table;
mod view;

pub(super) use grid::Cells;
pub(super) use model::{Counts, GridFormula};
pub(super) use smt::script;

use crate::base::named::register_encodings;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::Cnf;
use view::View;

register_encodings! {
    MAXIMUM: "maximum" => maximum::DEFINITION,
    HEIGHTS: "heights" => heights::DEFINITION,
    PAIRWISE: "pairwise" => pairwise::DEFINITION,
    DIAGRAM: "diagram" => diagram::DEFINITION,
    TABLE: "table" => table::DEFINITION,
    BITVECTOR: "bitvector" => bitvector::DEFINITION,
    INTEGER: "integer" => integer::DEFINITION,
}

struct Definition {
    summary: &'static str,
    form: Form,
}

enum Form {
    Cnf {
        /// Gives the score of a view. Every auxiliary variable must follow from the cells.
        score: fn(&mut Cnf<'_>, &View<'_>) -> Unary,
        /// The largest grid that the encoding takes.
        largest: usize,
    },
    Smt(smt::Theory),
}

impl Encoding {
    /// Whether the encoding is SMT-LIB for the `z3` engine, and not CNF.
    pub fn is_smt(self) -> bool {
        matches!(self.definition.form, Form::Smt(_))
    }

    /// The encoding that the `z3` engine uses unless told otherwise.
    pub fn default_smt() -> Self {
        Self::ALL
            .iter()
            .copied()
            .find(|encoding| encoding.is_smt())
            .unwrap_or_default()
    }
}
