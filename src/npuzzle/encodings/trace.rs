//! The boards along a walk, in which each cell carries the *address* of its tile: the row and
//! column of its home, in order variables.
//!
//! Whether a move goes the wrong way then depends on one literal, so a learnt clause covers every
//! tile that is alike in that respect. The blank's cell keeps the address of the tile that left it,
//! which nothing reads.

use super::walk::Walk;
use crate::base::outcome::Stoppable;
use crate::npuzzle::position::Position;
use crate::npuzzle::shape::Shape;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};
use itertools::Itertools;

/// A home's row and column.
pub type Address = [Unary; 2];

/// Where the address is read that says whether a move is wrong.
#[derive(Clone, Copy)]
pub enum WrongMoves {
    /// On the tile while it moves.
    InMotion,
    /// On the board before the move. A move that must be right is then ruled out before it is made.
    OnBoard,
}

/// The board after some moves.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub step: usize,
    pub shape: Shape,
    pub addresses: &'a [Address],
    /// By cell, "the blank is here".
    pub blank: &'a [Lit],
}

/// One move of the walk: by cell, "the blank is here" before it and after it.
#[derive(Clone, Copy)]
struct BlankMove<'a> {
    from: &'a [Lit],
    to: &'a [Lit],
}

/// Requires the walk to bring the tiles home. For each board on the way, `debts` gives literals of
/// which each that holds stands for a different wrong move that is still to come.
pub fn follow_tiles(
    cnf: &mut Cnf<'_>,
    start: &Position,
    walk: &Walk,
    reading: WrongMoves,
    debts: impl Fn(&mut Cnf<'_>, Snapshot<'_>) -> Vec<Lit>,
) -> Stoppable<()> {
    let Some(slack) = walk.slack(start) else {
        cnf.add([Lit::FALSE]);
        return Ok(());
    };
    let shape = start.shape;
    if cnf.redundant {
        walk.forbid_undoing(cnf);
    }

    let constant_address = |&home: &u16| shape.place(home.into()).map(Unary::constant);
    // By step and cell.
    let mut boards = vec![start.homes.iter().map(constant_address).collect_vec()];
    let mut wrong_moves = Vec::new();
    for step in 0..walk.moves() {
        cnf.checkpoint()?;
        let blank = BlankMove {
            from: &walk.blank[step],
            to: &walk.blank[step + 1],
        };
        let moving = new_address(cnf, shape);
        let after = slide(cnf, shape, &boards[step], &moving, blank);
        let tile_from = |source: usize| match reading {
            WrongMoves::InMotion => &moving,
            WrongMoves::OnBoard => &boards[step][source],
        };
        wrong_moves.push(is_wrong_move(cnf, shape, tile_from, blank));
        boards.push(after);
    }
    require_goal(cnf, start, &boards[walk.moves()]);

    // Wrong moves are counted from the end, so that each step knows how many it has left.
    let mut remaining = Unary::default();
    for step in (0..walk.moves()).rev() {
        cnf.checkpoint()?;
        let this_move = Unary::weighted(wrong_moves[step], 1);
        remaining = cnf.sum(&[remaining, this_move], slack + 1);
        if cnf.redundant {
            let board = Snapshot {
                step,
                shape,
                addresses: &boards[step],
                blank: &walk.blank[step],
            };
            let debts = debts(cnf, board);
            cnf.at_most(&debts, &remaining);
        }
    }
    cnf.require(&remaining, slack);
    Ok(())
}

fn new_address(cnf: &mut Cnf<'_>, shape: Shape) -> Address {
    [0, 1].map(|axis| Unary((1..shape.extent(axis)).map(|_| cnf.variable()).collect()))
}

/// Requires two addresses to be equal if the condition holds.
fn equal_if(cnf: &mut Cnf<'_>, shape: Shape, condition: Lit, one: &Address, other: &Address) {
    for axis in 0..2 {
        for index in 1..shape.extent(axis) {
            let of_one = one[axis].at_least(index);
            let of_other = other[axis].at_least(index);
            cnf.add([!condition, !of_one, of_other]);
            cnf.add([!condition, of_one, !of_other]);
        }
    }
}

/// The board after the `moving` tile goes from the cell that the blank enters to the one it leaves.
fn slide(
    cnf: &mut Cnf<'_>,
    shape: Shape,
    before: &[Address],
    moving: &Address,
    blank: BlankMove<'_>,
) -> Vec<Address> {
    let mut after = before.to_vec();
    for cell in 0..shape.cells() {
        equal_if(cnf, shape, blank.to[cell], &before[cell], moving);
        // The blank cannot be in half of the cells at this step, and those keep their variables.
        if blank.from[cell] != Lit::FALSE {
            after[cell] = new_address(cnf, shape);
            equal_if(cnf, shape, blank.from[cell], moving, &after[cell]);
            equal_if(cnf, shape, !blank.from[cell], &before[cell], &after[cell]);
        }
    }
    after
}

/// Requires each cell but the blank's to hold its own address.
fn require_goal(cnf: &mut Cnf<'_>, start: &Position, board: &[Address]) {
    for (cell, [home_row, home_column]) in board.iter().enumerate() {
        if cell != start.blank_home {
            let [row, column] = start.shape.place(cell);
            cnf.require(home_row, row);
            cnf.require(home_column, column);
        }
    }
}

/// A literal that holds exactly when the move takes its tile away from home. `tile_from` gives that
/// tile's address, if it comes from a cell.
fn is_wrong_move<'a>(
    cnf: &mut Cnf<'_>,
    shape: Shape,
    tile_from: impl Fn(usize) -> &'a Address,
    blank: BlankMove<'_>,
) -> Lit {
    let wrong = cnf.variable();
    for (target, &was_blank) in blank.from.iter().enumerate() {
        for (step, source) in shape.moves(target) {
            // The tile crosses the border just before this row or column.
            let border = shape.place(source.max(target))[step.axis()];
            let home_is_past_border = tile_from(source)[step.axis()].at_least(border);
            let homeward = home_is_past_border.signed(target > source);
            cnf.add([!was_blank, !blank.to[source], homeward, wrong]);
            cnf.add([!was_blank, !blank.to[source], !homeward, !wrong]);
        }
    }
    wrong
}
