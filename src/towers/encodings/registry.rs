//! The list of encodings, and the public type that names one.

use super::definition::{Definition, Form};
use crate::base::named::register_encodings;

register_encodings! {
    BOUNDED: "bounded" => super::bounded::DEFINITION,
    MAXIMUM: "maximum" => super::maximum::DEFINITION,
    HEIGHTS: "heights" => super::heights::DEFINITION,
    PAIRWISE: "pairwise" => super::pairwise::DEFINITION,
    DIAGRAM: "diagram" => super::diagram::DEFINITION,
    TABLE: "table" => super::table::DEFINITION,
    BITVECTOR: "bitvector" => super::bitvector::DEFINITION,
    INTEGER: "integer" => super::integer::DEFINITION,
}

impl Encoding {
    /// Whether the encoding is SMT-LIB for the `z3` engine, and not CNF.
    pub fn is_smt(self) -> bool {
        matches!(self.form(), Form::Smt(_))
    }

    /// The encoding that the `z3` engine uses unless told otherwise.
    pub fn default_smt() -> Self {
        Self::BITVECTOR
    }

    pub(super) fn form(self) -> &'static Form {
        &self.definition.form
    }
}

#[cfg(test)]
mod tests {
    use super::Encoding;

    #[test]
    fn a_constant_is_the_encoding_that_its_name_parses_to() {
        let named = [
            (Encoding::BOUNDED, "bounded"),
            (Encoding::MAXIMUM, "maximum"),
            (Encoding::HEIGHTS, "heights"),
            (Encoding::PAIRWISE, "pairwise"),
            (Encoding::DIAGRAM, "diagram"),
            (Encoding::TABLE, "table"),
            (Encoding::BITVECTOR, "bitvector"),
            (Encoding::INTEGER, "integer"),
        ];
        for (constant, name) in named {
            assert_eq!(name.parse::<Encoding>().unwrap(), constant);
        }
    }
}
