//! A part of a puzzle's solutions, set apart by the values of the first quantities.
//!
//! A cell or a count is fixed by a clue, which the engines handle best, and any other quantity by
//! a constraint.

use super::value_set::{ValueSet, check_prefix};
use crate::towers::{Puzzle, Quantity};
use crate::{Error, Result};
use itertools::Itertools;
use std::ops::RangeInclusive;

pub(super) struct Part {
    /// The puzzle, narrowed to the `fixed` values.
    puzzle: Puzzle,
    fixed: Vec<i64>,
    /// Limits on the next quantity, which `puzzle` does not state.
    next_range: Option<RangeInclusive<i64>>,
    /// The lists of this part that have been visited.
    pub visited: ValueSet,
}

impl Part {
    pub fn whole(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            fixed: Vec::new(),
            next_range: None,
            visited: ValueSet::default(),
        }
    }

    pub fn fixes_all(&self, quantities: &[Quantity]) -> bool {
        self.fixed.len() == quantities.len()
    }

    /// The puzzle whose solutions are exactly the part's.
    pub fn narrowed(&self, quantities: &[Quantity]) -> Result<Puzzle> {
        let Some(range) = &self.next_range else {
            return Ok(self.puzzle.clone());
        };
        let next = quantities[self.fixed.len()].text();
        let (low, high) = (range.start(), range.end());
        self.puzzle.constrained(&format!("{next} in {low}..{high}"))
    }

    /// Refuses values that belong to another part, since they would be visited twice.
    pub fn check_has(&self, values: &[i64]) -> Result<()> {
        check_prefix(values, &self.fixed)?;
        if let Some(range) = &self.next_range
            && !range.contains(&values[self.fixed.len()])
        {
            return Err(Error::self_check(format!(
                "an engine gave the values {values:?} in a search that excludes them"
            )));
        }
        Ok(())
    }

    /// Splits on the next quantity, and shares out the visited lists, of which there must be one.
    pub fn split(mut self, quantities: &[Quantity]) -> Result<Vec<Self>> {
        self.skip_known(quantities);
        let at = self.fixed.len();
        let Some(quantity) = quantities.get(at) else {
            return Ok(vec![self]);
        };
        let ranges = self.ranges_to_split_into(quantity);
        let mut parts = Vec::new();
        for range in &ranges {
            parts.push(self.within(quantity, range.clone())?);
        }
        for values in self.visited {
            let Some(owner) = ranges.iter().position(|range| range.contains(&values[at])) else {
                let message = format!("{} has a value outside its bounds", quantity.text());
                return Err(Error::self_check(message));
            };
            parts[owner].visited.insert(values);
        }
        // The last part is taken first, so small values come first.
        parts.reverse();
        Ok(parts)
    }

    /// Fixes the next quantities for as long as they are constants or clues of the puzzle.
    fn skip_known(&mut self, quantities: &[Quantity]) {
        let Some(values) = self.visited.iter().next() else {
            return;
        };
        for (quantity, &value) in quantities.iter().zip(values).skip(self.fixed.len()) {
            let is_constant = quantity.range() == (value..=value);
            let is_clue = quantity
                .clue(value)
                .is_some_and(|clue| self.puzzle.clues().contains(&clue));
            if !is_constant && !is_clue {
                break;
            }
            debug_assert!(self.next_range.is_none());
            self.fixed.push(value);
        }
    }

    /// A cell or a count is split into all its values. Any other quantity may have a vast range
    /// with few values in it, so it is split at the median of those that it is known to take.
    fn ranges_to_split_into(&self, quantity: &Quantity) -> Vec<RangeInclusive<i64>> {
        let whole = self.next_range.clone().unwrap_or_else(|| quantity.range());
        let (low, high) = whole.into_inner();
        if quantity.clue(low).is_some() {
            return (low..=high).map(|value| value..=value).collect();
        }
        let at = self.fixed.len();
        let known = self
            .visited
            .iter()
            .map(|values| values[at])
            .sorted()
            .collect_vec();
        let median = known[known.len() / 2];
        let mut ranges = vec![low..=median - 1, median..=median, median + 1..=high];
        ranges.retain(|range| !range.is_empty());
        ranges
    }

    /// The part in which the next quantity is in a range, with no list visited yet.
    fn within(&self, quantity: &Quantity, range: RangeInclusive<i64>) -> Result<Self> {
        let mut part = Self {
            puzzle: self.puzzle.clone(),
            fixed: self.fixed.clone(),
            next_range: None,
            visited: ValueSet::default(),
        };
        if range.start() != range.end() {
            part.next_range = Some(range);
            return Ok(part);
        }
        let value = *range.start();
        part.fixed.push(value);
        match quantity.clue(value) {
            Some(clue) => part.puzzle.set(clue),
            None => part
                .puzzle
                .constrain(&format!("{} = {value}", quantity.text()))?,
        }
        Ok(part)
    }
}
