//! A finite automaton that refuses given sequences of moves, wherever in a path they occur.
//!
//! It is Aho and Corasick's string matcher. A state stands for the longest end of the path that
//! begins some refused sequence. Moves are named by their places in `Move::ALL`.

use std::collections::VecDeque;

/// A set of moves, as the low four bits.
pub type MoveSet = u8;
const ALL_MOVES: MoveSet = 0b1111;

/// What the automaton remembers of a path. The default is the empty path.
///
/// Bits 0 to 3 are the moves that are refused next, so reading them needs no lookup. Bits 4 to 31
/// are the number of the state.
#[derive(Clone, Copy, Default)]
pub struct History(u32);

impl History {
    const STATE_SHIFT: u32 = 4;

    fn new(state: u32, refused: MoveSet) -> Self {
        debug_assert!(state.leading_zeros() >= Self::STATE_SHIFT && refused <= ALL_MOVES);
        Self((state << Self::STATE_SHIFT) | u32::from(refused))
    }

    #[inline(always)]
    fn state(self) -> usize {
        self.0 as usize >> Self::STATE_SHIFT
    }

    #[inline(always)]
    pub fn allowed_moves(self) -> MoveSet {
        !(self.0 as u8) & ALL_MOVES
    }
}

pub struct Automaton {
    /// By state and move.
    next: Vec<[History; 4]>,
}

/// The state of the empty path. No edge of the trie leads to it, so there it means "no edge".
const ROOT: u32 = 0;

impl Automaton {
    /// Each sequence must have two moves or more, and none may contain another.
    pub fn refusing(sequences: &[Vec<u8>]) -> Self {
        // The trie of the sequences, without their last moves.
        let mut next = vec![[ROOT; 4]];
        let mut refused: Vec<MoveSet> = vec![0];
        for sequence in sequences {
            debug_assert!(sequence.len() >= 2);
            let last = sequence.len() - 1;
            let mut state = ROOT as usize;
            for &step in &sequence[..last] {
                let step = usize::from(step);
                if next[state][step] == ROOT {
                    next[state][step] = next.len() as u32;
                    next.push([ROOT; 4]);
                    refused.push(0);
                }
                state = next[state][step] as usize;
            }
            refused[state] |= 1 << sequence[last];
        }

        // Breadth first, each state inherits the refusals of its longest proper suffix that is a
        // state too, and takes its missing edges from there.
        let mut queue = VecDeque::new();
        for child in next[ROOT as usize] {
            if child != ROOT {
                queue.push_back((child as usize, ROOT as usize));
            }
        }
        while let Some((state, suffix)) = queue.pop_front() {
            refused[state] |= refused[suffix];
            let fallbacks = next[suffix];
            for (child, fallback) in next[state].iter_mut().zip(fallbacks) {
                if *child == ROOT {
                    *child = fallback;
                } else {
                    queue.push_back((*child as usize, fallback as usize));
                }
            }
        }

        let history = |state: u32| History::new(state, refused[state as usize]);
        Self {
            next: next.iter().map(|row| row.map(history)).collect(),
        }
    }

    /// The history after an allowed move. The `% 4` only spares a bounds check.
    #[inline(always)]
    pub fn after(&self, history: History, step: usize) -> History {
        self.next[history.state()][step % 4]
    }
}
