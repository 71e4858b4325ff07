//! Beam search: breadth first, keeping at each depth only the boards that look nearest to the goal.

use crate::npuzzle::Move;
use crate::npuzzle::heuristics::Estimator;
use crate::npuzzle::position::Position;
use crate::{Budget, Stats, Stop};
use rustc_hash::FxHashSet;

/// Cells of the largest board that a beam takes.
pub const MOST_CELLS: usize = 144;
/// What each kept board costs in the history and the set of those seen, with room to grow.
pub const BYTES_A_NODE: usize = 64;

pub struct Found {
    pub moves: Option<Vec<Move>>,
    /// Whether no board was dropped, so that nothing shorter exists.
    pub exhaustive: bool,
}

#[derive(Clone, Copy)]
struct Node {
    /// The admissible estimate.
    estimate: i32,
    /// What the beam goes by: it also weighs far tiles more, since those are dear to fetch late.
    rank: i32,
    hash: u128,
    blank: u16,
    parent: u32,
    step: Option<Move>,
}

/// Looks for a solution of fewer than `length` moves.
pub fn search(
    start: &Position,
    length: usize,
    width: usize,
    budget: &Budget,
    stats: &mut Stats,
) -> Result<Found, Stop> {
    let (shape, estimator, cells) = (start.shape, Estimator::new(start), start.shape.cells());
    let moves: Vec<Vec<(Move, usize)>> = (0..cells)
        .map(|blank| shape.moves(blank).collect())
        .collect();
    let estimate =
        (estimator.moves_along(&start.homes, 0) + estimator.moves_along(&start.homes, 1)) as i32;
    let mut layer = vec![Node {
        estimate,
        rank: 0,
        hash: 0,
        blank: start.blank as u16,
        parent: 0,
        step: None,
    }];
    let (mut boards, mut history, mut exhaustive) = (
        start.homes.clone(),
        Vec::<Vec<(u32, Option<Move>)>>::new(),
        true,
    );
    let mut seen = FxHashSet::from_iter([0]);
    while !layer.is_empty() && history.len() < length {
        history.push(layer.iter().map(|node| (node.parent, node.step)).collect());
        if let Some(solved) = layer.iter().position(|node| node.estimate == 0) {
            return Ok(Found {
                moves: Some(trace(&history, solved)),
                exhaustive,
            });
        }
        let mut next = Vec::with_capacity(3 * layer.len());
        for (parent, (node, homes)) in layer.iter().zip(boards.chunks_exact_mut(cells)).enumerate()
        {
            if parent % 1024 == 0 {
                budget.check()?;
            }
            stats.expanded += 1;
            let blank = usize::from(node.blank);
            for &(step, source) in moves[blank]
                .iter()
                .filter(|(step, _)| Some(step.opposite()) != node.step)
            {
                stats.generated += 1;
                let (home, change) = (
                    usize::from(homes[source]),
                    estimator.change_along(homes, source, blank, step.axis(), true),
                );
                let hash = node.hash ^ key(home, source) ^ key(home, blank);
                if history.len() + ((node.estimate + change) as usize) < length
                    && !seen.contains(&hash)
                {
                    let rank =
                        node.rank + 4 * change + estimator.distance_between(blank, home).pow(2)
                            - estimator.distance_between(source, home).pow(2);
                    next.push(Node {
                        estimate: node.estimate + change,
                        rank,
                        hash,
                        blank: source as u16,
                        parent: parent as u32,
                        step: Some(step),
                    });
                }
            }
        }
        if next.len() > width {
            next.select_nth_unstable_by_key(width, |node| node.rank);
            next.truncate(width);
            exhaustive = false;
        }
        next.retain(|node| seen.insert(node.hash));
        let mut moved = Vec::with_capacity(next.len() * cells);
        for node in &next {
            let (first, parent) = (moved.len(), node.parent as usize);
            moved.extend_from_slice(&boards[parent * cells..][..cells]);
            moved.swap(
                first + usize::from(layer[parent].blank),
                first + usize::from(node.blank),
            );
        }
        (layer, boards) = (next, moved);
    }
    Ok(Found {
        moves: None,
        exhaustive,
    })
}

/// A tile's share of a board's hash.
fn key(home: usize, cell: usize) -> u128 {
    xxhash_rust::xxh3::xxh3_128(&((home * MOST_CELLS + cell) as u32).to_le_bytes())
}

fn trace(history: &[Vec<(u32, Option<Move>)>], mut node: usize) -> Vec<Move> {
    let mut moves = Vec::new();
    for layer in history.iter().rev() {
        moves.extend(layer[node].1);
        node = layer[node].0 as usize;
    }
    moves.reverse();
    moves
}
