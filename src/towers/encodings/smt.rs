//! A whole puzzle in SMT-LIB, in whichever theory of numbers an encoding names.

use super::definition::{Form, Theory};
use super::registry::Encoding;
use super::smt_terms::{GridSpelling, SmtTerms};
use super::terms::Terms;
use crate::sat::smt::{Script, Sort, apply};
use crate::towers::{PARK, Puzzle, Quantity, Side};
use crate::{Error, Result};
use itertools::{Itertools, iproduct};

/// The puzzle's script. With `ambiguous_pair`, it asks for a second grid that differs but shows the
/// same counts.
pub fn script(
    puzzle: &Puzzle,
    encoding: Encoding,
    redundant: bool,
    ambiguous_pair: bool,
) -> Result<Script> {
    script_observing(puzzle, encoding, redundant, ambiguous_pair, &[])
}

/// The same, with an observed constant for each quantity of the first grid.
pub fn script_observing(
    puzzle: &Puzzle,
    encoding: Encoding,
    redundant: bool,
    ambiguous_pair: bool,
    quantities: &[Quantity],
) -> Result<Script> {
    let Form::Smt(theory) = encoding.form() else {
        let message = format!("{encoding} is a CNF encoding, and an SMT one is needed here");
        return Err(Error::input(message));
    };
    let terms = Terms::new(puzzle, quantities)?;
    let grid = SmtGrid::new(puzzle, theory, "");
    let mut commands = grid.commands(redundant);
    let observed_sort = grid.add_terms(&terms, &mut commands)?;
    if ambiguous_pair {
        let other = SmtGrid::new(puzzle, theory, "other_");
        commands.extend(other.commands(redundant));
        other.add_terms(&terms, &mut commands)?;
        for (side, index) in puzzle.places() {
            let same_score = equal(&grid.score(side, index), &other.score(side, index));
            commands.push(assertion(&same_score));
        }
        let pairs = grid.cells.iter().zip(&other.cells);
        let same_grid = all_of(pairs.map(|(own, others)| equal(own, others)));
        commands.push(assertion(&format!("(not {same_grid})")));
    }
    Ok(Script {
        text: commands.join("\n"),
        sort: grid.sort,
        observed: (0..quantities.len()).map(|at| grid.observed(at)).collect(),
        observed_sort,
        unknowns: grid.cells,
    })
}

/// The unknowns of one grid of the puzzle, and the terms that speak of them.
struct SmtGrid<'a> {
    puzzle: &'a Puzzle,
    theory: &'a Theory,
    sort: Sort,
    /// What every name of this grid starts with.
    prefix: &'a str,
    /// The cells' names, row by row.
    cells: Vec<String>,
}

impl<'a> SmtGrid<'a> {
    /// A grid whose cell in row 1 and column 2 is named `{prefix}r1c2`.
    fn new(puzzle: &'a Puzzle, theory: &'a Theory, prefix: &'a str) -> Self {
        let size = puzzle.size();
        Self {
            puzzle,
            theory,
            sort: (theory.sort)(puzzle.largest_count().max(size)),
            prefix,
            cells: iproduct!(1..=size, 1..=size)
                .map(|(row, column)| format!("{prefix}r{row}c{column}"))
                .collect(),
        }
    }

    /// Declares the cells, and asserts the rules and the clues.
    fn commands(&self, redundant: bool) -> Vec<String> {
        let mut commands = Vec::new();
        for name in &self.cells {
            commands.push(format!("(declare-const {name} {})", self.sort.name()));
        }
        for fact in self.facts(redundant) {
            commands.push(assertion(&fact));
        }
        commands
    }

    /// Defines the terms, asserts the required ones and declares the observed ones. Gives the sort
    /// of their numbers.
    fn add_terms(&self, terms: &Terms<'_>, commands: &mut Vec<String>) -> Result<Sort> {
        let spelling = GridSpelling {
            sort: self.sort,
            cells: &self.cells,
            count: &|side, index| self.score(side, index),
        };
        let defined = SmtTerms::define(terms, &spelling, format!("{}t", self.prefix))?;
        let sort = defined.sort();
        let mut uses = Vec::new();
        for &term in &terms.required {
            uses.push(assertion(&defined.truth(term)));
        }
        for (at, &term) in terms.observed.iter().enumerate() {
            let name = self.observed(at);
            uses.push(format!("(declare-const {name} {})", sort.name()));
            uses.push(assertion(&equal(&name, &defined.number(term))));
        }
        commands.extend(defined.into_commands());
        commands.extend(uses);
        Ok(sort)
    }

    /// The name of the observed term at this position.
    fn observed(&self, at: usize) -> String {
        format!("{}observed{}", self.prefix, at + 1)
    }

    fn facts(&self, redundant: bool) -> Vec<String> {
        let puzzle = self.puzzle;
        let mut facts = Vec::new();
        for cell in 0..self.cells.len() {
            facts.push(self.is_at_most(cell, puzzle.tallest()));
        }
        for group in puzzle.rules().groups(puzzle.size()) {
            facts.extend(self.holds_each_height(&group, redundant));
        }
        for (cell, height) in puzzle.givens() {
            facts.push(self.has(cell, height));
        }
        for (side, index) in puzzle.places() {
            let Some(count) = puzzle.count(side, index) else {
                continue;
            };
            facts.push(equal(&self.score(side, index), &self.sort.constant(count)));
            if redundant && !puzzle.rules().sums {
                facts.extend(self.edge_rule(side, index, count));
            }
        }
        facts
    }

    /// A tower must leave enough taller ones to make up the count.
    fn edge_rule(&self, side: Side, index: usize, count: usize) -> Vec<String> {
        let line = side.sight(self.puzzle.size(), index);
        let mut facts = Vec::new();
        for (at, cell) in line.enumerate().take(count - 1) {
            let taller_needed = count - (at + 1);
            facts.push(self.is_at_most(cell, self.puzzle.tallest() - taller_needed));
        }
        facts
    }

    fn holds_each_height(&self, group: &[usize], redundant: bool) -> Vec<String> {
        let parks = self.puzzle.rules().parks;
        let mut facts = Vec::new();
        if parks > 1 {
            let one = self.sort.constant(1);
            let terms = group
                .iter()
                .map(|&cell| self.or_zero(&self.has(cell, PARK), &one));
            facts.push(equal(&self.sum(terms), &self.sort.constant(parks)));
        } else if group.len() > 1 {
            let names = group.iter().map(|&cell| &self.cells[cell]).join(" ");
            facts.push(format!("(distinct {names})"));
        }
        // With several parks nothing else says that the towers differ.
        if redundant || parks > 1 {
            for height in 1..=self.puzzle.tallest() {
                facts.push(any_of(group.iter().map(|&cell| self.has(cell, height))));
            }
        }
        facts
    }

    fn has(&self, cell: usize, height: usize) -> String {
        equal(&self.cells[cell], &self.sort.constant(height))
    }

    /// The cell has one of the puzzle's heights, up to this one.
    fn is_at_most(&self, cell: usize, ceiling: usize) -> String {
        let heights = self.puzzle.rules().lowest()..=ceiling;
        any_of(heights.map(|height| self.has(cell, height)))
    }

    /// The number of towers seen from a place, or with sums their total height.
    fn score(&self, side: Side, index: usize) -> String {
        let greater = self.theory.greater;
        let zero = self.sort.constant(0);
        let one = self.sort.constant(1);
        let mut in_front: Vec<&String> = Vec::new();
        let mut terms = Vec::new();
        for cell in side.sight(self.puzzle.size(), index) {
            let tower = &self.cells[cell];
            // A tower is seen if it is taller than those in front, and is not a park.
            let lower = in_front.iter().copied().chain([&zero]);
            let seen = all_of(lower.map(|other| format!("({greater} {tower} {other})")));
            let weight = if self.puzzle.rules().sums {
                tower
            } else {
                &one
            };
            terms.push(self.or_zero(&seen, weight));
            in_front.push(tower);
        }
        self.sum(terms)
    }

    /// The value if the condition holds, and otherwise 0.
    fn or_zero(&self, condition: &str, value: &str) -> String {
        format!("(ite {condition} {value} {})", self.sort.constant(0))
    }

    fn sum(&self, terms: impl IntoIterator<Item = String>) -> String {
        apply(self.theory.plus, &self.sort.constant(0), terms)
    }
}

fn assertion(fact: &str) -> String {
    format!("(assert {fact})")
}

fn equal(left: &str, right: &str) -> String {
    format!("(= {left} {right})")
}

fn all_of(terms: impl IntoIterator<Item = String>) -> String {
    apply("and", "true", terms)
}

fn any_of(terms: impl IntoIterator<Item = String>) -> String {
    apply("or", "false", terms)
}
