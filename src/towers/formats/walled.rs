//! A row of a drawn grid, such as `2 | 1 . 3 | 1` or `[2] | 1 |   | 3 | [1]`.

use super::row::{self, Row};
use crate::base::error::Result;
use crate::base::limits;
use crate::input::spellings::WALLS;
use crate::input::{Classified, Token};
use itertools::Itertools;
use std::ops::Range;

/// More pieces or entries than a row of any grid within the limits has.
const MOST_PIECES: usize = 2 * limits::TOWERS_SIZE;

pub struct Walled<'a> {
    /// What stands before the first wall, and after the last.
    pub left: Token<'a>,
    pub right: Token<'a>,
    pub cells: Row<'a>,
    /// The columns of text that each of the cells takes up.
    pub columns: Vec<Range<usize>>,
    /// The column of the last wall.
    pub last_wall: usize,
}

impl<'a> Walled<'a> {
    pub fn of(line: &'a Classified) -> Result<Self> {
        let whole = line.content();
        let pieces = whole.text.split(WALLS).map(|piece| whole.part(piece));
        let pieces = pieces.take(MOST_PIECES).collect_vec();
        let [left, inside @ .., right] = &pieces[..] else {
            return Err(whole.unexpected("a row between walls"));
        };
        // A doubled wall has no cell in it.
        let inside = inside.iter().filter(|piece| !piece.text.is_empty());
        let inside = inside.copied().collect_vec();
        let has_wall_for_each_cell =
            inside.len() > 1 && inside.iter().all(|piece| piece.items().nth(1).is_none());
        let entries: Vec<Token<'a>>;
        let columns;
        if has_wall_for_each_cell {
            entries = inside.iter().copied().map(bare).collect();
            columns = inside.iter().copied().map(row::columns).collect();
        } else {
            let items = inside.iter().flat_map(|piece| piece.items());
            entries = items.take(MOST_PIECES).collect();
            columns = entries.iter().copied().map(row::columns).collect();
        }
        Ok(Self {
            left: bare(*left),
            right: bare(*right),
            cells: Row { whole, entries },
            columns,
            last_wall: row::columns(*right).start - 1,
        })
    }

    /// Whether nothing stands outside the walls.
    pub fn is_bare(&self) -> bool {
        self.left.text.is_empty() && self.right.text.is_empty()
    }
}

/// An entry without the space, the brackets or the arrow around it.
fn bare(piece: Token<'_>) -> Token<'_> {
    let is_around = |c: char| c.is_whitespace() || "[]()<>→←".contains(c);
    piece.part(piece.text.trim_matches(is_around))
}
