//! The arguments that rest on no count, only on each group holding each height once.

use super::names::{grouped, list, numbered};
use super::reader::{Citation, Reader};
use crate::base::bits::members;
use crate::base::words::counted;
use crate::towers::Group;
use crate::towers::deduction::cause::placements_of;
use crate::towers::deduction::fact::Fact;
use crate::towers::deduction::reason::ChainLink;
use itertools::Itertools;

/// For a naked single, or without a conclusion for a cell that has no candidate.
pub(super) fn no_other_height(
    reader: &Reader<'_>,
    conclusions: &[Fact],
    premises: &[Fact],
) -> String {
    match conclusions {
        [only] if premises.is_empty() => {
            format!("{} has only one candidate", reader.cell(only.cell))
        }
        [_] => reader.cannot_be(premises),
        _ => format!("{}, which leaves it nothing", reader.cannot_be(premises)),
    }
}

/// For a hidden single, or without a conclusion for a symbol that has too few places.
pub(super) fn no_other_place(
    reader: &Reader<'_>,
    group: usize,
    symbol: usize,
    conclusions: &[Fact],
    premises: &[Fact],
) -> Vec<String> {
    let group_name = reader.group(group);
    let needs = match reader.marks.copies_of(symbol) {
        1 if reader.marks.height_of(symbol) > 0 => format!("its {}", reader.symbol(symbol)),
        copies => counted(copies, "park"),
    };
    let mut words = format!("{group_name} needs {needs}");
    let ruled_out = cells_by_source(reader, premises);
    if !ruled_out.is_empty() {
        words.push_str(&format!(
            ", which cannot go in {}",
            ruled_out.join(", nor in ")
        ));
    }

    let places = reader.marks.places_for(group, symbol).collect_vec();
    let left = match places.as_slice() {
        [] => "that leaves it no empty cell".to_owned(),
        [_] if !conclusions.is_empty() && ruled_out.is_empty() => {
            return vec![format!("{words} and has just one empty cell")];
        }
        [_] if !conclusions.is_empty() => "that leaves one empty cell".to_owned(),
        _ => format!("that leaves only {}", reader.cells(places, "and")),
    };
    vec![words, left]
}

/// The open cells of exclusions of one symbol, as `r1c1 or r1c3 (used in columns 1 and 3)`.
fn cells_by_source(reader: &Reader<'_>, exclusions: &[Fact]) -> Vec<String> {
    let mut in_lines = Vec::new();
    let mut others = Vec::new();
    for &fact in exclusions {
        match reader.citation(fact) {
            Citation::Filled => {}
            Citation::Used(group) => match reader.group(group) {
                Group::Row(index) => in_lines.push(("row", (fact.cell, index + 1))),
                Group::Column(index) => in_lines.push(("column", (fact.cell, index + 1))),
                _ => others.push((Citation::Used(group), fact.cell)),
            },
            citation => others.push((citation, fact.cell)),
        }
    }
    let mut parts = Vec::new();
    for (noun, cells) in grouped(in_lines) {
        let lines = numbered(noun, cells.iter().map(|&(_, line)| line).sorted().dedup());
        let cells = reader.cells(cells.iter().map(|&(cell, _)| cell), "or");
        parts.push(format!("{cells} (used in {lines})"));
    }
    others.sort();
    for (citation, cells) in grouped(others) {
        parts.push(format!(
            "{} ({})",
            reader.cells(cells, "or"),
            reader.source(citation)
        ));
    }
    parts
}

pub(super) fn naked_subset(
    reader: &Reader<'_>,
    group: usize,
    positions: u32,
    symbols: u32,
    premises: &[Fact],
) -> Vec<String> {
    let cells = cells_at(reader, group, positions);
    let heights = heights_needed(reader, group, symbols);
    let sources = reader.sources(premises);
    vec![
        format!("{cells} have only {heights} left between them{sources}"),
        format!("they use these up in {}", reader.group(group)),
    ]
}

pub(super) fn hidden_subset(
    reader: &Reader<'_>,
    group: usize,
    positions: u32,
    symbols: u32,
    premises: &[Fact],
) -> Vec<String> {
    let cells = cells_at(reader, group, positions);
    let heights = heights_needed(reader, group, symbols);
    let sources = reader.sources(premises);
    vec![
        format!(
            "in {}, {heights} fit only in {cells}{sources}",
            reader.group(group)
        ),
        "that leaves those cells no room for anything else".to_owned(),
    ]
}

fn cells_at(reader: &Reader<'_>, group: usize, positions: u32) -> String {
    let cells = &reader.marks.groups[group];
    reader.cells(members(positions).map(|position| cells[position]), "and")
}

/// The symbols of a subset, where a park stands for all those that the group still lacks.
fn heights_needed(reader: &Reader<'_>, group: usize, symbols: u32) -> String {
    let mut heights = Vec::new();
    for symbol in members(symbols) {
        let copies = reader.marks.copies_of(symbol);
        if copies == 1 {
            heights.push(reader.symbol(symbol));
        } else {
            let lacking = copies - placements_of(&reader.marks, group, symbol).len();
            heights.push(format!("the {} still needed", counted(lacking, "park")));
        }
    }
    list(heights, "and")
}

/// The symbol of the `base` lines is confined to the `cover` lines. Each is a noun and a bit set.
pub(super) fn x_wing(
    reader: &Reader<'_>,
    symbol: usize,
    base: (&str, u32),
    cover: (&str, u32),
    premises: &[Fact],
) -> Vec<String> {
    let lines = |(noun, set): (&str, u32)| numbered(noun, members(set).map(|index| index + 1));
    let height = reader.symbol(symbol);
    let sources = reader.sources(premises);
    vec![
        format!(
            "in {}, {height} fits only in {}{sources}",
            lines(base),
            lines(cover)
        ),
        format!(
            "each of those {}s thus gets {height} from one of those {}s",
            cover.0, base.0
        ),
    ]
}

pub(super) fn chain(
    reader: &Reader<'_>,
    symbol: usize,
    links: &[ChainLink],
    conclusions: &[Fact],
    premises: &[Fact],
) -> Vec<String> {
    let mut pairs = Vec::new();
    let mut forced = Vec::new();
    for link in links {
        let candidates = reader.symbols(members(reader.marks.candidates[link.cell]), "or");
        pairs.push(format!("{} ({candidates})", reader.cell(link.cell)));
        forced.push(reader.placement(Fact::placed(link.cell, link.symbol)));
    }
    forced[0] = format!("it is {}", reader.symbol(links[0].symbol));
    let start = reader.cell(links[0].cell);
    let end = reader.cell(links[links.len() - 1].cell);
    let height = reader.symbol(symbol);
    let rules = reader.puzzle.rules();
    let mut groups = vec!["row", "column"];
    if rules.diagonals {
        groups.push("diagonal");
    }
    if rules.boxes.is_some() {
        groups.push("box");
    }
    let groups = list(groups, "or");
    let targets = reader.cells(conclusions.iter().map(|fact| fact.cell), "and");
    let sources = reader.sources(premises);
    vec![
        format!("{} have two candidates each{sources}", list(pairs, "and")),
        format!("if {start} is not {height}, {}", forced.join(", then ")),
        format!("either {start} or {end} is {height}, and each shares a {groups} with {targets}"),
    ]
}
