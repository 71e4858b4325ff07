//! The flags that several commands share, and the parsers of their values.

use super::{make_folder, usage};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;
use ziggusat::sat::{self, AtMostOne, Backend, Cardinality};
use ziggusat::{Error, Result, Shard};

#[derive(Args)]
#[command(next_help_heading = "General")]
pub struct Common {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Write the results to this file, whole or not at all
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Give up on a puzzle after this long, and say "unknown"
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Memory that A* and the counter may keep [default: half of what is free, at most 4096]
    #[arg(long, global = true, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    pub memory: Option<u32>,
    /// Threads [default: all cores]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Do only part I of N: of each count, or else of the batch
    #[arg(long, global = true, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Print statistics to standard error
    #[arg(long, global = true)]
    pub stats: bool,
    /// Print no progress and no notes
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum BuiltIn {
    Varisat,
    Cadical,
}

impl From<BuiltIn> for Backend {
    fn from(solver: BuiltIn) -> Self {
        if solver == BuiltIn::Varisat {
            Self::Varisat
        } else {
            Self::Cadical
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Encoding")]
pub struct Parts {
    /// How "at most one" becomes clauses [default: pairwise]
    #[arg(long, value_parser = one_of(AtMostOne::ALL))]
    amo: Option<AtMostOne>,
    /// How a sum becomes clauses [default: sequential]
    #[arg(long, value_parser = one_of(Cardinality::ALL))]
    cardinality: Option<Cardinality>,
    /// Leave out the clauses that only help the solver
    #[arg(long)]
    no_redundant: bool,
}

impl Parts {
    pub fn options(&self) -> sat::Options {
        let mut options = sat::Options::default();
        options.at_most_one = self.amo.unwrap_or(options.at_most_one);
        options.cardinality = self.cardinality.unwrap_or(options.cardinality);
        options.redundant = !self.no_redundant;
        options
    }

    /// Whether a part was chosen that only CNF has.
    pub fn need_cnf(&self) -> bool {
        self.amo.is_some() || self.cardinality.is_some()
    }

    pub fn are_chosen(&self) -> bool {
        self.need_cnf() || self.no_redundant
    }
}

#[derive(Args)]
#[command(next_help_heading = "SAT")]
pub struct Solving {
    /// The SAT solver [default: varisat for Towers, cadical for planning]
    #[arg(long)]
    solver: Option<BuiltIn>,
    /// Any DIMACS solver, such as 'kissat -q' or 'minisat {cnf} {answer}'
    #[arg(long, value_name = "COMMAND", conflicts_with = "solver")]
    solver_cmd: Option<sat::Command>,
    /// For each proved "no", write NAME.cnf and NAME.drat into this folder
    #[arg(long, value_name = "DIR")]
    pub proof: Option<PathBuf>,
    /// Answer with SAT and with the native engine, each on its own, and compare
    #[arg(long)]
    pub cross_check: bool,
}

impl Solving {
    /// The options for the puzzle whose files are called `name`.
    pub fn options(&self, parts: &Parts, name: &str) -> sat::Options {
        let mut options = parts.options();
        options.backend = self
            .solver
            .map(Backend::from)
            .or(self.solver_cmd.clone().map(Backend::Command));
        options.proof = self.proof.as_ref().map(|folder| folder.join(name));
        options
    }

    pub fn prepare(&self) -> Result<()> {
        self.proof.as_deref().map_or(Ok(()), make_folder)
    }
}

/// A parser for a library enum, whose names `--help` then lists.
pub fn one_of<T>(choices: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + std::fmt::Display + FromStr<Err = Error>,
{
    PossibleValuesParser::new(
        choices
            .iter()
            .map(|choice| PossibleValue::new(choice.to_string())),
    )
    .try_map(|name| name.parse::<T>())
}

fn seconds(text: &str) -> Result<Duration> {
    let duration = text
        .parse()
        .ok()
        .filter(|&seconds| seconds > 0.0)
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    duration.ok_or_else(|| usage("expected a number of seconds above 0, such as 10 or 0.5"))
}

/// `WxH`, or one number for a square.
pub fn dimensions(text: &str) -> Result<(usize, usize)> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    width
        .trim()
        .parse()
        .ok()
        .zip(height.trim().parse().ok())
        .ok_or_else(|| usage("expected a width and a height, such as 4x3"))
}

/// The seed that was asked for, or a fresh one.
pub fn seed(asked: Option<u64>) -> u64 {
    use std::hash::{BuildHasher, RandomState};
    asked.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
}
