//! Each cell carries the *address* of its tile: the row and column of its home, in order variables.
//!
//! Whether a move goes the wrong way then depends on one literal, so a learnt clause covers every
//! tile that is alike in that respect. The blank's cell keeps the address of the tile that left it,
//! which nothing reads.

use super::definition::Definition;
use super::walk::Walk;
use crate::base::outcome::Stoppable;
use crate::npuzzle::position::Position;
use crate::npuzzle::shape::Shape;
use crate::sat::backend::Branching;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::{Cnf, Lit};
use itertools::Itertools;

pub(super) const DEFINITION: Definition = Definition {
    summary: "each cell holds its tile's home row and column; \
              wrong moves and linear conflicts are counted",
    tiles,
    branching: Branching::InOrder,
};

/// A home's row and column.
type Address = [Unary; 2];

/// One move of the walk: by cell, "the blank is here" before it and after it.
#[derive(Clone, Copy)]
struct BlankMove<'a> {
    from: &'a [Lit],
    to: &'a [Lit],
}

fn tiles(cnf: &mut Cnf<'_>, start: &Position, walk: &Walk) -> Stoppable<()> {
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
        boards.push(after);
        wrong_moves.push(is_wrong_move(cnf, shape, &moving, blank));
    }
    require_goal(cnf, start, &boards[walk.moves()]);

    // Wrong moves are counted from the end, so that each step knows how many it has left.
    let mut remaining = Unary::default();
    for step in (0..walk.moves()).rev() {
        cnf.checkpoint()?;
        let this_move = Unary::weighted(wrong_moves[step], 1);
        remaining = cnf.sum(&[remaining, this_move], slack + 1);
        if cnf.redundant {
            let conflicts = linear_conflicts(cnf, shape, &boards[step], &walk.blank[step]);
            cnf.at_most(&conflicts, &remaining);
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

/// A literal that holds exactly when the move takes the `moving` tile away from home.
fn is_wrong_move(cnf: &mut Cnf<'_>, shape: Shape, moving: &Address, blank: BlankMove<'_>) -> Lit {
    let wrong = cnf.variable();
    for (target, &was_blank) in blank.from.iter().enumerate() {
        for (step, source) in shape.moves(target) {
            // The tile crosses the border just before this row or column.
            let border = shape.place(source.max(target))[step.axis()];
            let home_is_past_border = moving[step.axis()].at_least(border);
            let homeward = home_is_past_border.signed(target > source);
            cnf.add([!was_blank, !blank.to[source], homeward, wrong]);
            cnf.add([!was_blank, !blank.to[source], !homeward, !wrong]);
        }
    }
    wrong
}

/// For each row and column, a literal that holds if two tiles that belong there stand in the wrong
/// order. One of the two must step out, which is a wrong move that no other line accounts for.
fn linear_conflicts(cnf: &mut Cnf<'_>, shape: Shape, board: &[Address], blank: &[Lit]) -> Vec<Lit> {
    let mut conflicts = Vec::new();
    for axis in 0..2 {
        for index in 0..shape.extent(axis) {
            let mut line = Vec::new();
            for cell in shape.line(axis, index) {
                let [at_least, at_most] = board[cell][axis].equals(index);
                line.push(TileInLine {
                    belongs: cnf.and([at_least, at_most, !blank[cell]]),
                    home_along_line: &board[cell][1 - axis],
                });
            }
            conflicts.push(has_conflict(cnf, &line));
        }
    }
    conflicts
}

struct TileInLine<'a> {
    /// The cell holds a tile, and that tile's home is in this line.
    belongs: Lit,
    home_along_line: &'a Unary,
}

/// Two tiles are in the wrong order if some border has the earlier one's home after it, and the
/// later one's before it.
fn has_conflict(cnf: &mut Cnf<'_>, line: &[TileInLine<'_>]) -> Lit {
    let conflict = cnf.variable();
    for (place, later) in line.iter().enumerate() {
        for earlier in &line[..place] {
            for border in 1..line.len() {
                cnf.add([
                    !earlier.belongs,
                    !later.belongs,
                    !earlier.home_along_line.at_least(border),
                    later.home_along_line.at_least(border),
                    conflict,
                ]);
            }
        }
    }
    conflict
}
