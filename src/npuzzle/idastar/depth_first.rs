//! Depth-first search under a bound, for any heuristic and any board.
//!
//! It takes one node at a time and makes moves in place: the board and the heuristic always stand
//! at the end of the trail. The stacks are explicit, since a path on a large board can be very
//! long.

use super::automaton::History;
use super::incremental::IncrementalHeuristic;
use super::iteration::{EarlyExit, Iteration, IterationCounts, SubtreeSearch, Wanted};
use crate::base::bits::members;
use crate::npuzzle::Move;
use std::ops::ControlFlow;

const EXPANSIONS_PER_POLL: u64 = 4096;
const MAX_CHILDREN: usize = Move::ALL.len();

/// A node that has been generated and not yet expanded.
#[derive(Clone, Copy, Default)]
struct PendingNode<U> {
    /// What takes the heuristic from the parent to this node.
    update: U,
    cost: u64,
    parent_depth: u32,
    history: History,
    /// The move from the parent, as its place in [`Move::ALL`].
    step: u8,
    is_goal: bool,
}

#[derive(Clone)]
pub struct DepthFirstSearch<'a, H: IncrementalHeuristic> {
    iteration: &'a Iteration<'a>,
    /// By move: what it adds to the blank's cell.
    offsets: [isize; 4],
    heuristic: H,
    homes: Vec<u16>,
    blank: usize,
    /// The moves made, each with the update that undoes it.
    trail: Vec<(H::Update, u8)>,
    /// Room for the stack of pending nodes, whose height the running search keeps to itself.
    pending: Vec<PendingNode<H::Update>>,
    counts: IterationCounts,
}

impl<'a, H: IncrementalHeuristic> DepthFirstSearch<'a, H> {
    /// The heuristic must stand at the iteration's start.
    pub fn new(iteration: &'a Iteration<'a>, heuristic: H) -> Self {
        let start = iteration.start;
        Self {
            iteration,
            offsets: Move::ALL.map(|step| start.shape.offset(step)),
            heuristic,
            homes: start.homes.clone(),
            blank: start.blank,
            trail: Vec::new(),
            pending: Vec::new(),
            counts: IterationCounts::default(),
        }
    }

    /// Searches the top of the tree, and gives the paths below which the rest of it lies: those of
    /// one length, and any shorter ones that reach the goal. There are at least `count`, unless the
    /// tree is never that wide.
    pub fn split(&mut self, count: usize) -> Result<Vec<Vec<Move>>, EarlyExit> {
        let mut depth = 0;
        loop {
            // Each pass repeats the one before, so only the last one counts. The depth grows
            // geometrically, to keep the passes few on a tree that is deep and narrow.
            self.counts = IterationCounts::default();
            depth += 1 + depth / 8;
            let mut prefixes = Vec::new();
            let mut keep = |prefix: &[Move]| {
                prefixes.push(prefix.to_vec());
                ControlFlow::Continue(())
            };
            self.search::<true>(&[], depth, &mut Wanted::Each(&mut keep))?;
            let goes_deeper = prefixes.iter().any(|prefix| prefix.len() == depth);
            if prefixes.len() >= count || !goes_deeper {
                return Ok(prefixes);
            }
        }
    }

    /// With `SPLIT`, paths of length `split_depth` are not followed, but taken as solutions are.
    fn search<const SPLIT: bool>(
        &mut self,
        prefix: &[Move],
        split_depth: usize,
        wanted: &mut Wanted<'_>,
    ) -> Result<(), EarlyExit> {
        let mut node = self.go_to(prefix);
        let mut height = 0;
        loop {
            if node.is_goal || (SPLIT && self.trail.len() == split_depth) {
                wanted.take(self.path())?;
            } else {
                height = self.expand(&node, height);
                if self.counts.expanded.is_multiple_of(EXPANSIONS_PER_POLL) {
                    self.iteration.poll(self.counts.generated)?;
                }
            }
            if height == 0 {
                return self.iteration.poll(self.counts.generated);
            }
            height -= 1;
            node = self.pending[height];
            self.backtrack_to(node.parent_depth as usize);
            self.make_move(node.update, node.step);
        }
    }

    /// Goes back to the start and plays `prefix`. Of the node that it gives, only the cost, the
    /// history and `is_goal` mean anything.
    #[inline(always)]
    fn go_to(&mut self, prefix: &[Move]) -> PendingNode<H::Update> {
        self.backtrack_to(0);
        let mut node = PendingNode::default();
        for &step in prefix {
            let (update, _) = self.probe(step as usize);
            self.make_move(update, step as u8);
            node.cost += self.heuristic.price(step);
            node.history = self.iteration.automaton.after(node.history, step as usize);
        }
        node.is_goal = self.heuristic.estimate() == 0;
        node
    }

    /// Pushes the children that are within the bound, and gives the stack's new height.
    #[inline(always)]
    fn expand(&mut self, parent: &PendingNode<H::Update>, mut height: usize) -> usize {
        if self.pending.len() < height + MAX_CHILDREN {
            let room = 2 * height + MAX_CHILDREN;
            self.pending.resize(room, PendingNode::default());
        }
        self.counts.expanded += 1;
        for step in members(self.iteration.moves_to_try(self.blank, parent.history)) {
            let (update, estimate) = self.probe(step);
            let cost = parent.cost + self.heuristic.price(Move::ALL[step % 4]);
            let history = self.iteration.automaton.after(parent.history, step);
            self.pending[height] = PendingNode {
                update,
                cost,
                parent_depth: self.trail.len() as u32,
                history,
                step: step as u8,
                is_goal: estimate == 0,
            };

            // A branch on `is_within` would be mispredicted. So every child is written, and only
            // the height says whether it stays. One that stays offers `u64::MAX` as next bound.
            let is_within = cost + estimate <= self.iteration.bound;
            height += usize::from(is_within);
            let ones_if_within = u64::from(is_within).wrapping_neg();
            let offered_bound = (cost + estimate) | ones_if_within;
            self.counts.next_bound = self.counts.next_bound.min(offered_bound);
            self.counts.generated += 1;
        }
        height
    }

    /// The heuristic's update and estimate for a legal move, which is not made.
    #[inline(always)]
    fn probe(&mut self, step: usize) -> (H::Update, u64) {
        let source = self.source(step);
        self.heuristic
            .probe(&mut self.homes, source, self.blank, Move::ALL[step % 4])
    }

    #[inline(always)]
    fn make_move(&mut self, mut update: H::Update, step: u8) {
        self.heuristic.exchange(&mut update);
        self.trail.push((update, step));
        self.slide(step);
    }

    #[inline(always)]
    fn backtrack_to(&mut self, depth: usize) {
        debug_assert!(depth <= self.trail.len());
        while self.trail.len() > depth
            && let Some((mut undo, step)) = self.trail.pop()
        {
            self.heuristic.exchange(&mut undo);
            let opposite = step ^ 1;
            self.slide(opposite);
        }
    }

    #[inline(always)]
    fn slide(&mut self, step: u8) {
        let source = self.source(step.into());
        self.homes.swap(self.blank, source);
        self.blank = source;
    }

    /// The cell whose tile makes a legal move. The `% 4` only spares a bounds check.
    #[inline(always)]
    fn source(&self, step: usize) -> usize {
        self.blank.wrapping_add_signed(self.offsets[step % 4])
    }

    fn path(&self) -> Vec<Move> {
        self.trail
            .iter()
            .map(|&(_, step)| Move::ALL[usize::from(step)])
            .collect()
    }
}

impl<H: IncrementalHeuristic> SubtreeSearch for DepthFirstSearch<'_, H> {
    fn search_below(&mut self, prefix: &[Move], wanted: &mut Wanted<'_>) -> Result<(), EarlyExit> {
        self.search::<false>(prefix, 0, wanted)
    }

    fn take_counts(&mut self) -> IterationCounts {
        std::mem::take(&mut self.counts)
    }
}
