//! The boards along a walk, in which each cell carries the *address* of its tile: the row and
//! column of its home, in order variables.
//!
//! Whether a move goes the wrong way then depends on one literal, so a learnt clause covers every
//! tile that is alike in that respect. The blank's cell keeps the address of the tile that left it,
//! which nothing reads. The tiles that a partial goal leaves free all have one address.

use super::spare::Spare;
use super::walk::Walk;
use crate::base::outcome::Stoppable;
use crate::npuzzle::position::Position;
use crate::npuzzle::shape::Shape;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};
use itertools::Itertools;

#[derive(Clone)]
pub struct Address {
    /// The home's row and column. They mean nothing for a free tile.
    pub home: [Unary; 2],
    /// The constant false under a whole goal.
    pub is_free: Lit,
}

impl Address {
    fn constant(start: &Position, home: usize) -> Self {
        if start.free[home] {
            return Self {
                home: [0, 0].map(Unary::constant),
                is_free: Lit::TRUE,
            };
        }
        Self {
            home: start.shape.place(home).map(Unary::constant),
            is_free: Lit::FALSE,
        }
    }

    fn new(cnf: &mut Cnf<'_>, start: &Position) -> Self {
        let borders = |axis| 1..start.shape.extent(axis);
        let home = [0, 1].map(|axis| Unary(borders(axis).map(|_| cnf.variable()).collect()));
        let is_free = if start.is_partial() {
            cnf.variable()
        } else {
            Lit::FALSE
        };
        Self { home, is_free }
    }
}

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
    let Some(spare) = Spare::of(start, walk) else {
        cnf.add([Lit::FALSE]);
        return Ok(());
    };
    let shape = start.shape;
    if cnf.redundant {
        walk.forbid_undoing(cnf);
    }

    let constant_address = |&home: &u16| Address::constant(start, home.into());
    // By step and cell.
    let mut boards = vec![start.homes.iter().map(constant_address).collect_vec()];
    let mut uses = Vec::new();
    for step in 0..walk.moves() {
        cnf.checkpoint()?;
        let blank = BlankMove {
            from: &walk.blank[step],
            to: &walk.blank[step + 1],
        };
        let moving = Address::new(cnf, start);
        let after = slide(cnf, start, &boards[step], &moving, blank);
        let tile_from = |source: usize| match reading {
            WrongMoves::InMotion => &moving,
            WrongMoves::OnBoard => &boards[step][source],
        };
        let is_away = is_wrong_move(cnf, shape, tile_from, blank);
        let is_neutral = cnf.or([moving.is_free, walk.rests(step)]);
        uses.push(spare.use_of(cnf, is_away, is_neutral));
        boards.push(after);
    }
    require_goal(cnf, start, &boards[walk.moves()]);

    // The spare steps are counted from the end, so that each step knows how many it has left.
    let mut remaining = Unary::default();
    for (step, used) in uses.into_iter().enumerate().rev() {
        cnf.checkpoint()?;
        remaining = cnf.sum(&[remaining, used], spare.total() + 1);
        if cnf.redundant {
            let board = Snapshot {
                step,
                shape,
                addresses: &boards[step],
                blank: &walk.blank[step],
            };
            let debts = debts(cnf, board);
            cnf.at_most(&debts, &spare.wrong_moves_within(&remaining));
        }
    }
    cnf.require(&remaining, spare.total());
    Ok(())
}

/// Requires two addresses to be equal if the condition holds.
fn equal_if(cnf: &mut Cnf<'_>, shape: Shape, condition: Lit, one: &Address, other: &Address) {
    let mut equate = |of_one: Lit, of_other: Lit| {
        cnf.add([!condition, !of_one, of_other]);
        cnf.add([!condition, of_one, !of_other]);
    };
    for axis in 0..2 {
        for index in 1..shape.extent(axis) {
            equate(
                one.home[axis].at_least(index),
                other.home[axis].at_least(index),
            );
        }
    }
    equate(one.is_free, other.is_free);
}

/// The board after the `moving` tile goes from the cell that the blank enters to the one it leaves.
fn slide(
    cnf: &mut Cnf<'_>,
    start: &Position,
    before: &[Address],
    moving: &Address,
    blank: BlankMove<'_>,
) -> Vec<Address> {
    let shape = start.shape;
    let mut after = before.to_vec();
    for cell in 0..shape.cells() {
        equal_if(cnf, shape, blank.to[cell], &before[cell], moving);
        // The blank cannot be in half of the cells at this step, and those keep their variables.
        if blank.from[cell] != Lit::FALSE {
            after[cell] = Address::new(cnf, start);
            equal_if(cnf, shape, blank.from[cell], moving, &after[cell]);
            equal_if(cnf, shape, !blank.from[cell], &before[cell], &after[cell]);
        }
    }
    after
}

/// Requires each cell to hold its own address, but for the blank's and the open ones.
fn require_goal(cnf: &mut Cnf<'_>, start: &Position, board: &[Address]) {
    for (cell, address) in board.iter().enumerate() {
        if cell != start.blank_home && !start.free[cell] {
            let [home_row, home_column] = &address.home;
            let [row, column] = start.shape.place(cell);
            cnf.require(home_row, row);
            cnf.require(home_column, column);
            cnf.add([!address.is_free]);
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
            let home_is_past_border = tile_from(source).home[step.axis()].at_least(border);
            let homeward = home_is_past_border.signed(target > source);
            cnf.add([!was_blank, !blank.to[source], homeward, wrong]);
            cnf.add([!was_blank, !blank.to[source], !homeward, !wrong]);
        }
    }
    wrong
}
