//! A forward checker of DRAT in text, by unit propagation alone.
//!
//! The line `LITERALS 0` adds a clause, and `d LITERALS 0` forgets one. With the new clause's
//! literals false, unit propagation must reach a conflict, so a RAT step is refused. Every clause
//! and every literal that is kept thus follows from the formula, and forgetting only saves time.
//!
//! A kept clause is *watched* by its first two literals, and is looked at only when one of those
//! becomes false.

use super::lines::{ProofLines, check_memory, expect_end, read_clause};
use super::trail::Trail;
use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::sat::clauses::Clauses;
use crate::sat::lit::Lit;
use rustc_hash::FxHashMap;

/// Gives `Ok` only if the lines derive the empty clause from the formula.
pub(super) fn check(formula: &Clauses, mut lines: ProofLines, budget: &Budget) -> Stoppable<()> {
    let variables = formula.highest_variable();
    let mut checker = DratChecker::new(variables);
    for clause in formula.within(budget) {
        checker.keep(clause?);
        check_memory(checker.bytes, budget)?;
    }
    loop {
        let line = lines.next_step()?;
        let mut words = line.words().peekable();
        let is_deletion = words.next_if(|word| word.text == "d").is_some();
        let clause = read_clause(&line, &mut words, variables)?;
        expect_end(words)?;
        if is_deletion {
            checker.forget(&clause);
            continue;
        }
        if !checker.implies(&clause) {
            let message = "the clause does not follow by unit propagation";
            return Err(line.error(message).into());
        }
        if clause.is_empty() {
            return Ok(());
        }
        checker.keep(&clause);
        check_memory(checker.bytes, budget)?;
    }
}

struct DratChecker {
    /// A forgotten clause is empty, and loses its watches when they are next looked at.
    clauses: Vec<Vec<Lit>>,
    /// The indices in `clauses`, by the sorted literals with which a clause was given.
    indices: FxHashMap<Vec<Lit>, Vec<usize>>,
    watches: FxHashMap<Lit, Vec<Watch>>,
    /// The memory that the clauses take.
    bytes: usize,
    /// Between two steps it has the literals that the clauses force, fully propagated.
    trail: Trail,
    /// Whether those conflict.
    is_refuted: bool,
}

#[derive(Clone, Copy)]
struct Watch {
    index: usize,
    /// A literal of the clause. While it is true, the clause need not be read.
    blocker: Lit,
}

impl DratChecker {
    fn new(variables: usize) -> Self {
        Self {
            clauses: Vec::new(),
            indices: FxHashMap::default(),
            watches: FxHashMap::default(),
            bytes: 0,
            trail: Trail::new(variables),
            is_refuted: false,
        }
    }

    fn keep(&mut self, clause: &[Lit]) {
        let is_satisfied = clause.iter().any(|&literal| self.trail.is_true(literal));
        if self.is_refuted || is_satisfied {
            return;
        }
        let key = sorted(clause);
        let mut open = key.clone();
        open.retain(|&literal| !self.trail.is_false(literal));
        match open[..] {
            [] => self.is_refuted = true,
            [forced] => {
                let propagated = self.trail.literals().len();
                self.trail.make_true(forced);
                self.is_refuted = !self.propagate(propagated);
            }
            [first, second, ..] => {
                let index = self.clauses.len();
                self.watch(first, index, second);
                self.watch(second, index, first);
                self.clauses.push(open);
                self.bytes += bytes_of(&key) + size_of::<Vec<Lit>>();
                self.indices.entry(key).or_default().push(index);
            }
        }
    }

    /// A clause that was satisfied or forced a literal when it was given is not there to forget.
    fn forget(&mut self, clause: &[Lit]) {
        let key = sorted(clause);
        let Some(copies) = self.indices.get_mut(&key) else {
            return;
        };
        if let Some(index) = copies.pop() {
            self.clauses[index] = Vec::new();
            self.bytes -= bytes_of(&key);
        }
        if copies.is_empty() {
            self.indices.remove(&key);
        }
    }

    fn implies(&mut self, clause: &[Lit]) -> bool {
        if self.is_refuted {
            return true;
        }
        let forced = self.trail.literals().len();
        let is_consistent = self.trail.falsify(clause) && self.propagate(forced);
        self.trail.cut_back(forced);
        !is_consistent
    }

    fn watch(&mut self, literal: Lit, index: usize, blocker: Lit) {
        let watches = self.watches.entry(literal).or_default();
        watches.push(Watch { index, blocker });
    }

    /// Propagates the trail from this position on. It gives false at a conflict.
    fn propagate(&mut self, mut position: usize) -> bool {
        let mut has_conflict = false;
        while !has_conflict && let Some(&literal) = self.trail.literals().get(position) {
            position += 1;
            let falsified = !literal;
            let Some(mut watches) = self.watches.remove(&falsified) else {
                continue;
            };
            watches.retain_mut(|watch| {
                if has_conflict || self.trail.is_true(watch.blocker) {
                    return true;
                }
                let Some(last_open) = self.move_watch(falsified, watch.index) else {
                    return false;
                };
                if self.trail.is_false(last_open) {
                    has_conflict = true;
                } else {
                    self.trail.make_true(last_open);
                    watch.blocker = last_open;
                }
                true
            });
            self.watches.insert(falsified, watches);
        }
        !has_conflict
    }

    /// Lets a literal that is not false watch a clause in the place of `falsified`. If there is
    /// none, the watch stays, and this gives the other watching literal, which must then hold.
    fn move_watch(&mut self, falsified: Lit, index: usize) -> Option<Lit> {
        let clause = &mut self.clauses[index];
        if clause.is_empty() {
            return None;
        }
        if clause[0] == falsified {
            clause.swap(0, 1);
        }
        debug_assert_eq!(clause[1], falsified);
        let other = clause[0];
        let Some(open) = (2..clause.len()).find(|&at| !self.trail.is_false(clause[at])) else {
            return Some(other);
        };
        clause.swap(1, open);
        let successor = clause[1];
        self.watch(successor, index, other);
        None
    }
}

/// The literals in order, each once.
fn sorted(clause: &[Lit]) -> Vec<Lit> {
    let mut literals = clause.to_vec();
    literals.sort_unstable();
    literals.dedup();
    literals
}

/// A generous figure for a clause, its key and its watches.
fn bytes_of(clause: &[Lit]) -> usize {
    const OVERHEAD_BYTES: usize = 200;
    OVERHEAD_BYTES + 2 * size_of_val(clause)
}
