//! A whole puzzle in SMT-LIB, in whichever theory of numbers an encoding names.

use super::{Encoding, Form};
use crate::sat::smt::{Script, Sort};
use crate::towers::{PARK, Puzzle};
use crate::{Error, Result};
use itertools::Itertools;

pub(super) struct Theory {
    /// The sort that holds the numbers from 0 to this one.
    pub sort: fn(usize) -> Sort,
    pub greater: &'static str,
    pub plus: &'static str,
}

/// One grid of the puzzle, whose cell in row 1 and column 2 is named `{prefix}1c2`.
struct Writer<'a> {
    puzzle: &'a Puzzle,
    theory: &'a Theory,
    sort: Sort,
    cells: Vec<String>,
}

/// The puzzle's script. With `rival`, it asks for a second grid that differs but shows the same counts.
pub fn script(puzzle: &Puzzle, encoding: Encoding, redundant: bool, rival: bool) -> Result<Script> {
    let Form::Smt(theory) = &encoding.definition.form else {
        return Err(Error::input(format!(
            "{encoding} is a CNF encoding, and an SMT one is needed here"
        )));
    };
    let (size, sort) = (
        puzzle.size(),
        (theory.sort)(puzzle.largest_count().max(puzzle.size())),
    );
    let writer = |prefix: &str| {
        let cells = (1..=size)
            .cartesian_product(1..=size)
            .map(|(row, column)| format!("{prefix}{row}c{column}"))
            .collect();
        Writer {
            puzzle,
            theory,
            sort,
            cells,
        }
    };
    let first = writer("r");
    let mut lines = first.lines(redundant);
    if rival {
        let second = writer("other_r");
        lines.extend(second.lines(redundant));
        let score = |writer: &Writer<'_>, (side, index): (crate::towers::Side, usize)| {
            writer.score(&side.sight(size, index).collect_vec())
        };
        lines.extend(puzzle.places().map(|place| {
            format!(
                "(assert (= {} {}))",
                score(&first, place),
                score(&second, place)
            )
        }));
        let equal = first
            .cells
            .iter()
            .zip(&second.cells)
            .map(|(a, b)| format!("(= {a} {b})"))
            .join(" ");
        lines.push(format!("(assert (not (and true {equal})))"));
    }
    Ok(Script {
        text: lines.join("\n"),
        sort,
        unknowns: first.cells,
    })
}

impl Writer<'_> {
    fn lines(&self, redundant: bool) -> Vec<String> {
        let (puzzle, size) = (self.puzzle, self.puzzle.size());
        let mut facts = (0..size * size)
            .map(|cell| self.is_one_of(cell, puzzle.heights()))
            .collect_vec();
        for group in puzzle.rules().groups(size) {
            facts.extend(self.holds_each_height(&group, redundant));
        }
        facts.extend(puzzle.givens().map(|(cell, height)| self.has(cell, height)));
        for (side, index) in puzzle.places() {
            let Some(count) = puzzle.count(side, index) else {
                continue;
            };
            let line = side.sight(size, index).collect_vec();
            facts.push(format!(
                "(= {} {})",
                self.score(&line),
                self.sort.constant(count)
            ));
            if redundant && !puzzle.rules().sums {
                let ceiling =
                    |at: usize| puzzle.rules().lowest()..=puzzle.tallest() + 1 + at - count;
                facts.extend(
                    line.iter()
                        .enumerate()
                        .take(count - 1)
                        .map(|(at, &cell)| self.is_one_of(cell, ceiling(at))),
                );
            }
        }
        let declarations = self
            .cells
            .iter()
            .map(|name| format!("(declare-const {name} {})", self.sort.name()));
        declarations
            .chain(facts.iter().map(|fact| format!("(assert {fact})")))
            .collect()
    }

    fn has(&self, cell: usize, height: usize) -> String {
        format!("(= {} {})", self.cells[cell], self.sort.constant(height))
    }

    fn is_one_of(&self, cell: usize, heights: impl Iterator<Item = usize>) -> String {
        format!(
            "(or false {})",
            heights.map(|height| self.has(cell, height)).join(" ")
        )
    }

    fn holds_each_height(&self, group: &[usize], redundant: bool) -> Vec<String> {
        let parks = self.puzzle.rules().parks;
        let mut facts = Vec::new();
        if parks > 1 {
            let terms = group
                .iter()
                .map(|&cell| self.when(&self.has(cell, PARK), &self.sort.constant(1)));
            facts.push(format!(
                "(= {} {})",
                self.sum(terms),
                self.sort.constant(parks)
            ));
        } else if group.len() > 1 {
            facts.push(format!(
                "(distinct {})",
                group.iter().map(|&cell| &self.cells[cell]).join(" ")
            ));
        }
        if redundant || parks > 1 {
            let appears = |height: usize| {
                format!(
                    "(or false {})",
                    group.iter().map(|&cell| self.has(cell, height)).join(" ")
                )
            };
            facts.extend((1..=self.puzzle.tallest()).map(appears));
        }
        facts
    }

    fn score(&self, line: &[usize]) -> String {
        let (greater, zero, one) = (
            self.theory.greater,
            self.sort.constant(0),
            self.sort.constant(1),
        );
        self.sum(line.iter().enumerate().map(|(at, &cell)| {
            let tower = &self.cells[cell];
            let in_front = line[..at]
                .iter()
                .map(|&front| &self.cells[front])
                .chain([&zero]);
            let seen = format!(
                "(and true {})",
                in_front
                    .map(|front| format!("({greater} {tower} {front})"))
                    .join(" ")
            );
            self.when(
                &seen,
                if self.puzzle.rules().sums {
                    tower
                } else {
                    &one
                },
            )
        }))
    }

    fn when(&self, condition: &str, value: &str) -> String {
        format!("(ite {condition} {value} {})", self.sort.constant(0))
    }

    fn sum(&self, mut terms: impl Iterator<Item = String>) -> String {
        format!(
            "({} {} {})",
            self.theory.plus,
            self.sort.constant(0),
            terms.join(" ")
        )
    }
}
