//! Projection by Z3: solve, block the values, solve again.

use super::listing::ProjectedListing;
use super::value_set::{ValueSet, record_blocked};
use crate::Stats;
use crate::base::outcome::Stoppable;
use crate::sat::smt::Z3;
use crate::towers::encodings;
use crate::towers::engines::ConfiguredEngine;
use crate::towers::puzzle::grid_of;
use std::ops::ControlFlow;

pub(super) fn project(
    engine: &ConfiguredEngine<'_>,
    listing: &mut ProjectedListing<'_>,
    stats: &mut Stats,
) -> Stoppable<ControlFlow<()>> {
    engine.budget.check()?;
    stats.solver = Some("z3".to_owned());
    stats.encoding = Some(engine.encoding.name());
    let script = encodings::script_observing(
        listing.puzzle,
        engine.encoding,
        engine.sat.redundant,
        false,
        listing.quantities,
    )?;
    let mut z3 = Z3::load(&script, &engine.budget)?;
    let mut blocked = ValueSet::default();
    while let Some(heights) = z3.solve()? {
        let witness = listing.witness(&grid_of(&heights))?;
        record_blocked(&mut blocked, &witness.values, &engine.budget)?;
        z3.forbid_observed(&witness.values);
        if listing.visit(witness, stats).is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}
