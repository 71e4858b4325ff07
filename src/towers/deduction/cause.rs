//! The exclusions that need no step, because placed towers show them.

use super::fact::Fact;
use super::marks::PencilMarks;

/// Placements that rule a symbol out of a cell.
pub(super) struct Cause {
    /// The group in which they use the symbol up, or `None` if the cell itself is filled.
    pub group: Option<usize>,
    pub placements: Vec<Fact>,
}

/// Every cause that the marks show for an exclusion, the plainest first. An exclusion without one
/// comes from a step, or from the player's marks.
pub(super) fn causes(marks: &PencilMarks, exclusion: Fact) -> Vec<Cause> {
    debug_assert!(!exclusion.is_placement);
    let mut causes = Vec::new();
    if let Some(placement) = marks.placement_at(exclusion.cell) {
        causes.push(Cause {
            group: None,
            placements: vec![placement],
        });
    }
    for group in marks.groups_at(exclusion.cell) {
        let placements = placements_of(marks, group, exclusion.symbol);
        if placements.len() == marks.copies_of(exclusion.symbol) {
            causes.push(Cause {
                group: Some(group),
                placements,
            });
        }
    }
    causes
}

/// Where the symbol is placed in the group.
pub(super) fn placements_of(marks: &PencilMarks, group: usize, symbol: usize) -> Vec<Fact> {
    let places = marks.places_for(group, symbol);
    places.filter_map(|cell| marks.placement_at(cell)).collect()
}
