//! The arithmetic of an edge limit, for one height at one position.
//!
//! This is the plain twin of the loop in `counts::edge_limit`, which keeps no account of it.

use super::fact::Fact;
use super::known_line::KnownLine;
use crate::towers::line::LineRule;

/// A placed tower that a count cannot see.
#[derive(Clone, Copy)]
pub(super) struct HiddenTower {
    pub tower: Fact,
    /// A taller one in front of it.
    pub behind: Fact,
}

/// The most that a count could see with a tower at some position.
pub(super) struct EdgeBound {
    /// What the cells in front can add.
    pub in_front: usize,
    /// The tower's own height, and the greater ones that may be seen.
    pub heights: Vec<usize>,
    pub total: usize,
}

impl EdgeBound {
    pub fn new(line: &KnownLine, exclusion: Fact, hidden: &[HiddenTower]) -> Self {
        let rule = line.rule;
        let height = exclusion.symbol + rule.lowest();
        let position = line.position_of(exclusion.cell);
        let in_front = if rule.sums {
            (1..height).rev().take(position).sum()
        } else {
            position
        };
        let mut heights: Vec<usize> = (height..=rule.tallest()).collect();
        for HiddenTower { tower, .. } in hidden {
            heights.retain(|&other| other == height || other != tower.symbol + rule.lowest());
        }
        let from_heights: usize = heights.iter().map(|&height| rule.weight(height)).sum();
        Self {
            in_front,
            heights,
            total: in_front + from_heights,
        }
    }
}

/// Whether the exclusion is of a first tower that, with the tallest, would exceed the count.
pub(super) fn overshoots(line: &KnownLine, exclusion: Fact) -> bool {
    let rule = line.rule;
    let height = exclusion.symbol + rule.lowest();
    let is_first = exclusion.cell == line.cells[0];
    let least_seen = rule.weight(height) + rule.weight(rule.tallest());
    is_first && height < rule.tallest() && least_seen > count_of(rule)
}

/// The hidden towers without which the count could be met in spite of one of the exclusions.
pub(super) fn hidden_towers_needed(line: &KnownLine, exclusions: &[Fact]) -> Vec<HiddenTower> {
    let mut unused = hidden_towers(line);
    // The tallest is taken first, since it lowers the bound of the most heights.
    unused.sort_by_key(|hidden| hidden.tower.symbol);
    let mut needed = Vec::new();
    for &exclusion in exclusions {
        if overshoots(line, exclusion) {
            continue;
        }
        while EdgeBound::new(line, exclusion, &needed).total >= count_of(line.rule) {
            needed.push(
                unused
                    .pop()
                    .expect("the edge limit held with all hidden towers"),
            );
        }
    }
    needed
}

fn hidden_towers(line: &KnownLine) -> Vec<HiddenTower> {
    let mut hidden = Vec::new();
    let mut tallest_in_front: Option<Fact> = None;
    for &tower in &line.placements {
        match tallest_in_front {
            Some(behind) if behind.symbol > tower.symbol => {
                hidden.push(HiddenTower { tower, behind });
            }
            _ => tallest_in_front = Some(tower),
        }
    }
    hidden
}

fn count_of(rule: LineRule) -> usize {
    rule.counts[0].into()
}
