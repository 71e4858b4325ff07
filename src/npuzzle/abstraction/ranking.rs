//! Numbering the sequences that have given numbers of tiles of each colour.
//!
//! A sequence is a [`TileWord`] without a blank. It is read a *chunk* of a few tiles at a time,
//! from the low end, and sequences are in the lexicographic order of their chunks' values. An
//! automaton gives the rank: its state is the tiles that are still to come, and each chunk adds the
//! number of sequences that have a smaller chunk in its place.
//!
//! The way back, from a rank to a sequence, joins a first half to a second half, both from lists.

use super::packed::{Packing, TileWord};
use rustc_hash::FxHashMap;

/// A chunk has as many tiles as fit this many bits, so that the automaton stays in the cache.
const MAX_CHUNK_BITS: usize = 9;

/// The number of sequences with these numbers of tiles, if ranks can hold it.
pub fn sequence_count(tile_counts: &[usize]) -> Option<u32> {
    let mut sequences: u32 = 1;
    let mut length = 0;
    for &count in tile_counts {
        for alike in 1..=count as u64 {
            length += 1;
            // This is the count for the tiles so far, so it is whole and never falls.
            sequences = u32::try_from(u64::from(sequences) * length / alike).ok()?;
        }
    }
    Some(sequences)
}

/// What a chunk does in a state. A state is known by the index of its first transition.
#[derive(Clone, Copy)]
struct ChunkTransition {
    added_rank: u32,
    next_state: u32,
}

/// The transition of a chunk that has tiles which are not to come.
const IMPOSSIBLE: ChunkTransition = ChunkTransition {
    added_rank: 0,
    next_state: u32::MAX,
};

/// The sequences that share their first half. Their ranks are consecutive.
struct RankBlock {
    first_half: TileWord,
    first_rank: u32,
    /// Where their second halves start in [`Ranking::second_halves`].
    first_second_half: u32,
}

/// Some chunks, and where they take the automaton.
struct PartialSequence {
    word: TileWord,
    rank: u32,
    state: u32,
}

pub struct Ranking {
    chunk_bits: usize,
    chunks: usize,
    /// By state and chunk. The first state is 0.
    transitions: Vec<ChunkTransition>,
    /// In the order of their ranks.
    blocks: Vec<RankBlock>,
    /// For each state in which a first half can end, all that can follow, in order.
    second_halves: Vec<TileWord>,
}

impl Ranking {
    /// The [`sequence_count`] must exist.
    pub fn new(tile_counts: &[usize], packing: Packing) -> Self {
        let chunk_tiles = MAX_CHUNK_BITS / packing.bits;
        let mut ranking = Self {
            chunk_bits: chunk_tiles * packing.bits,
            chunks: tile_counts.iter().sum::<usize>().div_ceil(chunk_tiles),
            transitions: automaton(tile_counts, packing, chunk_tiles),
            blocks: Vec::new(),
            second_halves: Vec::new(),
        };
        ranking.list_halves();
        ranking
    }

    #[inline(always)]
    pub fn rank(&self, sequence: TileWord) -> usize {
        // The `%` changes nothing, and tells the compiler that a shift stays within 64 bits.
        let chunk_bits = self.chunk_bits % 64;
        let mut rest = sequence;
        let mut rank = 0;
        let mut state = 0;
        for _ in 0..self.chunks {
            let chunk = rest as usize & ((1 << chunk_bits) - 1);
            let transition = self.transitions[state + chunk];
            rank += transition.added_rank as usize;
            state = transition.next_state as usize;
            rest >>= chunk_bits;
        }
        rank
    }

    /// A function from a rank to its sequence, for ranks that start at `least` and never fall.
    pub fn sequences_from(&self, least: usize) -> impl FnMut(usize) -> TileWord {
        let has_begun = |block: &RankBlock, rank: usize| block.first_rank as usize <= rank;
        let mut begun = self.blocks.partition_point(|block| has_begun(block, least));
        move |rank| {
            while begun < self.blocks.len() && has_begun(&self.blocks[begun], rank) {
                begun += 1;
            }
            let block = &self.blocks[begun - 1];
            let within = rank - block.first_rank as usize;
            block.first_half | self.second_halves[block.first_second_half as usize + within]
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.transitions[..])
            + size_of_val(&self.blocks[..])
            + size_of_val(&self.second_halves[..])
    }

    fn list_halves(&mut self) {
        let middle = self.chunks / 2;
        let mut start_by_state = FxHashMap::default();
        for first_half in self.continuations(0, 0..middle) {
            let start = *start_by_state.entry(first_half.state).or_insert_with(|| {
                let start = self.second_halves.len() as u32;
                for second_half in self.continuations(first_half.state, middle..self.chunks) {
                    self.second_halves.push(second_half.word);
                }
                start
            });
            self.blocks.push(RankBlock {
                first_half: first_half.word,
                first_rank: first_half.rank,
                first_second_half: start,
            });
        }
    }

    /// Every way to fill the chunks at these places, from a state, in order.
    fn continuations(&self, state: u32, places: std::ops::Range<usize>) -> Vec<PartialSequence> {
        let mut partials = vec![PartialSequence {
            word: 0,
            rank: 0,
            state,
        }];
        for place in places {
            let mut longer = Vec::new();
            for partial in partials {
                let row = &self.transitions[partial.state as usize..][..1 << self.chunk_bits];
                for (chunk, transition) in row.iter().enumerate() {
                    if transition.next_state != IMPOSSIBLE.next_state {
                        longer.push(PartialSequence {
                            word: partial.word | ((chunk as TileWord) << (place * self.chunk_bits)),
                            rank: partial.rank + transition.added_rank,
                            state: transition.next_state,
                        });
                    }
                }
            }
            partials = longer;
        }
        partials
    }
}

/// The transitions of every state that can be reached from the one with all tiles to come.
fn automaton(tile_counts: &[usize], packing: Packing, chunk_tiles: usize) -> Vec<ChunkTransition> {
    let chunk_values = 1 << (chunk_tiles * packing.bits);
    let mut states = vec![tile_counts.to_vec()];
    let mut number_of_state = FxHashMap::default();
    let mut transitions = Vec::new();
    let mut current = 0;
    while current < states.len() {
        let mut added_rank = 0;
        for chunk in 0..chunk_values {
            let Some(left) = without_chunk(&states[current], chunk, packing, chunk_tiles) else {
                transitions.push(IMPOSSIBLE);
                continue;
            };
            let sequences = sequence_count(&left).expect("fewer tiles have fewer sequences");
            let number = *number_of_state.entry(left).or_insert_with_key(|left| {
                states.push(left.clone());
                states.len() - 1
            });
            transitions.push(ChunkTransition {
                added_rank,
                next_state: (number * chunk_values) as u32,
            });
            added_rank += sequences;
        }
        current += 1;
    }
    transitions
}

/// The tiles to come after a chunk, if it can come next. Past the last tile, its bits must be zero.
fn without_chunk(
    to_come: &[usize],
    chunk: usize,
    packing: Packing,
    chunk_tiles: usize,
) -> Option<Vec<usize>> {
    let tiles = chunk_tiles.min(to_come.iter().sum());
    if (chunk >> (tiles * packing.bits)) != 0 {
        return None;
    }
    let mut left = to_come.to_vec();
    for place in 0..tiles {
        let count = left.get_mut(packing.colour(chunk as TileWord, place))?;
        *count = count.checked_sub(1)?;
    }
    Some(left)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn ranks_number_every_sequence_once() {
        let cases: [(&[usize], usize); 5] = [
            (&[3], 1),
            (&[2, 1], 3),
            (&[3, 3, 2], 560),
            (&[1, 1, 1, 1, 1, 2], 2520),
            (&[2, 97], 4851),
        ];
        for (tile_counts, expected) in cases {
            assert_eq!(sequence_count(tile_counts), Some(expected as u32));
            let packing = Packing::for_colours(tile_counts.len());
            let ranking = Ranking::new(tile_counts, packing);
            let mut sequence_of = ranking.sequences_from(0);
            let mut seen = HashSet::new();
            for rank in 0..expected {
                let sequence = sequence_of(rank);
                let mut counts = vec![0; tile_counts.len()];
                for place in 0..tile_counts.iter().sum() {
                    counts[packing.colour(sequence, place)] += 1;
                }
                assert_eq!(counts, tile_counts);
                assert_eq!(ranking.rank(sequence), rank);
                assert!(seen.insert(sequence));
            }
        }
    }
}
