//! Building a table: breadth-first search from the goal, 64 orders at a time.
//!
//! Each row gathers from the frontiers of its neighbours, so only one thread ever writes it. All
//! entries of a class are at distances of one parity, and its neighbours at the other. So one array
//! holds both the frontier that is being read and the one that is being written.

use super::file::TableKey;
use super::geometry::Geometry;
use super::orders::{MAX_SHIFTS, NO_SHIFT};
use crate::base::bits::{members, pack};
use crate::host::parallel;
use crate::{Budget, Progress, Stop};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The arrays as large as the table that a build needs beside the table itself.
pub const SCRATCH_ARRAYS: u64 = 2;

/// A task takes as many rows as hold about this many words.
const WORDS_PER_TASK: usize = 4096;

/// The table for `key`, as little-endian words. Entries that cannot reach the goal are 0.
pub fn build(geometry: &Geometry, key: TableKey, budget: &Budget) -> Result<Vec<u64>, Stop> {
    let builder = TableBuilder::at_goal(geometry, key);
    let mut classes_by_parity = [Vec::new(), Vec::new()];
    for class in 0..geometry.class_count() {
        classes_by_parity[usize::from(geometry.distance_parity(class, key.homes))].push(class);
    }

    let total = geometry.class_count() as u64 * geometry.orders.count as u64;
    let mut done = 1;
    for distance in 1.. {
        let found = builder.fill_layer(&classes_by_parity[distance % 2], distance, budget)?;
        if found == 0 {
            break;
        }
        done += found;
        // Only the last report may say that all is done.
        let done = done.min(total - 1);
        budget.report(Progress::Building { done, total });
    }
    budget.report(Progress::Building { done: total, total });

    let words = builder.table.into_iter();
    Ok(words.map(|word| word.into_inner().to_le()).collect())
}

/// The three arrays have the table's layout. They are atomic only so that threads can share them:
/// within a layer, no word that one thread writes is touched by another.
struct TableBuilder<'a> {
    geometry: &'a Geometry,
    row_words: usize,
    /// In each row, the entries that the last layer of its parity found.
    frontier: Vec<AtomicU64>,
    visited: Vec<AtomicU64>,
    table: Vec<AtomicU64>,
    /// By class: whether its row of the frontier has any bit.
    has_frontier: Vec<AtomicBool>,
    inverse_shifts: [u8; MAX_SHIFTS],
}

impl<'a> TableBuilder<'a> {
    /// A search that has visited only the goal, which is order 0 of its class.
    fn at_goal(geometry: &'a Geometry, key: TableKey) -> Self {
        let classes = geometry.class_count();
        let row_words = geometry.row_bits / 64;
        let zeros = || {
            (0..classes * row_words)
                .map(|_| AtomicU64::new(0))
                .collect()
        };
        let builder = Self {
            geometry,
            row_words,
            frontier: zeros(),
            visited: zeros(),
            table: zeros(),
            has_frontier: (0..classes).map(|_| AtomicBool::new(false)).collect(),
            inverse_shifts: geometry.orders.inverse_shifts(),
        };
        let goal = geometry.classes.find(key.homes, key.blank_home);
        builder.frontier[goal * row_words].store(1, Relaxed);
        builder.visited[goal * row_words].store(1, Relaxed);
        builder.has_frontier[goal].store(true, Relaxed);
        builder
    }

    /// Finds the entries at this distance among the classes of its parity, and gives their number.
    fn fill_layer(&self, classes: &[usize], distance: usize, budget: &Budget) -> Result<u64, Stop> {
        let rows_per_task = (WORDS_PER_TASK / self.row_words).max(1);
        let tasks: Vec<&[usize]> = classes.chunks(rows_per_task).collect();
        let found = AtomicU64::new(0);
        let new_worker = || {
            let mut words = vec![0; self.row_words];
            let mut flags = vec![0; 64 * self.row_words];
            let tasks = &tasks;
            let found = &found;
            move |task: usize| {
                let mut found_in_task = 0;
                for &class in tasks[task] {
                    found_in_task += self.fill_row(class, distance, &mut words, &mut flags);
                }
                found.fetch_add(found_in_task, Relaxed);
                budget.check()
            }
        };
        parallel::spread(budget, tasks.len(), new_worker)?;
        Ok(found.into_inner())
    }

    /// Finds a class's entries at this distance, and gives their number. `words` and `flags` are
    /// scratch space, all zero before and after.
    fn fill_row(&self, class: usize, distance: usize, words: &mut [u64], flags: &mut [u8]) -> u64 {
        let is_reached = self.gather(class, words, flags);
        let has_old_frontier = self.has_frontier[class].load(Relaxed);
        if !is_reached && !has_old_frontier {
            return 0;
        }

        let is_stored_bit_set = (distance & 2) != 0;
        let mut found = 0;
        for ((at, word), flags) in self.row(class).zip(words).zip(flags.chunks_exact_mut(64)) {
            let reached = pack_word(flags) | *word;
            flags.fill(0);
            *word = 0;
            let visited = self.visited[at].load(Relaxed);
            let fresh = reached & !visited;
            self.frontier[at].store(fresh, Relaxed);
            self.visited[at].store(visited | fresh, Relaxed);
            if is_stored_bit_set {
                self.table[at].store(self.table[at].load(Relaxed) | fresh, Relaxed);
            }
            found += u64::from(fresh.count_ones());
        }
        self.has_frontier[class].store(found > 0, Relaxed);
        found
    }

    /// Marks the class's orders that are one move from a frontier, and says whether there are any.
    ///
    /// A move that keeps the order marks whole `words`. The others mark `flags`, a byte for each
    /// order, because bits of one word that were set one by one would wait on each other.
    #[inline(always)]
    fn gather(&self, class: usize, words: &mut [u64], flags: &mut [u8]) -> bool {
        let mut is_reached = false;
        for transition in self.geometry.transitions_from(class) {
            let neighbour = transition.class();
            if !self.has_frontier[neighbour].load(Relaxed) {
                continue;
            }
            is_reached = true;
            let frontier = &self.frontier[self.row(neighbour)];
            if transition.shift() == NO_SHIFT {
                for (word, theirs) in words.iter_mut().zip(frontier) {
                    *word |= theirs.load(Relaxed);
                }
                continue;
            }
            let shift_back = self.inverse_shifts[transition.shift()];
            let our_orders = self.geometry.orders.after_shift(shift_back.into());
            for (theirs, our_orders) in frontier.iter().zip(our_orders.chunks(64)) {
                for bit in members(theirs.load(Relaxed)) {
                    flags[usize::from(our_orders[bit])] = 1;
                }
            }
        }
        is_reached
    }

    /// Where a class's words are.
    #[inline(always)]
    fn row(&self, class: usize) -> Range<usize> {
        class * self.row_words..(class + 1) * self.row_words
    }
}

/// 64 bytes, each 0 or 1, as the bits of a word.
#[inline(always)]
fn pack_word(flags: &[u8]) -> u64 {
    let mut word = 0;
    for eight in flags.chunks_exact(8).rev() {
        word = (word << 8) | u64::from(pack(eight));
    }
    word
}
