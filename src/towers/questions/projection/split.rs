//! Projection by an engine that cannot add clauses.
//!
//! Listing the grids is fastest while most of them bring new values. Once they stop doing so, the
//! puzzle is split into *parts* by the value of the next quantity, and each part is treated alike.
//! A part in which every quantity is fixed needs just one grid.
//!
//! No two parts share a list of values, and each knows which of its own have been visited. So
//! every list is visited once, and only the lists of unfinished parts are kept.

use super::listing::ProjectedListing;
use super::part::Part;
use super::value_set::bytes_per_list;
use crate::Stats;
use crate::base::outcome::Stoppable;
use crate::towers::engines::ConfiguredEngine;
use std::ops::ControlFlow;

/// A part is listed for this many grids, which take about as long as starting a search, and for
/// `GRIDS_PER_LIST` more with each list of values that it is known to have.
const FREE_GRIDS: usize = 24;
const GRIDS_PER_LIST: usize = 8;

/// A part is split once its lists take this much memory, even if the budget allows more.
const MAX_BYTES_PER_PART: usize = 64 << 20;

enum ListingEnd {
    Finished,
    /// The part has been given up, with at least one list visited.
    NeedsSplit,
    /// The visitor has had enough.
    Break,
}

pub(super) fn project(
    engine: &ConfiguredEngine<'_>,
    listing: &mut ProjectedListing<'_>,
    stats: &mut Stats,
) -> Stoppable<ControlFlow<()>> {
    let mut pending = vec![Part::whole(listing.puzzle)];
    let mut lists_pending = 0;
    while let Some(mut part) = pending.pop() {
        lists_pending -= part.visited.len();
        // A part takes half of the memory that is free, which leaves some for its own parts.
        let list_bytes = bytes_per_list(listing.quantities.len());
        let free = engine
            .budget
            .bytes()
            .saturating_sub(lists_pending * list_bytes);
        let max_lists = (free / 2).min(MAX_BYTES_PER_PART) / list_bytes;

        match list_part(&mut part, engine, listing, max_lists, stats)? {
            ListingEnd::Finished => {}
            ListingEnd::NeedsSplit => {
                lists_pending += part.visited.len();
                pending.extend(part.split(listing.quantities)?);
            }
            ListingEnd::Break => return Ok(ControlFlow::Break(())),
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// Visits the new lists among the part's grids, for as long as that pays.
fn list_part(
    part: &mut Part,
    engine: &ConfiguredEngine<'_>,
    listing: &mut ProjectedListing<'_>,
    max_lists: usize,
    stats: &mut Stats,
) -> Stoppable<ListingEnd> {
    let is_all_fixed = part.fixes_all(listing.quantities);
    if is_all_fixed && !part.visited.is_empty() {
        return Ok(ListingEnd::Finished);
    }
    let puzzle = part.narrowed(listing.quantities)?;
    let mut grids = 0;
    let mut ending = ListingEnd::Finished;
    engine.grids(&puzzle, stats, &mut |grid, stats| {
        grids += 1;
        let witness = listing.witness(grid)?;
        part.check_has(&witness.values)?;
        let is_new = part.visited.insert(witness.values.clone());
        if is_new && listing.visit(witness, stats).is_break() {
            ending = ListingEnd::Break;
            return Ok(ControlFlow::Break(()));
        }
        if is_all_fixed {
            return Ok(ControlFlow::Break(()));
        }
        let lists = part.visited.len();
        let repeats_too_often = grids >= FREE_GRIDS + GRIDS_PER_LIST * lists;
        if repeats_too_often || lists >= max_lists {
            ending = ListingEnd::NeedsSplit;
            return Ok(ControlFlow::Break(()));
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(ending)
}
