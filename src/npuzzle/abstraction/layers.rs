//! Breadth-first search from the goal of a coloured puzzle, in two bits a node.
//!
//! There is no queue. Each step scans the marks for the nodes of the current layer, and marks their
//! unseen neighbours. Node `n` has bits `2 * (n % 32)` (low) and the one above (high) of word
//! `n / 32`:
//!
//! | high | low | the node is         |
//! |------|-----|---------------------|
//! | 0    | 0   | unseen              |
//! | 0    | 1   | in the next layer   |
//! | 1    | 0   | in the current one  |
//! | 1    | 1   | in an earlier one   |
//!
//! While threads scan, the only change is from unseen to next, so their order does not matter.

use super::graph::ColouredGraph;
use crate::base::bits::members;
use crate::host::parallel;
use crate::npuzzle::pdb::prefetch;
use crate::{Budget, Stop};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

const NODES_PER_WORD: usize = 32;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
const WORDS_PER_TASK: usize = 4096;
/// The marks of this many neighbours are prefetched before the first of them is read.
const BATCH_SIZE: usize = 128;

/// A search that stands at one distance from the goal.
pub struct Layers<'a> {
    graph: &'a ColouredGraph,
    budget: &'a Budget,
    marks: Vec<AtomicU64>,
    /// The number of nodes in the current layer.
    size: usize,
}

impl<'a> Layers<'a> {
    /// The memory that the search of so many nodes takes.
    pub fn bytes_for(nodes: usize) -> usize {
        nodes.div_ceil(NODES_PER_WORD) * size_of::<AtomicU64>()
    }

    /// A search whose current layer is the goal.
    pub fn new(graph: &'a ColouredGraph, budget: &'a Budget) -> Result<Self, Stop> {
        let words = graph.node_count().div_ceil(NODES_PER_WORD);
        let mut marks = Vec::new();
        marks.try_reserve_exact(words).map_err(|_| Stop::Memory)?;
        while marks.len() < words {
            budget.check()?;
            marks.resize_with(words.min(marks.len() + WORDS_PER_TASK), AtomicU64::default);
        }
        let mut layers = Self {
            graph,
            budget,
            marks,
            size: 0,
        };
        layers.mark_unseen(&mut graph.goal_nodes());
        layers.enter_next_layer()?;
        Ok(layers)
    }

    /// The number of nodes in the current layer.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The nodes of the current layer, in rising order.
    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        (0..self.marks.len()).flat_map(|word| self.current_nodes_in(word))
    }

    /// Goes on to the next layer. If there is none, it gives false and stays at the last.
    pub fn advance(&mut self) -> Result<bool, Stop> {
        let has_next = AtomicBool::new(false);
        self.for_each_part(|words| {
            if self.expand(words) {
                has_next.store(true, Relaxed);
            }
        })?;
        if !has_next.into_inner() {
            return Ok(false);
        }
        self.enter_next_layer()?;
        Ok(true)
    }

    /// Marks the neighbours of the current nodes in these words, and says if any was unseen.
    fn expand(&self, words: Range<usize>) -> bool {
        let mut list_neighbours = self.graph.neighbours_from(words.start * NODES_PER_WORD);
        let mut batch = Vec::with_capacity(2 * BATCH_SIZE);
        let mut unseen = 0;
        for word in words {
            for node in self.current_nodes_in(word) {
                let listed = batch.len();
                list_neighbours(node, &mut batch);
                for neighbour in &batch[listed..] {
                    prefetch(&self.marks[neighbour / NODES_PER_WORD]);
                }
            }
            if batch.len() >= BATCH_SIZE {
                unseen += self.mark_unseen(&mut batch);
                batch.clear();
            }
        }
        unseen += self.mark_unseen(&mut batch);
        unseen > 0
    }

    /// Puts those of the nodes that are unseen in the next layer, and gives their number. It
    /// overwrites the list.
    fn mark_unseen(&self, nodes: &mut [usize]) -> usize {
        // Whether a node is unseen cannot be predicted, so they are gathered without a branch.
        let mut unseen = 0;
        for at in 0..nodes.len() {
            let node = nodes[at];
            let mark = (self.marks[node / NODES_PER_WORD].load(Relaxed) >> low_bit(node)) & 0b11;
            nodes[unseen] = node;
            unseen += usize::from(mark == 0);
        }
        for &node in &nodes[..unseen] {
            self.marks[node / NODES_PER_WORD].fetch_or(1 << low_bit(node), Relaxed);
        }
        unseen
    }

    /// Makes the current layer an earlier one, and the next the current.
    fn enter_next_layer(&mut self) -> Result<(), Stop> {
        let size = AtomicUsize::new(0);
        self.for_each_part(|words| {
            let mut entered = 0;
            for word in &self.marks[words] {
                let (high, low) = high_and_low(word);
                if high != low {
                    word.store(((high | low) << 1) | high, Relaxed);
                    entered += (low & !high).count_ones() as usize;
                }
            }
            size.fetch_add(entered, Relaxed);
        })?;
        self.size = size.into_inner();
        Ok(())
    }

    #[inline(always)]
    fn current_nodes_in(&self, word: usize) -> impl Iterator<Item = usize> {
        let (high, low) = high_and_low(&self.marks[word]);
        members(high & !low).map(move |bit| word * NODES_PER_WORD + bit / 2)
    }

    /// Shares the words of the marks among the threads.
    fn for_each_part(&self, work: impl Fn(Range<usize>) + Sync) -> Result<(), Stop> {
        let words = self.marks.len();
        let do_task = |task: usize| {
            self.budget.check()?;
            work(task * WORDS_PER_TASK..words.min((task + 1) * WORDS_PER_TASK));
            Ok(())
        };
        parallel::spread(self.budget, words.div_ceil(WORDS_PER_TASK), || &do_task)
    }
}

/// The place of a node's low bit in its word.
#[inline(always)]
fn low_bit(node: usize) -> usize {
    2 * (node % NODES_PER_WORD)
}

/// The high and the low bits of a word's marks, both in the places of the low bits.
#[inline(always)]
fn high_and_low(word: &AtomicU64) -> (u64, u64) {
    let marks = word.load(Relaxed);
    ((marks >> 1) & LOW_BITS, marks & LOW_BITS)
}
