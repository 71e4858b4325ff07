//! A checker of LRAT in text (Cruz-Filipe and others, "Efficient Certified RAT Verification").
//!
//! The formula's clauses are numbered from 1. The line `N LITERALS 0 HINTS 0` adds clause N, and
//! `N d NUMBERS 0` forgets some. With the new clause's literals false, each hint in turn must name
//! a clause that forces a literal, until one names a clause that is false. So every clause that is
//! kept follows from the formula. RAT steps, which have negative hints, are refused.

use super::lines::{ProofLines, check_memory, expect_end, read_clause, read_numbers};
use super::trail::Trail;
use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::input::Line;
use crate::sat::clauses::{CLAUSES_PER_CHECK, Clauses};
use crate::sat::lit::Lit;
use rustc_hash::FxHashMap;

/// Gives `Ok` only if the lines derive the empty clause from the formula.
pub(super) fn check(formula: &Clauses, mut lines: ProofLines, budget: &Budget) -> Stoppable<()> {
    let variables = formula.highest_variable();
    let mut checker = LratChecker {
        clauses: FxHashMap::default(),
        bytes: 0,
        trail: Trail::new(variables),
        budget,
    };
    for (number, clause) in (1..).zip(formula.within(budget)) {
        checker.keep(number, clause?.to_vec())?;
    }
    loop {
        let line = lines.next_step()?;
        let mut words = line.words().peekable();
        let Some(Ok(number @ 1..)) = words.next().map(|word| word.text.parse::<i64>()) else {
            let message = "the line does not begin with the number of a clause";
            return Err(line.error(message).into());
        };
        if words.next_if(|word| word.text == "d").is_some() {
            for forgotten in read_numbers(&line, &mut words)? {
                checker.forget(forgotten);
            }
            expect_end(words)?;
            continue;
        }
        let clause = read_clause(&line, &mut words, variables)?;
        let hints = read_numbers(&line, &mut words)?;
        expect_end(words)?;
        if checker.clauses.contains_key(&number) {
            let message = format!("there is a clause {number} already");
            return Err(line.error(message).into());
        }
        checker.check_step(&clause, &hints, &line)?;
        if clause.is_empty() {
            return Ok(());
        }
        checker.keep(number, clause)?;
    }
}

struct LratChecker<'a> {
    clauses: FxHashMap<i64, Vec<Lit>>,
    /// The memory that `clauses` takes.
    bytes: usize,
    trail: Trail,
    budget: &'a Budget,
}

impl LratChecker<'_> {
    fn keep(&mut self, number: i64, clause: Vec<Lit>) -> Stoppable<()> {
        self.bytes += bytes_of(&clause);
        self.clauses.insert(number, clause);
        Ok(check_memory(self.bytes, self.budget)?)
    }

    fn forget(&mut self, number: i64) {
        if let Some(clause) = self.clauses.remove(&number) {
            self.bytes -= bytes_of(&clause);
        }
    }

    fn check_step(&mut self, clause: &[Lit], hints: &[i64], line: &Line) -> Stoppable<()> {
        self.trail.cut_back(0);
        let is_tautology = !self.trail.falsify(clause);
        if is_tautology {
            return Ok(());
        }
        let refuse = |message: String| Err(line.error(message).into());
        for (hints_done, &hint) in (1_usize..).zip(hints) {
            if hints_done.is_multiple_of(CLAUSES_PER_CHECK) {
                self.budget.check()?;
            }
            if hint < 0 {
                return refuse("this is a RAT step, and only unit propagation is checked".into());
            }
            let Some(hinted) = self.clauses.get(&hint) else {
                return refuse(format!("there is no clause {hint}"));
            };
            let mut open = hinted.iter().filter(|&&each| !self.trail.is_false(each));
            let Some(&forced) = open.next() else {
                return Ok(());
            };
            if open.any(|&other| other != forced) {
                return refuse(format!("clause {hint} forces no literal here"));
            }
            self.trail.make_true(forced);
        }
        refuse("the hints lead to no conflict".into())
    }
}

/// A generous figure for a clause and its slot in the table.
fn bytes_of(clause: &[Lit]) -> usize {
    const OVERHEAD_BYTES: usize = 80;
    OVERHEAD_BYTES + size_of_val(clause)
}
