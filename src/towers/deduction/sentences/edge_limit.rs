//! The argument of an edge limit: what the count could see at most, with the towers that it is
//! made of, and those that are hidden.

use super::names::{grouped, list};
use super::reader::{Reader, line_name};
use crate::base::words::counted;
use crate::towers::deduction::edge_bound::{
    EdgeBound, HiddenTower, hidden_towers_needed, overshoots,
};
use crate::towers::deduction::fact::Fact;
use crate::towers::deduction::known_line::KnownLine;
use crate::towers::deduction::reason::Sight;
use itertools::Itertools;
use std::cmp::Reverse;

/// The bound is worked out for this many heights. Any others go "likewise".
const MAX_WORKED_OUT: usize = 2;

pub(super) fn argument(reader: &Reader<'_>, sight: Sight, exclusions: &[Fact]) -> Vec<String> {
    let line = KnownLine::new(&reader.marks, sight);
    let hidden = hidden_towers_needed(&line, exclusions);
    let (too_much, mut too_little): (Vec<Fact>, Vec<Fact>) = exclusions
        .iter()
        .partition(|&&fact| overshoots(&line, fact));
    let mut argument = Vec::new();
    if !hidden.is_empty() {
        let towers = hidden_towers(reader, &hidden);
        argument.push(format!(
            "from the {} of {}, {towers}",
            sight.side,
            line_name(sight)
        ));
    }
    if !too_much.is_empty() {
        argument.push(format!(
            "{} takes in the first tower and the {}, and would be exceeded if {} were {}",
            reader.count(sight),
            line.rule.tallest(),
            reader.cell(line.cells[0]),
            reader.symbols(too_much.iter().map(|fact| fact.symbol), "or")
        ));
    }

    // A bound that is too low for a height at one position is so at the nearer ones too.
    too_little.sort_by_key(|fact| Reverse((fact.symbol, line.position_of(fact.cell))));
    let by_height = too_little
        .chunk_by(|one, next| one.symbol == next.symbol)
        .collect_vec();
    if by_height.is_empty() {
        return argument;
    }
    let (worked_out, likewise) = by_height.split_at(by_height.len().min(MAX_WORKED_OUT));
    let bounds = worked_out
        .iter()
        .map(|facts| bound(reader, &line, facts, &hidden));
    let verb = if line.rule.sums { "come to" } else { "see" };
    let mut words = format!(
        "{} would {verb} {}",
        reader.count(sight),
        bounds.format(", and ")
    );
    if !likewise.is_empty() {
        let others = reader.symbols(likewise.iter().map(|facts| facts[0].symbol), "and");
        words.push_str(&format!("; likewise for {others}"));
    }
    argument.push(words);
    argument
}

/// `the 4 at r1c4 and the 3 at r1c5 are hidden behind the 5 at r1c3`.
fn hidden_towers(reader: &Reader<'_>, hidden: &[HiddenTower]) -> String {
    let name = |tower: Fact| {
        let height = reader.symbol(tower.symbol);
        format!("the {height} at {}", reader.cell(tower.cell))
    };
    let mut clauses = Vec::new();
    for (behind, towers) in grouped(hidden.iter().map(|one| (one.behind, name(one.tower)))) {
        let verb = if towers.len() == 1 { "is" } else { "are" };
        let towers = list(towers, "and");
        clauses.push(format!("{towers} {verb} hidden behind {}", name(behind)));
    }
    clauses.join(", and ")
}

/// `at most 3 towers with 5 at r1c2 (1 cell in front, then the 5 and 6)`, for the exclusions of one
/// height with the farthest first.
fn bound(
    reader: &Reader<'_>,
    line: &KnownLine,
    exclusions: &[Fact],
    hidden: &[HiddenTower],
) -> String {
    let farthest = exclusions[0];
    let EdgeBound {
        in_front,
        heights,
        total,
    } = EdgeBound::new(line, farthest, hidden);
    let total = if line.rule.sums {
        total.to_string()
    } else {
        counted(total, "tower")
    };
    let nearer = if exclusions.len() > 1 {
        " or nearer"
    } else {
        ""
    };
    let height = reader.symbol(farthest.symbol);
    let tower = format!("{height} at {}{nearer}", reader.cell(farthest.cell));
    if in_front == 0 && heights.len() == 1 {
        return format!("only {total} with {tower}");
    }
    let mut parts = format!("the {}", list(heights, "and"));
    if in_front > 0 && line.rule.sums {
        parts = format!("up to {in_front} from lower towers in front, then {parts}");
    } else if in_front > 0 {
        parts = format!("{} in front, then {parts}", counted(in_front, "cell"));
    }
    format!("at most {total} with {tower} ({parts})")
}
