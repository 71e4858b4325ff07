//! How an engine hands over the grids that it finds.

use crate::Stats;
use crate::base::outcome::Stoppable;
use std::ops::ControlFlow;

/// Takes each grid, as its heights row by row, and says whether to go on.
pub(in crate::towers) type GridVisitor<'a> = &'a mut dyn FnMut(&[u8]) -> Stoppable<ControlFlow<()>>;

/// The same, with the statistics so far.
pub type StatsVisitor<'a> = &'a mut dyn FnMut(&[u8], &Stats) -> Stoppable<ControlFlow<()>>;
