//! Depth-first search under a bound, a batch of nodes at a time, for pattern databases and
//! uniform prices.
//!
//! A search of one node at a time waits on memory and mispredicts at every turn. Here the first
//! level holds the roots of some subtrees, and each other level holds the children of one batch
//! from the level above, which [`batch`] has evaluated together. Only the children that one view
//! lets through are looked up in the next.
//!
//! [`DepthFirstSearch`](super::depth_first::DepthFirstSearch) is the plain twin that tests hold it
//! to.

use super::batch::{self, BATCH_SIZE, BatchNode, ChildLookup, MAX_CHILDREN, MovedTile, MovedTiles};
use super::iteration::{EarlyExit, Iteration, IterationCounts, Wanted};
use super::views::Views;
use crate::npuzzle::Move;
use crate::npuzzle::pdb::PADDED_CELLS;

const BATCHES_PER_POLL: u64 = 1024;

/// Nodes that are equally far below their roots. Those from `expanded` on have yet to be parents.
#[derive(Clone)]
struct BatchLevel<N> {
    nodes: Vec<N>,
    expanded: usize,
}

impl<N> BatchLevel<N> {
    fn new() -> Self {
        Self {
            nodes: Vec::with_capacity(MAX_CHILDREN),
            expanded: 0,
        }
    }

    fn is_finished(&self) -> bool {
        self.expanded == self.nodes.len()
    }

    fn clear(&mut self) {
        self.nodes.clear();
        self.expanded = 0;
    }
}

#[derive(Clone)]
pub struct BatchedSearch<'a, const CHOSEN: usize, const PATTERNS: usize, const CELLS: usize> {
    iteration: &'a Iteration<'a>,
    views: &'a Views<'a>,
    /// By the blank's cell and a legal move: the cell whose tile makes it.
    sources: [[u8; 4]; PADDED_CELLS],
    /// By the depth below the roots.
    levels: Vec<BatchLevel<BatchNode<CHOSEN, PATTERNS, CELLS>>>,
    /// The paths to the roots, end to end. Each is as long as its root is deep.
    root_paths: Vec<Move>,
    /// For the batch that is being expanded.
    tiles: MovedTiles,
    /// By a node's choice of view and id: the children of the batch that is being expanded.
    lookups: Box<[[ChildLookup<'a>; MAX_CHILDREN]; CHOSEN]>,
    batches: u64,
    counts: IterationCounts,
}

impl<'a, const CHOSEN: usize, const PATTERNS: usize, const CELLS: usize>
    BatchedSearch<'a, CHOSEN, PATTERNS, CELLS>
{
    pub fn new(iteration: &'a Iteration<'a>, views: &'a Views<'a>) -> Self {
        debug_assert!(iteration.bound <= batch::MAX_BOUND);
        let shape = iteration.start.shape;
        let mut sources = [[0; 4]; PADDED_CELLS];
        for (blank, sources) in sources[..shape.cells()].iter_mut().enumerate() {
            for (step, source) in shape.moves(blank) {
                sources[step as usize] = source as u8;
            }
        }
        let unused = ChildLookup::unused(&views.tables[0]);
        Self {
            iteration,
            views,
            sources,
            levels: vec![BatchLevel::new()],
            root_paths: Vec::new(),
            tiles: [MovedTile::default(); MAX_CHILDREN],
            lookups: Box::new([[unused; MAX_CHILDREN]; CHOSEN]),
            batches: 0,
            counts: IterationCounts::default(),
        }
    }

    /// Takes a node within the bound, and the path to it. Its subtree is searched as soon as there
    /// is a batch of roots, or else by [`search_roots`](Self::search_roots).
    pub fn add_root(
        &mut self,
        root: BatchNode<CHOSEN, PATTERNS, CELLS>,
        path: &[Move],
        wanted: &mut Wanted<'_>,
    ) -> Result<(), EarlyExit> {
        debug_assert_eq!(path.len(), usize::from(root.depth));
        self.levels[0].nodes.push(root);
        self.root_paths.extend_from_slice(path);
        if self.levels[0].nodes.len() < BATCH_SIZE {
            return Ok(());
        }
        self.search_roots(wanted)
    }

    /// Searches below the roots that are waiting, and forgets them.
    pub fn search_roots(&mut self, wanted: &mut Wanted<'_>) -> Result<(), EarlyExit> {
        let ended = self.search_levels(wanted);
        self.levels[0].clear();
        self.root_paths.clear();
        ended
    }

    /// The work done since the last call.
    pub fn take_counts(&mut self) -> IterationCounts {
        std::mem::take(&mut self.counts)
    }

    fn search_levels(&mut self, wanted: &mut Wanted<'_>) -> Result<(), EarlyExit> {
        self.take_goals(0, wanted)?;
        let mut level = 0;
        loop {
            if self.levels[level].is_finished() {
                if level == 0 {
                    return self.iteration.poll(self.counts.generated);
                }
                level -= 1;
                continue;
            }
            let has_goal = self.expand_batch(level);
            level += 1;
            if has_goal {
                self.take_goals(level, wanted)?;
            }
            self.batches += 1;
            if self.batches.is_multiple_of(BATCHES_PER_POLL) {
                self.iteration.poll(self.counts.generated)?;
            }
        }
    }

    /// Fills the level below from a level's next batch, and says whether any child is the goal.
    fn expand_batch(&mut self, level: usize) -> bool {
        if self.levels.len() < level + 2 {
            self.levels.push(BatchLevel::new());
        }
        let [parents, children] = &mut self.levels[level..level + 2] else {
            unreachable!("the range holds two levels");
        };
        let first = parents.expanded;
        parents.expanded = parents.nodes.len().min(first + BATCH_SIZE);
        let batch = &parents.nodes[first..parents.expanded];

        // List the children. Four ids are written for each parent, and the next parent overwrites
        // those that are too many.
        let mut ids = [0; MAX_CHILDREN + 4];
        let mut count = 0;
        for (place, parent) in (0..).zip(batch) {
            let blank = usize::from(parent.blank);
            let moves = self.iteration.moves_to_try(blank, parent.history);
            let (new_ids, length) = batch::child_ids(place, moves);
            ids[count % MAX_CHILDREN..][..4].copy_from_slice(&new_ids);
            count += length;
        }
        self.counts.expanded += batch.len() as u64;
        self.counts.generated += count as u64;

        batch::find_tiles(batch, &ids[..count], &self.sources, &mut self.tiles);

        // Keep those that are within the bound in each of their views.
        for (choice, lookups) in self.lookups.iter_mut().enumerate() {
            let ids = &mut ids[..count];
            batch::find_transitions(batch, ids, choice, &self.tiles, self.views, lookups);
            batch::follow_transitions(ids, lookups);
            count = batch::keep_within_bound(ids, self.iteration.bound as u8, lookups);
        }

        // Make them into nodes. Here `min`, like `%`, changes no index and spares a bounds check.
        let ids = &ids[..count];
        children.clear();
        let copies = ids.iter().map(|&id| batch[batch::parent_of(id)]);
        children.nodes.extend(copies);
        let mut has_goal = false;
        for (child, &id) in children.nodes.iter_mut().zip(ids) {
            let step = batch::move_of(id);
            for (choice, lookups) in self.lookups.iter().enumerate() {
                let lookup = &lookups[usize::from(id)];
                let pattern = usize::from(lookup.pattern).min(PATTERNS - 1);
                child.cursors[choice][pattern] = lookup.cursor;
                child.totals[choice] = lookup.total;
            }
            let tile = self.tiles[usize::from(id)];
            child.homes[usize::from(child.blank).min(CELLS - 1)] = tile.home;
            child.blank = tile.source;
            child.history = self.iteration.automaton.after(child.history, step);
            child.depth += 1;
            child.parent = (first + batch::parent_of(id)) as u8;
            child.step = step as u8;
            has_goal |= child.is_goal();
        }
        has_goal
    }

    /// Hands over the paths to the goals among a level's nodes.
    fn take_goals(&self, level: usize, wanted: &mut Wanted<'_>) -> Result<(), EarlyExit> {
        for (place, node) in self.levels[level].nodes.iter().enumerate() {
            if node.is_goal() {
                wanted.take(self.path(level, place))?;
            }
        }
        Ok(())
    }

    /// The moves that lead from the start to a node.
    fn path(&self, level: usize, mut place: usize) -> Vec<Move> {
        let mut below_root = Vec::new();
        for level in self.levels[1..=level].iter().rev() {
            let node = &level.nodes[place];
            below_root.push(Move::ALL[usize::from(node.step)]);
            place = node.parent.into();
        }
        below_root.reverse();

        let roots = &self.levels[0].nodes;
        let earlier_roots = roots[..place].iter();
        let first_move: usize = earlier_roots.map(|root| usize::from(root.depth)).sum();
        let to_root = &self.root_paths[first_move..][..roots[place].depth.into()];
        [to_root, &below_root].concat()
    }
}
