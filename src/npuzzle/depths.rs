//! The number of states at each distance from a goal, by breadth-first search over all of them.
//!
//! The search runs on a coloured puzzle that has exactly the states that matter. A partial goal's
//! free tiles share a colour. Under a whole goal the last two tiles do: of the two boards that such
//! a state stands for, exactly one can be solved, so no memory goes to unsolvable boards.

use super::abstraction::{ColouredGoal, ColouredGraph, Layers, NodeKind, SearchTarget};
use super::board::Board;
use super::metric::Metric;
use super::position::Position;
use crate::{Budget, Error, Outcome, Progress, Result, Stop};

/// How far from a goal its states are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Depths {
    /// The number of states at each distance, from 0 to the greatest.
    pub counts: Vec<u64>,
    /// The states at the greatest distance, in the order of their tiles.
    pub farthest: Vec<Board>,
}

/// Counts the states at each distance from the board's goal. Its tiles play no part.
///
/// Under a partial goal, boards that differ only in their free tiles are one state. The search
/// takes two bits of the memory budget for each state, and it is an error if they do not fit. The
/// outcome is never [`Outcome::Impossible`].
///
/// ```
/// use ziggusat::Budget;
/// use ziggusat::npuzzle::{self, Board, Goal, Metric};
///
/// let board = Board::solved(2, 2, &Goal::BlankLast)?;
/// let outcome = npuzzle::depths(&board, Metric::Single, &Budget::default())?;
/// let depths = outcome.found().expect("there is no timeout");
/// assert_eq!(depths.counts, [1, 2, 2, 2, 2, 2, 1]);
/// assert_eq!(depths.farthest[0].tiles(), [0, 3, 2, 1]);
/// # Ok::<(), ziggusat::Error>(())
/// ```
pub fn depths(board: &Board, metric: Metric, budget: &Budget) -> Result<Outcome<Depths>> {
    let budget = &budget.started();
    let target = SearchTarget::of(&Position::of(board), metric);
    let mut distinct = &target.required[..];
    if !board.has_partial_goal() {
        distinct = &distinct[..distinct.len() - 2];
    }
    let goal = ColouredGoal::new(&target, distinct.chunks(1));
    let kind = NodeKind::State(metric);
    check_reach(board, &goal, kind, budget)?;
    match sweep(board, &goal, &ColouredGraph::new(&goal, kind), budget) {
        Ok(depths) => Ok(Outcome::Found(depths)),
        Err(why) => Ok(Outcome::Unknown(why)),
    }
}

fn check_reach(board: &Board, goal: &ColouredGoal, kind: NodeKind, budget: &Budget) -> Result<()> {
    let shape = goal.shape;
    let Some(states) = ColouredGraph::size(goal, kind) else {
        let message = format!("a {shape} board is too large to visit all of its states");
        let hint = if board.has_partial_goal() {
            "that takes up to 128 cells and a goal that places few tiles, such as first-row on 5x5"
        } else {
            "that takes up to 12 cells, such as 4x3 or 6x2, or 14 with 11 GB of memory"
        };
        return Err(Error::out_of_reach(message).with_hint(hint));
    };
    let bytes = Layers::bytes_for(states);
    if bytes > budget.bytes() {
        let megabytes = bytes.div_ceil(1_000_000);
        let message = format!(
            "the {states} states of a {shape} board take {megabytes} MB, which is past the memory \
             budget"
        );
        return Err(Error::out_of_reach(message).with_hint("raise it with option `memory`"));
    }
    Ok(())
}

fn sweep(
    board: &Board,
    goal: &ColouredGoal,
    graph: &ColouredGraph,
    budget: &Budget,
) -> Result<Depths, Stop> {
    let total = graph.node_count() as u64;
    let report = |done| {
        let task = "visiting every state";
        budget.report(Progress::Working { task, done, total });
    };
    let mut layers = Layers::new(graph, budget)?;
    let mut counts = vec![layers.size() as u64];
    while layers.advance()? {
        report(counts.iter().sum());
        counts.push(layers.size() as u64);
    }
    report(total);

    let tiles = tiles_by_colour(board, goal);
    let mut farthest = Vec::new();
    for node in layers.nodes() {
        budget.check()?;
        farthest.push(solvable_board(board, &graph.colours(node), &tiles));
    }
    farthest.sort_by(|one, other| one.tiles.cmp(&other.tiles));
    Ok(Depths { counts, farthest })
}

/// By colour, its tiles in rising order.
fn tiles_by_colour(board: &Board, goal: &ColouredGoal) -> Vec<Vec<u16>> {
    let mut tiles = vec![Vec::new(); goal.tile_counts().len()];
    for (tile, &colour) in board.completed_goal().into_iter().zip(&goal.colours) {
        if let Some(colour) = colour
            && tile != 0
        {
            tiles[colour].push(tile);
        }
    }
    for alike in &mut tiles {
        alike.sort_unstable();
    }
    tiles
}

/// A board with the goal of `like` and these colours in its cells, which can be solved.
fn solvable_board(like: &Board, colours: &[Option<usize>], tiles_by_colour: &[Vec<u16>]) -> Board {
    let mut board = like.clone();
    let mut placed = vec![0; tiles_by_colour.len()];
    let mut cell_of_colour = vec![None; tiles_by_colour.len()];
    let mut cells_alike = None;
    for (cell, &colour) in colours.iter().enumerate() {
        let Some(colour) = colour else {
            board.tiles[cell] = 0;
            continue;
        };
        board.tiles[cell] = tiles_by_colour[colour][placed[colour]];
        placed[colour] += 1;
        if let Some(earlier) = cell_of_colour[colour].replace(cell) {
            cells_alike = Some([earlier, cell]);
        }
    }
    if let Some([one, other]) = cells_alike
        && !board.is_solvable()
    {
        board.tiles.swap(one, other);
    }
    debug_assert!(board.is_solvable());
    board
}
