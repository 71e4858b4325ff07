//! The argument of an edge limit: what the count could see at most, with the towers that it is
//! made of, and those that are hidden.

use super::names::list;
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
        let towers = list(
            hidden.iter().map(|hidden| hidden_tower(reader, hidden)),
            "and",
        );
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

fn hidden_tower(reader: &Reader<'_>, HiddenTower { tower, behind }: &HiddenTower) -> String {
    let name = |fact: &Fact| {
        format!(
            "the {} at {}",
            reader.symbol(fact.symbol),
            reader.cell(fact.cell)
        )
    };
    format!("{} is hidden behind {}", name(tower), name(behind))
}

/// `at most 3 towers with 5 at r1c2 (1 in front, then 5 and 6)`, for the exclusions of one height
/// with the farthest first.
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
    let heights = list(heights, "and");
    let parts = match in_front {
        0 => format!("the {heights}"),
        _ if line.rule.sums => {
            format!("up to {in_front} from lower towers in front, then the {heights}")
        }
        _ => format!("{in_front} in front, then the {heights}"),
    };
    let tower = format!(
        "{} at {}",
        reader.symbol(farthest.symbol),
        reader.cell(farthest.cell)
    );
    format!("at most {total} with {tower}{nearer} ({parts})")
}
