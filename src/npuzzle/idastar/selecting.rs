//! The top of an iteration's tree, in which a node is looked up in every view.
//!
//! A node's *slack* is the bound less its cost and its largest sum. A move lowers the slack by 0 or
//! 2, and each 2 of slack make a subtree about eight times as large. So the nodes with much slack
//! are few, and can afford all views. Each node at which the slack has become small gets its own
//! choice of views, and is a root for the [`BatchedSearch`]. If there are no views to choose among,
//! the start is the only root.

use super::automaton::History;
use super::batch::BatchNode;
use super::batched::BatchedSearch;
use super::iteration::{EarlyExit, Iteration, IterationCounts, SubtreeSearch, Wanted};
use super::views::{TileLookup, ViewEntries, Views, largest_sum};
use crate::base::bits::members;
use crate::npuzzle::Move;
use crate::npuzzle::pdb::{Cursor, EntryBit, PADDED_CELLS, prefetch};
use std::array::from_fn;

/// A node with no more slack than this is a root. About one node in seventy has more.
const ROOT_SLACK: u64 = 2;

/// What a node has besides its entries.
#[derive(Clone, Copy)]
struct TopNode<const CELLS: usize> {
    /// By cell: the home of its tile. The value at the blank is stale, and never read.
    homes: [u8; CELLS],
    blank: usize,
    history: History,
}

#[derive(Clone)]
pub struct SelectingSearch<'a, const CHOSEN: usize, const PATTERNS: usize, const CELLS: usize> {
    iteration: &'a Iteration<'a>,
    views: &'a Views<'a>,
    /// The moves to the current node.
    path: Vec<Move>,
    /// By depth and view: the entries of the nodes along the path. Deeper ones are stale.
    entries: Vec<Vec<ViewEntries<PATTERNS>>>,
    /// By view: a move's entry and its bit, between the prefetch and the reading.
    pending: Vec<(Cursor, EntryBit<'a>)>,
    below: BatchedSearch<'a, CHOSEN, PATTERNS, CELLS>,
    /// The work above the roots.
    counts: IterationCounts,
}

impl<'a, const CHOSEN: usize, const PATTERNS: usize, const CELLS: usize>
    SelectingSearch<'a, CHOSEN, PATTERNS, CELLS>
{
    /// The views must be those of the iteration's start.
    pub fn new(iteration: &'a Iteration<'a>, views: &'a Views<'a>) -> Self {
        debug_assert!(iteration.start.shape.cells() <= CELLS && views.pattern_count <= PATTERNS);
        let mut start = Vec::new();
        for entries in &views.start {
            start.push(ViewEntries {
                cursors: from_fn(|pattern| entries.cursors[pattern]),
                sum: entries.sum,
            });
        }
        Self {
            iteration,
            views,
            path: Vec::new(),
            entries: vec![start],
            pending: vec![Default::default(); views.count()],
            below: BatchedSearch::new(iteration, views),
            counts: IterationCounts::default(),
        }
    }

    /// Searches below the node at the end of the path, or leaves it with the batched search.
    fn visit(&mut self, node: &TopNode<CELLS>, wanted: &mut Wanted<'_>) -> Result<(), EarlyExit> {
        let depth = self.path.len();
        let estimate = largest_sum(&self.entries[depth]);
        // Only a prefix can be over the bound, since it was made with fewer views.
        let total = depth as u64 + estimate;
        let Some(slack) = self.iteration.bound.checked_sub(total) else {
            return Ok(());
        };
        if slack <= ROOT_SLACK || estimate == 0 || self.views.count() == CHOSEN {
            return self.below.add_root(self.root(node), &self.path, wanted);
        }

        let moves = self.iteration.moves_to_try(node.blank, node.history);
        self.counts.expanded += 1;
        for step in members(moves) {
            self.counts.generated += 1;
            let child = self.make_move(node, Move::ALL[step]);
            self.visit(&child, wanted)?;
            self.path.pop();
        }
        Ok(())
    }

    /// Adds a move to the path, and gives the node that it leads to.
    fn make_move(&mut self, parent: &TopNode<CELLS>, step: Move) -> TopNode<CELLS> {
        let offset = self.iteration.start.shape.offset(step);
        let mut child = *parent;
        child.blank = parent.blank.wrapping_add_signed(offset);
        child.homes[parent.blank] = parent.homes[child.blank];
        child.history = self
            .iteration
            .automaton
            .after(parent.history, step as usize);
        self.look_up_move(parent.homes[child.blank], step);
        self.path.push(step);
        child
    }

    /// Fills the entries one level below the path's end, for a move of the tile with this home.
    /// There are three loops for the reason that [`batch`](super::batch) has three stages.
    fn look_up_move(&mut self, home: u8, step: Move) {
        let depth = self.path.len();
        if self.entries.len() < depth + 2 {
            self.entries.push(Vec::new());
        }
        let [parent, child] = &mut self.entries[depth..depth + 2] else {
            unreachable!("the range holds two levels");
        };
        child.clone_from(parent);

        let tables = &self.views.tables;
        let home = usize::from(home) % PADDED_CELLS;
        let lookups = self.views.tiles.iter().map(|tiles| &tiles[home]);
        let transition = |lookup: &TileLookup, before: Cursor| {
            let table = &tables[usize::from(lookup.table)];
            table.transition(before, lookup.tile.number, lookup.directions[step as usize])
        };
        for (lookup, entries) in lookups.clone().zip(&*parent) {
            let before = entries.cursors[usize::from(lookup.tile.pattern)];
            prefetch(transition(lookup, before));
        }
        for ((lookup, entries), pending) in lookups.clone().zip(&*parent).zip(&mut self.pending) {
            let before = entries.cursors[usize::from(lookup.tile.pattern)];
            let table = &tables[usize::from(lookup.table)];
            let (moved, bit) = table.follow(before, *transition(lookup, before));
            bit.prefetch();
            *pending = (moved, bit);
        }
        for ((lookup, entries), &(moved, bit)) in lookups.zip(child).zip(&self.pending) {
            let after = moved.finish_move(bit);
            entries.sum = entries.sum + u16::from(after.distance()) - u16::from(moved.distance());
            entries.cursors[usize::from(lookup.tile.pattern)] = after;
        }
    }

    /// The node at the end of the path, with the views that are chosen for its subtree.
    fn root(&self, node: &TopNode<CELLS>) -> BatchNode<CHOSEN, PATTERNS, CELLS> {
        let depth = self.path.len();
        let views = self.views.choose(&self.entries[depth]);
        let entries = views.map(|view| &self.entries[depth][usize::from(view)]);
        BatchNode {
            cursors: entries.map(|entries| entries.cursors),
            homes: node.homes,
            history: node.history,
            totals: entries.map(|entries| (depth + usize::from(entries.sum)) as u8),
            views,
            depth: depth as u8,
            blank: node.blank as u8,
            parent: 0,
            step: 0,
        }
    }
}

impl<const CHOSEN: usize, const PATTERNS: usize, const CELLS: usize> SubtreeSearch
    for SelectingSearch<'_, CHOSEN, PATTERNS, CELLS>
{
    fn search_below(&mut self, prefix: &[Move], wanted: &mut Wanted<'_>) -> Result<(), EarlyExit> {
        let start = self.iteration.start;
        let mut node = TopNode {
            homes: [0; CELLS],
            blank: start.blank,
            history: History::default(),
        };
        for (cell, &home) in start.homes.iter().enumerate() {
            node.homes[cell] = home as u8;
        }
        self.path.clear();
        for &step in prefix {
            node = self.make_move(&node, step);
        }
        self.visit(&node, wanted)?;
        self.below.search_roots(wanted)
    }

    fn take_counts(&mut self) -> IterationCounts {
        let mut counts = std::mem::take(&mut self.counts);
        counts.merge(self.below.take_counts());
        // A move changes each sum by one, so cost plus estimate rises in steps of two.
        counts.next_bound = self.iteration.bound + 2;
        counts
    }
}
