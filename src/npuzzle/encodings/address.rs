//! Each cell carries the *address* of its tile: the row and column of its home, in order variables.
//!
//! Whether a move goes the wrong way then hangs on one literal, so a learnt clause covers every tile that is alike
//! in that respect. The blank's cell keeps the address of the tile that left it, which nothing reads.

use super::{Branching, Cnf, Definition, Position, Stoppable, Walk};
use crate::npuzzle::moves::Shape;
use crate::sat::cardinality::Unary;
use crate::sat::cnf::Lit;
use itertools::Itertools;

pub(super) const DEFINITION: Definition = Definition {
    summary: "each cell holds its tile's home row and column; wrong moves and linear conflicts are counted",
    tiles,
    branching: Branching::InOrder,
};

/// A home's row and column.
type Address = [Unary; 2];

fn tiles(cnf: &mut Cnf<'_>, start: &Position, walk: &Walk) -> Stoppable<()> {
    let Some(slack) = walk.slack(cnf, start) else {
        return Ok(());
    };
    let shape = start.shape;
    if cnf.redundant {
        walk.forbid_undoing(cnf);
    }
    let mut boards = vec![
        start
            .homes
            .iter()
            .map(|&home| shape.place(home.into()).map(Unary::constant))
            .collect_vec(),
    ];
    let mut wrong_moves = Vec::new();
    for (left, entered) in walk.blank.iter().tuple_windows() {
        cnf.checkpoint()?;
        let moving = fresh(cnf, shape);
        boards.push(slide(
            cnf,
            shape,
            &boards[boards.len() - 1],
            &moving,
            [left, entered],
        ));
        wrong_moves.push(goes_wrong(cnf, shape, &moving, [left, entered]));
    }
    for (cell, address) in boards[walk.moves()]
        .iter()
        .enumerate()
        .filter(|&(cell, _)| cell != start.blank_home)
    {
        address
            .iter()
            .zip(shape.place(cell))
            .for_each(|(coordinate, wanted)| cnf.require(coordinate, wanted));
    }
    // Counted from the end, so that each step knows how many wrong moves it has left.
    let mut remaining = Unary::default();
    for step in (0..walk.moves()).rev() {
        cnf.checkpoint()?;
        remaining = cnf.sum(
            &[remaining, Unary::weighted(wrong_moves[step], 1)],
            slack + 1,
        );
        if cnf.redundant {
            let conflicts = conflicts(cnf, shape, &boards[step], &walk.blank[step]);
            cnf.at_most(&conflicts, &remaining);
        }
    }
    cnf.require(&remaining, slack);
    Ok(())
}

fn fresh(cnf: &mut Cnf<'_>, shape: Shape) -> Address {
    [0, 1].map(|axis| Unary((1..shape.extent(axis)).map(|_| cnf.variable()).collect()))
}

fn copy_if(cnf: &mut Cnf<'_>, shape: Shape, condition: Lit, one: &Address, other: &Address) {
    for (axis, index) in [0, 1]
        .into_iter()
        .flat_map(|axis| (1..shape.extent(axis)).map(move |index| (axis, index)))
    {
        cnf.add([
            !condition,
            !one[axis].at_least(index),
            other[axis].at_least(index),
        ]);
        cnf.add([
            !condition,
            one[axis].at_least(index),
            !other[axis].at_least(index),
        ]);
    }
}

/// The board after the `moving` tile goes from the cell that the blank enters to the one that it left.
fn slide(
    cnf: &mut Cnf<'_>,
    shape: Shape,
    before: &[Address],
    moving: &Address,
    [left, entered]: [&Vec<Lit>; 2],
) -> Vec<Address> {
    let mut after = before.to_vec();
    for cell in 0..shape.cells() {
        copy_if(cnf, shape, entered[cell], &before[cell], moving);
        // Half the cells have the wrong colour for the blank, and keep their variables.
        if left[cell] != Lit::FALSE {
            after[cell] = fresh(cnf, shape);
            copy_if(cnf, shape, left[cell], moving, &after[cell]);
            copy_if(cnf, shape, !left[cell], &before[cell], &after[cell]);
        }
    }
    after
}

fn goes_wrong(
    cnf: &mut Cnf<'_>,
    shape: Shape,
    moving: &Address,
    [left, entered]: [&Vec<Lit>; 2],
) -> Lit {
    let wrong = cnf.variable();
    for (target, &was_blank) in left.iter().enumerate() {
        for (step, source) in shape.moves(target) {
            let border = shape.place(source.max(target))[step.axis()];
            let homeward = moving[step.axis()].at_least(border).signed(target > source);
            cnf.add([!was_blank, !entered[source], homeward, wrong]);
            cnf.add([!was_blank, !entered[source], !homeward, !wrong]);
        }
    }
    wrong
}

/// For each line, a literal that holds if two tiles that belong there stand in the wrong order.
/// One of the two must step out of the line, which is a wrong move that no other line accounts for.
fn conflicts(cnf: &mut Cnf<'_>, shape: Shape, board: &[Address], blank: &[Lit]) -> Vec<Lit> {
    let lines = [0, 1]
        .into_iter()
        .flat_map(|axis| (0..shape.extent(axis)).map(move |index| (axis, index)));
    let conflict = |(axis, index): (usize, usize)| {
        let resident = |cell: usize| {
            (
                cnf.and(
                    board[cell][axis]
                        .equals(index)
                        .into_iter()
                        .chain([!blank[cell]]),
                ),
                &board[cell][1 - axis],
            )
        };
        let residents = shape.line(axis, index).map(resident).collect_vec();
        let conflict = cnf.variable();
        for (at, &(behind, later)) in residents.iter().enumerate() {
            for (&(ahead, earlier), border) in
                residents[..at].iter().cartesian_product(1..residents.len())
            {
                cnf.add([
                    !ahead,
                    !behind,
                    !earlier.at_least(border),
                    later.at_least(border),
                    conflict,
                ]);
            }
        }
        conflict
    };
    lines.map(conflict).collect()
}
