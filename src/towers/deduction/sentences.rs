//! A deduction in words: its grounds, "so", and its conclusion.

use super::explanation::{Mark, Step};
use super::marks::{Change, PencilMarks};
use super::reason::{ChainLink, Reason, Sight};
use super::technique::Technique;
use crate::base::bits::members;
use crate::towers::{Clue, Group, PARK, Puzzle};

/// Turns a reason and the changes that followed from it into a step.
pub(super) fn describe(
    puzzle: &Puzzle,
    marks: &PencilMarks,
    technique: Technique,
    reason: &Reason,
    mut changes: Vec<Change>,
) -> Step {
    let mut placed = Vec::new();
    let mut removed = Vec::new();
    changes.sort();
    for change in changes {
        for symbol in members(change.symbols) {
            let mark = Mark {
                row: change.cell / puzzle.size(),
                column: change.cell % puzzle.size(),
                height: marks.height_of(symbol),
            };
            if change.is_placement {
                placed.push(mark);
            } else {
                removed.push(mark);
            }
        }
    }

    let grounds = Wording { puzzle, marks }.grounds(reason);
    let mut text = format!("{grounds}, so {}.", conclusion(&placed, &removed));
    let starts_with_cell_name = matches!(reason, Reason::NakedSingle { .. });
    if !starts_with_cell_name {
        text[..1].make_ascii_uppercase();
    }
    Step {
        technique,
        text,
        placed,
        removed,
    }
}

/// Names the cells, symbols and groups of one puzzle.
struct Wording<'a> {
    puzzle: &'a Puzzle,
    marks: &'a PencilMarks,
}

impl Wording<'_> {
    fn grounds(&self, reason: &Reason) -> String {
        match *reason {
            Reason::SeesOne(sight) => {
                about_count(sight, "sees only the tallest tower, which must come first")
            }
            Reason::SeesAll(sight) => about_count(sight, "sees every tower, rising in order"),
            Reason::FacingCounts(near, far) => {
                let both = about_count(near, &format!("and the {} count {}", far.side, far.count));
                format!("{both} see every tower between them and meet at the tallest")
            }
            Reason::NakedSingle { cell } => {
                format!("{} has only one candidate left", self.cell(cell))
            }
            Reason::HiddenSingle { group, symbol } => {
                let group = self.group(group);
                format!("{group} has no other place for {}", self.symbol(symbol))
            }
            Reason::EdgeLimit(sight) => {
                let claim = if self.puzzle.rules().sums {
                    "must be met exactly, which limits the towers near its edge"
                } else {
                    "would see too few towers with a tall one near its edge"
                };
                about_count(sight, claim)
            }
            Reason::NearlySatisfied { sight, front } => {
                let lack = about_count(sight, "lacks one tower");
                format!("{lack}, which must stand first and be the tallest of the first {front}")
            }
            Reason::LowestFirst(sight)
            | Reason::SecondTallestSecond(sight)
            | Reason::LowFirst { sight, .. }
            | Reason::LacksOnlyTallest { sight, .. }
            | Reason::CountMet(sight, _)
            | Reason::Staircase(sight, _)
            | Reason::Arrangements(sight) => {
                let claim = format!(
                    "leaves only some arrangements of that {}",
                    sight.side.line()
                );
                about_count(sight, &claim)
            }
            Reason::NakedSubset {
                group,
                positions,
                symbols,
            } => {
                let cells = self.cells(group, positions);
                let heights = self.symbols(symbols);
                format!("in {}, {cells} use up {heights}", self.group(group))
            }
            Reason::HiddenSubset {
                group,
                positions,
                symbols,
            } => {
                let cells = self.cells(group, positions);
                let heights = self.symbols(symbols);
                format!("in {}, {heights} fit only in {cells}", self.group(group))
            }
            Reason::RowXWing {
                symbol,
                rows,
                columns,
            } => {
                let rows = line_numbers(rows);
                let columns = line_numbers(columns);
                let height = self.symbol(symbol);
                format!("in rows {rows}, {height} fits only in columns {columns}")
            }
            Reason::ColumnXWing {
                symbol,
                columns,
                rows,
            } => {
                let rows = line_numbers(rows);
                let columns = line_numbers(columns);
                let height = self.symbol(symbol);
                format!("in columns {columns}, {height} fits only in rows {rows}")
            }
            Reason::Chain { symbol, ref links } => self.chain(symbol, links),
        }
    }

    fn chain(&self, symbol: usize, links: &[ChainLink]) -> String {
        let statement =
            |link: &ChainLink| format!("{} is {}", self.cell(link.cell), self.symbol(link.symbol));
        let forced = list(links.iter().map(statement), "and");
        let start = self.cell(links[0].cell);
        let end = self.cell(links[links.len() - 1].cell);
        let height = self.symbol(symbol);
        format!("if {start} is not {height}, then {forced}; either {start} or {end} is {height}")
    }

    fn group(&self, group: usize) -> Group {
        self.puzzle.rules().group_name(self.puzzle.size(), group)
    }

    fn cell(&self, cell: usize) -> String {
        cell_name(cell / self.puzzle.size(), cell % self.puzzle.size())
    }

    fn cells(&self, group: usize, positions: u32) -> String {
        let cells = &self.marks.groups[group];
        list(members(positions).map(|at| self.cell(cells[at])), "and")
    }

    fn symbol(&self, symbol: usize) -> String {
        height_name(self.marks.height_of(symbol))
    }

    fn symbols(&self, symbols: u32) -> String {
        list(members(symbols).map(|symbol| self.symbol(symbol)), "and")
    }
}

fn about_count(Sight { side, index, count }: Sight, claim: &str) -> String {
    format!("{} {claim}", Clue::Count { side, index, count })
}

fn conclusion(placed: &[Mark], removed: &[Mark]) -> String {
    if placed.is_empty() {
        return exclusions(removed).join("; ");
    }
    let mut clauses = Vec::new();
    for mark in placed {
        let cell = cell_name(mark.row, mark.column);
        clauses.push(format!("{cell} is {}", height_name(mark.height)));
    }
    clauses.extend(exclusions(removed));
    list(clauses, "and")
}

/// Clauses such as `r1c1 and r1c2 cannot be 3 or 4`, one for each run of cells that lose the same
/// heights. The marks are sorted by cell.
fn exclusions(removed: &[Mark]) -> Vec<String> {
    let mut runs: Vec<(Vec<String>, String)> = Vec::new();
    for marks in removed.chunk_by(|a, b| a.row == b.row && a.column == b.column) {
        let cell = cell_name(marks[0].row, marks[0].column);
        let heights = list(marks.iter().map(|mark| height_name(mark.height)), "or");
        match runs.last_mut() {
            Some((cells, run_heights)) if *run_heights == heights => cells.push(cell),
            _ => runs.push((vec![cell], heights)),
        }
    }
    runs.into_iter()
        .map(|(cells, heights)| format!("{} cannot be {heights}", list(cells, "and")))
        .collect()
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

/// A set of rows or columns, counting from 1.
fn line_numbers(lines: u32) -> String {
    list(members(lines).map(|index| (index + 1).to_string()), "and")
}

/// `a, b and c`.
fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [earlier @ .., last] => format!("{} {conjunction} {last}", earlier.join(", ")),
    }
}
