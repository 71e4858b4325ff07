//! Pruning duplicate paths with a finite automaton (Taylor and Korf, 1993).
//!
//! A series of moves is *redundant* if an earlier one, shorter or as long and first in the alphabet, has the same
//! effect and keeps the blank within the same rectangle. The earliest of a board's shortest solutions contains no
//! redundant series, so a search may refuse them all.

use crate::npuzzle::moves::Shape;
use crate::{Budget, Stop};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

pub struct Automaton {
    /// By state and move: the next state's number, above the set of moves that it refuses in the low four bits.
    next: Vec<[u32; 4]>,
}

/// The widest sweep of the blank that is studied. Wider series are never refused.
const SPAN: usize = 5;
const SIDE: usize = 2 * SPAN - 1;

impl Automaton {
    /// The automaton that is worth building for a search whose last round generated this many nodes.
    pub fn for_round(shape: Shape, nodes: u64, budget: &Budget) -> Result<Arc<Self>, Stop> {
        static BUILT: Mutex<Vec<(Shape, usize, Arc<Automaton>)>> = Mutex::new(Vec::new());
        let built = || BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        let shape = Shape {
            width: shape.width.min(SPAN),
            height: shape.height.min(SPAN),
        };
        let length = match nodes {
            0..10_000 => 2,
            10_000..2_000_000 => 10,
            2_000_000..50_000_000 => 12,
            _ => 14,
        };
        let known = built()
            .iter()
            .find(|entry| (entry.0, entry.1) == (shape, length))
            .map(|entry| Arc::clone(&entry.2));
        if let Some(automaton) = known {
            return Ok(automaton);
        }
        let automaton = Arc::new(Self::new(shape, length, budget)?);
        built().push((shape, length, Arc::clone(&automaton)));
        Ok(automaton)
    }

    /// The set of moves that may follow a history, which is 0 at the start.
    #[inline(always)]
    pub fn allowed(&self, history: u32) -> u8 {
        !history as u8 & 15
    }

    #[inline(always)]
    pub fn after(&self, history: u32, step: usize) -> u32 {
        self.next[history as usize >> 4][step % 4]
    }

    /// Refuses the redundant series of up to `length` moves.
    fn new(shape: Shape, length: usize, budget: &Budget) -> Result<Self, Stop> {
        let plane = std::array::from_fn(|cell| cell as u8);
        let mut study = Study {
            shape,
            budget,
            plane,
            path: Vec::new(),
            effects: FxHashMap::default(),
            redundant: Vec::new(),
        };
        let mut automaton = Self::refusing(&[]);
        for length in 0..=length {
            study.extend(
                &automaton,
                length,
                Sweep {
                    blank: [SPAN - 1; 2],
                    low: [SPAN - 1; 2],
                    high: [SPAN - 1; 2],
                },
                0,
            )?;
            automaton = Self::refusing(&study.redundant);
        }
        Ok(automaton)
    }

    /// Aho and Corasick's construction, for words none of which contains another.
    fn refusing(words: &[Vec<u8>]) -> Self {
        let (mut next, mut refused) = (vec![[0u32; 4]], vec![0u32]);
        for (&last, prefix) in words.iter().filter_map(|word| word.split_last()) {
            let mut state = 0;
            for &step in prefix {
                if next[state][usize::from(step)] == 0 {
                    next[state][usize::from(step)] = next.len() as u32;
                    next.push([0; 4]);
                    refused.push(0);
                }
                state = next[state][usize::from(step)] as usize;
            }
            refused[state] |= 1 << last;
        }
        // Each state with its longest proper suffix that is a state too.
        let mut queue: VecDeque<(usize, usize)> = next[0]
            .iter()
            .filter(|&&state| state != 0)
            .map(|&state| (state as usize, 0))
            .collect();
        while let Some((state, suffix)) = queue.pop_front() {
            refused[state] |= refused[suffix];
            let fallbacks = next[suffix];
            for (target, fallback) in next[state].iter_mut().zip(fallbacks) {
                match *target {
                    0 => *target = fallback,
                    child => queue.push_back((child as usize, fallback as usize)),
                }
            }
        }
        Self {
            next: next
                .iter()
                .map(|row| row.map(|state| state << 4 | refused[state as usize]))
                .collect(),
        }
    }
}

/// Where the blank is on an open plane, and the rectangle that it has swept.
#[derive(Clone, Copy)]
struct Sweep {
    blank: [usize; 2],
    low: [usize; 2],
    high: [usize; 2],
}

struct Study<'a> {
    shape: Shape,
    budget: &'a Budget,
    plane: [u8; SIDE * SIDE],
    path: Vec<u8>,
    /// By a 128-bit hash of an effect: the rectangles of the series that have it, as sets of rows and columns.
    effects: FxHashMap<u128, SmallVec<[u32; 2]>>,
    redundant: Vec<Vec<u8>>,
}

impl Study<'_> {
    /// Judges, in alphabetical order, the series of this length that go on from the path and that are still allowed.
    fn extend(
        &mut self,
        automaton: &Automaton,
        length: usize,
        sweep: Sweep,
        history: u32,
    ) -> Result<(), Stop> {
        if self.path.len() + 6 == length {
            self.budget.check()?;
        }
        if self.path.len() == length {
            let lines = |axis: usize| (2u32 << sweep.high[axis]) - (1 << sweep.low[axis]);
            let (rectangle, earlier) = (
                lines(0) << SIDE | lines(1),
                self.effects
                    .entry(xxhash_rust::xxh3::xxh3_128(&self.plane))
                    .or_default(),
            );
            if earlier.iter().any(|other| other & !rectangle == 0) {
                self.redundant.push(self.path.clone());
            } else {
                earlier.push(rectangle);
            }
            return Ok(());
        }
        for step in crate::base::bits::members(automaton.allowed(history)) {
            let (axis, mut next) = (step / 2, sweep);
            let Some(moved) = sweep.blank[axis].checked_add_signed([1, -1][step % 2]) else {
                continue;
            };
            (next.blank[axis], next.low[axis], next.high[axis]) = (
                moved,
                sweep.low[axis].min(moved),
                sweep.high[axis].max(moved),
            );
            if next.high[axis] - next.low[axis] < self.shape.extent(axis) {
                let [from, to] = [sweep, next].map(|sweep| sweep.blank[0] * SIDE + sweep.blank[1]);
                self.plane.swap(from, to);
                self.path.push(step as u8);
                self.extend(automaton, length, next, automaton.after(history, step))?;
                self.path.pop();
                self.plane.swap(from, to);
            }
        }
        Ok(())
    }
}
