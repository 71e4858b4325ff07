//! Formulas for other solvers, and their answers back.

use super::encodings::Walk;
use super::formats::json;
use super::position::Position;
use super::{Board, Costs, Move, Solution, Solver, planner};
use crate::base::outcome::separate_stop;
use crate::base::schema::Versioned;
use crate::sat::Formula;
use crate::sat::cnf::Lit;
use crate::sat::dimacs::{self, Annotations};
use crate::sat::exported::Exported;
use crate::sat::verdict::Verdict;
use crate::{Outcome, Result, Stop};
use itertools::Itertools;
use std::collections::VecDeque;
use std::io::Read;

impl Solver {
    /// The CNF that the `sat` engine solves, satisfiable exactly when `depth` moves or fewer are enough; with
    /// `cubes`, cut into about that many parts as iCNF.
    pub fn formula(
        &self,
        board: &Board,
        depth: usize,
        cubes: Option<usize>,
    ) -> Result<Result<Formula, Stop>> {
        let (cubes, encoding) = (
            cubes.map(dimacs::cube_count).transpose()?,
            self.encoding.unwrap_or_default(),
        );
        let (start, description) = (Position::of(board), Versioned::new(board, None).to_json());
        let formula = Formula::new("npuzzle", &self.sat, &self.budget.started(), move |cnf| {
            let walk = encoding.encode(cnf, &start, depth)?;
            let mut legend = Annotations {
                cubes: cubes.map(|parts| openings(&start, &walk, parts)),
                ..Annotations::default()
            };
            legend.comments.extend([
                format!("puzzle {description}"),
                format!("encoding {encoding}"),
                format!("depth {depth}"),
            ]);
            legend.comments.push(
                "map: blank STEP ROW COLUMN VARIABLE; steps run from 0, rows and columns from 1"
                    .to_owned(),
            );
            for (step, cells) in walk.blank.iter().enumerate() {
                for (cell, &literal) in cells
                    .iter()
                    .enumerate()
                    .filter(|(_, literal)| **literal != Lit::FALSE)
                {
                    let [row, column] = start.shape.place(cell);
                    legend.comments.push(format!(
                        "blank {step} {} {} {}",
                        row + 1,
                        column + 1,
                        literal.0
                    ));
                    legend.projection.push(literal);
                }
            }
            Ok(legend)
        });
        separate_stop(formula)
    }
}

/// About `parts` cubes: the ways to begin, without undoing a move or going on from the goal.
fn openings(start: &Position, walk: &Walk, parts: usize) -> Vec<Vec<Lit>> {
    let (mut open, mut finished) = (VecDeque::from([vec![start.blank]]), Vec::new());
    while open.len() + finished.len() < parts
        && let Some(cells) = open.pop_front()
    {
        let mut position = start.clone();
        cells.iter().for_each(|&cell| position.shift(cell));
        let Some(layer) = walk
            .blank
            .get(cells.len())
            .filter(|_| !position.homes.is_sorted())
        else {
            finished.push(cells);
            continue;
        };
        let onward = start
            .shape
            .neighbours(position.blank)
            .filter(|&next| layer[next] != Lit::FALSE && cells.iter().nth_back(1) != Some(&next));
        open.extend(onward.map(|next| [&cells[..], &[next]].concat()));
    }
    let literals = |cells: Vec<usize>| {
        cells
            .into_iter()
            .zip(&walk.blank)
            .skip(1)
            .map(|(cell, layer)| layer[cell])
            .collect()
    };
    finished
        .into_iter()
        .chain(open)
        .map(literals)
        .pad_using(1, |_| Vec::new())
        .collect()
}

/// A formula that [`Solver::formula`] wrote, read back to make sense of another solver's answer.
pub struct Decoder {
    formula: Exported,
    board: Board,
    depth: usize,
}

impl Decoder {
    /// Reads the DIMACS or iCNF file, which must still have its comments.
    pub fn read(formula: impl Read) -> Result<Self> {
        let formula = Exported::read(formula, "npuzzle")?;
        let (board, depth) = (
            json::from_comment(formula.field("puzzle")?)?,
            formula.field("depth")?.number()?,
        );
        Ok(Self {
            formula,
            board,
            depth,
        })
    }

    /// The board that the formula is about.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The most moves that the formula allows.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The checked plan in a solver's output. [`Outcome::Impossible`] means that the solver found none within the
    /// depth, which is taken on trust. A model that does not satisfy the formula is an error.
    pub fn decode(&self, answer: impl Read) -> Result<Outcome<Solution>> {
        let model = match self.formula.answer(answer)? {
            Verdict::Satisfiable(model) => model,
            Verdict::Unsatisfiable => return Ok(Outcome::Impossible),
            Verdict::Unknown => return Ok(Outcome::Unknown(Stop::Solver)),
        };
        let start = Position::of(&self.board);
        let index = |number: i32, axis: usize| {
            usize::try_from(number)
                .ok()?
                .checked_sub(1)
                .filter(|&index| index < start.shape.extent(axis))
        };
        let places = self.formula.chosen("blank", &model)?.into_iter().sorted();
        let cells = places
            .map_while(|[_, row, column]| {
                Some(start.shape.cell([index(row, 0)?, index(column, 1)?]))
            })
            .collect_vec();
        let moves = if cells.first() == Some(&start.blank) {
            until_solved(start.clone(), planner::moves(start.shape, &cells))
        } else {
            Vec::new()
        };
        let optimal = moves.len() == start.manhattan();
        Solution::checked(&self.board, moves, Costs::default(), optimal)
            .map(Outcome::Found)
            .map_err(|_| Exported::altered())
    }
}

/// The moves without the padding that follows the goal.
fn until_solved(mut position: Position, moves: Vec<Move>) -> Vec<Move> {
    let is_needed = |&step: &Move| {
        (!position.homes.is_sorted())
            .then(|| position.play(step))
            .is_some()
    };
    moves.into_iter().take_while(is_needed).collect()
}

impl std::fmt::Debug for Decoder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Decoder")
            .field("board", &self.board)
            .field("depth", &self.depth)
            .finish_non_exhaustive()
    }
}
