//! The options that say who takes part in a benchmark.

use super::contestant::{AnySolver, Contestant};
use super::suite::Subject;
use crate::Result;
use crate::api::BuiltInSolver;
use crate::api::npuzzle::Cache;
use crate::npuzzle::{self, TableSize};
use crate::sat::{self, AtMostOne, Backend, Cardinality};
use crate::towers;
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

/// The contestants: each encoding with each solver and each choice of parts, and then each engine.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Lineup {
    /// Names of encodings. The default is every CNF one, unless only engines are given.
    pub encodings: Vec<String>,
    /// Built-in SAT solvers. The default is CaDiCaL, unless an outside one is given.
    pub solvers: Vec<BuiltInSolver>,
    /// Outside DIMACS solvers.
    pub solver_cmd: Vec<sat::Command>,
    /// Names of engines, which run with their default options.
    pub engines: Vec<String>,
    /// At-most-one encodings, if not just the default one.
    pub amo: Vec<AtMostOne>,
    /// Cardinality encodings, if not just the default one.
    pub cardinality: Vec<Cardinality>,
    /// Whether to add redundant clauses, if not just `true`.
    pub redundant: Vec<bool>,
    /// Where pattern databases are kept.
    #[serde(flatten)]
    pub cache: Cache,
}

impl Lineup {
    /// The contestants for puzzles of the subject's kind.
    pub(super) fn contestants(&self, subject: &Subject) -> Result<Vec<Contestant>> {
        let mut contestants = Vec::new();
        for name in self.encoding_names(subject) {
            let solver = match subject {
                Subject::Towers(_) => {
                    AnySolver::Towers(towers::Solver::default().encoding(name.parse()?))
                }
                Subject::Npuzzle(_) => {
                    AnySolver::Npuzzle(npuzzle::Solver::default().encoding(name.parse()?))
                }
            };
            if name.parse().is_ok_and(towers::Encoding::is_smt) {
                contestants.extend(self.with_z3(name, &solver));
            } else {
                contestants.extend(self.with_sat_solvers(name, &solver));
            }
        }
        let tables = self.cache.tables(Some(TableSize::Default));
        for name in &self.engines {
            let solver = match subject {
                Subject::Towers(_) => {
                    AnySolver::Towers(towers::Solver::default().engine(name.parse()?))
                }
                Subject::Npuzzle(_) => {
                    let solver = npuzzle::Solver::default().engine(name.parse()?);
                    AnySolver::Npuzzle(solver.tables(tables.clone()))
                }
            };
            contestants.push(Contestant {
                name: name.clone(),
                solver_version: None,
                options: sat::Options::default(),
                solver,
            });
        }
        Ok(contestants
            .into_iter()
            .unique_by(|contestant| contestant.name.clone())
            .collect())
    }

    fn encoding_names(&self, subject: &Subject) -> Vec<&str> {
        let names_a_solver = !self.solvers.is_empty() || !self.solver_cmd.is_empty();
        let wants_sat = self.engines.is_empty() || names_a_solver;
        if !self.encodings.is_empty() || !wants_sat {
            return self.encodings.iter().map(String::as_str).collect();
        }
        match subject {
            Subject::Towers(_) => {
                let in_cnf = towers::Encoding::ALL
                    .iter()
                    .filter(|encoding| !encoding.is_smt());
                in_cnf.map(|encoding| encoding.name()).collect()
            }
            Subject::Npuzzle(_) => npuzzle::Encoding::ALL
                .iter()
                .map(|encoding| encoding.name())
                .collect(),
        }
    }

    fn backends(&self) -> Vec<Backend> {
        let built_in = self.solvers.iter().map(|&solver| solver.into());
        let outside = self.solver_cmd.iter().cloned().map(Backend::Command);
        let usual = if Backend::Cadical.is_available() {
            Backend::Cadical
        } else {
            Backend::Varisat
        };
        or_just(&built_in.chain(outside).collect_vec(), usual)
    }

    fn with_sat_solvers(&self, encoding: &str, solver: &AnySolver) -> Vec<Contestant> {
        let mut contestants = Vec::new();
        for backend in self.backends() {
            let version = backend.version();
            for (at_most_one, cardinality, redundant) in iproduct!(
                or_just(&self.amo, AtMostOne::default()),
                or_just(&self.cardinality, Cardinality::default()),
                or_just(&self.redundant, true)
            ) {
                let options = sat::Options {
                    backend: Some(backend.clone()),
                    at_most_one,
                    cardinality,
                    redundant,
                    ..sat::Options::default()
                };
                contestants.push(Contestant {
                    name: name(encoding, &backend.to_string(), &options),
                    solver_version: version.clone(),
                    options,
                    solver: solver.clone(),
                });
            }
        }
        contestants
    }

    fn with_z3(&self, encoding: &str, solver: &AnySolver) -> Vec<Contestant> {
        let contestant = |redundant| {
            let options = sat::Options {
                redundant,
                ..sat::Options::default()
            };
            Contestant {
                name: name(encoding, "z3", &options),
                solver_version: sat::z3_version(),
                options,
                solver: solver.clone(),
            }
        };
        or_just(&self.redundant, true)
            .into_iter()
            .map(contestant)
            .collect()
    }
}

fn or_just<T: Clone>(chosen: &[T], default: T) -> Vec<T> {
    if chosen.is_empty() {
        vec![default]
    } else {
        chosen.to_vec()
    }
}

/// The encoding, the solver, and the parts that are not the default ones.
fn name(encoding: &str, solver: &str, options: &sat::Options) -> String {
    let mut name = format!("{encoding} / {solver}");
    if options.at_most_one != AtMostOne::default() {
        name += &format!(", {} amo", options.at_most_one);
    }
    if options.cardinality != Cardinality::default() {
        name += &format!(", {}", options.cardinality);
    }
    if !options.redundant {
        name += ", no redundant";
    }
    name
}
