//! A deduction in words.

use super::deducer::{Deducer, Reason, Sight};
use super::{Mark, Step, Technique};
use crate::base::bits::members;
use crate::towers::{Clue, PARK, Puzzle};
use itertools::Itertools;

/// Turns the deducer's last change into a step.
pub(super) fn step(
    deducer: &mut Deducer,
    puzzle: &Puzzle,
    technique: Technique,
    reason: &Reason,
) -> Step {
    let (size, lowest) = (puzzle.size(), puzzle.rules().lowest());
    let mut step = Step {
        technique,
        text: String::new(),
        placed: Vec::new(),
        removed: Vec::new(),
    };
    for (cell, symbols, placed) in deducer.log.iter_mut().flat_map(std::mem::take).sorted() {
        let marks = members(symbols).map(|symbol| Mark {
            row: cell / size,
            column: cell % size,
            height: symbol + lowest,
        });
        if placed {
            &mut step.placed
        } else {
            &mut step.removed
        }
        .extend(marks);
    }
    let mut text = format!(
        "{}, so {}.",
        grounds(deducer, puzzle, reason, &step),
        conclusion(&step)
    );
    if !matches!(reason, Reason::NakedSingle) {
        text[..1].make_ascii_uppercase();
    }
    Step { text, ..step }
}

fn grounds(deducer: &Deducer, puzzle: &Puzzle, reason: &Reason, step: &Step) -> String {
    let (size, rules) = (puzzle.size(), puzzle.rules());
    let clue = |&Sight { side, index, count }: &Sight| Clue::Count { side, index, count };
    let cell = |cell: usize| cell_name(cell / size, cell % size);
    let symbol = |symbol: usize| height_name(symbol + rules.lowest());
    let numbers = |set: u32| list(members(set).map(|index| (index + 1).to_string()), "and");
    let first = step.placed.first().copied().unwrap_or(Mark {
        row: 0,
        column: 0,
        height: 0,
    });
    match reason {
        Reason::One(sight) => format!(
            "{} sees only the tallest tower, which must come first",
            clue(sight)
        ),
        Reason::All(sight) => format!("{} sees every tower, rising in order", clue(sight)),
        Reason::Facing(near, far) => {
            format!(
                "{} and the {} count {} see every tower between them and meet at the tallest",
                clue(near),
                far.side,
                far.count
            )
        }
        Reason::NakedSingle => format!(
            "{} has only one candidate left",
            cell_name(first.row, first.column)
        ),
        Reason::HiddenSingle { group } => {
            format!(
                "{} has no other place for {}",
                rules.group_name(size, *group),
                height_name(first.height)
            )
        }
        Reason::EdgeLimit(sight) if rules.sums => {
            format!(
                "{} must be met exactly, which limits the towers near its edge",
                clue(sight)
            )
        }
        Reason::EdgeLimit(sight) => format!(
            "{} would see too few towers with a tall one near its edge",
            clue(sight)
        ),
        Reason::NearlySatisfied { sight, front } => {
            format!(
                "{} lacks one tower, which must stand first and be the tallest of the first {front}",
                clue(sight)
            )
        }
        Reason::Arrangements(sight) => {
            format!(
                "{} leaves only some arrangements of that {}",
                clue(sight),
                sight.side.line()
            )
        }
        Reason::Subset {
            group,
            positions,
            symbols,
            hidden,
        } => {
            let cells = list(
                members(*positions).map(|at| cell(deducer.groups[*group][at])),
                "and",
            );
            let (group, heights) = (
                rules.group_name(size, *group),
                list(members(*symbols).map(symbol), "and"),
            );
            if *hidden {
                format!("in {group}, {heights} fit only in {cells}")
            } else {
                format!("in {group}, {cells} use up {heights}")
            }
        }
        Reason::XWing {
            symbol: confined,
            lines,
            crossing,
            by_rows,
        } => {
            let (along, across) = if *by_rows {
                ("rows", "columns")
            } else {
                ("columns", "rows")
            };
            format!(
                "in {along} {}, {} fits only in {across} {}",
                numbers(*lines),
                symbol(*confined),
                numbers(*crossing)
            )
        }
        Reason::Chain {
            symbol: either,
            links,
        } => {
            let forced = list(
                links
                    .iter()
                    .map(|&(link, forced)| format!("{} is {}", cell(link), symbol(forced))),
                "and",
            );
            let (start, end, either) = (
                cell(links[0].0),
                cell(links[links.len() - 1].0),
                symbol(*either),
            );
            format!(
                "if {start} is not {either}, then {forced}; either {start} or {end} is {either}"
            )
        }
    }
}

fn conclusion(step: &Step) -> String {
    let placed = step.placed.iter().map(|mark| {
        format!(
            "{} is {}",
            cell_name(mark.row, mark.column),
            height_name(mark.height)
        )
    });
    let by_cell = step
        .removed
        .chunk_by(|a, b| (a.row, a.column) == (b.row, b.column));
    let lost = by_cell.map(|marks| {
        (
            list(marks.iter().map(|mark| height_name(mark.height)), "or"),
            cell_name(marks[0].row, marks[0].column),
        )
    });
    let lost = lost.collect_vec();
    let removed = lost.chunk_by(|a, b| a.0 == b.0).map(|alike| {
        let cells = list(alike.iter().map(|(_, cell)| cell.clone()), "and");
        format!("{cells} cannot be {}", alike[0].0)
    });
    if step.placed.is_empty() {
        removed.format("; ").to_string()
    } else {
        list(placed.chain(removed), "and")
    }
}

fn cell_name(row: usize, column: usize) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

fn height_name(height: usize) -> String {
    if height == PARK {
        "a park".to_owned()
    } else {
        height.to_string()
    }
}

/// `a, b and c`.
fn list(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    match &items.collect_vec()[..] {
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{} {conjunction} {last}", earlier.join(", "))
        }
        few => few.concat(),
    }
}
