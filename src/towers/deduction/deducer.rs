//! The loop that finds the easiest next step.
//!
//! A technique looks at a group again only once one of the group's cells has changed.

use super::arrangements::LineFilters;
use super::marks::{GroupSet, PencilMarks};
use super::rating::Rating;
use super::reason::{Reason, Sight};
use super::technique::{Level, Technique};
use super::{chains, counts, direct, sets, singles};
use crate::Budget;
use crate::base::outcome::Stoppable;
use crate::towers::{Puzzle, Side};

/// The techniques that define the levels, easiest first.
const GRADING_ORDER: &[Technique] = &[
    Technique::OneOrAll,
    Technique::FacingCounts,
    Technique::NakedSingle,
    Technique::HiddenSingle,
    Technique::EdgeLimit,
    Technique::NearlySatisfied,
    Technique::Subset,
    Technique::Arrangements,
    Technique::XWing,
    Technique::ForcingChain,
];

/// The same with the direct rules, which reach nothing more but are easier to follow.
const EXPLAINING_ORDER: &[Technique] = &[
    Technique::OneOrAll,
    Technique::FacingCounts,
    Technique::NakedSingle,
    Technique::HiddenSingle,
    Technique::EdgeLimit,
    Technique::NearlySatisfied,
    Technique::CountOfTwo,
    Technique::CountMet,
    Technique::Staircase,
    Technique::Subset,
    Technique::Arrangements,
    Technique::XWing,
    Technique::ForcingChain,
];

/// In either order, the techniques before this one rest on the counts alone, so they look at each
/// line just once.
const FIRST_TO_READ_MARKS: usize = Technique::NakedSingle as usize;

/// The sides at the two ends of a row, and of a column.
const ROW_ENDS: [Side; 2] = [Side::Left, Side::Right];
const COLUMN_ENDS: [Side; 2] = [Side::Top, Side::Bottom];

pub struct Deducer {
    pub(super) marks: PencilMarks,
    /// By row, then by column: the counts at its two ends, 0 if unknown.
    counts: Vec<[usize; 2]>,
    /// By a technique's place in the order: the groups that it has yet to look at.
    pending: [GroupSet; EXPLAINING_ORDER.len()],
    pub(super) filters: LineFilters,
    /// Whether the steps are to be those that are easiest to follow, not the quickest to find.
    is_explaining: bool,
}

impl Deducer {
    /// A deducer for puzzles of this size and rules.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            marks: PencilMarks::new(puzzle),
            counts: Vec::new(),
            pending: Default::default(),
            filters: LineFilters::new(),
            is_explaining: false,
        }
    }

    /// The level of a puzzle that is known to be unique.
    pub fn grade(&mut self, puzzle: &Puzzle, budget: &Budget) -> Stoppable<Level> {
        let hardest = self.run(puzzle, Level::Extreme, budget, Self::is_solved)?;
        Ok(hardest.unwrap_or(Level::Unreasonable))
    }

    /// The level and score of a puzzle that is known to be unique, by the steps that an
    /// explanation takes.
    pub fn rate(&mut self, puzzle: &Puzzle, budget: &Budget) -> Stoppable<Rating> {
        self.start_explaining(puzzle);
        let mut used = Vec::new();
        while !self.is_solved() {
            budget.check()?;
            let Some((technique, _)) = self.step(Level::Extreme) else {
                break;
            };
            used.push(technique);
        }
        Ok(Rating::of(used, self.marks.open_cells()))
    }

    /// Deduces from the puzzle's clues, by techniques up to the `ceiling`, until `is_done`. Gives
    /// the hardest level used, or `None` if it gets stuck.
    pub fn run(
        &mut self,
        puzzle: &Puzzle,
        ceiling: Level,
        budget: &Budget,
        is_done: impl Fn(&Self) -> bool,
    ) -> Stoppable<Option<Level>> {
        budget.check()?;
        self.start(puzzle);
        let mut hardest = Level::Easy;
        while !is_done(self) {
            let Some((technique, _)) = self.step(ceiling) else {
                return Ok(None);
            };
            hardest = hardest.max(technique.level());
            // This is the only technique that can take long.
            if technique == Technique::Arrangements {
                budget.check()?;
            }
        }
        Ok(Some(hardest))
    }

    pub fn is_solved(&self) -> bool {
        self.marks.is_solved()
    }

    pub fn is_placed(&self, cell: usize) -> bool {
        self.marks.placed[cell]
    }

    /// How many candidates are still to be ruled out.
    pub fn surplus_candidates(&self) -> usize {
        let surplus = |symbols: &u32| symbols.count_ones().saturating_sub(1) as usize;
        self.marks.candidates.iter().map(surplus).sum()
    }

    /// Starts over from the puzzle's clues, to take the steps that are easiest to follow.
    pub(super) fn start_explaining(&mut self, puzzle: &Puzzle) {
        self.start(puzzle);
        self.is_explaining = true;
    }

    /// Goes on from marks in which no technique finds anything.
    pub(super) fn resume(&mut self, stuck: &PencilMarks) {
        self.marks = stuck.clone();
        self.marks.take_changed_groups();
        self.pending.fill(0);
    }

    /// Starts over from the puzzle's clues.
    fn start(&mut self, puzzle: &Puzzle) {
        self.is_explaining = false;
        self.counts.clear();
        for ends in [ROW_ENDS, COLUMN_ENDS] {
            for index in 0..puzzle.size() {
                self.counts
                    .push(ends.map(|side| puzzle.count(side, index).unwrap_or(0)));
            }
        }
        self.marks.reset(puzzle);
        let every_group = (1 << self.marks.groups.len()) - 1;
        self.pending.fill(every_group);
    }

    /// Applies the easiest technique, up to the `ceiling`, that changes anything.
    pub(super) fn step(&mut self, ceiling: Level) -> Option<(Technique, Reason)> {
        let changed = self.marks.take_changed_groups();
        let order = if self.is_explaining {
            EXPLAINING_ORDER
        } else {
            GRADING_ORDER
        };
        for pending in &mut self.pending[FIRST_TO_READ_MARKS..order.len()] {
            *pending |= changed;
        }
        for (at, &technique) in order.iter().enumerate() {
            if technique.level() > ceiling {
                break;
            }
            let reads_whole_grid = matches!(technique, Technique::XWing | Technique::ForcingChain);
            while self.pending[at] != 0 {
                let group = self.pending[at].trailing_zeros() as usize;
                if let Some(reason) = self.apply(technique, group) {
                    return Some((technique, reason));
                }
                if reads_whole_grid {
                    self.pending[at] = 0;
                } else {
                    self.pending[at] &= !(1 << group);
                }
            }
        }
        None
    }

    fn apply(&mut self, technique: Technique, group: usize) -> Option<Reason> {
        let [near, far] = self.sights(group);
        let mut sights = [near, far].into_iter().flatten();
        let marks = &mut self.marks;
        match technique {
            Technique::OneOrAll => sights.find_map(|sight| counts::one_or_all(marks, sight)),
            Technique::FacingCounts => counts::facing_counts(marks, near?, far?),
            Technique::NakedSingle => singles::naked_single(marks, group),
            Technique::HiddenSingle => singles::hidden_single(marks, group),
            Technique::EdgeLimit => sights.find_map(|sight| counts::edge_limit(marks, sight)),
            Technique::NearlySatisfied => {
                sights.find_map(|sight| counts::nearly_satisfied(marks, sight))
            }
            Technique::CountOfTwo => sights.find_map(|sight| direct::count_of_two(marks, sight)),
            Technique::CountMet => sights.find_map(|sight| direct::count_met(marks, sight)),
            Technique::Staircase => sights.find_map(|sight| direct::staircase(marks, sight)),
            Technique::Subset => sets::subset(marks, group),
            Technique::Arrangements => {
                sights.find_map(|sight| self.filters.arrangements(marks, sight))
            }
            Technique::XWing => sets::x_wing(marks),
            Technique::ForcingChain if self.is_explaining => chains::shortest_chain(marks),
            Technique::ForcingChain => chains::first_chain(marks),
            // These need a solution, and are in neither order.
            Technique::Trial | Technique::Reveal | Technique::Choice => None,
        }
    }

    /// The known counts of these groups.
    pub(super) fn sights_of(&self, groups: impl Iterator<Item = usize>) -> Vec<Sight> {
        groups
            .flat_map(|group| self.sights(group))
            .flatten()
            .collect()
    }

    /// The known counts at the two ends of a group. Diagonals and boxes have none.
    pub(super) fn sights(&self, group: usize) -> [Option<Sight>; 2] {
        let Some(counts) = self.counts.get(group) else {
            return [None, None];
        };
        let size = self.marks.rule.size();
        let (sides, index) = if group < size {
            (ROW_ENDS, group)
        } else {
            (COLUMN_ENDS, group - size)
        };
        [0, 1].map(|end| match counts[end] {
            0 => None,
            count => Some(Sight {
                side: sides[end],
                index,
                count,
            }),
        })
    }
}
