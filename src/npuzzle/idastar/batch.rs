//! Evaluating the children of a batch of nodes, each in one of its views.
//!
//! A lookup reads memory twice, first a transition and then an entry's bit, and both reads tend to
//! miss the cache. So there are three stages, each a short loop over all the children with no
//! branch on the data, and each prefetches what the next will read.
//!
//! A child is named by a one-byte id: its parent's place in the batch in bits 2 to 7, and its move
//! in bits 0 and 1. An index that is taken modulo its array's length is in range already, and the
//! remainder only spares a bounds check.

use super::automaton::{History, MoveSet};
use super::views::{MAX_TABLES, MAX_VIEWS, Views};
use crate::npuzzle::pdb::{
    Cursor, EntryBit, NO_TRANSITION, PADDED_CELLS, PackedTransition, TableRef, prefetch,
};

/// Parents in a batch, at most.
pub const BATCH_SIZE: usize = 64;
/// How many ids there are.
pub const MAX_CHILDREN: usize = 4 * BATCH_SIZE;
const _: () = assert!(MAX_CHILDREN == 1 << u8::BITS);

/// Totals are bytes. A child's is at most two more than its parent's, which is within the bound.
pub const MAX_BOUND: u64 = u8::MAX as u64 - 2;

/// A board of up to `CELLS` cells, with its entries in the `CHOSEN` views of its subtree, each of
/// up to `PATTERNS` patterns. A *choice* is a place among those views.
#[derive(Clone, Copy)]
pub struct BatchNode<const CHOSEN: usize, const PATTERNS: usize, const CELLS: usize> {
    /// By choice and pattern.
    pub cursors: [[Cursor; PATTERNS]; CHOSEN],
    /// By cell: the home of its tile. The value at the blank is stale, and never read.
    pub homes: [u8; CELLS],
    pub history: History,
    /// By choice: the depth plus its cursors' distances.
    pub totals: [u8; CHOSEN],
    /// By choice: the number of the view.
    pub views: [u8; CHOSEN],
    /// The moves from the start.
    pub depth: u8,
    pub blank: u8,
    /// The parent's place in the level above.
    pub parent: u8,
    /// The move from the parent.
    pub step: u8,
}

impl<const CHOSEN: usize, const PATTERNS: usize, const CELLS: usize>
    BatchNode<CHOSEN, PATTERNS, CELLS>
{
    #[inline(always)]
    pub fn is_goal(&self) -> bool {
        self.totals[0] == self.depth
    }
}

/// A child in one view, as it passes through the stages.
#[derive(Clone, Copy)]
pub struct ChildLookup<'a> {
    /// The entry of the pattern that changes: the parent's after stage 1, and the child's after 3.
    pub cursor: Cursor,
    table: &'a TableRef<'a>,
    transition: &'a PackedTransition,
    bit: EntryBit<'a>,
    /// The child's total: without that pattern after stage 1, and with it after stage 3.
    pub total: u8,
    pub pattern: u8,
}

impl<'a> ChildLookup<'a> {
    /// A value to fill an array with. Any table will do.
    pub fn unused(table: &'a TableRef<'a>) -> Self {
        Self {
            cursor: Cursor::default(),
            table,
            transition: &NO_TRANSITION,
            bit: EntryBit::default(),
            total: 0,
            pattern: 0,
        }
    }
}

#[inline(always)]
pub fn parent_of(id: u8) -> usize {
    usize::from(id / 4)
}

#[inline(always)]
pub fn move_of(id: u8) -> usize {
    usize::from(id % 4)
}

/// By a set of moves: its members as the bytes of a word, lowest first, and how many they are.
const MOVE_LISTS: [(u32, usize); 16] = {
    let mut lists = [(0, 0); 16];
    let mut moves = 0;
    while moves < lists.len() {
        let (list, length) = &mut lists[moves];
        let mut step = 0;
        while step < 4 {
            if (moves & (1 << step)) != 0 {
                *list |= step << (8 * *length);
                *length += 1;
            }
            step += 1;
        }
        moves += 1;
    }
    lists
};

/// The ids of a parent's children, and how many they are. Bytes past that number mean nothing.
#[inline(always)]
pub fn child_ids(parent: u32, moves: MoveSet) -> ([u8; 4], usize) {
    debug_assert!((parent as usize) < BATCH_SIZE);
    const FOUR_IN_EACH_BYTE: u32 = 0x0404_0404;
    let (steps, length) = MOVE_LISTS[usize::from(moves)];
    ((steps + parent * FOUR_IN_EACH_BYTE).to_le_bytes(), length)
}

/// By id: the tile that moves, which is the same in every view.
pub type MovedTiles = [MovedTile; MAX_CHILDREN];

#[derive(Clone, Copy, Default)]
pub struct MovedTile {
    /// The cell that it leaves.
    pub source: u8,
    pub home: u8,
}

/// Finds the tile that each child moves. `sources` is by the blank's cell and the move.
#[inline(never)]
pub fn find_tiles<const CHOSEN: usize, const PATTERNS: usize, const CELLS: usize>(
    batch: &[BatchNode<CHOSEN, PATTERNS, CELLS>],
    ids: &[u8],
    sources: &[[u8; 4]; PADDED_CELLS],
    tiles: &mut MovedTiles,
) {
    for &id in ids {
        let parent = &batch[parent_of(id)];
        let source = sources[usize::from(parent.blank) % PADDED_CELLS][move_of(id)];
        let home = parent.homes[usize::from(source)];
        tiles[usize::from(id)] = MovedTile { source, home };
    }
}

/// Stage 1: finds where each child's transition is, and prefetches it.
#[inline(never)]
pub fn find_transitions<'a, const CHOSEN: usize, const PATTERNS: usize, const CELLS: usize>(
    batch: &[BatchNode<CHOSEN, PATTERNS, CELLS>],
    ids: &[u8],
    choice: usize,
    tiles: &MovedTiles,
    views: &'a Views<'a>,
    children: &mut [ChildLookup<'a>; MAX_CHILDREN],
) {
    let choice = choice % CHOSEN;
    for &id in ids {
        let parent = &batch[parent_of(id)];
        let step = move_of(id);
        let view = usize::from(parent.views[choice]) % MAX_VIEWS;
        let home = usize::from(tiles[usize::from(id)].home) % PADDED_CELLS;
        let lookup = &views.tiles[view][home];
        let before = parent.cursors[choice][usize::from(lookup.tile.pattern)];
        let table = &views.tables[usize::from(lookup.table) % MAX_TABLES];

        let child = &mut children[usize::from(id)];
        child.cursor = before;
        child.table = table;
        child.pattern = lookup.tile.pattern;
        child.total = parent.totals[choice] + 1 - before.distance();
        child.transition = table.transition(before, lookup.tile.number, lookup.directions[step]);
        prefetch(child.transition);
    }
}

/// Stage 2: follows the transitions, and prefetches the bits of the entries that they lead to.
#[inline(never)]
pub fn follow_transitions(ids: &[u8], children: &mut [ChildLookup<'_>; MAX_CHILDREN]) {
    for &id in ids {
        let child = &mut children[usize::from(id)];
        (child.cursor, child.bit) = child.table.follow(child.cursor, *child.transition);
        child.bit.prefetch();
    }
}

/// Stage 3: reads the bits, moves the ids of the children whose totals are within the bound to the
/// front, and gives their number.
#[inline(never)]
pub fn keep_within_bound(
    ids: &mut [u8],
    bound: u8,
    children: &mut [ChildLookup<'_>; MAX_CHILDREN],
) -> usize {
    let mut kept = 0;
    for at in 0..ids.len() {
        let id = ids[at];
        let child = &mut children[usize::from(id)];
        child.cursor = child.cursor.finish_move(child.bit);
        child.total += child.cursor.distance();
        ids[kept] = id;
        kept += usize::from(child.total <= bound);
    }
    kept
}
