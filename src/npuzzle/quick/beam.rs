//! Beam search: breadth first, keeping at each depth only the boards that look nearest to the goal.
//!
//! A board that was kept once is never kept again. Boards are told apart by a 128-bit Zobrist hash,
//! taken relative to the start, whose hash is therefore 0.

use crate::npuzzle::heuristics::Estimator;
use crate::npuzzle::moves::Move;
use crate::npuzzle::position::Position;
use crate::{Budget, Stats, Stop};
use rustc_hash::FxHashSet;

/// Cells of the largest board that a beam takes.
pub const MAX_CELLS: usize = 144;
/// What each kept board costs in the history and in the set of those seen, with room to grow.
pub const BYTES_PER_NODE: usize = 64;
/// The weight of the estimate in a node's score, where a tile's squared distance has weight 1.
const ESTIMATE_WEIGHT: i32 = 4;
const NODES_PER_BUDGET_CHECK: usize = 1024;

pub struct BeamResult {
    /// A solution within the limit, if one was found.
    pub shorter: Option<Vec<Move>>,
    /// Whether no board was dropped for lack of width, so that nothing shorter was missed.
    pub exhaustive: bool,
}

/// Looks for a solution of fewer than `length_limit` moves, keeping `width` boards at each depth.
pub fn search(
    start: &Position,
    length_limit: usize,
    width: usize,
    budget: &Budget,
    stats: &mut Stats,
) -> Result<BeamResult, Stop> {
    let mut beam = Beam::new(start, length_limit);
    let mut exhaustive = true;
    while !beam.layer.is_empty() && beam.history.len() < length_limit {
        let links = beam.layer.iter().map(|node| (node.parent, node.step));
        beam.history.push(links.collect());
        if let Some(solved) = beam.layer.iter().position(|node| node.estimate == 0) {
            return Ok(BeamResult {
                shorter: Some(beam.moves_to(solved)),
                exhaustive,
            });
        }
        let mut children = beam.expand_layer(budget, stats)?;
        if children.len() > width {
            children.select_nth_unstable_by_key(width, |node| node.score);
            children.truncate(width);
            exhaustive = false;
        }
        beam.descend(children);
    }
    Ok(BeamResult {
        shorter: None,
        exhaustive,
    })
}

#[derive(Clone, Copy)]
struct BeamNode {
    /// Manhattan distance plus linear conflicts. It is admissible, and 0 only at the goal.
    estimate: i32,
    /// The lowest scores are kept. A score is relative to the start's, and adds the tiles' squared
    /// distances to the estimate, because a tile that is left far from home is costly to fetch.
    score: i32,
    hash: u128,
    blank: u16,
    /// The parent's index in the layer before.
    parent: u32,
    /// The move from the parent. The start has none.
    step: Option<Move>,
}

struct Beam {
    cells: usize,
    length_limit: usize,
    estimator: Estimator,
    moves_by_blank: Vec<Vec<(Move, usize)>>,
    /// The nodes at the current depth.
    layer: Vec<BeamNode>,
    /// Their boards, end to end: `cells` homes for each node.
    boards: Vec<u16>,
    /// By depth and index, each node's `parent` and `step`.
    history: Vec<Vec<(u32, Option<Move>)>>,
    /// The hashes of all boards that were kept.
    seen: FxHashSet<u128>,
}

impl Beam {
    fn new(start: &Position, length_limit: usize) -> Self {
        debug_assert!(start.shape.cells() <= MAX_CELLS);
        let estimator = Estimator::new(start);
        let root = BeamNode {
            estimate: estimator.conflict_bound(&start.homes) as i32,
            score: 0,
            hash: 0,
            blank: start.blank as u16,
            parent: 0,
            step: None,
        };
        Self {
            cells: start.shape.cells(),
            length_limit,
            estimator,
            moves_by_blank: start.shape.move_table(),
            layer: vec![root],
            boards: start.homes.clone(),
            history: Vec::new(),
            seen: FxHashSet::from_iter([root.hash]),
        }
    }

    /// The children of the layer that are new and can still beat the limit. The layer must be in
    /// the history already. Two children may have the same board.
    fn expand_layer(&mut self, budget: &Budget, stats: &mut Stats) -> Result<Vec<BeamNode>, Stop> {
        let estimator = &self.estimator;
        let child_depth = self.history.len();
        let mut children = Vec::with_capacity(3 * self.layer.len());
        let boards = self.boards.chunks_exact_mut(self.cells);
        for (index, (node, homes)) in self.layer.iter().zip(boards).enumerate() {
            if index % NODES_PER_BUDGET_CHECK == 0 {
                budget.check()?;
            }
            stats.expanded += 1;
            let blank = usize::from(node.blank);
            for &(step, source) in &self.moves_by_blank[blank] {
                if node.step == Some(step.opposite()) {
                    continue;
                }
                stats.generated += 1;
                let home = usize::from(homes[source]);
                let change = estimator.change_along(homes, source, blank, step.axis(), true);
                let estimate = node.estimate + change;
                let hash = node.hash ^ zobrist_key(home, source) ^ zobrist_key(home, blank);
                let can_beat_limit = child_depth + (estimate as usize) < self.length_limit;
                if !can_beat_limit || self.seen.contains(&hash) {
                    continue;
                }
                let change_in_squares = estimator.distance_between(blank, home).pow(2)
                    - estimator.distance_between(source, home).pow(2);
                children.push(BeamNode {
                    estimate,
                    score: node.score + ESTIMATE_WEIGHT * change + change_in_squares,
                    hash,
                    blank: source as u16,
                    parent: index as u32,
                    step: Some(step),
                });
            }
        }
        Ok(children)
    }

    /// Makes the children the current layer, without repeats.
    fn descend(&mut self, mut children: Vec<BeamNode>) {
        children.retain(|child| self.seen.insert(child.hash));
        let mut boards = Vec::with_capacity(children.len() * self.cells);
        for child in &children {
            let parent = child.parent as usize;
            let offset = boards.len();
            boards.extend_from_slice(&self.boards[parent * self.cells..][..self.cells]);
            let old_blank = usize::from(self.layer[parent].blank);
            boards.swap(offset + old_blank, offset + usize::from(child.blank));
        }
        self.layer = children;
        self.boards = boards;
    }

    /// The moves from the start to a node of the history's last layer.
    fn moves_to(&self, mut index: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        for layer in self.history.iter().rev() {
            if let (parent, Some(step)) = layer[index] {
                moves.push(step);
                index = parent as usize;
            }
        }
        moves.reverse();
        moves
    }
}

/// What a tile in a cell adds to a board's hash, by exclusive or.
fn zobrist_key(home: usize, cell: usize) -> u128 {
    let pair = (home * MAX_CELLS + cell) as u32;
    xxhash_rust::xxh3::xxh3_128(&pair.to_le_bytes())
}
