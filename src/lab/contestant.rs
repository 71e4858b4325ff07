//! One way of solving, and one measured attempt by it.

use super::case::{FormulaFile, Subject};
use super::encoder::EncoderRun;
use super::finding::Finding;
use super::outside_formula::OutsideFormula;
use super::question::Question;
use super::settings::SolverSettings;
use crate::base::outcome::Stoppable;
use crate::host::compressed;
use crate::host::process::{Measurement, Meter};
use crate::towers::{self, Count, Uniqueness};
use crate::{Budget, Error, Outcome, Stats, npuzzle, sat};

/// Where a contestant's formulas or answers come from.
#[derive(Clone)]
pub(super) enum Approach {
    Towers(towers::Solver),
    Npuzzle(npuzzle::Solver),
    Encoder(sat::Command),
    /// The suite has the formulas.
    Given,
}

pub(super) struct Contestant {
    /// Names everything that sets it apart.
    pub name: String,
    pub solver_version: Option<String>,
    /// The settings under which its SAT solver runs, if it has one.
    pub settings: Option<SolverSettings>,
    pub options: sat::Options,
    pub approach: Approach,
}

/// What a contestant is asked to do.
pub(super) struct Job<'a> {
    pub subject: &'a Subject,
    pub question: Question,
    pub shuffle: Option<u64>,
    pub expected: Option<Finding>,
}

pub(super) struct Attempt {
    /// `None` for a solution of a board that is not proved to be the shortest.
    pub finding: Stoppable<Option<Finding>>,
    pub stats: Stats,
    pub measurement: Measurement,
}

impl Contestant {
    /// A contestant with no SAT or SMT solver to choose.
    pub fn engine(name: &str, approach: Approach) -> Self {
        Self {
            name: name.to_owned(),
            solver_version: None,
            settings: None,
            options: sat::Options::default(),
            approach,
        }
    }

    pub fn attempt(&self, job: &Job<'_>, budget: &Budget) -> Attempt {
        // Unpacking and parsing a file is no part of any solver's time.
        let formula = match job.subject {
            Subject::Formula(file) => read_formula(file, budget).map(Some),
            _ => Ok(None),
        };
        // The allocator tidies up after the last solver at the next large request, which should not
        // be timed.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 16)));
        let mut stats = Stats {
            engine: "sat",
            solver: self.options.backend.as_ref().map(ToString::to_string),
            ..Stats::default()
        };
        let meter = Meter::start();
        let finding = match &formula {
            Ok(formula) => self.answer(job, formula.as_ref(), &budget.started(), &mut stats),
            Err(halt) => Err(halt.clone()),
        };
        Attempt {
            measurement: meter.finish(),
            finding,
            stats,
        }
    }

    fn answer(
        &self,
        job: &Job<'_>,
        formula: Option<&OutsideFormula>,
        budget: &Budget,
        stats: &mut Stats,
    ) -> Stoppable<Option<Finding>> {
        let options = sat::Options {
            shuffle: job.shuffle,
            ..self.options.clone()
        };
        match (&self.approach, job.subject, formula) {
            (Approach::Towers(solver), Subject::Towers(puzzle), _) => {
                let mut solver = solver.clone().sat(options).budget(budget.clone());
                let finding = ask_towers(&mut solver, puzzle, job.question);
                *stats = solver.stats().clone();
                finding
            }
            (Approach::Npuzzle(solver), Subject::Npuzzle(board), _) => {
                let mut solver = solver.clone().sat(options).budget(budget.clone());
                let finding = solve_board(&mut solver, board);
                *stats = solver.stats().clone();
                finding
            }
            (Approach::Encoder(command), subject, None) => {
                let mut run = EncoderRun {
                    command,
                    options: &options,
                    budget,
                    stats,
                };
                run.answer(subject, job.expected).map(Some)
            }
            (Approach::Given, _, Some(formula)) => {
                if formula.solve(&options, budget, stats)? {
                    Ok(Some(Finding::Sat))
                } else {
                    Ok(Some(Finding::Unsat))
                }
            }
            _ => Err(Error::self_check("a contestant got another kind of puzzle").into()),
        }
    }
}

/// Only an interrupt stops it, since the budget has not been started.
fn read_formula(file: &FormulaFile, budget: &Budget) -> Stoppable<OutsideFormula> {
    let name = file.path.display().to_string();
    OutsideFormula::read(compressed::open(&file.path)?, &name, budget)
}

pub(super) fn ask_towers(
    solver: &mut towers::Solver,
    puzzle: &towers::Puzzle,
    question: Question,
) -> Stoppable<Option<Finding>> {
    let outcome = match question {
        Question::Solve => solver.solve(puzzle)?.map(|_| Finding::Solvable),
        Question::Unique => solver.unique(puzzle)?.map(|uniqueness| match uniqueness {
            Uniqueness::Unique(_) => Finding::Unique,
            Uniqueness::Ambiguous(..) => Finding::Ambiguous,
        }),
        Question::Count => match solver.count(puzzle, None)? {
            Count::Exactly(count) | Count::AtLeast(count) => {
                Outcome::Found(Finding::Solutions(count))
            }
            Count::Unknown(reason) => Outcome::Unknown(reason),
        },
        Question::Ambiguous => solver.ambiguous(puzzle)?.map(|_| Finding::SharedCounts),
    };
    finding_of(outcome.map(Some))
}

pub(super) fn solve_board(
    solver: &mut npuzzle::Solver,
    board: &npuzzle::Board,
) -> Stoppable<Option<Finding>> {
    finding_of(solver.solve(board)?.map(|solution| {
        if solution.is_optimal() {
            Some(Finding::Moves(solution.moves().len()))
        } else {
            None
        }
    }))
}

fn finding_of(outcome: Outcome<Option<Finding>>) -> Stoppable<Option<Finding>> {
    match outcome {
        Outcome::Found(finding) => Ok(finding),
        Outcome::Impossible => Ok(Some(Finding::Impossible)),
        Outcome::Unknown(reason) => Err(reason.into()),
    }
}
