//! Writing each format. Whatever is written reads back as the same puzzle.
//!
//! A format that cannot hold a clue or a rule refuses. One that cannot hold what a player has
//! written leaves that out, and has a warning for it.

use super::flat;
use super::format::Format;
use super::player_text;
use super::pzprv3::{MARK, MARKS_IN_CELL};
use super::tatham::GAME_SIZES;
use crate::base::error::{Error, Result};
use crate::base::id::Id;
use crate::base::schema::Versioned;
use crate::towers::puzzle::Puzzle;
use crate::towers::rules::{Rules, Side};
use itertools::{Itertools, iproduct};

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
            Self::Text => text(puzzle),
            Self::Tatham => tatham(puzzle),
            Self::Puzzlink => puzzlink(puzzle),
            Self::Csv => sheet(puzzle),
            Self::Clockwise => format!("[{}]", flat_counts(puzzle, self).join(", ")),
            Self::Sides => flat_counts(puzzle, self).join(" "),
            Self::Prolog => prolog(puzzle),
            Self::Pzprv3 => pzprv3(puzzle),
        })
    }

    /// A sentence for the user, if the format's own program cannot open what
    /// [`write`](Self::write) gives for this puzzle, or if that leaves out some of the player's
    /// entries and pencil marks. The text still reads back here as the same puzzle.
    ///
    /// ```
    /// use ziggusat::towers::{Format, Puzzle};
    ///
    /// assert!(Format::Tatham.warning(&Puzzle::new(9)?).is_none());
    /// assert!(Format::Tatham.warning(&Puzzle::new(10)?).is_some());
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn warning(self, puzzle: &Puzzle) -> Option<String> {
        match (self.size_warning(puzzle), self.play_warning(puzzle)) {
            (Some(size), Some(play)) => Some(format!("{size}; also, {play}")),
            (size, play) => size.or(play),
        }
    }

    fn play_warning(self, puzzle: &Puzzle) -> Option<String> {
        let mut places = iproduct!(0..puzzle.size(), 0..puzzle.size());
        let is_crowded = |(row, column)| puzzle.marks(row, column).len() > MARKS_IN_CELL;
        match self {
            Self::Json | Self::Text => None,
            Self::Pzprv3 if places.any(is_crowded) => Some(format!(
                "the pzprv3 format holds {MARKS_IN_CELL} pencil marks in a cell, so cells with \
                 more are left unmarked; json and text hold everything"
            )),
            Self::Pzprv3 => None,
            _ if puzzle.has_play() => Some(format!(
                "the {self} format cannot hold the player's entries and pencil marks, so they \
                 are left out; json, text and pzprv3 hold them"
            )),
            _ => None,
        }
    }

    fn size_warning(self, puzzle: &Puzzle) -> Option<String> {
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

/// The player's lines stand above the picture, where they are clearly its own in a batch.
fn text(puzzle: &Puzzle) -> String {
    let mut lines = player_text::write(puzzle);
    lines.push(puzzle.to_string());
    lines.join("\n")
}

fn pzprv3(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    let edge = |side| format!(". {} .", join(&counts(puzzle, side), ".", " "));
    let mut lines = vec![format!("{MARK}\nskyscrapers\n{size}\n{size}")];
    lines.push(edge(Side::Top));
    for row in 0..size {
        let count = |side| join(&[puzzle.count(side, row)], ".", "");
        let cells = (0..size)
            .map(|column| pzprv3_cell(puzzle, row, column))
            .join(" ");
        lines.push(format!(
            "{} {cells} {}",
            count(Side::Left),
            count(Side::Right)
        ));
    }
    lines.push(edge(Side::Bottom));
    lines.join("\n")
}

fn pzprv3_cell(puzzle: &Puzzle, row: usize, column: usize) -> String {
    if let Some(given) = puzzle.cell(row, column) {
        return format!("q{given}");
    }
    let entry = join(&[puzzle.entry(row, column)], ".", "");
    let marks = puzzle.marks(row, column);
    // A part of the marks would rule out heights that the player has not.
    if marks.is_empty() || marks.len() > MARKS_IN_CELL {
        return entry;
    }
    let mut corners = marks.into_iter().map(Some).collect_vec();
    corners.resize(MARKS_IN_CELL, None);
    format!("{entry}[{}]", join(&corners, "", ","))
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
