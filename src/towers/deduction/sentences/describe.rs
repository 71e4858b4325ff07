//! The words for each kind of reason.
//!
//! An *argument* is a list of sentences without their capitals and stops. The conclusion is joined
//! to the last of them.

use super::names::{list, sentence};
use super::reader::{Letter, Reader};
use super::{arrangements, counts, edge_limit, groups};
use crate::towers::deduction::arrangements::LineFilters;
use crate::towers::deduction::fact::Fact;
use crate::towers::deduction::history::Deduction;
use crate::towers::deduction::premises::premises;
use crate::towers::deduction::reason::{Reason, Stretch};
use itertools::Itertools;

/// The text of a deduction, and the facts that the text rests on.
pub(in crate::towers::deduction) fn describe(
    reader: &Reader<'_>,
    deduction: &Deduction,
    filters: &mut LineFilters,
) -> (String, Vec<Fact>) {
    let Deduction { reason, facts, .. } = deduction;
    let mut premises = match reason {
        // The steps of the trial cite their own.
        Reason::Trial(_) => Vec::new(),
        _ => premises(
            &reader.marks,
            reason,
            facts,
            &|fact| reader.price(fact),
            filters,
        ),
    };
    let mut argument = argument(reader, deduction, &mut premises, filters);
    let ending = if facts.is_empty() {
        ": a contradiction".to_owned()
    } else {
        format!(", so {}", reader.conclusion(facts))
    };
    if let Some(last) = argument.last_mut() {
        last.push_str(&ending);
    }
    let text = argument.iter().map(|words| sentence(words)).join(" ");
    (text, reader.cited(&premises))
}

/// A list of arrangements may need more premises than its conclusions do, and replaces them.
fn argument(
    reader: &Reader<'_>,
    deduction: &Deduction,
    premises: &mut Vec<Fact>,
    filters: &mut LineFilters,
) -> Vec<String> {
    let facts = deduction.facts.as_slice();
    match deduction.reason {
        Reason::SeesOne(sight) => vec![counts::sees_one(reader, sight)],
        Reason::SeesAll(sight) => vec![counts::sees_all(reader, sight)],
        Reason::FacingCounts(near, far) => counts::facing(reader, near, far),
        Reason::NakedSingle { .. } | Reason::NoCandidate { .. } => {
            vec![groups::no_other_height(reader, facts, premises)]
        }
        Reason::HiddenSingle { group, symbol } | Reason::NoPlace { group, symbol } => {
            groups::no_other_place(reader, group, symbol, facts, premises)
        }
        Reason::EdgeLimit(sight) => edge_limit::argument(reader, sight, facts),
        Reason::NearlySatisfied { sight, front } => {
            let stretch = Stretch {
                start: 0,
                end: front,
            };
            counts::nearly_satisfied(reader, sight, stretch, premises)
        }
        Reason::LowestFirst(sight) => vec![counts::lowest_first(reader, sight)],
        Reason::SecondTallestSecond(sight) => vec![counts::second_tallest(reader, sight)],
        Reason::LowFirst { sight, height } => counts::low_first(reader, sight, height, premises),
        Reason::TallestFar(sight) => counts::tallest_far(reader, sight, premises),
        Reason::LacksOnlyTallest { sight, position } => {
            counts::lacks_only_tallest(reader, sight, position, premises)
        }
        Reason::CountMet(sight, stretch) => counts::count_met(reader, sight, stretch, premises),
        Reason::Staircase(sight, stretch) => counts::staircase(reader, sight, stretch, premises),
        Reason::Arrangements(sight) => {
            arrangements::argument(reader, sight, facts, premises, filters)
        }
        Reason::NoArrangement(sight) => {
            arrangements::contradiction(reader, sight, premises, filters)
        }
        Reason::NakedSubset {
            group,
            positions,
            symbols,
        } => groups::naked_subset(reader, group, positions, symbols, premises),
        Reason::HiddenSubset {
            group,
            positions,
            symbols,
        } => groups::hidden_subset(reader, group, positions, symbols, premises),
        Reason::RowXWing {
            symbol,
            rows,
            columns,
        } => groups::x_wing(reader, symbol, ("row", rows), ("column", columns), premises),
        Reason::ColumnXWing {
            symbol,
            columns,
            rows,
        } => groups::x_wing(reader, symbol, ("column", columns), ("row", rows), premises),
        Reason::Chain { symbol, ref links } => {
            groups::chain(reader, symbol, links, facts, premises)
        }
        Reason::Trial(_) => trial(reader, deduction),
        Reason::Supposed => unreachable!("a supposition is told by the step of its trial"),
        Reason::Reveal => reveal(reader),
        Reason::Choice { other } => choice(reader, facts[0], other),
    }
}

fn trial(reader: &Reader<'_>, deduction: &Deduction) -> Vec<String> {
    let steps = match deduction.trial.len() - 1 {
        1 => "step a then shows".to_owned(),
        2 => "steps a and b then show".to_owned(),
        count => format!("steps a to {} then show", Letter(count - 1)),
    };
    vec![
        format!("suppose that {}", reader.placement(deduction.facts[0])),
        format!("{steps} a contradiction"),
    ]
}

fn reveal(reader: &Reader<'_>) -> Vec<String> {
    let mut why = "no technique leads to a tower here, and no short trial was found".to_owned();
    if reader.puzzle.has_constraints() {
        why.push_str("; neither uses the constraints");
    }
    vec![why, "a cell is revealed from the solution".to_owned()]
}

fn choice(reader: &Reader<'_>, chosen: Fact, other: usize) -> Vec<String> {
    let one = reader.placement(chosen);
    let other = reader.symbol(other);
    vec![
        format!("several solutions are left: in one {one}, and in another it is {other}"),
        "this hint chooses the first".to_owned(),
    ]
}

/// The text of a run of singles, which the reader has just been told.
pub(in crate::towers::deduction) fn singles(reader: &Reader<'_>, run: &[Deduction]) -> String {
    let mut singles = Vec::new();
    for single in run {
        let placement = reader.placement(single.facts[0]);
        singles.push(match single.reason {
            Reason::HiddenSingle { group, .. } => {
                format!("{placement} (its only place in {})", reader.group(group))
            }
            _ => placement,
        });
    }
    let opening = if reader.marks.is_solved() {
        "singles fill the rest"
    } else {
        "singles follow in turn"
    };
    sentence(&format!("{opening}: {}", list(singles, "and")))
}
