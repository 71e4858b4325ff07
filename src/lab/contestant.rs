//! One way of solving, and one timed attempt by it.

use super::suite::Subject;
use crate::api::wire::as_text;
use crate::base::clock::Instant;
use crate::base::named::named_enum;
use crate::towers::{self, Count, Uniqueness};
use crate::{Budget, Error, Outcome, Result, Stats, npuzzle, sat};

named_enum! {
    /// What a benchmark asks of a Towers puzzle. A board is always solved.
    #[derive(Default)]
    Question, "query" {
        /// Is there a solution?
        #[default]
        Solve = "solve",
        /// Is there none, one or more?
        Unique = "unique",
        /// How many are there?
        Count = "count",
    }
}

as_text!(Question);

#[derive(Clone)]
pub(super) enum AnySolver {
    Towers(towers::Solver),
    Npuzzle(npuzzle::Solver),
}

pub(super) struct Contestant {
    /// Names everything that sets it apart.
    pub name: String,
    pub solver_version: Option<String>,
    pub options: sat::Options,
    pub solver: AnySolver,
}

pub(super) struct Attempt {
    /// What was proved, in words that equal answers share; `None` for a solution that proves
    /// nothing.
    pub outcome: Outcome<Option<String>>,
    /// The puzzle's size, for the scaling plot: N, or the length of the shortest solution.
    pub size: Option<usize>,
    pub stats: Stats,
    pub seconds: f64,
}

impl Contestant {
    pub fn attempt(
        &self,
        subject: &Subject,
        question: Question,
        shuffle: Option<u64>,
        budget: &Budget,
    ) -> Result<Attempt> {
        let options = sat::Options {
            shuffle,
            ..self.options.clone()
        };
        // The allocator tidies up after the last solver at the next large request, which should not
        // be timed.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 16)));
        match (&self.solver, subject) {
            (AnySolver::Towers(solver), Subject::Towers(puzzle)) => attempt_towers(
                solver.clone().sat(options).budget(budget.clone()),
                puzzle,
                question,
            ),
            (AnySolver::Npuzzle(solver), Subject::Npuzzle(board)) => {
                attempt_board(solver.clone().sat(options).budget(budget.clone()), board)
            }
            _ => Err(Error::self_check(
                "a contestant got the other kind of puzzle",
            )),
        }
    }
}

fn attempt_towers(
    mut solver: towers::Solver,
    puzzle: &towers::Puzzle,
    question: Question,
) -> Result<Attempt> {
    let start = Instant::now();
    let outcome = match question {
        Question::Solve => solver.solve(puzzle)?.map(|_| "solvable".to_owned()),
        Question::Unique => solver.unique(puzzle)?.map(|uniqueness| match uniqueness {
            Uniqueness::Unique(_) => "unique".to_owned(),
            Uniqueness::Ambiguous(..) => "ambiguous".to_owned(),
        }),
        Question::Count => match solver.count(puzzle, None)? {
            Count::Exactly(count) | Count::AtLeast(count) => {
                Outcome::Found(format!("{count} solutions"))
            }
            Count::Unknown(reason) => Outcome::Unknown(reason),
        },
    };
    Ok(Attempt {
        seconds: start.elapsed().as_secs_f64(),
        outcome: outcome.map(Some),
        size: Some(puzzle.size()),
        stats: solver.stats().clone(),
    })
}

fn attempt_board(mut solver: npuzzle::Solver, board: &npuzzle::Board) -> Result<Attempt> {
    let start = Instant::now();
    let outcome = solver.solve(board)?;
    let seconds = start.elapsed().as_secs_f64();
    let optimum = match &outcome {
        Outcome::Found(solution) if solution.is_optimal() => Some(solution.moves().len()),
        _ => None,
    };
    Ok(Attempt {
        outcome: outcome.map(|_| optimum.map(|length| format!("{length} moves"))),
        size: optimum,
        stats: solver.stats().clone(),
        seconds,
    })
}
