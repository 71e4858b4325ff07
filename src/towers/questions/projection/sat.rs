//! Projection by SAT: solve, block the values, solve again.
//!
//! Blocking clauses slow a solver as they pile up. So after a batch of them, the lists that begin
//! as the last one does, a *cube*, are finished in a fresh solver, and one short clause blocks them
//! all here.

use super::listing::ProjectedListing;
use super::value_set::{ValueSet, check_prefix, record_blocked};
use crate::Stats;
use crate::base::outcome::Stoppable;
use crate::sat::Backend;
use crate::sat::cnf::Lit;
use crate::sat::integer::Integer;
use crate::sat::session::SatSession;
use crate::towers::encodings::{Counts, GridFormula};
use crate::towers::engines::ConfiguredEngine;
use std::ops::ControlFlow;

/// Lists that one solver blocks singly.
const MAX_BLOCKED_LISTS: usize = 2000;

pub(super) fn project(
    engine: &ConfiguredEngine<'_>,
    listing: &mut ProjectedListing<'_>,
    stats: &mut Stats,
) -> Stoppable<ControlFlow<()>> {
    engine.budget.check()?;
    stats.encoding = Some(engine.encoding.name());
    let mut projector = SatProjector {
        engine,
        listing,
        stats,
    };
    projector.finish_cube(&[], ValueSet::default())
}

struct SatProjector<'a, 'l> {
    engine: &'a ConfiguredEngine<'a>,
    listing: &'a mut ProjectedListing<'l>,
    stats: &'a mut Stats,
}

impl SatProjector<'_, '_> {
    /// Visits the lists that begin with the `fixed` values, other than those `blocked`.
    fn finish_cube(&mut self, fixed: &[i64], mut blocked: ValueSet) -> Stoppable<ControlFlow<()>> {
        let budget = &self.engine.budget;
        let (mut session, (formula, integers)) = self.load(fixed)?;
        for values in &blocked {
            session.forbid(equalities(&integers, values));
        }
        // A cube fixes as many more values as decide a row.
        let cube_length = fixed.len() + self.listing.puzzle.size().saturating_sub(1).max(1);
        let may_split = cube_length < integers.len();
        let mut finished_cubes = ValueSet::default();

        while session.solve_counting(&[], self.stats)? {
            let witness = self.listing.witness(&formula.cells.read(&mut session))?;
            check_prefix(&witness.values, fixed)?;
            let flow = if may_split && blocked.len() >= MAX_BLOCKED_LISTS {
                let cube = &witness.values[..cube_length];
                record_blocked(&mut finished_cubes, cube, budget)?;
                session.forbid(equalities(&integers, cube));
                let in_cube = blocked.iter().filter(|values| values.starts_with(cube));
                self.finish_cube(cube, in_cube.cloned().collect())?
            } else {
                record_blocked(&mut blocked, &witness.values, budget)?;
                session.forbid(equalities(&integers, &witness.values));
                self.listing.visit(witness, self.stats)
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// A solver with the puzzle's formula, an integer for each quantity, and the first ones fixed.
    fn load(&mut self, fixed: &[i64]) -> Stoppable<(SatSession, (GridFormula, Vec<Integer>))> {
        let ConfiguredEngine {
            sat,
            budget,
            encoding,
            ..
        } = self.engine;
        let ProjectedListing {
            puzzle, quantities, ..
        } = *self.listing;
        SatSession::load(sat, Backend::Varisat, budget, self.stats, |cnf| {
            let (formula, integers) =
                GridFormula::observing(cnf, puzzle, *encoding, Counts::Known, quantities)?;
            for literal in equalities(&integers, fixed) {
                cnf.add([literal]);
            }
            Ok((formula, integers))
        })
    }
}

/// The literals that hold together exactly when the first integers have these values.
fn equalities(integers: &[Integer], values: &[i64]) -> Vec<Lit> {
    let mut literals = Vec::new();
    for (integer, &value) in integers.iter().zip(values) {
        literals.extend(integer.equals(value));
    }
    literals
}
