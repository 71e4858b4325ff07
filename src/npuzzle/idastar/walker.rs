//! One depth-first pass under a bound.
//!
//! All of a node's children are probed before any is entered, with no branch on the result, so that their
//! table look-ups overlap. The stacks are explicit, since a path on a large board can be very long.

use super::automaton::Automaton;
use super::{Guide, Search};
use crate::Stop;
use crate::bits::members;
use crate::npuzzle::Move;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub enum Exit {
    Solved(Vec<Move>),
    Stopped(Stop),
    /// Patience ran out, or another thread has a solution.
    Abandoned,
}

#[derive(Clone, Copy)]
pub struct Tally {
    pub expanded: u64,
    pub generated: u64,
    /// The least cost plus estimate that passed the bound.
    pub least_excess: u64,
}

impl Default for Tally {
    fn default() -> Self {
        Self { expanded: 0, generated: 0, least_excess: u64::MAX }
    }
}

impl Tally {
    pub fn absorb(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.least_excess = self.least_excess.min(other.least_excess);
    }
}

#[derive(Clone, Copy, Default)]
struct Node<C> {
    change: C,
    cost: u64,
    /// The moves before this one.
    depth: u32,
    history: u32,
    step: u8,
    solved: bool,
}

#[derive(Clone)]
pub struct Walker<'a, G: Guide> {
    search: &'a Search<'a>,
    automaton: &'a Automaton,
    bound: u64,
    solved_elsewhere: &'a AtomicBool,
    /// By the blank's cell: the set of its moves.
    legal: Vec<u8>,
    offsets: [isize; 4],
    guide: G,
    homes: Vec<u16>,
    blank: usize,
    /// The moves made, each with the change that undoes it.
    trail: Vec<(G::Change, u8)>,
    waiting: Vec<Node<G::Change>>,
    pub tally: Tally,
}

impl<'a, G: Guide> Walker<'a, G> {
    pub fn new(
        search: &'a Search<'a>,
        guide: G,
        automaton: &'a Automaton,
        bound: u64,
        solved_elsewhere: &'a AtomicBool,
    ) -> Self {
        let shape = search.start.shape;
        Self {
            search,
            automaton,
            bound,
            solved_elsewhere,
            legal: (0..shape.cells())
                .map(|blank| shape.moves(blank).fold(0, |set, (step, _)| set | 1 << step as u8))
                .collect(),
            offsets: Move::ALL.map(|step| shape.offset(step)),
            guide,
            homes: search.start.homes.clone(),
            blank: search.start.blank,
            trail: Vec::new(),
            waiting: Vec::new(),
            tally: Tally::default(),
        }
    }

    /// Searches all paths that begin with `prefix`.
    pub fn explore(&mut self, prefix: &[Move]) -> Result<(), Exit> {
        self.walk::<false>(prefix, 0, &mut Vec::new())
    }

    /// Paths of one length, at least `wanted` if the tree is that wide, under which lies the rest of the tree.
    pub fn split(&mut self, wanted: usize) -> Result<Vec<Vec<Move>>, Exit> {
        let (mut prefixes, mut depth) = (vec![Vec::new()], 0);
        while (1..wanted).contains(&prefixes.len()) {
            (self.tally, depth) = (Tally::default(), depth + 1 + depth / 8);
            prefixes.clear();
            self.walk::<true>(&[], depth, &mut prefixes)?;
        }
        Ok(prefixes)
    }

    /// With `CUT`, paths of length `depth` are listed instead of followed.
    fn walk<const CUT: bool>(&mut self, prefix: &[Move], depth: usize, cut: &mut Vec<Vec<Move>>) -> Result<(), Exit> {
        self.retreat_to(0);
        let mut node = Node { solved: self.guide.estimate() == 0, ..Node::default() };
        for &step in prefix {
            let source = self.blank.wrapping_add_signed(self.offsets[step as usize]);
            let (change, _) = self.guide.probe(&mut self.homes, source, self.blank, step);
            self.advance(change, step as u8);
            (node.cost, node.history) =
                (node.cost + self.guide.price(step), self.automaton.after(node.history, step as usize));
        }
        let mut top = 0;
        loop {
            if node.solved {
                return Err(Exit::Solved(self.path()));
            }
            if CUT && self.trail.len() == depth {
                cut.push(self.path());
            } else {
                top = self.expand(&node, top);
                if self.tally.expanded % 4096 == 0 {
                    self.look_up()?;
                }
            }
            let Some(next) = top.checked_sub(1) else { return self.look_up() };
            (node, top) = (self.waiting[next], next);
            self.retreat_to(node.depth as usize);
            self.advance(node.change, node.step);
        }
    }

    /// Puts the children that stay within the bound on the stack above `top`, and gives the new top.
    #[inline(always)]
    fn expand(&mut self, parent: &Node<G::Change>, mut top: usize) -> usize {
        if self.waiting.len() < top + 4 {
            self.waiting.resize(2 * top + 4, Node::default());
        }
        self.tally.expanded += 1;
        for index in members(self.legal[self.blank] & self.automaton.allowed(parent.history)) {
            let (step, source) = (Move::ALL[index % 4], self.blank.wrapping_add_signed(self.offsets[index % 4]));
            let (change, estimate) = self.guide.probe(&mut self.homes, source, self.blank, step);
            let (cost, history) = (parent.cost + self.guide.price(step), self.automaton.after(parent.history, index));
            self.waiting[top] = Node {
                change,
                cost,
                depth: self.trail.len() as u32,
                history,
                step: index as u8,
                solved: estimate == 0,
            };
            let within = cost + estimate <= self.bound;
            top += usize::from(within);
            self.tally.least_excess = self.tally.least_excess.min((cost + estimate) | u64::from(within).wrapping_neg());
            self.tally.generated += 1;
        }
        top
    }

    #[inline(always)]
    fn advance(&mut self, mut change: G::Change, step: u8) {
        self.guide.exchange(&mut change);
        self.trail.push((change, step));
        self.slide(step);
    }

    #[inline(always)]
    fn retreat_to(&mut self, depth: usize) {
        while self.trail.len() > depth
            && let Some((mut change, step)) = self.trail.pop()
        {
            self.guide.exchange(&mut change);
            self.slide(step ^ 1);
        }
    }

    #[inline(always)]
    fn slide(&mut self, step: u8) {
        let source = self.blank.wrapping_add_signed(self.offsets[usize::from(step) % 4]);
        self.homes.swap(self.blank, source);
        self.blank = source;
    }

    fn path(&self) -> Vec<Move> {
        self.trail.iter().map(|&(_, step)| Move::ALL[usize::from(step)]).collect()
    }

    #[cold]
    fn look_up(&self) -> Result<(), Exit> {
        self.search.budget.check().map_err(Exit::Stopped)?;
        if self.solved_elsewhere.load(Relaxed) || self.tally.generated > self.search.patience {
            Err(Exit::Abandoned)
        } else {
            Ok(())
        }
    }
}
