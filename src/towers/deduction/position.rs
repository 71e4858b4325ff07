//! Whether a player's position still leads to a solution, and if not, which cells are to blame.
//!
//! A cell is wrong when no solution of the puzzle fits what the player wrote there. With several
//! solutions every cell may be right and the position still lost; then a conflict is named, from
//! which no cell could be left out.

use super::mistake::{Mistake, MistakeKind};
use super::sentences::{cell_name, height_name, list, sentence};
use crate::base::bits::members;
use crate::base::outcome::Stoppable;
use crate::towers::engines::ConfiguredEngine;
use crate::towers::{Group, PARK, Puzzle, Solution, Solver};
use crate::{Outcome, Result, Stats};
use itertools::{Itertools, iproduct};

impl Solver {
    /// The player's wrong [entries](Puzzle::entry), and the [pencil marks](Puzzle::marks) that
    /// have lost the true height, in reading order. There are none exactly if some solution fits
    /// all of them. [`Outcome::Impossible`] means that the puzzle itself has no solution.
    pub fn mistakes(&mut self, puzzle: &Puzzle) -> Result<Outcome<Vec<Mistake>>> {
        Outcome::of(self.ask(|engine, stats| {
            Ok(match Position::of(engine, puzzle, 1, stats)? {
                Some(Position::Sound(_)) => Some(Vec::new()),
                Some(Position::Lost(mistakes)) => Some(mistakes),
                None => None,
            })
        }))
    }
}

pub(super) enum Position {
    /// Solutions that fit all that the player wrote. Never empty.
    Sound(Vec<Solution>),
    /// Never empty.
    Lost(Vec<Mistake>),
}

impl Position {
    /// Looks for up to `most` solutions that fit. Gives `None` if the puzzle has none at all.
    pub fn of(
        engine: &ConfiguredEngine<'_>,
        puzzle: &Puzzle,
        most: usize,
        stats: &mut Stats,
    ) -> Stoppable<Option<Self>> {
        let notes = notes(puzzle);
        let mut judge = Judge {
            engine,
            puzzle,
            stats,
        };
        let fitting = judge.solutions(&notes, most)?;
        if !fitting.is_empty() {
            return Ok(Some(Self::Sound(fitting)));
        }
        if notes.is_empty() {
            return Ok(None);
        }
        let solutions = judge.solutions(&[], 2)?;
        if solutions.is_empty() {
            return Ok(None);
        }
        let mut mistakes = judge.wrong_cells(&notes, solutions)?;
        if mistakes.is_empty() {
            mistakes = judge.conflict(notes)?;
        }
        Ok(Some(Self::Lost(mistakes)))
    }
}

/// What the player wrote in one cell. Marks under an entry do not count.
#[derive(Clone, Copy)]
struct Note {
    row: usize,
    column: usize,
    entry: Option<usize>,
    /// The entry or the marks: bit `h` is height `h`.
    heights: u64,
}

fn notes(puzzle: &Puzzle) -> Vec<Note> {
    let mut notes = Vec::new();
    for (row, column) in iproduct!(0..puzzle.size(), 0..puzzle.size()) {
        let entry = puzzle.entry(row, column);
        let heights = match entry {
            Some(height) => 1 << height,
            None => puzzle.mark_bits(row, column),
        };
        if heights != 0 {
            notes.push(Note {
                row,
                column,
                entry,
                heights,
            });
        }
    }
    notes
}

impl Note {
    fn fits(&self, solution: &Solution) -> bool {
        let height = solution.as_puzzle().cell(self.row, self.column);
        height.is_some_and(|height| (self.heights & (1 << height)) != 0)
    }

    /// Such as `the 3 at r1c2` or `the marks 1 and 2 at r1c2`.
    fn name(&self) -> String {
        let cell = cell_name(self.row, self.column);
        match self.entry {
            Some(PARK) => format!("the park at {cell}"),
            Some(height) => format!("the {height} at {cell}"),
            None => {
                let marks = list(members(self.heights).map(height_name), "or");
                format!("the marks at {cell} ({marks})")
            }
        }
    }

    fn mistake(&self, kind: MistakeKind, text: &str) -> Mistake {
        Mistake {
            row: self.row,
            column: self.column,
            kind,
            text: sentence(text),
        }
    }
}

struct Judge<'a> {
    engine: &'a ConfiguredEngine<'a>,
    puzzle: &'a Puzzle,
    stats: &'a mut Stats,
}

impl Judge<'_> {
    /// Up to `most` solutions that fit the notes.
    fn solutions(&mut self, notes: &[Note], most: usize) -> Stoppable<Vec<Solution>> {
        let size = self.puzzle.size();
        let entry = |note: &Note| Some((note.row * size + note.column, note.entry?));
        let mut narrowed = self.puzzle.with_cells(notes.iter().filter_map(entry));
        // Constraints slow the engines, so the marks become such only if they make a difference.
        let mut found = self.engine.first_solutions(&narrowed, most, self.stats)?;
        let is_every_solution = found.len() < most;
        found.retain(|solution| notes.iter().all(|note| note.fits(solution)));
        if is_every_solution || found.len() == most {
            return Ok(found);
        }
        for note in notes.iter().filter(|note| note.entry.is_none()) {
            self.engine.budget.check()?;
            let cell = cell_name(note.row, note.column);
            let heights = members(note.heights).join(", ");
            narrowed = narrowed.constrained(&format!("{cell} in {{{heights}}}"))?;
        }
        self.engine.first_solutions(&narrowed, most, self.stats)
    }

    /// The notes that no solution fits, given the only solution or two of several.
    fn wrong_cells(
        &mut self,
        notes: &[Note],
        mut witnesses: Vec<Solution>,
    ) -> Stoppable<Vec<Mistake>> {
        let is_unique = witnesses.len() == 1;
        let mut mistakes = Vec::new();
        for note in notes {
            if witnesses.iter().any(|witness| note.fits(witness)) {
                continue;
            }
            if !is_unique && let Some(witness) = self.solutions(&[*note], 1)?.pop() {
                witnesses.push(witness);
                continue;
            }
            let name = note.name();
            let text = if !is_unique {
                format!("the puzzle has several solutions, but none fits {name}")
            } else if note.entry.is_none() {
                format!("{name} have lost the true height")
            } else if let Some(repeat) = self.repeat_of(note, &witnesses[0]) {
                format!("{name} is wrong: {repeat}")
            } else {
                format!("{name} is wrong")
            };
            let kind = match note.entry {
                Some(_) => MistakeKind::Entry,
                None => MistakeKind::Marks,
            };
            mistakes.push(note.mistake(kind, &text));
        }
        Ok(mistakes)
    }

    /// Says where one of the cell's groups has its entry already, as a given or a right entry.
    fn repeat_of(&self, note: &Note, solution: &Solution) -> Option<String> {
        let height = note.entry.filter(|&height| height != PARK)?;
        let size = self.puzzle.size();
        let rules = self.puzzle.rules();
        for (group, cells) in rules.groups(size).iter().enumerate() {
            if !cells.contains(&(note.row * size + note.column)) {
                continue;
            }
            for (row, column) in cells.iter().map(|cell| (cell / size, cell % size)) {
                let written = self
                    .puzzle
                    .cell(row, column)
                    .or(self.puzzle.entry(row, column));
                if written == Some(height) && written == solution.as_puzzle().cell(row, column) {
                    let group = rules.group_name(size, group);
                    return Some(format!(
                        "{group} has its {height} at {}",
                        cell_name(row, column)
                    ));
                }
            }
        }
        None
    }

    /// The group that the notes share, if they are two entries of one height.
    fn group_with_repeat(&self, notes: &[Note]) -> Option<Group> {
        let [one, other] = notes else {
            return None;
        };
        let is_tower = one.entry.is_some_and(|height| height != PARK);
        if !is_tower || one.entry != other.entry {
            return None;
        }
        let size = self.puzzle.size();
        let rules = self.puzzle.rules();
        let both = [one, other].map(|note| note.row * size + note.column);
        let has_both = |cells: &Vec<usize>| both.iter().all(|cell| cells.contains(cell));
        let group = rules.groups(size).iter().position(has_both)?;
        Some(rules.group_name(size, group))
    }

    /// Cuts notes that no solution fits together down to some that are all needed for that.
    fn conflict(&mut self, mut notes: Vec<Note>) -> Stoppable<Vec<Mistake>> {
        for index in (0..notes.len()).rev() {
            let note = notes.remove(index);
            if !self.solutions(&notes, 1)?.is_empty() {
                notes.insert(index, note);
            }
        }
        let names = list(notes.iter().map(Note::name), "and");
        let text = match self.group_with_repeat(&notes) {
            Some(group) => format!("{group} cannot have both {names}"),
            None => format!("{names} each fit some solution, but no solution fits them together"),
        };
        let mistake = |note: &Note| note.mistake(MistakeKind::Conflict, &text);
        Ok(notes.iter().map(mistake).collect())
    }
}
