//! Depth-first search under a bound, a batch of nodes at a time, for pattern databases and
//! uniform prices.
//!
//! A search of one node at a time waits on memory and mispredicts at every turn. Here each depth
//! holds the children of one batch from the depth above, which [`batch`] has evaluated together.
//! Only the children that one orientation lets through are looked up in the other.
//!
//! [`DepthFirstSearch`](super::depth_first::DepthFirstSearch) is the plain twin that tests hold it
//! to.

use super::automaton::{ALL_MOVES, History, MoveSet};
use super::batch::{self, BATCH_SIZE, BatchNode, ChildLookup, MAX_CHILDREN, TileLookup};
use super::iteration::{EarlyExit, Iteration, IterationCounts, SubtreeSearch, Wanted};
use super::pattern_sums::PatternSums;
use crate::npuzzle::Move;
use crate::npuzzle::pdb::PADDED_CELLS;
use std::array::from_fn;

const BATCHES_PER_POLL: u64 = 1024;

/// The children of one batch. Those in `expanded..count` have yet to be parents in their turn, and
/// while there are any, `expanded` is a multiple of [`BATCH_SIZE`].
#[derive(Clone)]
struct BatchLevel<N> {
    nodes: Box<[N; MAX_CHILDREN]>,
    count: usize,
    expanded: usize,
}

impl<N: Copy> BatchLevel<N> {
    fn filled_with(node: N, count: usize) -> Self {
        Self {
            nodes: Box::new([node; MAX_CHILDREN]),
            count,
            expanded: 0,
        }
    }
}

#[derive(Clone)]
pub struct BatchedSearch<'a, const ORIENTATIONS: usize, const PATTERNS: usize, const CELLS: usize> {
    iteration: &'a Iteration<'a>,
    /// By orientation and the tile's home.
    tiles: Box<[[TileLookup<'a>; PADDED_CELLS]; ORIENTATIONS]>,
    root: BatchNode<ORIENTATIONS, PATTERNS, CELLS>,
    /// By the blank's cell and a legal move: the cell whose tile makes it.
    sources: [[u8; 4]; PADDED_CELLS],
    /// By depth.
    levels: Vec<BatchLevel<BatchNode<ORIENTATIONS, PATTERNS, CELLS>>>,
    /// By orientation and id: the children of the batch that is being expanded.
    lookups: Box<[[ChildLookup<'a>; MAX_CHILDREN]; ORIENTATIONS]>,
    counts: IterationCounts,
}

impl<'a, const ORIENTATIONS: usize, const PATTERNS: usize, const CELLS: usize>
    BatchedSearch<'a, ORIENTATIONS, PATTERNS, CELLS>
{
    /// The sums must stand at the iteration's start.
    pub fn new(iteration: &'a Iteration<'a>, sums: &PatternSums<'a, ORIENTATIONS>) -> Self {
        let start = iteration.start;
        debug_assert!(iteration.bound <= batch::MAX_BOUND);
        debug_assert!(start.shape.cells() <= CELLS);

        let mut homes = [0; CELLS];
        let mut sources = [[0; 4]; PADDED_CELLS];
        for (cell, &home) in start.homes.iter().enumerate() {
            homes[cell] = home as u8;
            for (step, source) in start.shape.moves(cell) {
                sources[cell][step as usize] = source as u8;
            }
        }
        let root = BatchNode {
            cursors: sums.cursors.map(|padded| from_fn(|at| padded[at])),
            homes,
            history: History::default(),
            sums: sums.sums.map(|sum| sum as u8),
            blank: start.blank as u8,
            parent: 0,
            step: 0,
        };
        let tile_lookups = |orientation: usize| {
            sums.tiles[orientation].map(|tile| TileLookup {
                table: sums.tables[usize::from(tile.pattern)],
                tile,
                directions: sums.directions[orientation],
            })
        };
        Self {
            iteration,
            tiles: Box::new(from_fn(tile_lookups)),
            root,
            sources,
            levels: vec![BatchLevel::filled_with(root, 1)],
            lookups: Box::new([[ChildLookup::default(); MAX_CHILDREN]; ORIENTATIONS]),
            counts: IterationCounts::default(),
        }
    }

    /// Fills the level below `depth` from the next batch of its nodes, making only the moves in
    /// `only`. It says whether any child is the goal.
    fn expand_batch(&mut self, depth: usize, only: MoveSet) -> bool {
        if self.levels.len() < depth + 2 {
            self.levels.push(BatchLevel::filled_with(self.root, 0));
        }
        let [parents, children] = &mut self.levels[depth..depth + 2] else {
            unreachable!("the range holds two levels");
        };
        let first = parents.expanded;
        debug_assert!(first.is_multiple_of(BATCH_SIZE));
        let size = BATCH_SIZE.min(parents.count - first);
        parents.expanded += size;
        let (batches, _) = parents.nodes.as_chunks::<BATCH_SIZE>();
        let batch = &batches[first / BATCH_SIZE];

        // List the children. Four ids are written for each parent, and the next parent overwrites
        // those that are too many.
        let mut ids = [0; MAX_CHILDREN + 4];
        let mut count = 0;
        for (place, parent) in (0..).zip(&batch[..size]) {
            let blank = usize::from(parent.blank);
            let moves = self.iteration.moves_to_try(blank, parent.history) & only;
            let (new_ids, length) = batch::child_ids(place, moves);
            ids[count % MAX_CHILDREN..][..4].copy_from_slice(&new_ids);
            count += length;
        }
        self.counts.expanded += size as u64;
        self.counts.generated += count as u64;

        // Keep those that are within the bound in every orientation.
        let max_sum = self.iteration.bound.saturating_sub(depth as u64 + 1) as u8;
        for orientation in 0..ORIENTATIONS {
            let ids = &mut ids[..count];
            let tiles = &self.tiles[orientation];
            let lookups = &mut self.lookups[orientation];
            batch::find_transitions(batch, ids, orientation, &self.sources, tiles, lookups);
            batch::follow_transitions(ids, tiles, lookups);
            count = batch::keep_within_bound(ids, max_sum, lookups);
        }

        // Make them into nodes. Here `min`, like `%`, changes no index and spares a bounds check.
        children.count = count;
        children.expanded = 0;
        let mut has_goal = false;
        for (child, &id) in children.nodes.iter_mut().zip(&ids[..count]) {
            let parent = &batch[batch::parent_of(id)];
            let step = batch::move_of(id);
            *child = *parent;
            for orientation in 0..ORIENTATIONS {
                let lookup = &self.lookups[orientation][usize::from(id)];
                let pattern = usize::from(lookup.pattern).min(PATTERNS - 1);
                child.cursors[orientation][pattern] = lookup.cursor;
                child.sums[orientation] = lookup.sum;
            }
            let lookup = &self.lookups[0][usize::from(id)];
            child.homes[usize::from(parent.blank).min(CELLS - 1)] = lookup.home;
            child.blank = self.sources[usize::from(parent.blank) % PADDED_CELLS][step];
            child.history = self.iteration.automaton.after(parent.history, step);
            child.parent = (first + batch::parent_of(id)) as u8;
            child.step = step as u8;
            has_goal |= lookup.sum == 0;
        }
        has_goal
    }

    /// Hands over the paths to the goals among the nodes at a depth.
    #[cold]
    fn take_goals(&self, depth: usize, wanted: &mut Wanted<'_>) -> Result<(), EarlyExit> {
        let level = &self.levels[depth];
        for (place, node) in level.nodes[..level.count].iter().enumerate() {
            if node.sums[0] == 0 {
                wanted.take(self.path(depth, place as u8))?;
            }
        }
        Ok(())
    }

    /// The moves that lead to a node.
    fn path(&self, depth: usize, mut place: u8) -> Vec<Move> {
        let mut moves = Vec::new();
        for level in self.levels[1..=depth].iter().rev() {
            let node = &level.nodes[usize::from(place)];
            moves.push(Move::ALL[usize::from(node.step)]);
            place = node.parent;
        }
        moves.reverse();
        moves
    }
}

impl<const ORIENTATIONS: usize, const PATTERNS: usize, const CELLS: usize> SubtreeSearch
    for BatchedSearch<'_, ORIENTATIONS, PATTERNS, CELLS>
{
    /// The nodes along the prefix are expanded, and counted, like any others.
    fn search_below(&mut self, prefix: &[Move], wanted: &mut Wanted<'_>) -> Result<(), EarlyExit> {
        if self.root.sums[0] == 0 {
            return wanted.take(Vec::new());
        }
        self.levels[0].expanded = 0;
        let mut depth = 0;
        let mut batches: u64 = 0;
        loop {
            let level = &self.levels[depth];
            if level.expanded == level.count {
                if depth == 0 {
                    return self.iteration.poll(self.counts.generated);
                }
                depth -= 1;
                continue;
            }
            let only = match prefix.get(depth) {
                Some(&step) => 1 << (step as u8),
                None => ALL_MOVES,
            };
            let has_goal = self.expand_batch(depth, only);
            depth += 1;
            if has_goal {
                self.take_goals(depth, wanted)?;
            }
            batches += 1;
            if batches.is_multiple_of(BATCHES_PER_POLL) {
                self.iteration.poll(self.counts.generated)?;
            }
        }
    }

    fn take_counts(&mut self) -> IterationCounts {
        // A move changes each sum by one, so cost plus estimate rises in steps of two.
        IterationCounts {
            next_bound: self.iteration.bound + 2,
            ..std::mem::take(&mut self.counts)
        }
    }
}
