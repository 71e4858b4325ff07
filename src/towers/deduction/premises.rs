//! The facts that a deduction rests on, besides the counts.
//!
//! They are worked out from its reason, for just those of its conclusions that are wanted, and on
//! any marks that show enough: those that it was read from, or a reader's.

use super::arrangements::LineFilters;
use super::cause::placements_of;
use super::direct::keep_rising;
use super::edge_bound::hidden_towers_needed;
use super::fact::Fact;
use super::known_line::{KnownLine, Price};
use super::marks::PencilMarks;
use super::reason::{ChainLink, Reason, Stretch};
use crate::base::bits::{below, members};

pub(super) fn premises(
    marks: &PencilMarks,
    reason: &Reason,
    conclusions: &[Fact],
    price: Price<'_>,
    filters: &mut LineFilters,
) -> Vec<Fact> {
    let size = marks.rule.size();
    let premises = match *reason {
        Reason::SeesOne(_)
        | Reason::SeesAll(_)
        | Reason::FacingCounts(..)
        | Reason::SecondTallestSecond(_)
        | Reason::Supposed
        | Reason::Reveal
        | Reason::Choice { .. } => Vec::new(),
        Reason::NakedSingle { cell } => only(marks, cell, 1 << conclusions[0].symbol),
        Reason::NoCandidate { cell } => only(marks, cell, 0),
        Reason::HiddenSingle { group, symbol } | Reason::NoPlace { group, symbol } => {
            let exclusions = marks.groups[group]
                .iter()
                .map(|&cell| Fact::excluded(cell, symbol));
            exclusions.filter(|&fact| marks.shows(fact)).collect()
        }
        Reason::EdgeLimit(sight) => {
            let hidden = hidden_towers_needed(&KnownLine::new(marks, sight), conclusions);
            let pairs = hidden.iter().map(|hidden| [hidden.tower, hidden.behind]);
            pairs.flatten().collect()
        }
        Reason::LowestFirst(sight) => vec![Fact::placed(marks.cells_along(sight)[0], 0)],
        Reason::LowFirst { sight, height } => {
            only(marks, marks.cells_along(sight)[0], below(height))
        }
        Reason::TallestFar(sight) => {
            let cells = &marks.cells_along(sight)[1..=cells_to_hide(conclusions)];
            cells
                .iter()
                .map(|&cell| Fact::excluded(cell, size - 1))
                .collect()
        }
        Reason::NearlySatisfied { sight, .. }
        | Reason::LacksOnlyTallest { sight, .. }
        | Reason::CountMet(sight, _) => KnownLine::new(marks, sight).placements,
        Reason::Staircase(sight, stretch) => {
            of_staircase(&KnownLine::new(marks, sight), stretch, conclusions, price)
        }
        Reason::Arrangements(sight) | Reason::NoArrangement(sight) => {
            of_arrangements(&KnownLine::new(marks, sight), conclusions, price, filters)
        }
        Reason::NakedSubset {
            group,
            positions,
            symbols,
        } => {
            let mut premises = placed_parks(marks, group, symbols);
            for position in members(positions) {
                premises.extend(only(marks, marks.groups[group][position], symbols));
            }
            premises
        }
        Reason::HiddenSubset {
            group,
            positions,
            symbols,
        } => of_hidden_subset(marks, group, positions, symbols),
        Reason::RowXWing {
            symbol,
            rows,
            columns,
        } => excluded_from(size, symbol, rows, below(size) & !columns),
        Reason::ColumnXWing {
            symbol,
            columns,
            rows,
        } => excluded_from(size, symbol, below(size) & !rows, columns),
        Reason::Chain { symbol, ref links } => of_chain(marks, symbol, links),
        Reason::Trial(ref premises) => premises.clone(),
    };
    debug_assert!(premises.iter().all(|&fact| marks.shows(fact)));
    premises
}

/// How many cells a first tower must hide for these heights to be too low: a tower of height `h`
/// hides at most `h - 1`.
fn cells_to_hide(too_low: &[Fact]) -> usize {
    too_low
        .iter()
        .map(|fact| fact.symbol + 1)
        .max()
        .unwrap_or(0)
}

/// That the cell holds no symbol but these.
fn only(marks: &PencilMarks, cell: usize, symbols: u32) -> Vec<Fact> {
    Fact::all_excluded(cell, marks.rule.all_symbols() & !symbols).collect()
}

/// The parks that a group has already, if a subset counts on how many are left.
fn placed_parks(marks: &PencilMarks, group: usize, symbols: u32) -> Vec<Fact> {
    if (symbols & marks.rule.repeated()) == 0 {
        return Vec::new();
    }
    placements_of(marks, group, 0)
}

fn of_hidden_subset(marks: &PencilMarks, group: usize, positions: u32, symbols: u32) -> Vec<Fact> {
    let mut premises = placed_parks(marks, group, symbols);
    for position in members(below(marks.rule.size()) & !positions) {
        let cell = marks.groups[group][position];
        // A placed park is the only symbol of the subset that another cell still allows.
        premises.extend(Fact::all_excluded(cell, symbols & !marks.candidates[cell]));
    }
    premises
}

fn excluded_from(size: usize, symbol: usize, rows: u32, columns: u32) -> Vec<Fact> {
    let mut exclusions = Vec::new();
    for row in members(rows) {
        for column in members(columns) {
            exclusions.push(Fact::excluded(row * size + column, symbol));
        }
    }
    exclusions
}

/// Each cell has just the symbol that it is forced to, and the one that it has lost.
fn of_chain(marks: &PencilMarks, symbol: usize, links: &[ChainLink]) -> Vec<Fact> {
    let mut premises = Vec::new();
    let mut lost = symbol;
    for link in links {
        premises.extend(only(marks, link.cell, (1 << lost) | (1 << link.symbol)));
        lost = link.symbol;
    }
    premises
}

fn of_staircase(
    line: &KnownLine,
    stretch: Stretch,
    conclusions: &[Fact],
    price: Price<'_>,
) -> Vec<Fact> {
    // The placed towers are what shows that the stretch must rise.
    let price = |fact: Fact| if fact.is_placement { 0 } else { price(fact) };
    line.fewest_facts(&price, &mut |facts| {
        let mut candidates = line.candidates(facts);
        keep_rising(&mut candidates, stretch);
        line.proves(&candidates, conclusions)
    })
}

/// Without conclusions, these are the facts that leave no arrangement at all.
fn of_arrangements(
    line: &KnownLine,
    conclusions: &[Fact],
    price: Price<'_>,
    filters: &mut LineFilters,
) -> Vec<Fact> {
    if !line.is_small() {
        return line.facts();
    }
    line.fewest_facts(price, &mut |facts| match line.supported(facts, filters) {
        Some(supported) => !conclusions.is_empty() && line.proves(&supported, conclusions),
        None => true,
    })
}
