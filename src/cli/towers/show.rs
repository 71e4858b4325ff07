//! Towers answers that several commands give.

use crate::cli::record::Record;
use crate::cli::reply::Reply;
use crate::cli::{Exit, disagreement};
use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::json;
use std::time::Duration;
use ziggusat::towers::{Clue, Conflict, Format, PARK, Puzzle, Solution, Solver};
use ziggusat::{Result, Stats, Stop};

pub fn object(puzzle: &Puzzle) -> String {
    Format::Json.write(puzzle, None).unwrap_or_default()
}

/// A height as JSON has it.
pub fn height(height: usize) -> i64 {
    if height == PARK { -1 } else { height as i64 }
}

/// A solution's rows in JSON.
pub struct Grid<'a>(pub &'a Solution);

impl Serialize for Grid<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let full = self.0.as_puzzle();
        serializer.collect_seq((0..full.size()).map(|row| Row(full, row)))
    }
}

struct Row<'a>(&'a Puzzle, usize);

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            (0..self.0.size())
                .filter_map(|column| self.0.cell(self.1, column))
                .map(height),
        )
    }
}

fn clue(clue: Clue) -> serde_json::Value {
    match clue {
        Clue::Count { side, index, count } => {
            json!({"side": side.name(), "index": index + 1, "count": count})
        }
        Clue::Cell {
            row,
            column,
            height: tower,
        } => {
            json!({"row": row + 1, "column": column + 1, "height": height(tower)})
        }
        other => json!({"text": other.to_string()}),
    }
}

/// A text picture, in a terminal with its frame dimmed, its counts in colour and its marked cells bold.
pub fn paint(picture: &str, colour: bool) -> String {
    if !colour {
        return picture.to_owned();
    }
    let (dim, count, marked) = (
        Style::new().dimmed(),
        AnsiColor::Cyan.on_default(),
        AnsiColor::Yellow.on_default().bold(),
    );
    let cells = |cells: &str| {
        cells
            .split_inclusive([' ', '*'])
            .map(|cell| {
                if cell.ends_with('*') {
                    format!("{marked}{cell}{marked:#}")
                } else {
                    cell.to_owned()
                }
            })
            .join("")
    };
    let line = |line: &str| match line.split('|').collect_vec()[..] {
        [left, ref inner @ .., right] => {
            let pieces = inner.iter().map(|&piece| cells(piece));
            [format!("{count}{left}{count:#}")]
                .into_iter()
                .chain(pieces)
                .chain([format!("{count}{right}{count:#}")])
                .join(&format!("{dim}|{dim:#}"))
        }
        _ if line.contains(['+', ':']) => format!("{dim}{line}{dim:#}"),
        _ => format!("{count}{line}{count:#}"),
    };
    picture.lines().map(line).join("\n")
}

/// Two solutions side by side, with the cells marked in which they differ.
pub fn pair(one: &Solution, other: &Solution, colour: bool) -> String {
    let (left, right) = (one.picture_against(other), other.picture_against(one));
    let width = left.lines().map(str::len).max().unwrap_or(0);
    let padded = left.lines().map(|line| format!("{line:width$}")).join("\n");
    paint(&padded, colour)
        .lines()
        .zip(paint(&right, colour).lines())
        .map(|(left, right)| format!("{left}     {right}"))
        .join("\n")
}

/// The parts of an answer that come from the search.
pub struct Searched<'a> {
    pub puzzle: &'a Puzzle,
    pub stats: &'a Stats,
    pub seconds: f64,
}

/// How long text output looks for the clues that conflict, unless asked to.
const COURTESY: Duration = Duration::from_secs(2);

impl<'a> Searched<'a> {
    pub fn new(puzzle: &'a Puzzle, stats: &'a Stats, reply: &mut Reply<'_>) -> Self {
        reply.statistics(stats);
        Self {
            puzzle,
            stats,
            seconds: reply.seconds(),
        }
    }

    pub fn fields<'r, 'b>(&self, record: &'r mut Record<'b>) -> &'r mut Record<'b> {
        record
            .merge(&object(self.puzzle))
            .search(self.stats, self.seconds)
    }

    pub fn unknown(&self, reply: &mut Reply<'_>, why: Stop) {
        reply.unknown(why, "", |record| _ = self.fields(record));
    }

    pub fn solved(&self, reply: &mut Reply<'_>, solution: &Solution) {
        let (colour, filled) = (
            reply.context.colour,
            Searched {
                puzzle: solution.as_puzzle(),
                ..*self
            },
        );
        reply.answer(
            "solved",
            Exit::Yes,
            |record| _ = filled.fields(record),
            || (String::new(), paint(&solution.to_string(), colour)),
        );
    }

    /// Says that there is no solution, and for people or when asked `why`, which clues conflict.
    pub fn impossible(&self, reply: &mut Reply<'_>, why: bool) -> Result<()> {
        let mut solver =
            Solver::default().budget(reply.budget_left(if why { Duration::MAX } else { COURTESY }));
        // The verdict stands even where the search for its cause is stopped, or its formula is past the limit.
        let conflict = match (why || !reply.json).then(|| solver.conflict(self.puzzle)) {
            Some(Ok(Conflict::Clues(clues))) => Some(clues),
            Some(Ok(Conflict::Solvable)) => {
                return Err(disagreement(
                    "SAT solves a puzzle that was found impossible",
                ));
            }
            _ => None,
        };
        let fields = |record: &mut Record<'_>| {
            self.fields(record).field("grids", &[(); 0]).optional(
                "conflict",
                conflict
                    .as_ref()
                    .map(|clues| clues.iter().copied().map(clue).collect_vec()),
            );
        };
        let prose = || match conflict.as_deref() {
            None => ("impossible".to_owned(), String::new()),
            Some([]) => (
                "impossible: the rules allow no grid of this size".to_owned(),
                String::new(),
            ),
            Some([only]) => (format!("impossible: no grid has {only}"), String::new()),
            Some(clues) => (
                "impossible: these clues conflict".to_owned(),
                clues.iter().map(|clue| format!("  {clue}")).join("\n"),
            ),
        };
        reply.answer("impossible", Exit::No, fields, prose);
        Ok(())
    }

    /// Shows two solutions, and a clue that tells them apart.
    pub fn ambiguous(&self, reply: &mut Reply<'_>, one: &Solution, other: &Solution) {
        let colour = reply.context.colour;
        let fields = |record: &mut Record<'_>| rivals(self.fields(record), one, other);
        reply.answer("ambiguous", Exit::No, fields, || {
            ("ambiguous".to_owned(), rivals_text(one, other, colour))
        });
    }
}

pub fn rivals(record: &mut Record<'_>, one: &Solution, other: &Solution) {
    record
        .field("grids", &[Grid(one), Grid(other)])
        .optional("suggestion", one.clue_against(other).map(clue));
}

pub fn rivals_text(one: &Solution, other: &Solution, colour: bool) -> String {
    let advice = one.clue_against(other).map(|clue| {
        format!("\nThey differ at *. Adding {clue} keeps the first and rules out the second.")
    });
    pair(one, other, colour) + &advice.unwrap_or_default()
}
