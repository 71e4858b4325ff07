//! A puzzle in named parts, in any order: `top: 2 1 2`, `clues = [...]`, `grid:` above rows, or a
//! Prolog answer's `C = counts(...)` and `T = [[...]]`. Rows beside the sides need no name.
//!
//! A part that comes again opens the next puzzle, and so does whatever follows the `?` or `.` that
//! closes an answer. This file gathers the parts, `part` reads each, and `assembly` joins them.

use super::assembly::{AllCounts, Parts};
use super::format::Format;
use super::list::{self, List};
use super::part::{
    Part, closes_answer, is_side, name_and_value, part_of, read_grid, read_side, side_of,
};
use super::row::{self, Row};
use super::setup::Setup;
use super::{prolog, size_line};
use crate::base::error::{Error, Result};
use crate::input::{Ahead, Classified, Entry, Key, Kind, Reading, term};
use crate::towers::puzzle::Puzzle;

/// More lines and lists than one puzzle has, with each of its variants and its size.
const MOST_PARTS: usize = 16;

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
    let is_bare_grid = setup.allows(&[Format::Text]) && is_grid_above_side(lines.clone());
    let first = lines.next()?;
    if !is_bare_grid {
        part_of(first, setup)?;
    }
    // With no rows under it, `Grid:` is a title.
    if first.value().text.is_empty() {
        lines.rows().next()?;
    }
    let gathered = Gatherer::run(first, &mut lines, setup);
    if !gathered.has_counts() || !gathered.seen.contains(&Part::Grid) {
        return None;
    }
    Some(lines.reading(gathered.puzzle()))
}

/// Whether a square of bare rows has a side of its own length right under it.
fn is_grid_above_side(mut lines: Ahead<'_>) -> bool {
    let is_bare_row = |line: &Classified| line.is_row() && !line.has_label() && !line.opens_list();
    let Some(size) = lines.peek().map(row::length) else {
        return false;
    };
    for _ in 0..size {
        if !lines
            .next()
            .is_some_and(|line| is_bare_row(line) && row::length(line) == size)
        {
            return false;
        }
    }
    let side = lines.next().filter(|line| is_side(line));
    let named = side.and_then(name_and_value);
    size > 1 && named.is_some_and(|(_, counts)| Row::of(counts).len() == size)
}

/// Whether the line only names the sides under it, as `Rows` and `Column clues:` do.
fn is_subtitle(line: &Classified) -> bool {
    let text = line.content().text;
    let key = Key::from_spelling(text);
    matches!(key, Some(Key::Width | Key::Height | Key::Clues))
        && text.chars().all(|c| c.is_alphabetic() || " :".contains(c))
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
        if is_subtitle(line) && self.has_counts() {
            let below = ahead.filled().nth(1);
            let part = below.and_then(|line| part_of(line, &self.setup));
            return part.is_some_and(|part| self.lacks(part));
        }
        match (line.kind, line.key) {
            (Kind::Heading(_), _) => self.wants_heading(ahead, is_adjacent),
            (_, Some(Key::Size)) => is_adjacent && self.may_have_size(size_line::stated(line)),
            (_, Some(Key::Clues)) => !self.has_counts() && line.value().text.is_empty(),
            (Kind::Row, None) if self.wants_rows(line) => true,
            (_, None) => self.may_be_side(line, is_adjacent),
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

    fn may_have_size(&self, stated: Option<usize>) -> bool {
        stated.is_some() && self.parts.size().is_none_or(|size| stated == Some(size))
    }

    fn wants_rows(&self, line: &Classified) -> bool {
        let Some((_, counts)) = self.parts.sides.first() else {
            return false;
        };
        let is_grid =
            row::length(line) == counts.len() || (line.opens_list() && !list::is_one_row(line));
        line.is_row() && !line.has_label() && self.lacks(Part::Grid) && is_grid
    }

    /// Whether a line among the sides, with a name that is no key, has as many entries as they do.
    fn may_be_side(&self, line: &Classified, is_adjacent: bool) -> bool {
        let (Some((name, value)), Some((_, counts))) =
            (name_and_value(line), self.parts.sides.first())
        else {
            return false;
        };
        let meant = side_of(Key::near(name.text));
        let is_missing_side = meant.is_some_and(|side| self.lacks(Part::Side(side)));
        let has_numbers = value.text.contains(|c: char| c.is_ascii_digit());
        Row::of(value).len() == counts.len() && (is_missing_side || (is_adjacent && has_numbers))
    }

    /// Takes a line that the puzzle wants, and moves the cursor past the rest of its part.
    fn take(&mut self, line: &'a Classified, rest: &mut Ahead<'a>) -> Result<()> {
        if let Some(part) = part_of(line, &self.setup) {
            return self.take_part(part, line, rest);
        }
        match (line.kind, line.key) {
            (Kind::Heading(_), _) => self.parts.headings.push(line),
            (_, Some(Key::Size)) => self.setup.size = size_line::stated(line),
            // This is the title `Clues:` above the sides.
            (_, Some(_)) => {}
            (_, None) if is_subtitle(line) => {}
            (_, None) if self.seen.is_empty() || self.wants_rows(line) => {
                self.take_part(Part::Grid, line, rest)?;
            }
            (_, None) => {
                let name = name_and_value(line).map_or(line.content(), |(name, _)| name);
                let error = name.unexpected("top, bottom, left, right or grid");
                return Err(error.with_hint("the line looks like a side, so mend it or delete it"));
            }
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
