//! Evaluating the children of a batch of nodes in one orientation.
//!
//! A lookup reads memory twice, first a transition and then an entry's bit, and both reads tend to
//! miss the cache. So there are three stages, each a short loop over all the children with no
//! branch on the data, and each prefetches what the next will read.
//!
//! A child is named by a one-byte id: its parent's place in the batch in bits 2 to 7, and its move
//! in bits 0 and 1. An index that is taken modulo its array's length is in range already, and the
//! remainder only spares a bounds check.

use super::automaton::{History, MoveSet};
use crate::npuzzle::pdb::{
    Cursor, EntryBit, NO_TRANSITION, PADDED_CELLS, PackedTransition, PatternTile, TableRef,
    prefetch,
};

/// Parents in a batch, at most.
pub const BATCH_SIZE: usize = 64;
/// How many ids there are.
pub const MAX_CHILDREN: usize = 4 * BATCH_SIZE;
const _: () = assert!(MAX_CHILDREN == 1 << u8::BITS);

/// Sums are bytes. A child's is at most one more than its parent's, which is within the bound.
pub const MAX_BOUND: u64 = u8::MAX as u64 - 1;

/// A board of up to `CELLS` cells, with its entries in up to `PATTERNS` patterns.
#[derive(Clone, Copy)]
pub struct BatchNode<const ORIENTATIONS: usize, const PATTERNS: usize, const CELLS: usize> {
    pub cursors: [[Cursor; PATTERNS]; ORIENTATIONS],
    /// By cell: the home of its tile. The value at the blank is stale, and never read.
    pub homes: [u8; CELLS],
    pub history: History,
    /// By orientation: the sum of its cursors' distances.
    pub sums: [u8; ORIENTATIONS],
    pub blank: u8,
    /// The parent's place in the level above.
    pub parent: u8,
    /// The move from the parent.
    pub step: u8,
}

/// All that it takes to look up the moves of one tile in one orientation.
#[derive(Clone, Copy)]
pub struct TileLookup<'a> {
    pub table: TableRef<'a>,
    pub tile: PatternTile,
    /// By move: the same move in the table's orientation.
    pub directions: [u8; 4],
}

/// A child in one orientation, as it passes through the stages.
#[derive(Clone, Copy)]
pub struct ChildLookup<'a> {
    /// The entry of the pattern that changes: the parent's after stage 1, and the child's after 3.
    pub cursor: Cursor,
    transition: &'a PackedTransition,
    bit: EntryBit<'a>,
    /// The sum of the other patterns after stage 1, and of them all after stage 3.
    pub sum: u8,
    pub pattern: u8,
    /// The home of the tile that moves.
    pub home: u8,
}

impl Default for ChildLookup<'_> {
    fn default() -> Self {
        Self {
            cursor: Cursor::default(),
            transition: &NO_TRANSITION,
            bit: EntryBit::default(),
            sum: 0,
            pattern: 0,
            home: 0,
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

/// Stage 1: finds where each child's transition is, and prefetches it.
#[inline(never)]
pub fn find_transitions<
    'a,
    const ORIENTATIONS: usize,
    const PATTERNS: usize,
    const CELLS: usize,
>(
    batch: &[BatchNode<ORIENTATIONS, PATTERNS, CELLS>; BATCH_SIZE],
    ids: &[u8],
    orientation: usize,
    sources: &[[u8; 4]; PADDED_CELLS],
    tiles: &[TileLookup<'a>; PADDED_CELLS],
    children: &mut [ChildLookup<'a>; MAX_CHILDREN],
) {
    let orientation = orientation % ORIENTATIONS;
    for &id in ids {
        let parent = &batch[parent_of(id)];
        let step = move_of(id);
        let source = sources[usize::from(parent.blank) % PADDED_CELLS][step];
        let home = parent.homes[usize::from(source)];
        let lookup = &tiles[usize::from(home) % PADDED_CELLS];
        let before = parent.cursors[orientation][usize::from(lookup.tile.pattern)];

        let child = &mut children[usize::from(id)];
        child.cursor = before;
        child.pattern = lookup.tile.pattern;
        child.home = home;
        child.sum = parent.sums[orientation].wrapping_sub(before.distance());
        let direction = lookup.directions[step];
        child.transition = lookup
            .table
            .transition(before, lookup.tile.number, direction);
        prefetch(child.transition);
    }
}

/// Stage 2: follows the transitions, and prefetches the bits of the entries that they lead to.
#[inline(never)]
pub fn follow_transitions<'a>(
    ids: &[u8],
    tiles: &[TileLookup<'a>; PADDED_CELLS],
    children: &mut [ChildLookup<'a>; MAX_CHILDREN],
) {
    for &id in ids {
        let child = &mut children[usize::from(id)];
        let table = &tiles[usize::from(child.home) % PADDED_CELLS].table;
        (child.cursor, child.bit) = table.follow(child.cursor, *child.transition);
        child.bit.prefetch();
    }
}

/// Stage 3: reads the bits, moves the ids of the children whose sums are at most `max_sum` to the
/// front, and gives their number.
#[inline(never)]
pub fn keep_within_bound(
    ids: &mut [u8],
    max_sum: u8,
    children: &mut [ChildLookup<'_>; MAX_CHILDREN],
) -> usize {
    let mut kept = 0;
    for at in 0..ids.len() {
        let id = ids[at];
        let child = &mut children[usize::from(id)];
        child.cursor = child.cursor.finish_move(child.bit);
        child.sum = child.sum.wrapping_add(child.cursor.distance());
        ids[kept] = id;
        kept += usize::from(child.sum <= max_sum);
    }
    kept
}
