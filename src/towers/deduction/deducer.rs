//! The pencil marks, and the loop that finds the easiest next step.
//!
//! A technique looks at a group again only once one of its cells has changed.

use super::{Level, Technique};
use crate::Budget;
use crate::base::bits::{members, several, smallest};
use crate::base::outcome::Stoppable;
use crate::towers::line::{Effort, Filter, LineRule};
use crate::towers::{Puzzle, Side};

/// A set of groups, numbered as in [`Rules::groups`](crate::towers::Rules::groups).
type Groups = u128;

/// A count and the line that it looks along.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    pub side: Side,
    pub index: usize,
    pub count: usize,
}

/// What a step rests on.
pub(super) enum Reason {
    One(Sight),
    All(Sight),
    Facing(Sight, Sight),
    NakedSingle,
    HiddenSingle {
        group: usize,
    },
    EdgeLimit(Sight),
    NearlySatisfied {
        sight: Sight,
        front: usize,
    },
    Arrangements(Sight),
    /// The cells at these positions use up these symbols; or if `hidden`, are the only ones left for them.
    Subset {
        group: usize,
        positions: u32,
        symbols: u32,
        hidden: bool,
    },
    /// In these rows the symbol is confined to these columns, or the other way round.
    XWing {
        symbol: usize,
        lines: u32,
        crossing: u32,
        by_rows: bool,
    },
    /// If the first cell is not `symbol`, each is forced in turn to the symbol beside it.
    Chain {
        symbol: usize,
        links: Vec<(usize, usize)>,
    },
}

pub struct Deducer {
    pub(super) rule: LineRule,
    pub(super) groups: Vec<Vec<usize>>,
    pub(super) groups_of: Vec<Groups>,
    /// By row, then by column: the counts at its two ends.
    counts: Vec<[usize; 2]>,
    pub(super) candidates: Vec<u32>,
    pub(super) placed: Vec<bool>,
    open: usize,
    /// By technique, the groups that it has yet to look at; and those that changed since it was last asked.
    pending: [Groups; Technique::ALL.len()],
    changed: Groups,
    /// When explaining: each change as cell, symbols, and whether they were placed or removed.
    pub(super) log: Option<Vec<(usize, u32, bool)>>,
    pub(super) filters: (Filter<u8, 8>, Filter<u16, 16>, Filter<u32, 32>),
}

fn each(groups: Groups) -> impl Iterator<Item = usize> {
    members(groups as u64).chain(members((groups >> 64) as u64).map(|group| group + 64))
}

impl Deducer {
    /// A deducer for puzzles of this size and rules.
    pub fn new(puzzle: &Puzzle) -> Self {
        let groups = puzzle.rules().groups(puzzle.size());
        let mut groups_of = vec![0; puzzle.size().pow(2)];
        for (index, group) in groups.iter().enumerate() {
            group.iter().for_each(|&cell| groups_of[cell] |= 1 << index);
        }
        Self {
            rule: LineRule::of(puzzle),
            counts: Vec::new(),
            candidates: vec![0; groups_of.len()],
            placed: vec![false; groups_of.len()],
            open: 0,
            pending: Default::default(),
            changed: 0,
            log: None,
            filters: (
                Filter::new(Effort::Exact),
                Filter::new(Effort::Exact),
                Filter::new(Effort::Exact),
            ),
            groups,
            groups_of,
        }
    }

    /// Starts over from the puzzle's clues.
    pub fn start(&mut self, puzzle: &Puzzle, explaining: bool) {
        let ends = |near: Side, far: Side| {
            (0..puzzle.size())
                .map(move |index| [near, far].map(|side| puzzle.count(side, index).unwrap_or(0)))
        };
        self.counts.clear();
        self.counts
            .extend(ends(Side::Left, Side::Right).chain(ends(Side::Top, Side::Bottom)));
        self.candidates.fill(self.rule.all_symbols());
        self.placed.fill(false);
        self.open = self.placed.len();
        for (cell, height) in puzzle.givens() {
            (self.candidates[cell], self.placed[cell]) = (1 << (height - self.rule.lowest()), true);
            self.open -= 1;
        }
        for group in 0..self.groups.len() {
            self.clear_used(group);
        }
        self.pending.fill((1 << self.groups.len()) - 1);
        self.log = explaining.then(Vec::new);
    }

    /// Deduces from the puzzle's clues until `done`, and gives the hardest level used; `None` if it gets stuck.
    pub fn run(
        &mut self,
        puzzle: &Puzzle,
        ceiling: Level,
        budget: &Budget,
        done: impl Fn(&Self) -> bool,
    ) -> Stoppable<Option<Level>> {
        budget.check()?;
        self.start(puzzle, false);
        let mut hardest = Level::Easy;
        while !done(self) {
            let Some((technique, _)) = self.step(ceiling) else {
                return Ok(None);
            };
            hardest = hardest.max(technique.level());
            if technique == Technique::Arrangements {
                budget.check()?;
            }
        }
        Ok(Some(hardest))
    }

    pub fn is_solved(&self) -> bool {
        self.open == 0
    }

    pub fn is_placed(&self, cell: usize) -> bool {
        self.placed[cell]
    }

    /// How many candidates are still to be ruled out.
    pub fn doubt(&self) -> usize {
        self.candidates
            .iter()
            .map(|set| set.count_ones().saturating_sub(1) as usize)
            .sum()
    }

    /// Applies the easiest technique, up to the level, that changes anything.
    pub(super) fn step(&mut self, ceiling: Level) -> Option<(Technique, Reason)> {
        let changed = std::mem::take(&mut self.changed);
        // The first two rest on the counts alone, so one look is enough.
        self.pending[2..]
            .iter_mut()
            .for_each(|pending| *pending |= changed);
        for (at, &technique) in Technique::ALL
            .iter()
            .enumerate()
            .take_while(|(_, technique)| technique.level() <= ceiling)
        {
            while self.pending[at] != 0 {
                let group = self.pending[at].trailing_zeros() as usize;
                if let Some(reason) = self.apply(technique, group) {
                    return Some((technique, reason));
                }
                // The last two look at the whole grid.
                self.pending[at] &= if technique.level() == Level::Extreme {
                    0
                } else {
                    !(1 << group)
                };
            }
        }
        None
    }

    fn apply(&mut self, technique: Technique, group: usize) -> Option<Reason> {
        let mut sights = self.sights(group).into_iter().flatten();
        match technique {
            Technique::OneOrAll => sights.find_map(|sight| self.one_or_all(sight)),
            Technique::FacingCounts => self.facing_counts(sights.next()?, sights.next()?),
            Technique::NakedSingle => self.naked_single(group),
            Technique::HiddenSingle => self.hidden_single(group),
            Technique::EdgeLimit => sights.find_map(|sight| self.edge_limit(sight)),
            Technique::NearlySatisfied => sights.find_map(|sight| self.nearly_satisfied(sight)),
            Technique::Subset => self.subset(group),
            Technique::Arrangements => sights.find_map(|sight| self.arrangements(sight)),
            Technique::XWing => self.x_wing(),
            Technique::ForcingChain => self.forcing_chain(),
        }
    }

    fn sights(&self, group: usize) -> [Option<Sight>; 2] {
        let size = self.rule.size();
        let (sides, index) = if group < size {
            ([Side::Left, Side::Right], group)
        } else {
            ([Side::Top, Side::Bottom], group - size)
        };
        let counts = self.counts.get(group).unwrap_or(&[0; 2]);
        [0, 1].map(|end| {
            (counts[end] > 0).then_some(Sight {
                side: sides[end],
                index,
                count: counts[end],
            })
        })
    }

    /// Rules out symbols; true if any was still possible.
    pub(super) fn remove(&mut self, cell: usize, symbols: u32) -> bool {
        let removed = self.candidates[cell] & symbols;
        if removed != 0 {
            self.candidates[cell] ^= removed;
            self.changed |= self.groups_of[cell];
            self.log
                .iter_mut()
                .for_each(|log| log.push((cell, removed, false)));
        }
        removed != 0
    }

    /// Places a symbol; true unless the cell was placed already.
    pub(super) fn place(&mut self, cell: usize, symbol: usize) -> bool {
        if std::mem::replace(&mut self.placed[cell], true) {
            return false;
        }
        self.candidates[cell] = 1 << symbol;
        self.open -= 1;
        self.changed |= self.groups_of[cell];
        self.log
            .iter_mut()
            .for_each(|log| log.push((cell, 1 << symbol, true)));
        each(self.groups_of[cell]).for_each(|group| self.clear_used(group));
        true
    }

    /// Removes from a group's open cells the symbols that its placed cells use up.
    fn clear_used(&mut self, group: usize) {
        let (mut used, mut parks) = (0, 0);
        for &cell in &self.groups[group] {
            let symbol = if self.placed[cell] {
                self.candidates[cell]
            } else {
                0
            };
            (used, parks) = (used | symbol, parks + (symbol & 1));
        }
        used &= if parks < self.rule.parks.into() {
            !1
        } else {
            !0
        };
        for &cell in &self.groups[group] {
            let removed = if self.placed[cell] {
                0
            } else {
                self.candidates[cell] & used
            };
            self.candidates[cell] ^= removed;
            self.changed |= if removed == 0 {
                0
            } else {
                self.groups_of[cell]
            };
        }
    }

    fn naked_single(&mut self, group: usize) -> Option<Reason> {
        let is_single = |&cell: &usize| {
            !self.placed[cell] && self.candidates[cell] != 0 && !several(self.candidates[cell])
        };
        let cell = self.groups[group].iter().copied().find(is_single)?;
        self.place(cell, smallest(self.candidates[cell]))
            .then_some(Reason::NakedSingle)
    }

    fn hidden_single(&mut self, group: usize) -> Option<Reason> {
        let (mut once, mut twice, mut parks) = (0, 0, 0);
        for &cell in &self.groups[group] {
            let symbols = self.candidates[cell];
            (twice, once, parks) = (
                twice | once & symbols,
                once | symbols,
                parks + (symbols & 1),
            );
        }
        let needed =
            once & !twice | self.rule.repeated() & u32::from(parks == u32::from(self.rule.parks));
        let cell = self.groups[group]
            .iter()
            .copied()
            .find(|&cell| !self.placed[cell] && self.candidates[cell] & needed != 0)?;
        self.place(cell, smallest(self.candidates[cell] & needed))
            .then_some(Reason::HiddenSingle { group })
    }
}
