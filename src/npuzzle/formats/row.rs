//! One line of a board: its tiles, whatever parts or frames them.

use super::labels::{self, Label};
use super::tiles::{FEWEST_CELLS, as_tile, is_blank_tile, is_permutation};
use crate::input::spellings::{CLOSING_BRACKETS, OPENING_BRACKETS};
use crate::input::{Ahead, Classified, Kind, MOST_ITEMS, Token};
use itertools::Itertools;

/// Stands for a tile that cannot be read. No board has it.
const UNREADABLE: usize = usize::MAX;

/// The upright strokes of a frame.
const WALLS: [char; 4] = ['|', '│', '┃', '║'];

/// A line with tiles.
pub struct Row<'a> {
    pub line: &'a Classified,
    /// Where cells are marked, as in a sheet or a frame, the empty ones are among them.
    pub tokens: Vec<Token<'a>>,
    /// The tiles other than the blank.
    pub numbers: Vec<usize>,
    /// Whether an empty line or a line of a frame comes before it.
    pub follows_gap: bool,
    /// The lines after it.
    pub rest: Ahead<'a>,
}

impl<'a> Row<'a> {
    /// The first row of a board, which may stand after the board's label.
    pub fn first(lines: &Ahead<'a>) -> Option<Self> {
        let mut rest = lines.clone();
        let line = rest.next()?;
        if labels::has_labelled_tiles(line) {
            return Some(Self::new(line, tokens(line.value()), rest));
        }
        Self::next(lines)
    }

    /// The next row, if one comes before anything but empty lines and frames.
    pub fn next(lines: &Ahead<'a>) -> Option<Self> {
        let mut rest = lines.clone();
        let line = rest.find(|line| !is_gap(line))?;
        let mut row = Self::new(line, line_tokens(line), rest);
        row.follows_gap = lines.peek().is_some_and(is_gap);
        let readable = row.numbers.iter().filter(|&&tile| tile != UNREADABLE);
        let is_row = match line.kind {
            Kind::Row => !line.has_label(),
            // Words among several numbers may be a row with a mistake in it.
            Kind::Title | Kind::Damaged => readable.count() > 1 && Label::of(line).is_none(),
            _ => false,
        };
        if is_row { Some(row) } else { None }
    }

    fn new(line: &'a Classified, tokens: Vec<Token<'a>>, rest: Ahead<'a>) -> Self {
        let items = tokens.iter().flat_map(|token| token.items());
        let tiles = items.map(|item| as_tile(item).unwrap_or(UNREADABLE));
        Self {
            line,
            numbers: tiles.filter(|&tile| tile != 0).collect(),
            tokens,
            follows_gap: false,
            rest,
        }
    }

    /// Whether `next` looks like another row of the same board. One tile may be missing or extra.
    pub fn is_like(&self, next: &Self) -> bool {
        let width = self.tokens.len();
        width == 2 || (next.tokens.len().abs_diff(width) < 2 && !next.numbers.is_empty())
    }

    /// Whether this line is a board by itself, right or wrong, since `next` repeats most of it.
    pub fn is_flat_board(&self, next: &Self) -> bool {
        let own = &self.numbers;
        let shared = next
            .numbers
            .iter()
            .filter(|tile| own.contains(tile))
            .count();
        let is_repeated = own.len() > 2 && 2 * shared > own.len().min(next.numbers.len());
        let is_numbered = own.len() >= FEWEST_CELLS && is_permutation(&[&[0], &own[1..]].concat());
        is_repeated && (self.tokens.len() > FEWEST_CELLS || is_numbered)
    }
}

pub fn is_gap(line: &Classified) -> bool {
    line.is_empty() || is_frame(line)
}

/// Whether the line is only strokes. A row of unknown tiles such as `- - -` is not a frame.
pub fn is_frame(line: &Classified) -> bool {
    let is_straight = |c: char| "-=_*|+".contains(c) || ('─'..='╿').contains(&c);
    let is_stroke = |c: char| is_straight(c) || ".:'`\\/ \t".contains(c);
    let content = line.content();
    if line.kind != Kind::Row {
        return line.kind == Kind::Frame;
    }
    let is_drawn = content.text.chars().all(is_stroke) && content.text.contains(is_straight);
    let mut items = content.items().peekable();
    is_drawn && (items.peek().is_none() || !items.all(|item| is_blank_tile(&item)))
}

/// The tiles of a line without a label.
pub fn line_tokens(line: &Classified) -> Vec<Token<'_>> {
    let is_list = line.content().text.starts_with(OPENING_BRACKETS);
    let cells = line.cells();
    if line.delimiter.is_some() && !is_list && are_single(&cells) && !has_walls(line.content()) {
        return cells;
    }
    tokens(line.content())
}

/// The cells of a row if it marks them and each holds at most one item, and otherwise its items.
fn tokens(row: Token<'_>) -> Vec<Token<'_>> {
    let cells = if has_walls(row) {
        split(row, &WALLS)
    } else if row.text.starts_with(OPENING_BRACKETS) {
        bracketed_cells(row)
    } else {
        dashed_cells(row)
    };
    if cells.len() > 1 && are_single(&cells) {
        let bare = cells.into_iter().map(|cell| {
            let nothing = cell.part(&cell.text[..0]);
            cell.items().next().unwrap_or(nothing)
        });
        return bare.collect();
    }
    let items = split(row, &WALLS).into_iter().flat_map(Token::items);
    items.take(MOST_ITEMS).collect()
}

fn has_walls(row: Token<'_>) -> bool {
    row.text.contains(WALLS)
}

fn are_single(cells: &[Token<'_>]) -> bool {
    cells.iter().all(|cell| cell.items().nth(1).is_none())
}

fn split<'a>(row: Token<'a>, separators: &[char]) -> Vec<Token<'a>> {
    let parts = row.text.split(separators).take(MOST_ITEMS);
    parts.map(|text| row.part(text)).collect()
}

/// The cells of `[1, ' ', 3],` or of `[1][ ][3]`.
fn bracketed_cells(row: Token<'_>) -> Vec<Token<'_>> {
    let inner = row.text.trim_end_matches([',', ';']);
    let inner = inner
        .trim_end_matches(CLOSING_BRACKETS)
        .trim_end_matches(',');
    if inner.contains(',') {
        split(row.part(inner), &[','])
    } else {
        split(row.part(inner), &CLOSING_BRACKETS)
    }
}

/// The cells of `1-_-3` or `1 - 0 - 3`. In `1 - 3` the dash is the blank, and in `1 -3` a sign.
pub fn dashed_cells(row: Token<'_>) -> Vec<Token<'_>> {
    let cells = split(row, &['-']);
    let has_empty_cell = cells.iter().any(|cell| cell.text.trim().is_empty());
    let is_spaced = row.text.contains(char::is_whitespace);
    let is_clear = match cells.len() {
        ..=2 => !is_spaced && !has_empty_cell,
        _ => !is_spaced || !has_empty_cell,
    };
    if !is_clear {
        return Vec::new();
    }
    cells
}

/// The rows' tiles, without the empty columns that sheets and frames add at the edges.
pub fn table<'a>(rows: &[Row<'a>]) -> Vec<Vec<Token<'a>>> {
    let is_filled = |token: &Token<'_>| !token.text.is_empty();
    if let [row] = rows {
        // On one line, an empty cell is the blank only if nothing else is. Those outside the walls
        // of a frame never are.
        let filled = row.tokens.iter().copied().filter(is_filled).collect_vec();
        if filled.iter().any(is_blank_tile) {
            return vec![filled];
        }
        return match &row.tokens[..] {
            [first, inner @ .., last] if !is_filled(first) && !is_filled(last) => {
                vec![inner.to_vec()]
            }
            all => vec![all.to_vec()],
        };
    }
    let filled_columns = rows
        .iter()
        .flat_map(|row| row.tokens.iter().positions(is_filled));
    let (first, last) = filled_columns.minmax().into_option().unwrap_or_default();
    let trimmed = |row: &Row<'a>| {
        row.tokens
            .iter()
            .copied()
            .take(last + 1)
            .skip(first)
            .collect()
    };
    rows.iter().map(trimmed).collect()
}
