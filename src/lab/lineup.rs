//! The options that say who takes part in a benchmark.

use super::case::Subject;
use super::contestant::{Approach, Contestant};
use super::question::Question;
use super::settings::{SolverSettings, solver_name};
use crate::api::BuiltInSolver;
use crate::api::npuzzle::Cache;
use crate::npuzzle::{self, TableSize};
use crate::sat::{self, AtMostOne, Backend, Cardinality};
use crate::{Error, Result, towers};
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

/// The contestants: each encoding with each solver and each choice of parts, and then each engine.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Lineup {
    /// Names of encodings. The default is every CNF one, unless an encoder or only engines are
    /// given.
    pub encodings: Vec<String>,
    /// Programs that read a puzzle's JSON and print DIMACS. For a board the JSON has `depth`, and
    /// the formula must be satisfiable exactly when that many moves are enough.
    pub encoder_cmd: Vec<sat::Command>,
    /// Built-in SAT solvers. The default is CaDiCaL, unless an outside one is given.
    pub solvers: Vec<BuiltInSolver>,
    /// Outside DIMACS solvers.
    pub solver_cmd: Vec<sat::Command>,
    /// The settings under which the built-in CaDiCaL runs every encoding. Without any, it runs
    /// each under those that solving with that encoding uses.
    pub settings: Vec<SolverSettings>,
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

/// A way to get formulas, which makes a contestant with each SAT solver.
struct FormulaSource {
    /// What stands before the solver in the name.
    prefix: String,
    approach: Approach,
    /// The settings that solving with it uses.
    own_settings: SolverSettings,
    /// The choices of parts to try.
    parts: Vec<sat::Options>,
}

impl FormulaSource {
    /// Formulas that are not ours, and so have no parts to choose.
    fn outside(prefix: String, approach: Approach) -> Self {
        Self {
            prefix,
            approach,
            own_settings: SolverSettings::Default,
            parts: vec![sat::Options::default()],
        }
    }
}

/// A SAT solver and its version.
type VersionedBackend = (Backend, Option<String>);

impl Lineup {
    /// The contestants for cases of the subject's kind.
    pub(super) fn contestants(
        &self,
        subject: &Subject,
        question: Question,
        is_shuffled: bool,
    ) -> Result<Vec<Contestant>> {
        let backends = self.backends()?;
        let mut contestants = Vec::new();
        if let Subject::Formula(_) = subject {
            let source = FormulaSource::outside(String::new(), Approach::Given);
            return Ok(self.with_sat_solvers(&source, &backends));
        }
        for name in self.encoding_names(subject) {
            let source = self.encoding(name, subject, is_shuffled)?;
            if name.parse().is_ok_and(towers::Encoding::is_smt) {
                contestants.extend(self.with_z3(&source));
            } else {
                contestants.extend(self.with_sat_solvers(&source, &backends));
            }
        }
        for command in &self.encoder_cmd {
            if question != Question::Solve {
                return Err(Error::input(format!(
                    "option `query={question}` needs to know a formula's cells, \
                     so it does not go with option `encoder_cmd`"
                )));
            }
            let approach = Approach::Encoder(command.clone());
            let source = FormulaSource::outside(format!("encoder {command} / "), approach);
            contestants.extend(self.with_sat_solvers(&source, &backends));
        }
        let tables = self.cache.tables(Some(TableSize::Default));
        for name in &self.engines {
            let approach = if let Subject::Towers(_) = subject {
                Approach::Towers(towers::Solver::default().engine(name.parse()?))
            } else {
                let solver = npuzzle::Solver::default().engine(name.parse()?);
                Approach::Npuzzle(solver.tables(tables.clone()))
            };
            contestants.push(Contestant::engine(name, approach));
        }
        Ok(contestants)
    }

    /// Whether it names anything that a suite of formulas has no use for.
    pub(super) fn needs_puzzles(&self) -> bool {
        !self.encodings.is_empty() || !self.encoder_cmd.is_empty() || !self.engines.is_empty()
    }

    fn encoding_names(&self, subject: &Subject) -> Vec<&str> {
        let names_a_solver = !self.solvers.is_empty() || !self.solver_cmd.is_empty();
        let wants_sat = self.engines.is_empty() || names_a_solver;
        if !self.encodings.is_empty() || !self.encoder_cmd.is_empty() || !wants_sat {
            return self.encodings.iter().map(String::as_str).collect();
        }
        if let Subject::Towers(_) = subject {
            let all = towers::Encoding::ALL.iter();
            let in_cnf = all.filter(|encoding| !encoding.is_smt());
            in_cnf.map(|encoding| encoding.name()).collect()
        } else {
            let all = npuzzle::Encoding::ALL.iter();
            all.map(|encoding| encoding.name()).collect()
        }
    }

    fn encoding(&self, name: &str, subject: &Subject, is_shuffled: bool) -> Result<FormulaSource> {
        let mut own_settings = SolverSettings::Default;
        let approach = if let Subject::Towers(_) = subject {
            Approach::Towers(towers::Solver::default().encoding(name.parse()?))
        } else {
            let encoding: npuzzle::Encoding = name.parse()?;
            // A shuffle renumbers the variables, and then an encoding's advice is not taken.
            if let Some(settings) = encoding.solver_settings()
                && !is_shuffled
            {
                own_settings = settings.parse()?;
            }
            Approach::Npuzzle(npuzzle::Solver::default().encoding(encoding))
        };
        let mut parts = Vec::new();
        for (at_most_one, cardinality, redundant) in iproduct!(
            or_just(&self.amo, AtMostOne::default()),
            or_just(&self.cardinality, Cardinality::default()),
            or_just(&self.redundant, true)
        ) {
            parts.push(sat::Options {
                at_most_one,
                cardinality,
                redundant,
                ..sat::Options::default()
            });
        }
        Ok(FormulaSource {
            prefix: format!("{name} / "),
            approach,
            own_settings,
            parts,
        })
    }

    fn backends(&self) -> Result<Vec<VersionedBackend>> {
        let built_in = self.solvers.iter().map(|&solver| solver.into());
        let outside = self.solver_cmd.iter().cloned().map(Backend::Command);
        let usual = if Backend::Cadical.is_available() {
            Backend::Cadical
        } else {
            Backend::Varisat
        };
        let backends = or_just(&built_in.chain(outside).collect_vec(), usual);
        if !self.settings.is_empty() && !backends.contains(&Backend::Cadical) {
            return Err(
                Error::input("option `settings` is for the built-in CaDiCaL")
                    .with_hint("add it with option `solvers=cadical`"),
            );
        }
        let mut versioned = Vec::new();
        for backend in backends {
            let version = backend.version();
            versioned.push((backend, version));
        }
        Ok(versioned)
    }

    fn with_sat_solvers(
        &self,
        source: &FormulaSource,
        backends: &[VersionedBackend],
    ) -> Vec<Contestant> {
        let mut contestants = Vec::new();
        for (backend, version) in backends {
            let all_settings = match backend {
                Backend::Cadical => or_just(&self.settings, source.own_settings),
                _ => vec![SolverSettings::Default],
            };
            let is_outside = matches!(backend, Backend::Command(_));
            for (settings, parts) in iproduct!(all_settings, &source.parts) {
                let solver = solver_name(&backend.to_string(), is_outside, settings);
                contestants.push(Contestant {
                    name: name(&source.prefix, &solver, parts),
                    solver_version: version.clone(),
                    settings: Some(settings),
                    options: sat::Options {
                        backend: Some(backend.clone()),
                        // They are always forced, so that the name is true.
                        branching: Some(settings.branching()),
                        ..parts.clone()
                    },
                    approach: source.approach.clone(),
                });
            }
        }
        contestants
    }

    fn with_z3(&self, source: &FormulaSource) -> Vec<Contestant> {
        let mut contestants = Vec::new();
        for redundant in or_just(&self.redundant, true) {
            let options = sat::Options {
                redundant,
                ..sat::Options::default()
            };
            contestants.push(Contestant {
                name: name(&source.prefix, "z3", &options),
                solver_version: sat::z3_version(),
                settings: None,
                options,
                approach: source.approach.clone(),
            });
        }
        contestants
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
fn name(prefix: &str, solver: &str, options: &sat::Options) -> String {
    let mut name = format!("{prefix}{solver}");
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
