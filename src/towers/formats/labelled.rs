//! A puzzle in named parts, in any order: `top: 2 1 2`, `clues = [...]`, `grid:` above rows, or a
//! Prolog answer's `C = counts(...)` and `T = [[...]]`. Rows under the sides need no name.
//!
//! A part that comes again opens the next puzzle, and so does whatever follows the `?` or `.` that
//! closes an answer. This file finds the lines, and `parts` makes the puzzle.

use super::draft::known;
use super::list::{self, List};
use super::parts::{AllCounts, Parts};
use super::row::{self, Row};
use super::setup::Setup;
use super::{flat, prolog, size_line};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::input::spellings::CLOSING_BRACKETS;
use crate::input::{Ahead, Classified, Entry, Key, Kind, Reading, Token, term};
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::Side;

/// The key of each side, in the order of [`Side::ALL`].
pub const SIDE_KEYS: [Key; 4] = [Key::Top, Key::Bottom, Key::Left, Key::Right];

/// More lines and lists than one puzzle has, with each of its variants and its size.
const MOST_PARTS: usize = 16;

/// With fewer numbers after it, the name of a side may be a title, as in `Top 10`.
const FEWEST_COUNTS: usize = 3;

/// What a line gives of a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Side(Side),
    AllCounts,
    Grid,
}

fn side_of(key: Option<Key>) -> Option<Side> {
    let index = SIDE_KEYS.iter().position(|&side| Some(side) == key)?;
    Some(Side::ALL[index])
}

/// The side that a line names, and its value. A name needs no colon if only counts follow it.
fn named_side(line: &Classified) -> Option<(Side, Token<'_>)> {
    if line.has_label() {
        return Some((side_of(line.key)?, line.value()));
    }
    let mut items = line.content().items();
    let name = items.next()?;
    if !name.text.starts_with(char::is_alphabetic) {
        return None;
    }
    let side = side_of(Key::from_spelling(name.text))?;
    let content = line.content();
    let counts = content.part(&content.text[items.next()?.start() - content.start()..]);
    let is_counts = counts.items().nth(FEWEST_COUNTS - 1).is_some()
        && counts.items().all(|count| known(count).is_ok());
    if is_counts {
        Some((side, counts))
    } else {
        None
    }
}

pub fn is_side(line: &Classified) -> bool {
    named_side(line).is_some()
}

/// The part that the line names. A list under a name of the writer's own is the counts if their
/// order is given, and otherwise the grid if it is nested.
fn part_of(line: &Classified, setup: &Setup<'_>) -> Option<Part> {
    if let Some((side, _)) = named_side(line) {
        return Some(Part::Side(side));
    }
    if prolog::binds_counts(line) {
        return Some(Part::AllCounts);
    }
    match line.key {
        Some(Key::Clues) if !line.value().text.is_empty() => Some(Part::AllCounts),
        Some(Key::Grid | Key::Tiles) => Some(Part::Grid),
        None if line.has_label() && line.opens_list() => {
            if flat::named_order(setup).is_some() {
                Some(Part::AllCounts)
            } else if list::is_one_row(line) {
                None
            } else {
                Some(Part::Grid)
            }
        }
        _ => None,
    }
}

/// Reads a puzzle that starts with a side or with Prolog's counts.
pub fn read<'a>(
    first: &'a Classified,
    rest: &mut Ahead<'a>,
    setup: &Setup<'_>,
) -> Result<Entry<Puzzle>> {
    Gatherer::run(first, rest, setup).puzzle()
}

/// Reads a puzzle that starts with another part, if it has both counts and a grid.
pub fn read_joined(mut lines: Ahead<'_>, setup: &Setup<'_>) -> Option<Reading<Entry<Puzzle>>> {
    let first = lines.next()?;
    part_of(first, setup)?;
    let gathered = Gatherer::run(first, &mut lines, setup);
    if !gathered.has_counts() || !gathered.seen.contains(&Part::Grid) {
        return None;
    }
    Some(lines.reading(gathered.puzzle()))
}

struct Gatherer<'a, 'options> {
    setup: Setup<'options>,
    parts: Parts<'a>,
    seen: Vec<Part>,
    /// The first mistake. The parts after it are still taken, so that the puzzle has one error.
    error: Option<Error>,
}

impl<'a, 'options> Gatherer<'a, 'options> {
    fn run(first: &'a Classified, rest: &mut Ahead<'a>, setup: &Setup<'options>) -> Self {
        let mut gatherer = Self {
            setup: *setup,
            parts: Parts::default(),
            seen: Vec::new(),
            error: None,
        };
        let mut line = first;
        for _ in 0..MOST_PARTS {
            let is_last = gatherer.parts.sides.is_empty() && closes_answer(line, rest);
            if let Err(error) = gatherer.take(line, rest) {
                gatherer.error.get_or_insert(error);
            }
            if is_last {
                break;
            }
            let ahead = rest.clone();
            match rest.next_if(|next| gatherer.wants(next, &ahead)) {
                Some(next) => line = next,
                None => break,
            }
        }
        gatherer
    }

    fn puzzle(self) -> Result<Entry<Puzzle>> {
        match self.error {
            Some(error) => Err(error),
            None => self.parts.puzzle(self.setup),
        }
    }

    fn has_counts(&self) -> bool {
        self.seen.iter().any(|&part| part != Part::Grid)
    }

    fn lacks(&self, part: Part) -> bool {
        match part {
            Part::Side(_) => !self.seen.contains(&part) && !self.seen.contains(&Part::AllCounts),
            Part::AllCounts => !self.has_counts(),
            Part::Grid => !self.seen.contains(&part),
        }
    }

    /// Whether the line, which is the next of `ahead` that is not blank, belongs to this puzzle.
    fn wants(&self, line: &Classified, ahead: &Ahead<'_>) -> bool {
        let is_adjacent = ahead.peek().is_some_and(|next| next.kind != Kind::Blank);
        if let Some(part) = part_of(line, &self.setup) {
            return self.lacks(part);
        }
        match (line.kind, line.key) {
            (Kind::Heading(_), _) => self.wants_heading(ahead, is_adjacent),
            (_, Some(Key::Size)) => {
                self.parts
                    .size()
                    .is_none_or(|size| size_line::stated(line) == Some(size))
                    && is_adjacent
            }
            (_, Some(Key::Clues)) => !self.has_counts(),
            (_, None) if line.has_label() => self.may_be_side(line, is_adjacent),
            (Kind::Row, None) => self.wants_rows(line),
            _ => false,
        }
    }

    /// A variant holds for this puzzle if the puzzle goes on after it, or no other follows at once.
    fn wants_heading(&self, ahead: &Ahead<'_>, is_adjacent: bool) -> bool {
        let is_heading = |line: &Classified| matches!(line.kind, Kind::Heading(_));
        let Some(next) = ahead
            .filled()
            .take(MOST_PARTS)
            .find(|line| !is_heading(line))
        else {
            return true;
        };
        let goes_on = match part_of(next, &self.setup) {
            Some(part) => self.lacks(part),
            None => is_adjacent && self.wants_rows(next),
        };
        let ends_paragraph = ahead
            .clone()
            .find(|line| !is_heading(line))
            .is_some_and(|line| line.kind == Kind::Blank);
        goes_on || (is_adjacent && ends_paragraph)
    }

    fn wants_rows(&self, line: &Classified) -> bool {
        let Some((_, counts)) = self.parts.sides.first() else {
            return false;
        };
        let is_grid =
            row::length(line) == counts.len() || (line.opens_list() && !list::is_one_row(line));
        line.is_row() && self.lacks(Part::Grid) && is_grid
    }

    /// Whether a line among the sides, with a label that is no key, has as many entries as they do.
    fn may_be_side(&self, line: &Classified, is_adjacent: bool) -> bool {
        let meant = side_of(line.label().and_then(|label| Key::near(label.text)));
        let is_missing_side = meant.is_some_and(|side| self.lacks(Part::Side(side)));
        let has_length =
            |(_, counts): &(Side, Row<'_>)| counts.len() == Row::of(line.value()).len();
        (is_missing_side
            || (is_adjacent && line.value().text.contains(|c: char| c.is_ascii_digit())))
            && self.parts.sides.first().is_some_and(has_length)
    }

    /// Takes a line that the puzzle wants, and moves the cursor past the rest of its part.
    fn take(&mut self, line: &'a Classified, rest: &mut Ahead<'a>) -> Result<()> {
        if let Some(part) = part_of(line, &self.setup) {
            return self.take_part(part, line, rest);
        }
        match (line.kind, line.key, line.label()) {
            (Kind::Heading(_), ..) => self.parts.headings.push(line),
            (_, Some(Key::Size), _) => self.setup.size = size_line::stated(line),
            // This is the title `Clues:` above the sides.
            (_, Some(_), _) => {}
            (_, None, Some(label)) => {
                let error = label.unexpected("top, bottom, left, right or grid");
                return Err(error.with_hint("the line looks like a side, so mend it or delete it"));
            }
            (_, None, None) => self.take_part(Part::Grid, line, rest)?,
        }
        Ok(())
    }

    fn take_part(&mut self, part: Part, line: &'a Classified, rest: &mut Ahead<'a>) -> Result<()> {
        self.seen.push(part);
        match part {
            Part::Side(side) => self.parts.sides.push((side, read_side(side, line, rest)?)),
            Part::AllCounts if prolog::binds_counts(line) => {
                let lines = term::take_lines(line, rest, Classified::is_assignment);
                self.parts.counts = Some(AllCounts::Prolog(term::parse(&lines)?));
            }
            Part::AllCounts => self.parts.counts = Some(AllCounts::Listed(List::read(line, rest)?)),
            Part::Grid => self.parts.grid = Some((line, read_grid(line, rest)?)),
        }
        Ok(())
    }
}

/// Whether a `?` or a `.` follows the list that the line opens.
fn closes_answer<'a>(line: &'a Classified, rest: &Ahead<'a>) -> bool {
    if is_side(line) || !line.opens_list() {
        return false;
    }
    let lines = list::lines(line, rest);
    let last = lines[lines.len() - 1].content().text;
    last.rsplit_once(CLOSING_BRACKETS)
        .is_some_and(|(_, after)| after.trim_start().starts_with(['?', '.']))
}

/// The line with a part's value: the label's own, or else the row under it.
fn value_line<'a>(line: &'a Classified, rest: &mut Ahead<'a>) -> &'a Classified {
    if !line.value().text.is_empty() {
        return line;
    }
    rest.next_if(Classified::is_row).unwrap_or(line)
}

fn read_side<'a>(side: Side, line: &'a Classified, rest: &mut Ahead<'a>) -> Result<Row<'a>> {
    let list = match named_side(line) {
        Some((_, counts)) if !line.has_label() => List::Flat(Row::of(counts)),
        _ => List::read(value_line(line, rest), rest)?,
    };
    let counts = match list {
        List::Flat(counts) if counts.len() > 0 => counts,
        _ => return Err(line.value().unexpected(&format!("the {side} counts"))),
    };
    // A spreadsheet's empty cell is no entry, so the counts after it would move up.
    let cells = line.cells();
    let mut from_first_gap = cells
        .iter()
        .skip_while(|cell| cell.text.is_empty())
        .skip_while(|cell| !cell.text.is_empty());
    if line.delimiter != Some('\t')
        && let Some(gap) = from_first_gap.next()
        && from_first_gap.any(|cell| !cell.text.is_empty())
    {
        let error = gap.unexpected(&format!("a {side} count"));
        return Err(error.with_hint("write 0, _ or . for an unknown"));
    }
    Ok(counts)
}

/// The cells in one list, or on as many lines as the first has entries.
fn read_grid<'a>(line: &'a Classified, rest: &mut Ahead<'a>) -> Result<List<'a>> {
    let first = value_line(line, rest);
    let first_row = match List::read(first, rest)? {
        List::Flat(row) if !first.has_label() => row,
        list => return Ok(list),
    };
    let size = first_row.len();
    let mut rows = vec![first_row];
    while rows.len() < size.min(limits::TOWERS_SIZE)
        && let Some(row) = rest.next_if(|line| line.is_row() && row::length(line) == size)
    {
        rows.push(Row::of(row.content()));
    }
    Ok(List::Nested(rows))
}
