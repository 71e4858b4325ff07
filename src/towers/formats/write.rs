//! Writing each format. Whatever is written reads back as the same puzzle.

use super::flat;
use super::format::Format;
use super::tatham::GAME_SIZES;
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::base::schema::Versioned;
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::{Rules, Side};
use itertools::Itertools;

impl Format {
    /// The puzzle in this format, without a final newline. Only JSON holds the id.
    /// It is an error if the format cannot hold the puzzle.
    pub fn write(self, puzzle: &Puzzle, id: Option<&Id>) -> Result<String> {
        if let Some(lost) = self.would_lose(puzzle) {
            let error = Error::input(format!("the {self} format cannot hold {lost}"));
            return Err(error.with_hint("json and text hold everything"));
        }
        Ok(match self {
            Self::Json => Versioned::new(puzzle, id).to_json(),
            Self::Text => puzzle.to_string(),
            Self::Tatham => tatham(puzzle),
            Self::Puzzlink => puzzlink(puzzle),
            Self::Csv => sheet(puzzle),
            Self::Clockwise => format!("[{}]", flat_counts(puzzle, self).join(", ")),
            Self::Sides => flat_counts(puzzle, self).join(" "),
            Self::Prolog => prolog(puzzle),
        })
    }

    /// A sentence for the user, if the format's own program cannot open what
    /// [`write`](Self::write) gives for this puzzle. The text still reads back here.
    ///
    /// ```
    /// use ziggusat::towers::{Format, Puzzle};
    ///
    /// assert!(Format::Tatham.warning(&Puzzle::new(9)?).is_none());
    /// assert!(Format::Tatham.warning(&Puzzle::new(10)?).is_some());
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn warning(self, puzzle: &Puzzle) -> Option<String> {
        let size = puzzle.size();
        if self != Self::Tatham || GAME_SIZES.contains(&size) {
            return None;
        }
        Some(format!(
            "Tatham's Towers opens only sizes {} to {}, so it cannot open this {size}x{size} \
             puzzle; puzz.link can, with option `to=puzzlink`",
            GAME_SIZES.start(),
            GAME_SIZES.end()
        ))
    }

    fn would_lose(self, puzzle: &Puzzle) -> Option<String> {
        if matches!(self, Self::Json | Self::Text) {
            None
        } else if puzzle.rules() != Rules::default() {
            Some(format!("a puzzle with {}", puzzle.rules()))
        } else if puzzle.has_constraints() {
            Some("constraints".to_owned())
        } else if puzzle.size() == 0 {
            Some("a grid without cells".to_owned())
        } else if flat::ORDERS.contains(&self) && has_cells(puzzle) {
            Some("given cells".to_owned())
        } else {
            None
        }
    }
}

fn has_cells(puzzle: &Puzzle) -> bool {
    puzzle.givens().next().is_some()
}

fn counts(puzzle: &Puzzle, side: Side) -> Vec<Option<usize>> {
    (0..puzzle.size())
        .map(|index| puzzle.count(side, index))
        .collect()
}

fn all_counts(puzzle: &Puzzle) -> Vec<Option<usize>> {
    Side::ALL.map(|side| counts(puzzle, side)).concat()
}

fn cells(puzzle: &Puzzle, row: usize) -> Vec<Option<usize>> {
    (0..puzzle.size())
        .map(|column| puzzle.cell(row, column))
        .collect()
}

fn join(numbers: &[Option<usize>], unknown: &str, separator: &str) -> String {
    let spell = |number: &Option<usize>| match number {
        Some(number) => number.to_string(),
        None => unknown.to_owned(),
    };
    numbers.iter().map(spell).join(separator)
}

fn flat_counts(puzzle: &Puzzle, order: Format) -> impl Iterator<Item = usize> {
    (0..4 * puzzle.size()).map(move |at| {
        let (side, index) = flat::place(order, puzzle.size(), at);
        puzzle.count(side, index).unwrap_or(0)
    })
}

fn sheet(puzzle: &Puzzle) -> String {
    let [top, bottom, left, right] = Side::ALL.map(|side| {
        let mut counts = counts(puzzle, side);
        // An empty side would look like padding, so it gets a 0.
        if counts.iter().all(Option::is_none) {
            counts[0] = Some(0);
        }
        counts
    });
    let mut lines = vec![format!(",{},", join(&top, "", ","))];
    for row in 0..puzzle.size() {
        let entries = [vec![left[row]], cells(puzzle, row), vec![right[row]]].concat();
        lines.push(join(&entries, "", ","));
    }
    lines.push(format!(",{},", join(&bottom, "", ",")));
    lines.join("\n")
}

fn prolog(puzzle: &Puzzle) -> String {
    let list = |numbers: Vec<Option<usize>>| format!("[{}]", join(&numbers, "_", ","));
    let size = puzzle.size();
    let sides = Side::ALL.map(|side| list(counts(puzzle, side))).join(",");
    let grid = if has_cells(puzzle) {
        format!(
            "[{}]",
            (0..size).map(|row| list(cells(puzzle, row))).join(",")
        )
    } else {
        "T".to_owned()
    };
    format!("tower({size}, {grid}, counts({sides})).")
}

/// A run of unknowns as letters, of which `first` stands for one and `z` for the most.
fn run_letters(mut unknowns: usize, first: u8) -> String {
    let longest = usize::from(b'z' - first) + 1;
    let mut letters = String::new();
    while unknowns > 0 {
        let run = unknowns.min(longest);
        letters.push(char::from(first + (run - 1) as u8));
        unknowns -= run;
    }
    letters
}

fn tatham(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    let mut id = format!("{size}:{}", join(&all_counts(puzzle), "", "/"));
    if !has_cells(puzzle) {
        return id;
    }
    id.push(',');
    let mut next = 0;
    for (cell, height) in puzzle.givens() {
        if cell == next && cell > 0 {
            id.push('_');
        }
        id += &run_letters(cell - next, b'a');
        id += &height.to_string();
        next = cell + 1;
    }
    id + &run_letters(size * size - next, b'a')
}

fn puzzlink(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    let mut clues = puzzlink_runs(all_counts(puzzle));
    if has_cells(puzzle) {
        clues += &puzzlink_runs((0..size).flat_map(|row| cells(puzzle, row)).collect());
    }
    format!("https://puzz.link/p?skyscrapers/{size}/{size}/{clues}")
}

fn puzzlink_runs(numbers: Vec<Option<usize>>) -> String {
    let mut text = String::new();
    for (times, number) in numbers.into_iter().dedup_with_count() {
        text += &match number {
            Some(number @ 0..16) => format!("{number:x}").repeat(times),
            Some(number) => format!("-{number:02x}").repeat(times),
            None => run_letters(times, b'g'),
        };
    }
    text
}
