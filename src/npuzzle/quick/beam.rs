//! Beam search: breadth first, keeping at each depth only the boards with the lowest scores.
//!
//! Depth is counted in the metric, so in the multi-tile metric a child is a whole run of moves
//! along the other axis.

use super::features::NEIGHBOURS;
use super::layout::{Layout, Place, Summary, place_of};
use super::node::{BeamNode, each_move, each_run};
use super::score::Scorer;
use super::seen::Seen;
use super::slots::Slots;
use super::trail::{Trail, TrailStore};
use super::work::Work;
use crate::npuzzle::metric::Metric;
use crate::npuzzle::moves::Move;
use crate::npuzzle::position::Position;
use crate::{Budget, Stop};

/// A board is prefetched this many nodes before its turn.
const PREFETCH_DISTANCE: usize = 8;
const NODES_PER_BUDGET_CHECK: usize = 4096;

/// A child that has a score, and no board yet.
#[derive(Clone, Copy)]
struct Child {
    summary: Summary,
    /// The parent's index in the layer.
    parent: u32,
    step: Move,
    /// How many tiles slide.
    tiles: u8,
}

pub struct Beam<'a> {
    layout: Layout<'a>,
    metric: Metric,
    /// The most that one move of the metric can lower the Manhattan distance.
    longest_run: usize,
    /// How many more moves a solution may have, after those of the layer.
    moves_allowed: usize,
    slots: Slots,
    trails: TrailStore,
    seen: Seen,
    layer: Vec<BeamNode>,
    /// The layer's children that can still reach the goal in time, in the order of their parents.
    children: Vec<Child>,
    /// Room for the next layer while it is made, and for the scores while they are ranked.
    next_layer: Vec<BeamNode>,
    scores: Vec<i32>,
    /// What was taken off the layer's scores to keep them small. The start's score is 0.
    base_score: i64,
    goal: Option<BeamNode>,
    /// Whether no board was dropped for lack of width.
    is_exhaustive: bool,
    pub work: Work,
}

impl<'a> Beam<'a> {
    /// A search for a solution of at most `moves_allowed` moves, whose first layer is the start.
    pub fn new(start: &Position, metric: Metric, scorer: &'a Scorer, moves_allowed: usize) -> Self {
        let layout = Layout::new(start, scorer);
        let root = BeamNode {
            summary: Summary {
                distance: start.manhattan() as u32,
                ..Summary::default()
            },
            trail: Trail::EMPTY,
            slot: 0,
            blank: place_of(start, start.blank),
        };
        let mut beam = Self {
            slots: layout.slots(start),
            layout,
            metric,
            longest_run: longest_run(start, metric),
            moves_allowed,
            trails: TrailStore::default(),
            seen: Seen::default(),
            layer: vec![root],
            children: Vec::new(),
            next_layer: Vec::new(),
            scores: Vec::new(),
            base_score: 0,
            goal: None,
            is_exhaustive: true,
            work: Work::default(),
        };
        beam.expand(root, 0);
        beam
    }

    pub fn layer(&self) -> &[BeamNode] {
        &self.layer
    }

    /// A node of the layer that has the lowest score, unless the layer is empty.
    pub fn best(&self) -> Option<BeamNode> {
        let nodes = self.layer.iter();
        nodes.min_by_key(|node| node.summary.score).copied()
    }

    /// A node of the layer that is the goal.
    pub fn goal(&self) -> Option<&BeamNode> {
        self.goal.as_ref()
    }

    pub fn is_exhaustive(&self) -> bool {
        self.is_exhaustive
    }

    /// How much the score of a node of the layer is above the start's.
    pub fn score(&self, node: &BeamNode) -> i64 {
        self.base_score + i64::from(node.summary.score)
    }

    pub fn moves(&self, trail: Trail) -> Vec<Move> {
        self.trails.moves(trail)
    }

    /// Makes the next layer favour the children whose blank is nearer to `target`, by `pull` for
    /// each step. The scores keep that, so they can no longer be held against earlier ones.
    pub fn pull_towards(&mut self, target: Place, pull: i32) {
        for child in &mut self.children {
            let axis = child.step.axis();
            let from = i32::from(self.layer[child.parent as usize].blank[axis]);
            let to = from + NEIGHBOURS[child.step as usize][axis] * i32::from(child.tiles);
            let target = i32::from(target[axis]);
            child.summary.score += pull * ((to - target).abs() - (from - target).abs());
        }
    }

    /// Makes the next layer from the best `width` children. After a stop the beam is of no use.
    pub fn advance(&mut self, width: usize, budget: &Budget) -> Result<(), Stop> {
        self.keep_best_children(width);
        self.moves_allowed = self.moves_allowed.saturating_sub(1);
        self.make_layer();
        self.children.clear();
        for index in 0..self.layer.len() {
            let expanded = self.work.expanded;
            if expanded.is_multiple_of(NODES_PER_BUDGET_CHECK as u64) {
                budget.check()?;
            }
            if let Some(ahead) = self.layer.get(index + PREFETCH_DISTANCE) {
                self.layout.prefetch(&self.slots, ahead.slot, ahead.blank);
            }
            self.expand(self.layer[index], index);
        }
        Ok(())
    }

    /// Drops the children that are known, and then all but the best `width` of the rest.
    fn keep_best_children(&mut self, width: usize) {
        self.seen.reserve(self.children.len());
        let first_child = self.children.first().copied();
        retain_without_branches(&mut self.children, |child, ahead| {
            self.seen.prefetch(ahead.summary.hash);
            self.seen.insert(child.summary.hash)
        });
        // A narrow beam can walk into a dead end, and must then go back over known boards.
        if let Some(child) = first_child
            && self.children.is_empty()
            && !self.is_exhaustive
        {
            self.children.push(child);
        }
        if self.children.len() <= width {
            return;
        }
        self.is_exhaustive = false;
        self.scores.clear();
        self.scores
            .extend(self.children.iter().map(|child| child.summary.score));
        let (better, &mut worst, _) = self.scores.select_nth_unstable(width - 1);
        let mut ties_left = 1 + better.iter().filter(|&&score| score == worst).count();
        retain_without_branches(&mut self.children, |child, _| {
            let score = child.summary.score;
            let is_kept_tie = (score == worst) & (ties_left > 0);
            ties_left -= usize::from(is_kept_tie);
            (score < worst) | is_kept_tie
        });
    }

    /// Gives each child a board. A parent's last child takes over the parent's own.
    fn make_layer(&mut self) {
        // Children come in the order of their parents, so the parents that are passed over have
        // none. The range is empty for a sibling of the child before.
        let mut next_parent = 0;
        for child in &self.children {
            let parent = child.parent as usize;
            for childless in &self.layer[next_parent.min(parent)..parent] {
                self.slots.release(childless.slot);
            }
            next_parent = parent + 1;
        }
        for childless in &self.layer[next_parent..] {
            self.slots.release(childless.slot);
        }

        let rebase = self.children.first().map_or(0, |child| child.summary.score);
        self.base_score += i64::from(rebase);
        self.next_layer.clear();
        for (index, child) in self.children.iter().enumerate() {
            if let Some(ahead) = self.children.get(index + PREFETCH_DISTANCE) {
                let parent = &self.layer[ahead.parent as usize];
                self.layout.prefetch(&self.slots, parent.slot, parent.blank);
            }
            let mut node = self.layer[child.parent as usize];
            let next = self.children.get(index + 1);
            if next.is_some_and(|next| next.parent == child.parent) {
                node.slot = self.slots.copy(node.slot);
            }
            let mut board = self.slots.get_mut(node.slot);
            for _ in 0..child.tiles {
                node.blank = self.layout.slide(&mut board, node.blank, child.step);
                node.trail = self.trails.extended(node.trail, child.step);
            }
            node.summary = child.summary;
            node.summary.score -= rebase;
            self.next_layer.push(node);
        }
        std::mem::swap(&mut self.layer, &mut self.next_layer);
    }

    /// Notes the node if it is the goal, and lists its children.
    #[inline(always)]
    fn expand(&mut self, node: BeamNode, index: usize) {
        if self.layout.is_goal(node.summary, node.blank) {
            self.goal = Some(node);
        }
        self.work.expanded += 1;
        let Some(moves_after) = self.moves_allowed.checked_sub(1) else {
            return;
        };
        let max_distance = moves_after.saturating_mul(self.longest_run);
        let mut add_child = |summary: Summary, step: Move, tiles: u8| {
            self.work.generated += 1;
            if summary.distance as usize <= max_distance {
                self.children.push(Child {
                    summary,
                    parent: index as u32,
                    step,
                    tiles,
                });
            }
        };

        let mut board = self.slots.get_mut(node.slot);
        match self.metric {
            Metric::Single => each_move(&self.layout, &board, node, &mut add_child),
            Metric::Multi => each_run(&self.layout, &mut board, node, &mut add_child),
        }
    }
}

/// The most tiles that slide in one move of the metric.
pub fn longest_run(position: &Position, metric: Metric) -> usize {
    match metric {
        Metric::Single => 1,
        Metric::Multi => position.shape.width.max(position.shape.height) - 1,
    }
}

/// The same as `Vec::retain`, whose branch would be mispredicted for every other child. `keep` also
/// sees a child that is soon to come.
#[inline(always)]
fn retain_without_branches(
    children: &mut Vec<Child>,
    mut keep: impl FnMut(&Child, &Child) -> bool,
) {
    let mut kept = 0;
    for index in 0..children.len() {
        let child = children[index];
        let ahead = (index + 2 * PREFETCH_DISTANCE).min(children.len() - 1);
        let is_kept = keep(&child, &children[ahead]);
        children[kept] = child;
        kept += usize::from(is_kept);
    }
    children.truncate(kept);
}
