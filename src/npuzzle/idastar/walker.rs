//! The pass under a bound for any guide and any board: one node at a time, with moves made in place.
//! The stacks are explicit, since a path on a large board can be very long.

use super::Guide;
use super::round::{Exit, Explorer, Round, Tally};
use crate::base::bits::members;
use crate::npuzzle::Move;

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
    round: &'a Round<'a>,
    offsets: [isize; 4],
    guide: G,
    homes: Vec<u16>,
    blank: usize,
    /// The moves made, each with the change that undoes it.
    trail: Vec<(G::Change, u8)>,
    waiting: Vec<Node<G::Change>>,
    tally: Tally,
}

impl<'a, G: Guide> Walker<'a, G> {
    pub fn new(round: &'a Round<'a>, guide: G) -> Self {
        let (search, shape) = (round.search, round.search.start.shape);
        Self {
            round,
            offsets: Move::ALL.map(|step| shape.offset(step)),
            guide,
            homes: search.start.homes.clone(),
            blank: search.start.blank,
            trail: Vec::new(),
            waiting: Vec::new(),
            tally: Tally::default(),
        }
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
    fn walk<const CUT: bool>(
        &mut self,
        prefix: &[Move],
        depth: usize,
        cut: &mut Vec<Vec<Move>>,
    ) -> Result<(), Exit> {
        self.retreat_to(0);
        let mut node = Node {
            solved: self.guide.estimate() == 0,
            ..Node::default()
        };
        for &step in prefix {
            let source = self.blank.wrapping_add_signed(self.offsets[step as usize]);
            let (change, _) = self.guide.probe(&mut self.homes, source, self.blank, step);
            self.advance(change, step as u8);
            (node.cost, node.history) = (
                node.cost + self.guide.price(step),
                self.round.automaton.after(node.history, step as usize),
            );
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
                if self.tally.expanded.is_multiple_of(4096) {
                    self.round.look_up(self.tally)?;
                }
            }
            let Some(next) = top.checked_sub(1) else {
                return self.round.look_up(self.tally);
            };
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
        for index in
            members(self.round.legal[self.blank] & self.round.automaton.allowed(parent.history))
        {
            let (step, source) = (
                Move::ALL[index % 4],
                self.blank.wrapping_add_signed(self.offsets[index % 4]),
            );
            let (change, estimate) = self.guide.probe(&mut self.homes, source, self.blank, step);
            let (cost, history) = (
                parent.cost + self.guide.price(step),
                self.round.automaton.after(parent.history, index),
            );
            self.waiting[top] = Node {
                change,
                cost,
                depth: self.trail.len() as u32,
                history,
                step: index as u8,
                solved: estimate == 0,
            };
            let within = cost + estimate <= self.round.bound;
            top += usize::from(within);
            self.tally.least_excess = self
                .tally
                .least_excess
                .min((cost + estimate) | u64::from(within).wrapping_neg());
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
        let source = self
            .blank
            .wrapping_add_signed(self.offsets[usize::from(step) % 4]);
        self.homes.swap(self.blank, source);
        self.blank = source;
    }

    fn path(&self) -> Vec<Move> {
        self.trail
            .iter()
            .map(|&(_, step)| Move::ALL[usize::from(step)])
            .collect()
    }
}

impl<G: Guide> Explorer for Walker<'_, G> {
    fn explore(&mut self, prefix: &[Move]) -> Result<(), Exit> {
        self.walk::<false>(prefix, 0, &mut Vec::new())
    }

    fn take_tally(&mut self) -> Tally {
        std::mem::take(&mut self.tally)
    }
}
