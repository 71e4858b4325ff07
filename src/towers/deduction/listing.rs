//! What can be said of the arrangements of a small line: a list if they are few, and otherwise
//! the counts that they could show.

use super::arrangements::{LineCandidates, LineFilters};
use super::fact::Fact;
use super::known_line::KnownLine;
use crate::base::bits::{below, largest, members, several};
use crate::towers::line::LineRule;

/// A reader is given at most this many arrangements.
const MAX_LISTED: usize = 6;

/// The symbols of a line from its count on: of all its cells, or only up to the tallest tower.
pub(super) type Arrangement = Vec<usize>;

/// Every arrangement that these facts leave, if they are few. Each ends at the tallest tower if
/// that is enough to see the conclusions.
pub(super) fn few_arrangements(
    line: &KnownLine,
    facts: &[Fact],
    conclusions: &[Fact],
    filters: &mut LineFilters,
) -> Option<Vec<Arrangement>> {
    let candidates = line.candidates(facts);
    let tallest = largest(line.rule.all_symbols());
    let starts = Lister::list(line.rule, candidates, Some(tallest), filters)?;
    let shows_all = |start: &Arrangement| conclusions.iter().all(|&fact| shows(line, start, fact));
    if starts.iter().all(shows_all) {
        return Some(starts);
    }
    Lister::list(line.rule, candidates, None, filters)
}

/// Whether a fact that holds in an arrangement can be seen from its start.
fn shows(line: &KnownLine, start: &Arrangement, fact: Fact) -> bool {
    let used = start
        .iter()
        .filter(|&&symbol| symbol == fact.symbol)
        .count();
    let is_repeated = ((1 << fact.symbol) & line.rule.repeated()) != 0;
    let copies = if is_repeated { line.rule.parks } else { 1 };
    line.position_of(fact.cell) < start.len() || used == usize::from(copies)
}

struct Lister<'a> {
    rule: LineRule,
    /// An arrangement is cut off after this symbol.
    last_symbol: Option<usize>,
    filters: &'a mut LineFilters,
    found: Vec<Arrangement>,
}

impl<'a> Lister<'a> {
    fn list(
        rule: LineRule,
        candidates: LineCandidates,
        last_symbol: Option<usize>,
        filters: &'a mut LineFilters,
    ) -> Option<Vec<Arrangement>> {
        let mut lister = Self {
            rule,
            last_symbol,
            filters,
            found: Vec::new(),
        };
        let mut supported = candidates;
        if lister.filters.narrow(rule, &mut supported) {
            lister.extend(&mut Vec::new(), &supported);
        }
        if lister.found.len() <= MAX_LISTED {
            Some(lister.found)
        } else {
            None
        }
    }

    /// Adds the arrangements with this start, until there are too many. The filter is exact, so
    /// each of the `supported` candidates leads to one.
    fn extend(&mut self, start: &mut Arrangement, supported: &LineCandidates) {
        let position = start.len();
        let is_cut_off = position > 0 && start.last().copied() == self.last_symbol;
        if position == self.rule.size() || is_cut_off {
            self.found.push(start.clone());
            return;
        }
        for symbol in members(supported[position]) {
            if self.found.len() > MAX_LISTED {
                return;
            }
            let mut narrower = *supported;
            if several(supported[position]) {
                narrower[position] = 1 << symbol;
                self.filters.narrow(self.rule, &mut narrower);
            }
            start.push(symbol);
            self.extend(start, &narrower);
            start.pop();
        }
    }
}

/// The counts that some filling of the candidates shows, lowest first.
pub(super) fn possible_counts(rule: LineRule, candidates: &LineCandidates) -> Vec<usize> {
    // A *piece* is a park or a tower: the parks come first, then the towers from the lowest.
    let parks = usize::from(rule.parks);
    let extra_parks = parks.saturating_sub(1);
    // By the set of pieces in the first cells: bit `c` is set if they can show the count `c`.
    let mut counts = vec![0u128; 1 << rule.size()];
    counts[0] = 1;
    for used in 0..below(rule.size()) {
        let so_far = counts[used as usize];
        if so_far == 0 {
            continue;
        }
        let symbols = candidates[used.count_ones() as usize];
        let pieces = (symbols << extra_parks) | ((symbols & 1) * below(extra_parks));
        for piece in members(pieces & !used) {
            let is_seen = (used >> piece) == 0;
            let height = (piece + 1).saturating_sub(parks);
            let added = if is_seen { rule.weight(height) } else { 0 };
            counts[(used | (1 << piece)) as usize] |= so_far << added;
        }
    }
    let of_whole_line = counts[below(rule.size()) as usize];
    (0..128)
        .filter(|count| ((of_whole_line >> count) & 1) != 0)
        .collect()
}
