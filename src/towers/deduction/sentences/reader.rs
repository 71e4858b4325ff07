//! What the reader knows and where from, and the phrases that remind them of it.

use super::names::{cell_name, grouped, height_name, list, numbered};
use crate::base::bits::members;
use crate::towers::deduction::cause::causes;
use crate::towers::deduction::fact::Fact;
use crate::towers::deduction::known_line::KnownLine;
use crate::towers::deduction::marks::PencilMarks;
use crate::towers::deduction::reason::Sight;
use crate::towers::{Group, PARK, Puzzle};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::fmt;

/// The towers of more groups than this are just "the towers placed".
const MAX_GROUPS_NAMED: usize = 2;

/// Where the reader sees that an exclusion holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Citation {
    /// The cell has another height.
    Filled,
    /// The group with this number has the height elsewhere.
    Used(usize),
    /// The player has not marked the height.
    Marks,
    /// By its number, from 1.
    Step(usize),
    /// By its index in the trial.
    TrialStep(usize),
}

#[derive(Clone)]
pub struct Reader<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(in crate::towers::deduction) marks: PencilMarks,
    /// The step that told each exclusion.
    told_by: BTreeMap<Fact, Citation>,
}

/// The letter of a trial's step.
pub(super) struct Letter(pub usize);

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_assert!(self.0 < 26);
        write!(f, "{}", char::from(b'a' + self.0 as u8))
    }
}

impl<'a> Reader<'a> {
    pub(in crate::towers::deduction) fn new(puzzle: &'a Puzzle, start: &PencilMarks) -> Self {
        Self {
            puzzle,
            marks: start.clone(),
            told_by: BTreeMap::new(),
        }
    }

    pub(in crate::towers::deduction) fn learn(&mut self, facts: &[Fact], step: Citation) {
        self.marks.write(facts);
        for &fact in facts {
            if !fact.is_placement {
                self.told_by.insert(fact, step);
            }
        }
    }

    /// Placed towers are cited before steps, since they are there to be seen.
    pub(super) fn citation(&self, exclusion: Fact) -> Citation {
        match causes(&self.marks, exclusion).first() {
            Some(cause) => cause.group.map_or(Citation::Filled, Citation::Used),
            None => *self.told_by.get(&exclusion).unwrap_or(&Citation::Marks),
        }
    }

    /// How much it is worth to do without a premise. The towers of a line are always shown.
    pub(super) fn price(&self, premise: Fact) -> usize {
        if premise.is_placement {
            return 0;
        }
        match self.citation(premise) {
            Citation::Filled | Citation::Used(_) => 1,
            Citation::Marks => 2,
            Citation::Step(_) | Citation::TrialStep(_) => 3,
        }
    }

    /// The premises, with the placements that show an exclusion beside it.
    pub(super) fn cited(&self, premises: &[Fact]) -> Vec<Fact> {
        let mut cited = premises.to_vec();
        for &premise in premises {
            if !premise.is_placement
                && let Some(cause) = causes(&self.marks, premise).first()
            {
                cited.extend(&cause.placements);
            }
        }
        cited
    }

    pub(super) fn cell(&self, cell: usize) -> String {
        cell_name(cell / self.puzzle.size(), cell % self.puzzle.size())
    }

    pub(super) fn cells(
        &self,
        cells: impl IntoIterator<Item = usize>,
        conjunction: &str,
    ) -> String {
        list(cells.into_iter().map(|cell| self.cell(cell)), conjunction)
    }

    pub(super) fn symbol(&self, symbol: usize) -> String {
        height_name(self.marks.height_of(symbol))
    }

    pub(super) fn symbols(
        &self,
        symbols: impl IntoIterator<Item = usize>,
        conjunction: &str,
    ) -> String {
        list(
            symbols.into_iter().map(|symbol| self.symbol(symbol)),
            conjunction,
        )
    }

    /// A symbol in a row of them, where a park is `x`.
    pub(super) fn figure(&self, symbol: usize) -> String {
        match self.marks.height_of(symbol) {
            PARK => "x".to_owned(),
            height => height.to_string(),
        }
    }

    pub(super) fn group(&self, group: usize) -> Group {
        self.puzzle.rules().group_name(self.puzzle.size(), group)
    }

    /// `the left count 3`, or with sums `the left sum 12`.
    pub(super) fn count_alone(&self, Sight { side, count, .. }: Sight) -> String {
        let noun = if self.marks.rule.sums { "sum" } else { "count" };
        format!("the {side} {noun} {count}")
    }

    /// `the left count 3 of row 1`.
    pub(super) fn count(&self, sight: Sight) -> String {
        format!("{} of {}", self.count_alone(sight), line_name(sight))
    }

    /// `used in row 1`, `step 3`.
    pub(super) fn source(&self, citation: Citation) -> String {
        match citation {
            Citation::Filled => "filled".to_owned(),
            Citation::Used(group) => format!("used in {}", self.group(group)),
            Citation::Marks => "by your marks".to_owned(),
            Citation::Step(number) => format!("step {number}"),
            Citation::TrialStep(index) => format!("step {}", Letter(index)),
        }
    }

    /// ` (given the towers in row 1, and steps 1 and 3)`, for the exclusions among the premises.
    pub(super) fn sources(&self, premises: &[Fact]) -> String {
        let exclusions = premises.iter().filter(|premise| !premise.is_placement);
        let mut groups = Vec::new();
        let mut has_marks = false;
        let mut steps = Vec::new();
        for citation in exclusions.map(|&fact| self.citation(fact)).sorted().dedup() {
            match citation {
                Citation::Filled => {}
                Citation::Used(group) => groups.push(self.group(group)),
                Citation::Marks => has_marks = true,
                Citation::Step(number) => steps.push(number.to_string()),
                Citation::TrialStep(index) => steps.push(Letter(index).to_string()),
            }
        }
        let mut sources = Vec::new();
        if groups.len() > MAX_GROUPS_NAMED {
            sources.push("the towers placed".to_owned());
        } else if !groups.is_empty() {
            sources.push(format!("the towers in {}", list(groups, "and")));
        }
        if has_marks {
            sources.push("your marks".to_owned());
        }
        if !steps.is_empty() {
            sources.push(numbered("step", steps));
        }
        if sources.is_empty() {
            return String::new();
        }
        format!(" (given {})", sources.join(", and "))
    }

    /// For exclusions from one cell: `r1c1 cannot be 1 or 2 (used in row 1), nor 5 (step 2)`.
    pub(super) fn cannot_be(&self, exclusions: &[Fact]) -> String {
        let cited = exclusions
            .iter()
            .map(|&fact| (self.citation(fact), fact.symbol));
        let mut parts = Vec::new();
        for (citation, symbols) in grouped(cited.sorted()) {
            parts.push(format!(
                "{} ({})",
                self.symbols(symbols, "or"),
                self.source(citation)
            ));
        }
        format!(
            "{} cannot be {}",
            self.cell(exclusions[0].cell),
            parts.join(", nor ")
        )
    }

    /// Up to two sentences, without their stops, that state premises about a line: its towers, and
    /// what its open cells cannot be.
    pub(super) fn known_of_line(&self, sight: Sight, premises: &[Fact]) -> Vec<String> {
        let line = KnownLine::new(&self.marks, sight);
        let (placements, exclusions): (Vec<Fact>, Vec<Fact>) =
            premises.iter().partition(|premise| premise.is_placement);
        let mut known = Vec::new();
        if !placements.is_empty() {
            let mut figures = vec!["_".to_owned(); line.cells.len()];
            for placement in placements {
                figures[line.position_of(placement.cell)] = self.figure(placement.symbol);
            }
            let figures = figures.join(" ");
            known.push(format!(
                "from the {}, {} reads {figures}",
                sight.side,
                line_name(sight)
            ));
        }

        let candidates = line.candidates(premises);
        let mut clauses = Vec::new();
        for of_cell in exclusions.chunk_by(|one, next| one.cell == next.cell) {
            let cell = of_cell[0].cell;
            let left = candidates[line.position_of(cell)];
            if (left.count_ones() as usize) < of_cell.len() {
                let left = self.symbols(members(left), "or");
                clauses.push(format!(
                    "{} can only be {left}{}",
                    self.cell(cell),
                    self.sources(of_cell)
                ));
            } else {
                clauses.push(self.cannot_be(of_cell));
            }
        }
        if !clauses.is_empty() {
            known.push(clauses.join("; "));
        }
        known
    }

    /// `r1c1 is 3 and r1c2 is 4`, or `r1c1 and r1c2 cannot be 3 or 4; r1c3 cannot be 4`.
    pub(super) fn conclusion(&self, facts: &[Fact]) -> String {
        if facts.iter().all(|fact| fact.is_placement) {
            return list(facts.iter().map(|&fact| self.placement(fact)), "and");
        }
        let mut losses = Vec::new();
        for of_cell in facts.chunk_by(|one, next| one.cell == next.cell) {
            let symbols = self.symbols(of_cell.iter().map(|fact| fact.symbol), "or");
            losses.push((symbols, of_cell[0].cell));
        }
        let clause = |(symbols, cells)| format!("{} cannot be {symbols}", self.cells(cells, "and"));
        grouped(losses).into_iter().map(clause).join("; ")
    }

    /// `r1c1 is 3`.
    pub(super) fn placement(&self, fact: Fact) -> String {
        format!("{} is {}", self.cell(fact.cell), self.symbol(fact.symbol))
    }
}

/// `row 1`.
pub(super) fn line_name(sight: Sight) -> String {
    format!("{} {}", sight.side.line(), sight.index + 1)
}
