//! A puzzle: any part of a grid and of its counts, and any constraints on them.
//!
//! Inside the crate a cell has a number, `row * size + column`. A *given* is a cell that is known.
//! An *entry* is a height that a player has written, which is no clue.

use super::constraints::{Constraints, Layout};
use super::play::Play;
use super::rules::{PARK, Rules, Side};
use crate::base::bits;
use crate::{Error, Result};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// One known fact of a puzzle. Rows, columns and places run from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clue {
    /// A number on the edge.
    Count {
        /// The edge.
        side: Side,
        /// The column or row that it looks along.
        index: usize,
        /// How many towers are seen, or with sums their total height.
        count: usize,
    },
    /// A given cell.
    Cell {
        /// The row, from the top.
        row: usize,
        /// The column, from the left.
        column: usize,
        /// The height, or [`PARK`].
        height: usize,
    },
}

impl Clue {
    pub(crate) fn is_count(&self) -> bool {
        matches!(self, Self::Count { .. })
    }
}

/// In words, counting from 1: `the top count 3 of column 2`, `the 4 at r1c5`.
impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Count { side, index, count } => {
                let line = side.line();
                write!(f, "the {side} count {count} of {line} {}", index + 1)
            }
            Self::Cell {
                row,
                column,
                height,
            } => {
                if height == PARK {
                    write!(f, "the park at r{}c{}", row + 1, column + 1)
                } else {
                    write!(f, "the {height} at r{}c{}", row + 1, column + 1)
                }
            }
        }
    }
}

const UNKNOWN_COUNT: u16 = 0;

/// A Towers puzzle. Every clue in it is within range; the clues may still contradict each other.
///
/// `parse` reads any detectable [`Format`](super::Format), and `Display` draws the text picture.
///
/// A player's [entries](Self::entry) and [pencil marks](Self::marks) travel with a puzzle, but are
/// no part of it: `==`, hashing and solving ignore them.
#[derive(Clone, Debug)]
pub struct Puzzle {
    size: usize,
    rules: Rules,
    /// Side by side in the order of [`Side::ALL`].
    counts: Vec<u16>,
    /// By cell number.
    cells: Vec<Option<u8>>,
    /// `None` if there are none. Copies of the puzzle share them.
    constraints: Option<Arc<Constraints>>,
    /// `None` until a player writes something. Copies of the puzzle share it.
    play: Option<Arc<Play>>,
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Puzzle {}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// A full grid as an engine gives it, row by row and not yet checked.
pub(crate) type Grid = Vec<u8>;

/// Stands in a [`Grid`] where a solver gave a cell no usable height. The checker refuses it.
pub(super) const NO_HEIGHT: u8 = u8::MAX;

impl Puzzle {
    /// A grid under the plain rules, with nothing known.
    pub fn new(size: usize) -> Result<Self> {
        Self::with_rules(size, Rules::default())
    }

    /// A grid under the given rules, with nothing known.
    pub fn with_rules(size: usize, rules: Rules) -> Result<Self> {
        rules.validate(size)?;
        Ok(Self {
            size,
            rules,
            counts: vec![UNKNOWN_COUNT; 4 * size],
            cells: vec![None; size * size],
            constraints: None,
            play: None,
        })
    }

    /// Everything but the player's entries and marks.
    fn identity(&self) -> (usize, Rules, &[u16], &[Option<u8>], Option<&Constraints>) {
        let constraints = self.compiled();
        (
            self.size,
            self.rules,
            &self.counts,
            &self.cells,
            constraints,
        )
    }

    /// Cells along a side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The variants in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The count at a place of a side, if there is such a place and its count is known.
    pub fn count(&self, side: Side, index: usize) -> Option<usize> {
        if index >= self.size {
            return None;
        }
        match self.counts[self.count_slot(side, index)] {
            UNKNOWN_COUNT => None,
            count => Some(count.into()),
        }
    }

    /// The height of a cell, if there is such a cell and it is known.
    pub fn cell(&self, row: usize, column: usize) -> Option<usize> {
        if row >= self.size || column >= self.size {
            return None;
        }
        self.cells[row * self.size + column].map(usize::from)
    }

    /// Everything that is known: the counts, then the cells.
    pub fn clues(&self) -> impl Iterator<Item = Clue> + '_ {
        let counts = self.places().filter_map(|(side, index)| {
            let count = self.count(side, index)?;
            Some(Clue::Count { side, index, count })
        });
        let cells = self.givens().map(|(cell, height)| self.given(cell, height));
        counts.chain(cells)
    }

    /// Adds a clue. It is an error if the clue is out of range, or its place holds another.
    pub fn add(&mut self, clue: Clue) -> Result<()> {
        self.validate(clue)?;
        if let Some(known) = self.clue_in_place_of(clue)
            && known != clue
        {
            return Err(Error::input(format!("{clue} contradicts {known}")));
        }
        self.set(clue);
        Ok(())
    }

    /// Makes the clue's place unknown.
    pub fn remove(&mut self, clue: Clue) {
        if !self.has_place_for(clue) {
            return;
        }
        match clue {
            Clue::Count { side, index, .. } => {
                let slot = self.count_slot(side, index);
                self.counts[slot] = UNKNOWN_COUNT;
            }
            Clue::Cell { row, column, .. } => self.cells[row * self.size + column] = None,
        }
    }

    /// Adds a constraint, in a subset of MiniZinc's expressions. An error has its place in `text`,
    /// and leaves the puzzle as it was.
    ///
    /// ```
    /// use ziggusat::towers::{Count, Puzzle, Solver};
    ///
    /// let mut puzzle = Puzzle::new(4)?;
    /// puzzle.constrain("r1c1 < r1c2")?;
    /// assert_eq!(Solver::default().count(&puzzle, None)?, Count::Exactly(288));
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn constrain(&mut self, text: &str) -> Result<()> {
        let layout = self.layout();
        let mut constraints = self.constraints.take().unwrap_or_default();
        let added = Arc::make_mut(&mut constraints).add(layout, text);
        if !constraints.list().is_empty() {
            self.constraints = Some(constraints);
        }
        added
    }

    /// The constraints as they were written, each on one line, in the order in which they were added.
    pub fn constraints(&self) -> impl Iterator<Item = &str> {
        let list = self.compiled().map_or(&[][..], Constraints::list);
        list.iter().map(|constraint| &*constraint.text)
    }

    pub(crate) fn has_constraint(&self, text: &str) -> bool {
        self.compiled().is_some_and(|known| known.contains(text))
    }

    pub(crate) fn has_constraints(&self) -> bool {
        self.constraints.is_some()
    }

    /// The same puzzle with one more constraint, which a question has composed. So an error, such
    /// as a limit that is passed, has no place.
    pub(crate) fn constrained(&self, text: &str) -> Result<Self> {
        let mut puzzle = self.clone();
        match puzzle.constrain(text) {
            Ok(()) => Ok(puzzle),
            Err(error) => Err(Error::input(error.message())),
        }
    }

    pub(crate) fn without_constraints(&self) -> Self {
        Self {
            constraints: None,
            ..self.clone()
        }
    }

    pub(super) fn compiled(&self) -> Option<&Constraints> {
        self.constraints.as_deref()
    }

    pub(super) fn layout(&self) -> Layout {
        Layout {
            size: self.size,
            rules: self.rules,
        }
    }

    /// Puts in a clue that is known to be in range, over whatever its place holds.
    pub(crate) fn set(&mut self, clue: Clue) {
        debug_assert!(self.has_place_for(clue));
        match clue {
            Clue::Count { side, index, count } => {
                let slot = self.count_slot(side, index);
                self.counts[slot] = count as u16;
            }
            Clue::Cell {
                row,
                column,
                height,
            } => {
                self.cells[row * self.size + column] = Some(height as u8);
            }
        }
    }

    fn count_slot(&self, side: Side, index: usize) -> usize {
        side as usize * self.size + index
    }

    fn has_place_for(&self, clue: Clue) -> bool {
        match clue {
            Clue::Count { index, .. } => index < self.size,
            Clue::Cell { row, column, .. } => row < self.size && column < self.size,
        }
    }

    /// The clue that the puzzle has in the same place as this one.
    fn clue_in_place_of(&self, clue: Clue) -> Option<Clue> {
        match clue {
            Clue::Count { side, index, .. } => {
                let count = self.count(side, index)?;
                Some(Clue::Count { side, index, count })
            }
            Clue::Cell { row, column, .. } => {
                let height = self.cell(row, column)?;
                Some(Clue::Cell {
                    row,
                    column,
                    height,
                })
            }
        }
    }

    /// Refuses a clue whose place or value is out of range.
    fn validate(&self, clue: Clue) -> Result<()> {
        let size = self.size;
        if !self.has_place_for(clue) {
            return Err(Error::input(format!(
                "a clue lies outside the {size}x{size} grid"
            )));
        }
        match clue {
            Clue::Count { side, count, .. } => {
                let largest = self.largest_count();
                if !(1..=largest).contains(&count) {
                    let message =
                        format!("{side} count {count} is out of range for a {size}x{size} grid");
                    let hint = format!(
                        "counts run from 1 to {largest}; write 0, _ or . for an unknown one"
                    );
                    return Err(Error::input(message).with_hint(hint));
                }
            }
            Clue::Cell { height, .. } => self.validate_height(height, clue)?,
        }
        Ok(())
    }

    /// Refuses a height that no cell can hold. The message starts with `subject`.
    fn validate_height(&self, height: usize, subject: impl fmt::Display) -> Result<()> {
        let size = self.size;
        if height == PARK && self.rules.parks == 0 {
            let message = format!("{subject} is in a puzzle without parks");
            let hint = "say how many each line has with option `parks`";
            return Err(Error::input(message).with_hint(hint));
        }
        if height > self.tallest() {
            let message = format!("{subject} is too tall for a {size}x{size} grid");
            let hint = format!("heights run from 1 to {}", self.tallest());
            return Err(Error::input(message).with_hint(hint));
        }
        Ok(())
    }

    /// The same grid, rules and constraints with just these clues, which are in range, and without
    /// the player's entries and marks.
    pub(crate) fn with_only(&self, clues: impl IntoIterator<Item = Clue>) -> Self {
        let mut puzzle = Self {
            counts: vec![UNKNOWN_COUNT; self.counts.len()],
            cells: vec![None; self.cells.len()],
            constraints: self.constraints.clone(),
            play: None,
            ..*self
        };
        for clue in clues {
            puzzle.set(clue);
        }
        puzzle
    }

    /// The same puzzle with more cells given, as cell number and height, and without the player's
    /// entries and marks.
    pub(crate) fn with_cells(&self, cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut puzzle = self.without_play();
        for (cell, height) in cells {
            puzzle.cells[cell] = Some(height as u8);
        }
        puzzle
    }

    pub(crate) fn tallest(&self) -> usize {
        self.size - self.rules.parks
    }

    /// What a cell can hold.
    pub(crate) fn heights(&self) -> RangeInclusive<usize> {
        self.rules.lowest()..=self.tallest()
    }

    /// The count that sees every tower.
    pub(crate) fn largest_count(&self) -> usize {
        (1..=self.tallest())
            .map(|height| self.rules.weight(height))
            .sum()
    }

    /// Every place for a count.
    pub(crate) fn places(&self) -> impl Iterator<Item = (Side, usize)> + use<> {
        let size = self.size;
        Side::ALL
            .into_iter()
            .flat_map(move |side| (0..size).map(move |index| (side, index)))
    }

    /// The given cells, as cell number and height.
    pub(crate) fn givens(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.cells
            .iter()
            .enumerate()
            .filter_map(|(cell, height)| Some((cell, usize::from((*height)?))))
    }

    /// The clue that a cell, by its number, has this height.
    pub(crate) fn given(&self, cell: usize, height: usize) -> Clue {
        Clue::Cell {
            row: cell / self.size,
            column: cell % self.size,
            height,
        }
    }
}

/// A player's entries and pencil marks. Rows and columns run from 0, and [`PARK`] is a park.
impl Puzzle {
    /// The height that the player has entered in a cell. A given cell has none.
    pub fn entry(&self, row: usize, column: usize) -> Option<usize> {
        self.play()?.entry(self.open_cell(row, column)?)
    }

    /// The player's pencil marks in a cell, lowest first. The list is empty if the cell is given,
    /// or not marked yet.
    pub fn marks(&self, row: usize, column: usize) -> Vec<usize> {
        bits::members(self.mark_bits(row, column)).collect()
    }

    /// Enters a height for the player, or with `None` erases the entry. The height may be wrong,
    /// but it is an error if it is out of range, or the cell is given with another.
    ///
    /// ```
    /// use ziggusat::towers::Puzzle;
    ///
    /// let mut game = Puzzle::new(4)?;
    /// game.set_entry(0, 1, Some(3))?;
    /// assert_eq!((game.entry(0, 1), game.cell(0, 1)), (Some(3), None));
    /// assert!(game.set_entry(0, 1, Some(5)).is_err());
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn set_entry(&mut self, row: usize, column: usize, height: Option<usize>) -> Result<()> {
        let cell = self.cell_to_write("an entry", row, column)?;
        if let Some(height) = height {
            let entered = self.given(cell, height);
            self.validate_height(height, format_args!("{entered} in the entries"))?;
            if let Some(given) = self.clue_in_place_of(entered)
                && given != entered
            {
                return Err(Error::input(format!(
                    "{entered} in the entries contradicts {given}, which is given"
                )));
            }
        }
        let cells = self.cells.len();
        self.play_mut().set_entry(cells, cell, height);
        Ok(())
    }

    /// Replaces the player's pencil marks in a cell. It is an error if one is out of range.
    pub fn set_marks(&mut self, row: usize, column: usize, heights: &[usize]) -> Result<()> {
        let cell = self.cell_to_write("a pencil mark", row, column)?;
        let mut marks = 0;
        for &height in heights {
            let marked = self.given(cell, height);
            self.validate_height(height, format_args!("{marked} in the pencil marks"))?;
            marks |= 1 << height;
        }
        let cells = self.cells.len();
        self.play_mut().set_marks(cells, cell, marks);
        Ok(())
    }

    /// Whether the player has written any entry or pencil mark.
    pub fn has_play(&self) -> bool {
        self.has_entries() || self.has_marks()
    }

    /// The same puzzle without the player's entries and pencil marks.
    #[must_use]
    pub fn without_play(&self) -> Self {
        Self {
            play: None,
            ..self.clone()
        }
    }

    /// The puzzle in which the player's entries are given cells. It has no pencil marks.
    #[must_use]
    pub fn with_entries_given(&self) -> Self {
        self.with_cells(self.entries())
    }

    /// The entries, as cell number and height.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let size = self.size;
        (0..size * size).filter_map(move |cell| Some((cell, self.entry(cell / size, cell % size)?)))
    }

    /// A cell's pencil marks, with bit `h` for height `h`. It is 0 if the cell is not marked.
    pub(crate) fn mark_bits(&self, row: usize, column: usize) -> u64 {
        match (self.play(), self.open_cell(row, column)) {
            (Some(play), Some(cell)) => play.marks(cell),
            _ => 0,
        }
    }

    pub(crate) fn has_entries(&self) -> bool {
        self.entries().next().is_some()
    }

    pub(crate) fn has_marks(&self) -> bool {
        let size = self.size;
        (0..size * size).any(|cell| self.mark_bits(cell / size, cell % size) != 0)
    }

    pub(super) fn play(&self) -> Option<&Play> {
        self.play.as_deref()
    }

    pub(super) fn set_play(&mut self, play: Play) {
        self.play = Some(Arc::new(play));
    }

    fn play_mut(&mut self) -> &mut Play {
        Arc::make_mut(self.play.get_or_insert_default())
    }

    /// The number of a cell, if there is such a cell and it is not given.
    fn open_cell(&self, row: usize, column: usize) -> Option<usize> {
        let is_inside = row < self.size && column < self.size;
        if is_inside && self.cell(row, column).is_none() {
            Some(row * self.size + column)
        } else {
            None
        }
    }

    /// The number of a cell, or the error that `what` has no such cell to stand in.
    fn cell_to_write(&self, what: &str, row: usize, column: usize) -> Result<usize> {
        let size = self.size;
        if row >= size || column >= size {
            return Err(Error::input(format!(
                "{what} lies outside the {size}x{size} grid"
            )));
        }
        Ok(row * size + column)
    }
}
