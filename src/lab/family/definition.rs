//! What a family consists of, and the encoding that the families share.

use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::sat::{self, AtMostOne, Cardinality, Formula, Projection};
use crate::towers::{Encoding, Engine, Puzzle, Query, Solver};

pub(super) struct Definition {
    pub summary: &'static str,
    /// The page, in Markdown, that is written beside the formulas.
    pub description: &'static str,
    /// Scales run from 1 to this.
    pub max_scale: usize,
    pub generate: fn(scale: usize, seed: u64, budget: &Budget) -> Stoppable<Twins>,
}

/// The two members of a family for one scale and seed.
pub(super) struct Twins {
    pub satisfiable: Formula,
    pub unsatisfiable: Formula,
}

/// The parts of every family's encoding. Each is named, so that a new default changes no formula.
pub(super) fn encoding_parts() -> sat::Options {
    sat::Options {
        at_most_one: AtMostOne::Pairwise,
        cardinality: Cardinality::Sequential,
        redundant: true,
        projection: Projection::Show,
        ..sat::Options::default()
    }
}

/// The formula that is satisfiable exactly when the puzzle has a solution.
pub(super) fn towers_formula(puzzle: &Puzzle, budget: &Budget) -> Stoppable<Formula> {
    let solver = Solver::default()
        .engine(Engine::Sat)
        .encoding(Encoding::MAXIMUM)
        .sat(encoding_parts())
        .budget(budget.clone());
    Ok(solver.formula(puzzle, Query::Solve, None)??)
}
