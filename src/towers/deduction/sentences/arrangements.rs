//! The argument of arrangements: a list of them if they are few, and otherwise what the count
//! would see if a conclusion were false.

use super::names::{grouped, list};
use super::reader::{Reader, line_name};
use crate::base::words::counted;
use crate::towers::deduction::arrangements::{LineCandidates, LineFilters};
use crate::towers::deduction::fact::Fact;
use crate::towers::deduction::known_line::KnownLine;
use crate::towers::deduction::listing::{
    Arrangement, few_arrangements, few_near_misses, few_ways_to_show, heights_always,
    possible_counts,
};
use crate::towers::deduction::reason::Sight;
use itertools::Itertools;

/// Of more counts than this, only the two nearest to the true one are named.
const MAX_COUNTS_NAMED: usize = 3;

/// In a step with more conclusions than this, the lines that refute each would be too much to read.
const MAX_REFUTATIONS_SHOWN: usize = 2;

/// `premises` are the fewest for the conclusions. They are replaced if a list needs more.
pub(super) fn argument(
    reader: &Reader<'_>,
    sight: Sight,
    conclusions: &[Fact],
    premises: &mut Vec<Fact>,
    filters: &mut LineFilters,
) -> Vec<String> {
    let line = KnownLine::new(&reader.marks, sight);
    if !line.is_small() {
        return vec![format!(
            "{} leaves only some arrangements of that {}'s candidates{}",
            reader.count(sight),
            sight.side.line(),
            reader.sources(premises)
        )];
    }

    let mut listed = few_arrangements(&line, premises, conclusions, filters);
    if listed.is_none()
        && let Some(more) = premises_for_list(reader, &line, conclusions, filters)
        && let Some(arrangements) = few_arrangements(&line, &more, conclusions, filters)
    {
        *premises = more;
        listed = Some(arrangements);
    }
    let mut argument = reader.known_of_line(sight, premises);
    match listed {
        Some(arrangements) => argument.push(listing(reader, sight, &arrangements)),
        None => argument.push(refutations(
            reader,
            sight,
            &line,
            conclusions,
            premises,
            filters,
        )),
    }
    argument
}

pub(super) fn contradiction(
    reader: &Reader<'_>,
    sight: Sight,
    premises: &[Fact],
    filters: &mut LineFilters,
) -> Vec<String> {
    let line = KnownLine::new(&reader.marks, sight);
    let candidates = line.candidates(premises);
    let counts = possible_counts(line.rule, &candidates);
    let mut argument = reader.known_of_line(sight, premises);
    if counts.is_empty() {
        argument.push(format!("that leaves no way to fill {}", line_name(sight)));
    } else {
        let failure = failure(reader, sight, &counts);
        let evidence = evidence(reader, sight, premises, &candidates, &counts, filters);
        argument.push(format!("{} {failure}{evidence}", reader.count(sight)));
    }
    argument
}

/// If all that the reader knows leaves few arrangements: the fewest facts that leave the same
/// candidates in the cells that a list of them shows.
fn premises_for_list(
    reader: &Reader<'_>,
    line: &KnownLine,
    conclusions: &[Fact],
    filters: &mut LineFilters,
) -> Option<Vec<Fact>> {
    let all = line.facts();
    let arrangements = few_arrangements(line, &all, conclusions, filters)?;
    let shown = arrangements.iter().map(Vec::len).max()?;
    let supported = line.supported(&all, filters)?;
    let premises = line.fewest_facts(&|fact| reader.price(fact), &mut |facts| {
        line.supported(facts, filters).is_some_and(|wider| {
            wider[..shown] == supported[..shown] && line.proves(&wider, conclusions)
        })
    });
    Some(premises)
}

fn listing(reader: &Reader<'_>, sight: Sight, arrangements: &[Arrangement]) -> String {
    let first = reader.cell(reader.marks.cells_along(sight)[0]);
    let arrangements = written(reader, arrangements);
    let count = reader.count_alone(sight);
    format!(
        "to meet {count}, {} must run from {first} as {arrangements}",
        line_name(sight)
    )
}

/// `[2 1 5 ...] or [3 * 5 ...], where * is not seen`.
fn written(reader: &Reader<'_>, arrangements: &[Arrangement]) -> String {
    let mut lines = Vec::new();
    for arrangement in arrangements {
        let figure = |symbol: &Option<usize>| match *symbol {
            Some(symbol) => reader.figure(symbol),
            None => "*".to_owned(),
        };
        let is_cut_off = arrangement.len() < reader.puzzle.size();
        let rest = if is_cut_off { " ..." } else { "" };
        lines.push(format!(
            "[{}{rest}]",
            arrangement.iter().map(figure).join(" ")
        ));
    }
    let mut words = list(lines, "or");
    if arrangements.iter().flatten().any(Option::is_none) {
        words.push_str(", where * is not seen");
    }
    words
}

/// Why the candidates show only these wrong counts: ` (as [4 * 6 ...])` if there are few ways to
/// fill them in, or else the towers that are lost to the count or forced on it, or else the near
/// misses.
fn evidence(
    reader: &Reader<'_>,
    sight: Sight,
    premises: &[Fact],
    candidates: &LineCandidates,
    counts: &[usize],
    filters: &mut LineFilters,
) -> String {
    let rule = reader.marks.rule;
    let (Some(&least), Some(&most)) = (counts.first(), counts.last()) else {
        return String::new();
    };
    if let Some(ways) = few_ways_to_show(rule, candidates, counts, filters) {
        return format!(" (as {})", written(reader, &ways));
    }
    let is_too_low = most < sight.count;
    let heights = heights_always(rule, candidates, !is_too_low);
    if is_too_low && !heights.is_empty() {
        format!(" (with the {} always hidden)", list(heights, "and"))
    } else if least > sight.count && heights.len() > 1 {
        format!(" (with the {} always seen)", list(heights, "and"))
    } else {
        near_misses(reader, sight, premises, candidates, filters)
    }
}

/// ` (it would take [1 3 5 ...], but r3c3 rules that out)`, or nothing if there are too many.
fn near_misses(
    reader: &Reader<'_>,
    sight: Sight,
    premises: &[Fact],
    candidates: &LineCandidates,
    filters: &mut LineFilters,
) -> String {
    let line = KnownLine::new(&reader.marks, sight);
    if line.is_small()
        && let Some(near) = few_near_misses(&line, premises, candidates, filters)
    {
        let arrangements = written(reader, &near.arrangements);
        let cell = reader.cell(near.cell);
        format!(" (it would take {arrangements}, but {cell} rules that out)")
    } else {
        String::new()
    }
}

/// `the left count 3 of row 1 would see at most 2 towers if r1c1 were 4 or 5`.
fn refutations(
    reader: &Reader<'_>,
    sight: Sight,
    line: &KnownLine,
    conclusions: &[Fact],
    premises: &[Fact],
    filters: &mut LineFilters,
) -> String {
    let mut failures = Vec::new();
    for &fact in conclusions {
        let mut otherwise = line.candidates(premises);
        otherwise[line.position_of(fact.cell)] &= !fact.allowed();
        let counts = possible_counts(line.rule, &otherwise);
        debug_assert!(!counts.contains(&sight.count));
        let mut words = failure(reader, sight, &counts);
        if conclusions.len() <= MAX_REFUTATIONS_SHOWN {
            words.push_str(&evidence(
                reader, sight, premises, &otherwise, &counts, filters,
            ));
        }
        failures.push((words, fact));
    }
    let mut clauses = Vec::new();
    for (failure, facts) in grouped(failures) {
        let mut suppositions = Vec::new();
        for of_cell in facts.chunk_by(|one, next| one.cell == next.cell) {
            let were = if of_cell[0].is_placement {
                "were not"
            } else {
                "were"
            };
            let symbols = reader.symbols(of_cell.iter().map(|fact| fact.symbol), "or");
            suppositions.push(format!("{} {were} {symbols}", reader.cell(of_cell[0].cell)));
        }
        clauses.push(format!("{failure} if {}", suppositions.join(", or if ")));
    }
    format!("{} {}", reader.count(sight), clauses.join("; it "))
}

/// What is wrong with a line that can show only these counts, lowest first.
fn failure(reader: &Reader<'_>, sight: Sight, counts: &[usize]) -> String {
    let (lower, higher) = counts.split_at(counts.partition_point(|&count| count < sight.count));
    let (amount, last) = match (lower.last(), higher.first()) {
        (None, None) => return "would face a line that cannot be filled".to_owned(),
        (Some(&only), None) | (None, Some(&only)) if counts.len() == 1 => (String::new(), only),
        (Some(&most), None) => ("at most ".to_owned(), most),
        (None, Some(&least)) => ("at least ".to_owned(), least),
        (Some(_), Some(_)) if counts.len() <= MAX_COUNTS_NAMED => {
            let (earlier, last) = counts.split_at(counts.len() - 1);
            (format!("{} or ", earlier.iter().join(", ")), last[0])
        }
        (Some(only), Some(&least)) if lower.len() == 1 => (format!("{only} or at least "), least),
        (Some(most), Some(&least)) => (format!("at most {most} or at least "), least),
    };
    if reader.marks.rule.sums {
        format!("would come to {amount}{last}")
    } else {
        format!("would see {amount}{}", counted(last, "tower"))
    }
}
