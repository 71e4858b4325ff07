//! A puzzle: any part of a grid and of its counts, and any constraints on them.
//!
//! Inside the crate a cell has a number, `row * size + column`. A *given* is a cell that is known.
//! An *entry* is a height that a player has written, which is no clue.

use super::clue::Clue;
use super::constraints::{Constraints, Layout};
use super::play::Play;
use super::rules::{PARK, Rules, Side};
use crate::{Error, Result};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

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

/// The grid of a solver's heights, which may be out of range.
pub(super) fn grid_of(heights: &[usize]) -> Grid {
    let byte = |&height: &usize| u8::try_from(height).unwrap_or(NO_HEIGHT);
    heights.iter().map(byte).collect()
}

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
    #[inline]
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
    #[inline]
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

    /// The constraints as they were written, each on one line, in the order that they were added.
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
    pub(super) fn clue_in_place_of(&self, clue: Clue) -> Option<Clue> {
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
    pub(super) fn validate_height(&self, height: usize, subject: impl fmt::Display) -> Result<()> {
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

    /// The same puzzle without the player's entries and pencil marks.
    #[must_use]
    pub fn without_play(&self) -> Self {
        Self {
            play: None,
            ..self.clone()
        }
    }

    pub(super) fn play(&self) -> Option<&Play> {
        self.play.as_deref()
    }

    pub(super) fn set_play(&mut self, play: Play) {
        self.play = Some(Arc::new(play));
    }

    pub(super) fn play_mut(&mut self) -> &mut Play {
        Arc::make_mut(self.play.get_or_insert_default())
    }
}
