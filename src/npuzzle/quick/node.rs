//! A node of a beam, and its children in each metric. A child is scored without getting a board.

use super::layout::{Layout, Place, Summary};
use super::slots::SlotMut;
use super::trail::Trail;
use crate::npuzzle::moves::Move;

#[derive(Clone, Copy)]
pub struct BeamNode {
    pub summary: Summary,
    pub trail: Trail,
    pub slot: u32,
    pub blank: Place,
}

/// Calls `visit` with the summary after each move of one tile that does not undo the last.
#[inline(always)]
pub fn each_move(
    layout: &Layout<'_>,
    board: &SlotMut<'_>,
    node: BeamNode,
    visit: &mut impl FnMut(Summary, Move, u8),
) {
    let board = layout.surroundings(board, node.summary, node.blank);
    let last = node.trail.last();
    // Written out, since `probe` is twice as fast where its move is a constant.
    if board.allows(Move::Up) && last != Some(Move::Down) {
        visit(layout.probe(&board, Move::Up), Move::Up, 1);
    }
    if board.allows(Move::Down) && last != Some(Move::Up) {
        visit(layout.probe(&board, Move::Down), Move::Down, 1);
    }
    if board.allows(Move::Left) && last != Some(Move::Right) {
        visit(layout.probe(&board, Move::Left), Move::Left, 1);
    }
    if board.allows(Move::Right) && last != Some(Move::Left) {
        visit(layout.probe(&board, Move::Right), Move::Right, 1);
    }
}

/// Calls `visit` with the summary after each run along the other axis than the last.
#[inline(always)]
pub fn each_run(
    layout: &Layout<'_>,
    board: &mut SlotMut<'_>,
    node: BeamNode,
    visit: &mut impl FnMut(Summary, Move, u8),
) {
    let last_axis = node.trail.last().map(Move::axis);
    if last_axis != Some(0) {
        each_run_of(Move::Up, layout, board, node, visit);
        each_run_of(Move::Down, layout, board, node, visit);
    }
    if last_axis != Some(1) {
        each_run_of(Move::Left, layout, board, node, visit);
        each_run_of(Move::Right, layout, board, node, visit);
    }
}

/// Plays the longest run of a move tile by tile, and then takes it back.
#[inline(always)]
fn each_run_of(
    step: Move,
    layout: &Layout<'_>,
    board: &mut SlotMut<'_>,
    mut node: BeamNode,
    visit: &mut impl FnMut(Summary, Move, u8),
) {
    let mut tiles = 0;
    loop {
        let surroundings = layout.surroundings(board, node.summary, node.blank);
        if !surroundings.allows(step) {
            break;
        }
        node.summary = layout.probe(&surroundings, step);
        node.blank = layout.slide(board, node.blank, step);
        tiles += 1;
        visit(node.summary, step, tiles);
    }
    for _ in 0..tiles {
        node.blank = layout.slide(board, node.blank, step.opposite());
    }
}
