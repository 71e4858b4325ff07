//! Enumeration by Z3: solve, block the grid, solve again.

use super::visitor::StatsVisitor;
use crate::base::outcome::Stoppable;
use crate::sat::Options;
use crate::sat::smt::Z3;
use crate::towers::encodings::{self, Encoding};
use crate::towers::puzzle::{Puzzle, grid_of};
use crate::{Budget, Stats};

pub(super) fn enumerate(
    puzzle: &Puzzle,
    encoding: Encoding,
    options: &Options,
    budget: &Budget,
    stats: &mut Stats,
    visit: StatsVisitor<'_>,
) -> Stoppable<()> {
    stats.solver = Some("z3".to_owned());
    stats.encoding = Some(encoding.name());
    let script = encodings::script(puzzle, encoding, options.redundant, false)?;
    let mut z3 = Z3::load(&script, budget)?;
    while let Some(heights) = z3.solve()? {
        if visit(&grid_of(&heights), stats)?.is_break() {
            break;
        }
        z3.forbid(&heights);
    }
    Ok(())
}
