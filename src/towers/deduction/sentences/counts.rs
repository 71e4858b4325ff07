//! The arguments of the easy and the direct rules that rest on counts.

use super::names::list;
use super::reader::Reader;
use crate::base::words::counted;
use crate::towers::deduction::fact::Fact;
use crate::towers::deduction::reason::{Sight, Stretch};

pub(super) fn sees_one(reader: &Reader<'_>, sight: Sight) -> String {
    let count = reader.count(sight);
    if reader.marks.rule.parks == 0 {
        format!("{count} sees only the tallest tower, which must come first")
    } else {
        format!("{count} sees only the tallest tower, in front of which only parks can stand")
    }
}

pub(super) fn sees_all(reader: &Reader<'_>, sight: Sight) -> String {
    let rising = format!("{} sees every tower, rising in order", reader.count(sight));
    match reader.marks.rule.parks {
        0 => rising,
        parks => format!(
            "{rising} with {} somewhere among them",
            counted(parks, "park")
        ),
    }
}

pub(super) fn facing(reader: &Reader<'_>, near: Sight, far: Sight) -> Vec<String> {
    let both = format!("{} and {}", reader.count(near), reader.count_alone(far));
    let total = near.count + far.count;
    vec![
        format!("{both} add up to {total}, one more than the cells between them"),
        "the towers must rise from both ends and meet at the tallest".to_owned(),
    ]
}

pub(super) fn nearly_satisfied(
    reader: &Reader<'_>,
    sight: Sight,
    stretch: Stretch,
    premises: &[Fact],
) -> Vec<String> {
    let marks = &reader.marks;
    let cells = marks.cells_along(sight);
    let mut heights: Vec<usize> = (1..=cells.len()).collect();
    for &cell in &cells[stretch.end..] {
        heights.retain(|&height| marks.height_at(cell) != Some(height));
    }
    let mut argument = reader.known_of_line(sight, premises);
    argument.push(format!(
        "{} and needs just one more",
        sure_to_see(reader, sight, stretch)
    ));
    argument.push(format!(
        "{} must be the tallest of the first {} cells, whose heights come from {}",
        reader.cell(cells[0]),
        stretch.end,
        list(heights, "and")
    ));
    argument
}

pub(super) fn lowest_first(reader: &Reader<'_>, sight: Sight) -> String {
    let first = reader.cell(reader.marks.cells_along(sight)[0]);
    let tallest = reader.marks.rule.tallest();
    format!(
        "{} sees the 1 at {first}, which hides nothing, and then only the {tallest}",
        reader.count(sight)
    )
}

pub(super) fn second_tallest(reader: &Reader<'_>, sight: Sight) -> String {
    let tallest = reader.marks.rule.tallest();
    let second = tallest - 1;
    format!(
        "with {second} in its second cell, {} would see 1 tower if the {tallest} came first, \
        and else 3 (the first, the {second} and the {tallest})",
        reader.count(sight)
    )
}

pub(super) fn low_first(
    reader: &Reader<'_>,
    sight: Sight,
    height: usize,
    premises: &[Fact],
) -> Vec<String> {
    let first = reader.marks.cells_along(sight)[0];
    let tallest = reader.marks.rule.tallest();
    let known = match reader.marks.placement_at(first) {
        Some(placement) => reader.placement(placement),
        None => reader.cannot_be(premises),
    };
    vec![
        format!(
            "{} sees only the first tower and the {tallest}",
            reader.count(sight)
        ),
        known,
        format!(
            "it hides at most {}, and the {tallest} must be within the first {} cells",
            counted(height - 1, "lower tower"),
            height + 1
        ),
    ]
}

pub(super) fn tallest_far(reader: &Reader<'_>, sight: Sight, premises: &[Fact]) -> Vec<String> {
    let first = reader.cell(reader.marks.cells_along(sight)[0]);
    let tallest = reader.marks.rule.tallest();
    let cells = reader.cells(premises.iter().map(|premise| premise.cell), "or");
    let mut sources = reader.sources(premises);
    if sources.is_empty() {
        sources = " (filled already)".to_owned();
    }
    vec![
        format!(
            "{} sees only the first tower and the {tallest}",
            reader.count(sight)
        ),
        format!("the {tallest} cannot go in {cells}{sources}"),
        format!(
            "{first} must hide at least {}",
            counted(premises.len(), "lower tower")
        ),
    ]
}

pub(super) fn lacks_only_tallest(
    reader: &Reader<'_>,
    sight: Sight,
    position: usize,
    premises: &[Fact],
) -> Vec<String> {
    let cells = reader.marks.cells_along(sight);
    let tallest = reader.marks.rule.tallest();
    let stretch = Stretch {
        start: position,
        end: cells.len(),
    };
    let mut argument = reader.known_of_line(sight, premises);
    argument.push(format!(
        "{} and needs only the {tallest}",
        sure_to_see(reader, sight, stretch)
    ));
    argument.push(format!(
        "{} must be the {tallest} or hide behind the {}",
        reader.cell(cells[position]),
        tallest_in_front(reader, sight, stretch)
    ));
    argument
}

pub(super) fn count_met(
    reader: &Reader<'_>,
    sight: Sight,
    stretch: Stretch,
    premises: &[Fact],
) -> Vec<String> {
    let mut argument = reader.known_of_line(sight, premises);
    argument.push(format!(
        "{} and no more",
        sure_to_see(reader, sight, stretch)
    ));
    argument.push(format!(
        "{} must hide behind the {}",
        cells_of(reader, sight, stretch),
        tallest_in_front(reader, sight, stretch)
    ));
    argument
}

pub(super) fn staircase(
    reader: &Reader<'_>,
    sight: Sight,
    stretch: Stretch,
    premises: &[Fact],
) -> Vec<String> {
    let mut argument = reader.known_of_line(sight, premises);
    let cells = cells_of(reader, sight, stretch);
    let lacking = stretch.end - stretch.start;
    if lacking == sight.count {
        argument.push(format!("{} needs all of its cells", reader.count(sight)));
    } else {
        let seen = sure_to_see(reader, sight, stretch);
        argument.push(format!("{seen} and needs {lacking} more"));
    }
    argument.push(if lacking == 1 {
        format!("{cells} must be seen, and be taller than all in front of it")
    } else {
        format!("each of {cells} must be seen, and be taller than all in front of it")
    });
    argument
}

/// `the left count 3 sees 2 and 6`: the placed towers outside the stretch that nothing can hide.
fn sure_to_see(reader: &Reader<'_>, sight: Sight, stretch: Stretch) -> String {
    let cells = reader.marks.cells_along(sight);
    let mut seen: Vec<usize> = Vec::new();
    for &cell in cells[..stretch.start].iter().chain(&cells[stretch.end..]) {
        if let Some(height) = reader.marks.height_at(cell)
            && seen.last().is_none_or(|&tallest| height > tallest)
        {
            seen.push(height);
        }
    }
    format!(
        "{} sees the {}",
        reader.count_alone(sight),
        list(seen, "and")
    )
}

fn tallest_in_front(reader: &Reader<'_>, sight: Sight, stretch: Stretch) -> usize {
    let cells = reader.marks.cells_along(sight);
    let heights = cells[..stretch.start]
        .iter()
        .filter_map(|&cell| reader.marks.height_at(cell));
    heights.max().unwrap_or(0)
}

fn cells_of(reader: &Reader<'_>, sight: Sight, stretch: Stretch) -> String {
    let cells = reader.marks.cells_along(sight);
    reader.cells(cells[stretch.start..stretch.end].iter().copied(), "and")
}
