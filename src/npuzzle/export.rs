//! Planning formulas for other solvers.
//!
//! The comments of a formula hold the board, the depth and the blank's variables, which is all that
//! a [`Decoder`](super::Decoder) needs to read a plan from a model.

use super::board::Board;
use super::encodings::Walk;
use super::position::Position;
use super::solver::Solver;
use crate::base::outcome::separate_stop;
use crate::base::schema::Versioned;
use crate::sat::Formula;
use crate::sat::cnf::Lit;
use crate::sat::dimacs::{self, Annotations};
use crate::{Result, Stop};
use std::collections::VecDeque;

const MAP_HEADING: &str =
    "map: blank STEP ROW COLUMN VARIABLE; steps run from 0, rows and columns from 1";

impl Solver {
    /// The CNF that the `sat` engine solves, satisfiable exactly when `depth` moves or fewer are
    /// enough; with `cubes`, cut into about that many parts as iCNF.
    pub fn formula(
        &self,
        board: &Board,
        depth: usize,
        cubes: Option<usize>,
    ) -> Result<Result<Formula, Stop>> {
        let cube_count = cubes.map(dimacs::cube_count).transpose()?;
        let encoding = self.encoding.unwrap_or_default();
        let start = Position::of(board);
        let description = Versioned::new(board, None).to_json();
        let formula = Formula::new("npuzzle", &self.sat, &self.budget.started(), move |cnf| {
            let walk = encoding.encode(cnf, &start, depth)?;
            let mut annotations = Annotations {
                comments: vec![
                    format!("puzzle {description}"),
                    format!("encoding {encoding}"),
                    format!("depth {depth}"),
                ],
                projection: Vec::new(),
                cubes: cube_count.map(|count| opening_cubes(&start, &walk, count)),
            };
            add_variable_map(&mut annotations, &start, &walk);
            Ok(annotations)
        });
        separate_stop(formula)
    }
}

/// Lists the blank's variables, which are also the ones that tell two plans apart.
fn add_variable_map(annotations: &mut Annotations, start: &Position, walk: &Walk) {
    annotations.comments.push(MAP_HEADING.to_owned());
    for (step, by_cell) in walk.blank.iter().enumerate() {
        for (cell, &literal) in by_cell.iter().enumerate() {
            if literal == Lit::FALSE {
                continue;
            }
            let [row, column] = start.shape.place(cell).map(|index| index + 1);
            let comment = format!("blank {step} {row} {column} {}", literal.0);
            annotations.comments.push(comment);
            annotations.projection.push(literal);
        }
    }
}

/// About `count` cubes, each of which fixes the first moves of the walk.
fn opening_cubes(start: &Position, walk: &Walk, count: usize) -> Vec<Vec<Lit>> {
    let mut cubes = Vec::new();
    for cells in openings(start, walk, count) {
        // Step 0 is the start, which needs no assumption.
        let steps = 1..cells.len();
        cubes.push(steps.map(|step| walk.blank[step][cells[step]]).collect());
    }
    if cubes.is_empty() {
        // A solver answers once for each cube, so it needs one to say that there is no plan.
        cubes.push(Vec::new());
    }
    cubes
}

/// About `count` ways for the blank to begin, as the cells that it visits. None undoes a move or
/// goes on from the goal, and every shortest plan begins in one of these ways.
fn openings(start: &Position, walk: &Walk, count: usize) -> Vec<Vec<usize>> {
    let mut open = VecDeque::from([vec![start.blank]]);
    let mut finished = Vec::new();
    while open.len() + finished.len() < count
        && let Some(cells) = open.pop_front()
    {
        let mut position = start.clone();
        for &cell in &cells[1..] {
            position.shift(cell);
        }
        let next_step = cells.len();
        if next_step > walk.moves() || position.is_solved() {
            finished.push(cells);
            continue;
        }
        for next in start.shape.neighbours(position.blank) {
            let undoes = next_step >= 2 && cells[next_step - 2] == next;
            if !undoes && walk.blank[next_step][next] != Lit::FALSE {
                let mut longer = cells.clone();
                longer.push(next);
                open.push_back(longer);
            }
        }
    }
    finished.extend(open);
    finished
}
