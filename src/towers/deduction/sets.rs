//! Subsets and X-wings of any size. Both are a set of members that uses up as many options.

use super::deducer::{Deducer, Reason};
use crate::base::bits::{below, members, several};
use crate::limits::TOWERS_SIZE;

/// Some members that between them use up their options, which other members therefore lose.
struct Tight {
    members: u32,
    options: u32,
    /// The undecided members and options that are left over.
    rest: (u32, u32),
}

impl Tight {
    /// The same fact may be simpler told of the rest: its options have no other members.
    fn is_simpler_turned_round(&self) -> bool {
        self.rest.0.count_ones() < self.members.count_ones()
    }
}

/// Finds a tight set in `options[member]`, where each member takes one option and no two the same.
///
/// Given any full matching, the members that one can reach by taking each other's options form the smallest
/// tight set that holds it. So no subsets need to be tried.
fn tight_set(options: &[u32]) -> Option<Tight> {
    let open = (0..options.len())
        .filter(|&member| several(options[member]))
        .fold(0u32, |set, member| set | 1 << member);
    let mut owner = [usize::MAX; TOWERS_SIZE];
    if open.count_ones() < 4
        || !members(open).all(|member| augment(options, member, &mut owner, &mut 0))
    {
        return None;
    }
    let union = |set: u32| members(set).fold(0, |union, member| union | options[member]);
    let closure = |member: usize| {
        let (mut set, mut fresh, mut used) = (0u32, 1u32 << member, 0);
        while fresh != 0 {
            let gained = union(fresh) & !used;
            (set, used) = (set | fresh, used | gained);
            fresh = members(gained).fold(0, |owners, option| {
                owners | 1u32.checked_shl(owner[option] as u32).unwrap_or(0)
            }) & !set;
        }
        let useful = set.count_ones() == used.count_ones() && union(open & !set) & used != 0;
        useful.then(|| Tight {
            members: set,
            options: used,
            rest: (open & !set, union(open) & !used),
        })
    };
    members(open)
        .filter_map(closure)
        .min_by_key(|tight| tight.members.count_ones().min(tight.rest.0.count_ones()))
}

fn augment(
    options: &[u32],
    member: usize,
    owner: &mut [usize; TOWERS_SIZE],
    tried: &mut u32,
) -> bool {
    members(options[member]).any(|option| {
        let fresh = *tried >> option & 1 == 0;
        *tried |= 1 << option;
        let freed =
            fresh && (owner[option] == usize::MAX || augment(options, owner[option], owner, tried));
        if freed {
            owner[option] = member;
        }
        freed
    })
}

impl Deducer {
    pub(super) fn subset(&mut self, group: usize) -> Option<Reason> {
        let size = self.rule.size();
        // Each park still to be placed is an option of its own.
        let placed_parks = self.groups[group]
            .iter()
            .filter(|&&cell| self.placed[cell] && self.candidates[cell] == 1)
            .count();
        let spare = usize::from(self.rule.parks).saturating_sub(placed_parks + 1);
        let mut options = [0; TOWERS_SIZE];
        for (options, &cell) in options.iter_mut().zip(&self.groups[group]) {
            let symbols = if self.placed[cell] {
                0
            } else {
                self.candidates[cell]
            };
            *options = symbols << spare | (symbols & 1) * below(spare);
        }
        let tight = tight_set(&options[..size])?;
        for at in members(tight.rest.0) {
            self.remove(self.groups[group][at], tight.options >> spare);
        }
        let hidden = tight.is_simpler_turned_round();
        let (positions, options) = if hidden {
            tight.rest
        } else {
            (tight.members, tight.options)
        };
        Some(Reason::Subset {
            group,
            positions,
            symbols: options >> spare,
            hidden,
        })
    }

    pub(super) fn x_wing(&mut self) -> Option<Reason> {
        let size = self.rule.size();
        members(self.rule.all_symbols() & !self.rule.repeated()).find_map(|symbol| {
            let mut columns = [0; TOWERS_SIZE];
            for (columns, row) in columns.iter_mut().zip(self.candidates.chunks(size)) {
                *columns = row
                    .iter()
                    .rev()
                    .fold(0, |set, candidates| set << 1 | candidates >> symbol & 1);
            }
            let tight = tight_set(&columns[..size])?;
            for row in members(tight.rest.0) {
                members(tight.options)
                    .for_each(|column| _ = self.remove(row * size + column, 1 << symbol));
            }
            let by_rows = !tight.is_simpler_turned_round();
            let (lines, crossing) = if by_rows {
                (tight.members, tight.options)
            } else {
                (tight.rest.1, tight.rest.0)
            };
            Some(Reason::XWing {
                symbol,
                lines,
                crossing,
                by_rows,
            })
        })
    }
}
