//! Hall sets: some members that between them have just as many options, which the other members
//! therefore lose. Each member takes one option, and no two take the same.
//!
//! Given any full matching, the members that one can reach by taking each other's options form the
//! smallest Hall set that holds it. So no subsets need to be tried. Every `u32` here is a bit set.

use crate::base::bits::{members, several, smallest};
use crate::limits::TOWERS_SIZE;

/// With fewer undecided members, a Hall set says no more than a single does.
const MIN_UNDECIDED: u32 = 4;

/// By option: the set of just the member that is matched to it, or the empty set.
type Matching = [u32; TOWERS_SIZE];

pub(super) struct HallSet {
    pub members: u32,
    pub options: u32,
    /// The undecided members outside the set.
    pub other_members: u32,
    /// The options that are left for them.
    pub other_options: u32,
}

impl HallSet {
    /// Whether it is shorter to say that the other options fit only the other members.
    pub fn has_smaller_complement(&self) -> bool {
        self.other_members.count_ones() < self.members.count_ones()
    }

    fn smaller_side(&self) -> u32 {
        self.members
            .count_ones()
            .min(self.other_members.count_ones())
    }
}

/// The simplest Hall set that rules something out, given the options of each member.
pub(super) fn find(options: &[u32]) -> Option<HallSet> {
    let mut undecided = 0u32;
    for (member, &own) in options.iter().enumerate() {
        undecided |= u32::from(several(own)) << member;
    }
    if undecided.count_ones() < MIN_UNDECIDED {
        return None;
    }
    let mut matching = [0; TOWERS_SIZE];
    for member in members(undecided) {
        if !augment(options, member, &mut matching, &mut 0) {
            return None;
        }
    }
    members(undecided)
        .filter_map(|member| useful_set_around(member, options, undecided, &matching))
        .min_by_key(HallSet::smaller_side)
}

/// Matches `member` along an augmenting path through options that are not yet `tried`.
fn augment(options: &[u32], member: usize, matching: &mut Matching, tried: &mut u32) -> bool {
    for option in members(options[member]) {
        if (*tried & (1 << option)) != 0 {
            continue;
        }
        *tried |= 1 << option;
        let holder = matching[option];
        if holder == 0 || augment(options, smallest(holder), matching, tried) {
            matching[option] = 1 << member;
            return true;
        }
    }
    false
}

/// The smallest Hall set that holds `member`, if it takes an option from some other member.
fn useful_set_around(
    member: usize,
    options: &[u32],
    undecided: u32,
    matching: &Matching,
) -> Option<HallSet> {
    let mut reached = 0u32;
    let mut used = 0u32;
    let mut frontier = 1u32 << member;
    while frontier != 0 {
        let gained = union(options, frontier) & !used;
        reached |= frontier;
        used |= gained;
        frontier = union(matching, gained) & !reached;
    }
    if reached.count_ones() != used.count_ones() {
        return None;
    }
    let other_members = undecided & !reached;
    let wanted_by_others = union(options, other_members);
    if (wanted_by_others & used) == 0 {
        return None;
    }
    Some(HallSet {
        members: reached,
        options: used,
        other_members,
        other_options: wanted_by_others & !used,
    })
}

/// The union of the sets whose indices are `chosen`.
#[inline(always)]
fn union(sets: &[u32], chosen: u32) -> u32 {
    let mut union = 0;
    for index in members(chosen) {
        union |= sets[index];
    }
    union
}
