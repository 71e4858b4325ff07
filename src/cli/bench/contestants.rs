//! The ways of solving that a benchmark sets against each other, and one timed run of one of them.

use super::suites::Subject;
use crate::cli::flags::{BuiltIn, one_of};
use crate::cli::npuzzle::cache;
use clap::{Args, ValueEnum};
use itertools::{Itertools, iproduct};
use std::time::Instant;
use ziggusat::npuzzle::{self, TableSize, Tables};
use ziggusat::sat::{self, AtMostOne, Backend, Cardinality};
use ziggusat::towers::{self, Count, Uniqueness};
use ziggusat::{Budget, Outcome, Result, Stats};

#[derive(Args)]
pub struct Field {
    /// Encodings [default: every CNF one, unless --engines is given]
    #[arg(long, value_delimiter = ',', alias = "encoding")]
    encodings: Vec<String>,
    /// Built-in SAT solvers [default: cadical, unless --solver-cmd is given]
    #[arg(long, value_delimiter = ',', alias = "solver")]
    solvers: Vec<BuiltIn>,
    /// An outside DIMACS solver; may be given several times
    #[arg(long, value_name = "COMMAND")]
    solver_cmd: Vec<sat::Command>,
    /// Engines to run as they are by default, such as native or idastar
    #[arg(long, value_delimiter = ',', alias = "engine")]
    engines: Vec<String>,
    /// At-most-one encodings
    #[arg(long, value_delimiter = ',', default_value = "pairwise", value_parser = one_of(AtMostOne::ALL))]
    amo: Vec<AtMostOne>,
    /// Cardinality encodings
    #[arg(long, value_delimiter = ',', default_value = "sequential", value_parser = one_of(Cardinality::ALL))]
    cardinality: Vec<Cardinality>,
    /// With redundant clauses (true), without (false), or both
    #[arg(long, value_delimiter = ',', default_value = "true")]
    redundant: Vec<bool>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Question {
    Solve,
    Unique,
    Count,
}

#[derive(Clone)]
enum Method {
    Towers(towers::Solver),
    Npuzzle(npuzzle::Solver),
}

#[derive(Clone)]
pub struct Contestant {
    /// Names everything that sets it apart.
    pub name: String,
    pub version: Option<String>,
    options: sat::Options,
    method: Method,
}

impl Field {
    /// The contestants for puzzles of the subject's kind.
    pub fn contestants(&self, subject: &Subject) -> Result<Vec<Contestant>> {
        let is_towers = matches!(subject, Subject::Towers(_));
        let every: Vec<String> = match is_towers {
            true => towers::Encoding::ALL
                .iter()
                .filter(|encoding| !encoding.is_smt())
                .map(ToString::to_string)
                .collect(),
            false => npuzzle::Encoding::ALL
                .iter()
                .map(ToString::to_string)
                .collect(),
        };
        let wants_sat =
            self.engines.is_empty() || !self.solvers.is_empty() || !self.solver_cmd.is_empty();
        let mut contestants = Vec::new();
        for name in if self.encodings.is_empty() && wants_sat {
            &every
        } else {
            &self.encodings
        } {
            let method = match is_towers {
                true => Method::Towers(towers::Solver::default().encoding(name.parse()?)),
                false => Method::Npuzzle(npuzzle::Solver::default().encoding(name.parse()?)),
            };
            contestants.extend(self.variations(name, &method, !every.contains(name)));
        }
        let tables: Tables = cache().size(TableSize::Default);
        for name in &self.engines {
            let method = match is_towers {
                true => Method::Towers(towers::Solver::default().engine(name.parse()?)),
                false => Method::Npuzzle(
                    npuzzle::Solver::default()
                        .engine(name.parse()?)
                        .tables(tables.clone()),
                ),
            };
            contestants.push(Contestant {
                name: name.clone(),
                version: None,
                options: sat::Options::default(),
                method,
            });
        }
        Ok(contestants
            .into_iter()
            .unique_by(|contestant| contestant.name.clone())
            .collect())
    }

    fn variations(&self, encoding: &str, method: &Method, is_smt: bool) -> Vec<Contestant> {
        let chosen = self
            .solvers
            .iter()
            .map(|&solver| solver.into())
            .chain(self.solver_cmd.iter().cloned().map(Backend::Command));
        let backends = chosen
            .pad_using(1, |_| Backend::Cadical)
            .map(|backend| (backend.version(), backend))
            .collect_vec();
        let usual = sat::Options::default();
        let contestant = |((version, backend), &at_most_one, &cardinality, &redundant): (
            &(Option<String>, Backend),
            _,
            _,
            &bool,
        )| {
            let mut options = usual.clone();
            options.redundant = redundant;
            if !is_smt {
                (options.backend, options.at_most_one, options.cardinality) =
                    (Some(backend.clone()), at_most_one, cardinality);
            }
            let mut name = vec![format!(
                "{encoding} / {}",
                options
                    .backend
                    .as_ref()
                    .map_or("z3".to_owned(), Backend::to_string)
            )];
            name.extend(
                (options.at_most_one != usual.at_most_one)
                    .then(|| format!("{} amo", options.at_most_one)),
            );
            name.extend(
                (options.cardinality != usual.cardinality).then(|| options.cardinality.to_string()),
            );
            name.extend((!redundant).then(|| "no redundant".to_owned()));
            let version = if is_smt {
                sat::z3_version()
            } else {
                version.clone()
            };
            Contestant {
                name: name.join(", "),
                version,
                options,
                method: method.clone(),
            }
        };
        iproduct!(&backends, &self.amo, &self.cardinality, &self.redundant)
            .map(contestant)
            .collect()
    }
}

pub struct Attempt {
    /// What was proved, in words that equal answers share; `None` for a solution that proves nothing.
    pub outcome: Outcome<Option<String>>,
    /// The puzzle's size, for the scaling plot: N, or the length of the solution.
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
        let mut options = self.options.clone();
        options.shuffle = shuffle;
        // An allocator tidies up after the last solver at the next large request, which should not be timed.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 16)));
        let start = Instant::now();
        let (outcome, size, stats) = match (&self.method, subject) {
            (Method::Towers(solver), Subject::Towers(puzzle)) => {
                let mut solver = solver.clone().sat(options).budget(budget.clone());
                (
                    ask(&mut solver, puzzle, question)?.map(Some),
                    Some(puzzle.size()),
                    solver.stats().clone(),
                )
            }
            (Method::Npuzzle(solver), Subject::Npuzzle(board)) => {
                let mut solver = solver.clone().sat(options).budget(budget.clone());
                let length = solver
                    .solve(board)?
                    .map(|solution| solution.is_optimal().then_some(solution.moves().len()));
                let size = length.clone().found().flatten();
                (
                    length.map(|length| length.map(|length| format!("{length} moves"))),
                    size,
                    solver.stats().clone(),
                )
            }
            _ => return Err(crate::cli::usage("the contestant is for the other puzzle")),
        };
        Ok(Attempt {
            outcome,
            size,
            stats,
            seconds: start.elapsed().as_secs_f64(),
        })
    }
}

fn ask(
    solver: &mut towers::Solver,
    puzzle: &towers::Puzzle,
    question: Question,
) -> Result<Outcome<String>> {
    Ok(match question {
        Question::Solve => solver.solve(puzzle)?.map(|_| "solvable".to_owned()),
        Question::Unique => solver.unique(puzzle)?.map(|found| {
            if matches!(found, Uniqueness::Unique(_)) {
                "unique"
            } else {
                "ambiguous"
            }
            .to_owned()
        }),
        Question::Count => match solver.count(puzzle, None)? {
            Count::Exactly(count) | Count::AtLeast(count) => {
                Outcome::Found(format!("{count} solutions"))
            }
            Count::Unknown(why) => Outcome::Unknown(why),
        },
    })
}
