//! A puzzle as a format states it, before it is checked against the rules and the options.

use super::ReadOptions;
use crate::input::{Line, Token, agree};
use crate::towers::{Clue, PARK, Puzzle, Rules, Side};
use crate::{Place, Result};

/// The variants that the input states, one way or the other.
#[derive(Clone, Copy, Default)]
pub struct Stated {
    pub parks: Option<usize>,
    pub diagonals: Option<bool>,
    pub sums: Option<bool>,
    pub boxes: Option<Option<(usize, usize)>>,
}

impl Stated {
    /// The empty puzzle of this size under these variants and those of the options.
    pub fn puzzle(self, size: usize, options: &ReadOptions) -> Result<Puzzle> {
        agree("size", Some(size), options.size)?;
        let asked = options.rules;
        let spelt = |boxes: Option<(usize, usize)>| {
            boxes.map_or("none".to_owned(), |(width, height)| {
                format!("{width}x{height}")
            })
        };
        agree(
            "boxes",
            self.boxes.map(spelt),
            asked.boxes.map(Some).map(spelt),
        )?;
        let rules = Rules {
            parks: agree(
                "parks",
                self.parks,
                Some(asked.parks).filter(|&parks| parks > 0),
            )?
            .unwrap_or(0),
            diagonals: agree("diagonals", self.diagonals, asked.diagonals.then_some(true))?
                .unwrap_or(false),
            sums: agree("sums", self.sums, asked.sums.then_some(true))?.unwrap_or(false),
            boxes: self.boxes.flatten().or(asked.boxes),
        };
        Puzzle::with_rules(size, rules)
    }
}

pub struct Draft {
    pub size: usize,
    pub stated: Stated,
    clues: Vec<(Clue, Place)>,
}

/// The number that a token holds, or `None` for any spelling of "unknown".
pub fn known(token: Token<'_>) -> Result<Option<usize>> {
    if token.is_any_of(&["", ".", "_", "-", "?", "·", "–", "—", "null", "none"]) {
        return Ok(None);
    }
    let number = token
        .number()
        .map_err(|error| error.with_hint("write 0, _ or . for an unknown"))?;
    Ok(Some(number).filter(|&number| number > 0))
}

/// The height that a token holds, or `None` for "unknown".
pub fn height(token: Token<'_>) -> Result<Option<usize>> {
    let token = token.part(token.text.trim_end_matches('*'));
    if token.is_any_of(&["x", "p", "-1"]) {
        Ok(Some(PARK))
    } else {
        known(token)
    }
}

impl Draft {
    /// Refuses a size past the limit before anything is made for it.
    pub fn new(size: usize) -> Result<Self> {
        Rules::default().validate(size)?;
        Ok(Self {
            size,
            stated: Stated::default(),
            clues: Vec::new(),
        })
    }

    pub fn add(&mut self, clue: Clue, token: Token<'_>) {
        self.clues.push((clue, token.place()));
    }

    pub fn count(&mut self, side: Side, index: usize, token: Token<'_>) -> Result<()> {
        self.clues
            .extend(known(token)?.map(|count| (Clue::Count { side, index, count }, token.place())));
        Ok(())
    }

    pub fn cell(&mut self, row: usize, column: usize, token: Token<'_>) -> Result<()> {
        self.clues.extend(height(token)?.map(|height| {
            (
                Clue::Cell {
                    row,
                    column,
                    height,
                },
                token.place(),
            )
        }));
        Ok(())
    }

    /// Takes a whole side. `whole` is blamed if the tokens are not as many as the size.
    pub fn side(&mut self, side: Side, whole: Token<'_>, tokens: &[Token<'_>]) -> Result<()> {
        self.expect(&format!("{side} counts"), whole, tokens)?;
        tokens
            .iter()
            .enumerate()
            .try_for_each(|(index, &token)| self.count(side, index, token))
    }

    /// Takes a whole row of cells.
    pub fn row(&mut self, row: usize, whole: Token<'_>, tokens: &[Token<'_>]) -> Result<()> {
        self.expect(&format!("cells in row {}", row + 1), whole, tokens)?;
        tokens
            .iter()
            .enumerate()
            .try_for_each(|(column, &token)| self.cell(row, column, token))
    }

    /// Takes the rows from the first on, a line each.
    pub fn rows(&mut self, lines: &[Line]) -> Result<()> {
        lines
            .iter()
            .enumerate()
            .try_for_each(|(row, line)| self.row(row, line.content(), &items(line.content())))
    }

    /// Takes one place of an (N + 2)² sheet whose border holds the counts.
    pub fn bordered(&mut self, row: usize, column: usize, token: Token<'_>) -> Result<()> {
        let inner = |index: usize| index.checked_sub(1).filter(|&index| index < self.size);
        match (inner(row), inner(column)) {
            (Some(row), Some(column)) => self.cell(row, column, token),
            (None, Some(index)) => self.count(
                if row == 0 { Side::Top } else { Side::Bottom },
                index,
                token,
            ),
            (Some(index), None) => self.count(
                if column == 0 { Side::Left } else { Side::Right },
                index,
                token,
            ),
            (None, None) if matches!(known(token), Ok(None)) => Ok(()),
            (None, None) => Err(token.unexpected("an empty corner")),
        }
    }

    fn expect(&self, what: &str, whole: Token<'_>, tokens: &[Token<'_>]) -> Result<()> {
        if tokens.len() == self.size {
            return Ok(());
        }
        Err(tokens.get(self.size).unwrap_or(&whole).error(format!(
            "expected {} {what}, found {}",
            self.size,
            tokens.len()
        )))
    }

    pub fn finish(self, options: &ReadOptions) -> Result<Puzzle> {
        let mut puzzle = self.stated.puzzle(self.size, options)?;
        for (clue, place) in self.clues {
            puzzle.add(clue).map_err(|error| error.at(place))?;
        }
        Ok(puzzle)
    }
}

/// More items than any line of a puzzle within the limits has.
pub const MOST_ITEMS: usize = 8 * crate::limits::TOWERS_SIZE;

/// The items of a line, cut off well past the limits.
pub fn items(token: Token<'_>) -> Vec<Token<'_>> {
    token.items().take(MOST_ITEMS).collect()
}
