//! What can be said of the arrangements of a small line: a list if they are few, and otherwise
//! the counts that they could show.

use super::arrangements::{LineCandidates, LineFilters};
use super::fact::Fact;
use super::known_line::KnownLine;
use crate::base::bits::{below, largest, members, smallest};
use crate::towers::line::{LineRule, has_exact_filter};

/// A reader is given at most this many arrangements.
const MAX_LISTED: usize = 6;

/// The symbols of a line from its count on, which may end at the tallest tower. `None` stands for
/// whatever is not seen there.
pub(super) type Arrangement = Vec<Option<usize>>;

/// In which cells two arrangements must differ to be listed apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    SeenTowers,
    UpToTallest,
    WholeLine,
}

/// Every arrangement that these facts leave, if they are few, in the least detail that shows the
/// conclusions.
pub(super) fn few_arrangements(
    line: &KnownLine,
    facts: &[Fact],
    conclusions: &[Fact],
    filters: &mut LineFilters,
) -> Option<Vec<Arrangement>> {
    let candidates = line.candidates(facts);
    let shows_all =
        |listed: &Arrangement| conclusions.iter().all(|&fact| shows(line, listed, fact));
    briefest_list(line.rule, candidates, shows_all, filters)
}

/// The ways in which the candidates can show any of the counts, if they are few.
pub(super) fn few_ways_to_show(
    rule: LineRule,
    candidates: &LineCandidates,
    counts: &[usize],
    filters: &mut LineFilters,
) -> Option<Vec<Arrangement>> {
    let mut ways = Vec::new();
    for &count in counts {
        let rule = rule.between(Some(count), None);
        if !has_exact_filter(rule) {
            return None;
        }
        ways.extend(Lister::list(
            rule,
            *candidates,
            Detail::SeenTowers,
            filters,
        )?);
        if ways.len() > MAX_LISTED {
            return None;
        }
    }
    Some(ways)
}

/// A cell that stands between a line and its count.
pub(super) struct NearMisses {
    pub cell: usize,
    /// All that would meet the count if the cell could have any symbol. Each shows the cell.
    pub arrangements: Vec<Arrangement>,
}

/// For candidates that cannot meet the count: the fewest arrangements that would, were it not for
/// what the premises rule out of one cell. The candidates are those of the premises, except in a
/// cell about which something is supposed.
pub(super) fn few_near_misses(
    line: &KnownLine,
    premises: &[Fact],
    candidates: &LineCandidates,
    filters: &mut LineFilters,
) -> Option<NearMisses> {
    let open = line.candidates(&line.placements);
    let known = line.candidates(premises);
    let mut found = Vec::new();
    for (position, &cell) in line.cells.iter().enumerate() {
        let ruled_out = open[position] & !known[position];
        let is_supposed = candidates[position] != known[position];
        if ruled_out == 0 || is_supposed {
            continue;
        }
        let mut otherwise = *candidates;
        otherwise[position] = ruled_out;
        let shows_cell = |listed: &Arrangement| listed.get(position).is_some_and(Option::is_some);
        if let Some(arrangements) = briefest_list(line.rule, otherwise, shows_cell, filters)
            && !arrangements.is_empty()
        {
            found.push(NearMisses { cell, arrangements });
        }
    }
    found.into_iter().min_by_key(|near| near.arrangements.len())
}

/// Every arrangement of the candidates, if they are few, in the least detail that is enough.
fn briefest_list(
    rule: LineRule,
    candidates: LineCandidates,
    is_enough: impl Fn(&Arrangement) -> bool,
    filters: &mut LineFilters,
) -> Option<Vec<Arrangement>> {
    for detail in [Detail::SeenTowers, Detail::UpToTallest] {
        let arrangements = Lister::list(rule, candidates, detail, filters)?;
        if arrangements.iter().all(&is_enough) {
            return Some(arrangements);
        }
    }
    Lister::list(rule, candidates, Detail::WholeLine, filters)
}

/// Whether a fact that holds in an arrangement can be seen from what is listed of it.
fn shows(line: &KnownLine, listed: &Arrangement, fact: Fact) -> bool {
    let position = line.position_of(fact.cell);
    if listed.get(position).is_some_and(Option::is_some) {
        return true;
    }
    if fact.is_placement {
        return false;
    }
    let is_repeated = ((1 << fact.symbol) & line.rule.repeated()) != 0;
    let copies = if is_repeated { line.rule.parks } else { 1 };
    let used = listed.iter().filter(|&&symbol| symbol == Some(fact.symbol));
    let is_used_up = used.count() == usize::from(copies);
    let mut in_front = listed.iter().take(position).flatten();
    let would_be_seen = position < listed.len() && in_front.all(|&symbol| symbol < fact.symbol);
    is_used_up || would_be_seen
}

struct Lister<'a> {
    rule: LineRule,
    detail: Detail,
    filters: &'a mut LineFilters,
    found: Vec<Arrangement>,
}

impl<'a> Lister<'a> {
    fn list(
        rule: LineRule,
        candidates: LineCandidates,
        detail: Detail,
        filters: &'a mut LineFilters,
    ) -> Option<Vec<Arrangement>> {
        let mut lister = Self {
            rule,
            detail,
            filters,
            found: Vec::new(),
        };
        let mut supported = candidates;
        if lister.filters.narrow(rule, &mut supported) {
            // A park, which is symbol 0, is never seen.
            let unseen = u32::from(rule.parks > 0);
            lister.extend(&supported, 0, unseen);
        }
        if lister.found.len() <= MAX_LISTED {
            Some(lister.found)
        } else {
            None
        }
    }

    /// Adds the arrangements that differ from `position` on, until there are too many. `unseen`
    /// are the symbols that would not be seen there. The filter is exact, so each of the
    /// `supported` candidates leads to an arrangement.
    fn extend(&mut self, supported: &LineCandidates, position: usize, unseen: u32) {
        let is_past_tallest = unseen == self.rule.all_symbols();
        if position == self.rule.size() || (is_past_tallest && self.detail != Detail::WholeLine) {
            let cells = supported[..position].iter();
            self.found
                .push(cells.map(|&symbols| only_member(symbols)).collect());
            return;
        }
        let mut untried = supported[position];
        while untried != 0 && self.found.len() <= MAX_LISTED {
            let mut choice = 1 << smallest(untried);
            if self.detail == Detail::SeenTowers {
                choice |= untried & unseen;
            }
            untried &= !choice;
            let mut narrower = *supported;
            if choice != supported[position] {
                narrower[position] = choice;
                self.filters.narrow(self.rule, &mut narrower);
            }
            self.extend(&narrower, position + 1, unseen | below(largest(choice) + 1));
        }
    }
}

fn only_member(symbols: u32) -> Option<usize> {
    if symbols.is_power_of_two() {
        Some(smallest(symbols))
    } else {
        None
    }
}

/// The counts that some filling of the candidates shows, lowest first.
pub(super) fn possible_counts(rule: LineRule, candidates: &LineCandidates) -> Vec<usize> {
    possible_totals(rule, candidates, |height| rule.weight(height))
}

/// The heights that are seen in every filling of the candidates, or else those seen in none.
pub(super) fn heights_always(
    rule: LineRule,
    candidates: &LineCandidates,
    seen: bool,
) -> Vec<usize> {
    let mut heights: Vec<usize> = (1..=rule.tallest()).collect();
    heights.retain(|&height| {
        let times_seen = possible_totals(rule, candidates, |other| usize::from(other == height));
        times_seen == [usize::from(seen)]
    });
    heights
}

/// What the weights of the heights seen can add up to, lowest first.
fn possible_totals(
    rule: LineRule,
    candidates: &LineCandidates,
    weight: impl Fn(usize) -> usize,
) -> Vec<usize> {
    // A *piece* is a park or a tower: the parks come first, then the towers from the lowest.
    let parks = usize::from(rule.parks);
    let extra_parks = parks.saturating_sub(1);
    // By the set of pieces in the first cells: bit `c` is set if their total can be `c`.
    let mut totals = vec![0u128; 1 << rule.size()];
    totals[0] = 1;
    for used in 0..below(rule.size()) {
        let so_far = totals[used as usize];
        if so_far == 0 {
            continue;
        }
        let symbols = candidates[used.count_ones() as usize];
        let pieces = (symbols << extra_parks) | ((symbols & 1) * below(extra_parks));
        for piece in members(pieces & !used) {
            let is_seen = (used >> piece) == 0;
            let height = (piece + 1).saturating_sub(parks);
            let added = if is_seen { weight(height) } else { 0 };
            totals[(used | (1 << piece)) as usize] |= so_far << added;
        }
    }
    let of_whole_line = totals[below(rule.size()) as usize];
    (0..128)
        .filter(|total| ((of_whole_line >> total) & 1) != 0)
        .collect()
}
