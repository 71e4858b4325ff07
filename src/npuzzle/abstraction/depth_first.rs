//! One iteration's depth-first search.
//!
//! The bound is never above the cost of a cheapest solution. So a solution has exactly `bound`
//! runs, and none of them undoes or continues the run before. For the same reason, a state below
//! which no solution was found has none in the runs that were left, however it is reached.
//!
//! A lookup judges all the children of a node together, so that their cache misses overlap. Only
//! those that it lets through go to the next lookup, and only those that all do are made on the
//! board. The stack is explicit, because on a large board a path may be too long for recursion.

use super::crossings::Crossings;
use super::dead_ends::DeadEnds;
use super::lookups::Lookup;
use super::packed::TileWord;
use crate::npuzzle::metric::Metric;
use crate::npuzzle::moves::Move;
use crate::npuzzle::pdb::prefetch;
use crate::npuzzle::position::Position;
use crate::npuzzle::tile_run::TileRun;
use crate::{Stats, Stop};
use std::ops::ControlFlow;

const TRIES_PER_POLL: u64 = 2048;

/// The single moves of some runs.
pub fn moves_of(runs: &[TileRun]) -> Vec<Move> {
    runs.iter().flat_map(|run| run.moves()).collect()
}

/// What the threads of an iteration share.
pub struct BoundedTree<'a> {
    pub start: &'a Position,
    pub metric: Metric,
    /// The most runs that a solution may have.
    pub bound: usize,
    /// As they are at the start.
    pub crossings: &'a Crossings,
    pub lookups: &'a [Lookup],
    pub dead_ends: Option<DeadEnds>,
    /// Called now and then. An error ends the search.
    pub poll: &'a (dyn Fn() -> Result<(), Stop> + Sync),
}

/// A node of the path that has been expanded.
struct Frame {
    /// Where its children start in [`TreeWalk::untried`].
    first_child: usize,
    /// The paths that had been visited when it was expanded.
    visits_before: u64,
}

/// One thread's place in the tree. Between calls, it stands at the start.
pub struct TreeWalk<'a> {
    tree: &'a BoundedTree<'a>,
    /// By the blank's cell and a move, the most tiles that a run can have.
    longest_runs: Vec<[u8; 4]>,
    /// By move, what it adds to the blank's cell.
    offsets: [isize; 4],
    path: Vec<TileRun>,
    position: Position,
    crossings: Crossings,
    /// The state's key among the dead ends, if there are any.
    key: u64,
    /// For each node of the path, its word in each lookup.
    words: Vec<TileWord>,
    /// For each node of the path, the children that have yet to be tried.
    untried: Vec<TileRun>,
    /// For each child of the node that is being expanded, its entry in one lookup.
    entries: Vec<&'a u8>,
    /// The children that have been made on the board.
    tries: u64,
    expanded: u64,
    generated: u64,
}

impl<'a> TreeWalk<'a> {
    pub fn new(tree: &'a BoundedTree<'a>) -> Self {
        let start = tree.start;
        let key = match &tree.dead_ends {
            Some(dead_ends) => dead_ends.key_of(start),
            None => 0,
        };
        Self {
            tree,
            longest_runs: (0..start.shape.cells())
                .map(|blank| TileRun::longest_by_move(start.shape, tree.metric, blank))
                .collect(),
            offsets: Move::ALL.map(|step| start.shape.offset(step)),
            path: Vec::new(),
            position: start.clone(),
            crossings: tree.crossings.clone(),
            key,
            words: tree.lookups.iter().map(|at| at.word_of(start)).collect(),
            untried: Vec::new(),
            entries: Vec::new(),
            tries: 0,
            expanded: 0,
            generated: 0,
        }
    }

    /// Visits each path of `length` runs that starts with `prefix` and that the lower bounds let
    /// through, until `visit` breaks. If the length is the bound, these are the solutions.
    ///
    /// The prefix is empty, or a path that an earlier call has visited.
    pub fn visit_paths(
        &mut self,
        prefix: &[TileRun],
        length: usize,
        visit: &mut dyn FnMut(&[TileRun]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        debug_assert!(prefix.len() <= length && length <= self.tree.bound);
        if prefix.len() == length {
            // This is the only path, so it makes no difference whether the visit breaks.
            let _ = visit(prefix);
            return Ok(());
        }
        for &run in prefix {
            self.push(run);
        }
        let ended = self.visit_below(length, visit);
        self.untried.clear();
        while !self.path.is_empty() {
            self.pop();
        }
        ended
    }

    /// Adds to `stats` the nodes since the last call.
    pub fn hand_in_counts(&mut self, stats: &mut Stats) {
        stats.expanded += std::mem::take(&mut self.expanded);
        stats.generated += std::mem::take(&mut self.generated);
    }

    fn visit_below(
        &mut self,
        length: usize,
        visit: &mut dyn FnMut(&[TileRun]) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let mut visits = 0;
        let mut frames = vec![self.expand(visits)];
        while let Some(frame) = frames.last() {
            if self.untried.len() == frame.first_child {
                if let Some(dead_ends) = &self.tree.dead_ends
                    && visits == frame.visits_before
                {
                    dead_ends.insert(self.key, self.runs_left());
                }
                frames.pop();
                if !frames.is_empty() {
                    self.pop();
                }
                continue;
            }

            let run = self.untried.pop().expect("the frame has a child left");
            self.push(run);
            if self.is_hopeless(run) {
                self.pop();
            } else if self.path.len() < length {
                frames.push(self.expand(visits));
            } else {
                visits += 1;
                if visit(&self.path).is_break() {
                    break;
                }
                self.pop();
            }
            self.tries += 1;
            if self.tries.is_multiple_of(TRIES_PER_POLL) {
                (self.tree.poll)()?;
            }
        }
        Ok(())
    }

    fn runs_left(&self) -> usize {
        self.tree.bound - self.path.len()
    }

    /// Whether the state after `run` is out of the goal's reach, for a reason other than a table.
    #[inline(always)]
    fn is_hopeless(&self, run: TileRun) -> bool {
        let runs_left = self.runs_left();
        if self.crossings.bound(1 - run.step.axis()) > runs_left {
            return true;
        }
        let dead_ends = self.tree.dead_ends.as_ref();
        dead_ends.is_some_and(|dead_ends| dead_ends.contains(self.key, runs_left))
    }

    /// Adds to the untried children those of the path's last node that the tables let through.
    fn expand(&mut self, visits: u64) -> Frame {
        let first_child = self.untried.len();
        let longest_runs = self.longest_runs[self.position.blank];
        for step in Move::ALL {
            if self.may_come_next(step) {
                for length in 1..=longest_runs[step as usize] {
                    self.untried.push(TileRun { step, length });
                }
            }
        }
        self.expanded += 1;
        self.generated += (self.untried.len() - first_child) as u64;

        // An entry says nothing of a state that meets the goal, as one after the last run must.
        if self.runs_left() > 1 {
            let first_word = self.words.len() - self.tree.lookups.len();
            for (at, lookup) in (first_word..).zip(self.tree.lookups) {
                self.drop_distant_children(first_child, lookup, self.words[at]);
            }
        }
        Frame {
            first_child,
            visits_before: visits,
        }
    }

    #[inline(always)]
    fn may_come_next(&self, step: Move) -> bool {
        let Some(last) = self.path.last() else {
            return true;
        };
        match self.tree.metric {
            Metric::Single => step != last.step.opposite(),
            Metric::Multi => step.axis() != last.step.axis(),
        }
    }

    /// Keeps those of the last node's children that one lookup lets through. `word` is the node's.
    #[inline(always)]
    fn drop_distant_children(&mut self, first_child: usize, lookup: &'a Lookup, word: TileWord) {
        let from = self.position.blank;
        self.entries.clear();
        for &run in &self.untried[first_child..] {
            let to = self.blank_after(run);
            let entry = lookup.entry(lookup.after_run(word, from, to), to, 1 - run.step.axis());
            prefetch(entry);
            self.entries.push(entry);
        }

        let runs_left = self.runs_left() - 1;
        let mut kept = first_child;
        for (child, &&distance) in (first_child..).zip(&self.entries) {
            self.untried[kept] = self.untried[child];
            kept += usize::from(usize::from(distance) <= runs_left);
        }
        self.untried.truncate(kept);
    }

    #[inline(always)]
    fn blank_after(&self, run: TileRun) -> usize {
        let offset = self.offsets[run.step as usize] * isize::from(run.length);
        self.position.blank.wrapping_add_signed(offset)
    }

    #[inline(always)]
    fn push(&mut self, run: TileRun) {
        let lookups = self.tree.lookups;
        let from = self.position.blank;
        let to = self.blank_after(run);
        for lookup in lookups {
            let word = self.words[self.words.len() - lookups.len()];
            self.words.push(lookup.after_run(word, from, to));
        }
        self.slide(run);
        self.path.push(run);
    }

    #[inline(always)]
    fn pop(&mut self) {
        let run = self.path.pop().expect("the path has a run");
        self.slide(run.opposite());
        self.words
            .truncate(self.words.len() - self.tree.lookups.len());
    }

    #[inline(always)]
    fn slide(&mut self, TileRun { step, length }: TileRun) {
        for _ in 0..length {
            let blank = self.position.blank;
            let source = blank.wrapping_add_signed(self.offsets[step as usize]);
            let home = usize::from(self.position.homes[source]);
            self.crossings.slide(step, home);
            if let Some(dead_ends) = &self.tree.dead_ends {
                self.key = dead_ends.key_after(self.key, home, source, blank);
            }
            self.position.shift(source);
        }
    }
}
