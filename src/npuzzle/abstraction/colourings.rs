//! Choosing the colourings of a goal, from coarse to fine.
//!
//! The required tiles are taken in four orders: by rows and by columns, from either end. Each order
//! gives a series of colourings, and a set of tables has from each series the finest that fits.
//!
//! Where a goal leaves most tiles free, a series gives one tile after another a colour of its own.
//! Otherwise it first gives the tiles of each row or column a common colour, since on a full board
//! a rough idea of all tiles makes a better bound than an exact idea of a few.

use super::coloured_goal::ColouredGoal;
use super::lookups::LookupPlan;
use super::packed::TileWord;
use super::table::DistanceTable;
use super::target::SearchTarget;

/// The limits on the entries of one table are the odd powers of two with these exponents. The 126
/// million entries for the rows of a 4x4 board fall just within one of them.
const LIMIT_EXPONENTS: std::ops::RangeInclusive<u32> = 13..=31;

/// A colouring that can have a table.
struct SizedColouring {
    goal: ColouredGoal,
    entries: usize,
}

/// The sets of tables for a goal, each with at least twice the entries of the one before.
pub fn plans(target: &SearchTarget) -> Vec<LookupPlan> {
    if target.shape.cells() > TileWord::BITS as usize {
        return Vec::new();
    }
    let mut all_series = Vec::new();
    for axis in [0, 1] {
        let mut homes = target.required.clone();
        homes.sort_by_key(|&home| target.shape.place(home)[axis]);
        all_series.push(series(target, &homes, axis));
        homes.reverse();
        all_series.push(series(target, &homes, axis));
    }

    let mut plans: Vec<LookupPlan> = Vec::new();
    for exponent in LIMIT_EXPONENTS.step_by(2) {
        let plan = LookupPlan::new(finest_within(&all_series, 1 << exponent), target.metric);
        let previous_entries = plans.last().map_or(1, LookupPlan::entries);
        if plan.entries() >= 2 * previous_entries {
            plans.push(plan);
        }
    }
    plans
}

/// The last colouring of each series that has at most so many entries, without repeats.
fn finest_within(all_series: &[Vec<SizedColouring>], limit: usize) -> Vec<ColouredGoal> {
    let mut goals = Vec::new();
    for series in all_series {
        if let Some(finest) = series.iter().rfind(|candidate| candidate.entries <= limit)
            && !goals.contains(&finest.goal)
        {
            goals.push(finest.goal.clone());
        }
    }
    goals
}

/// The colourings for one order of the required homes, which is by rows (axis 0) or by columns.
fn series(target: &SearchTarget, homes: &[usize], axis: usize) -> Vec<SizedColouring> {
    let line_of = |home: usize| target.shape.place(home)[axis];
    let share_a_line = |&one: &usize, &other: &usize| line_of(one) == line_of(other);
    let is_mostly_required = 2 * homes.len() > target.shape.cells();

    let mut goals = Vec::new();
    if is_mostly_required {
        for count in 1..=homes.len() {
            let lines = homes[..count].chunk_by(share_a_line);
            goals.push(ColouredGoal::new(target, lines));
        }
    }
    for count in 1..=homes.len() {
        let (distinct, others) = homes.split_at(count);
        let mut groups: Vec<&[usize]> = distinct.chunks(1).collect();
        if is_mostly_required {
            groups.extend(others.chunk_by(share_a_line));
        }
        goals.push(ColouredGoal::new(target, groups));
    }

    let mut candidates = Vec::new();
    for goal in goals {
        if let Some(entries) = DistanceTable::size(&goal, target.metric) {
            candidates.push(SizedColouring { goal, entries });
        }
    }
    candidates
}
