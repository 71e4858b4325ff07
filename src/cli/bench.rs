//! `ziggusat bench`.

use super::exit::Exit;
use super::family::FamilyFlags;
use super::flags::one_of;
use super::npuzzle::cache;
use super::printer::Printer;
use super::session::Session;
use clap::{ArgAction, Args, Subcommand};
use itertools::Itertools;
use std::ops::ControlFlow;
use std::path::PathBuf;
use ziggusat::Result;
use ziggusat::api::BuiltInSolver;
use ziggusat::lab::{
    self, LabRecord, LabRequest, Question, ReportOptions, RunOptions, SolverSettings,
};
use ziggusat::sat::{self, AtMostOne, Cardinality};

#[derive(Subcommand)]
pub enum BenchCommand {
    /// Run suites of puzzles against encodings, solvers and engines; with -o, add to that file and
    /// resume from it
    #[command(after_help = "Example:
  ziggusat bench run towers-small --encodings maximum,diagram --engines native -o runs.jsonl")]
    Run(RunFlags),
    /// Make Markdown tables and SVG plots from runs
    #[command(after_help = "Example:
  ziggusat bench run towers-small --engines native,sat -o runs.jsonl
  ziggusat bench report runs.jsonl --out-dir report")]
    Report(ReportFlags),
    /// Write hard formulas whose answers are known, with a manifest and a description
    #[command(after_help = "Example:
  ziggusat bench family skyline --scale 2 --seed 7 --out-dir formulas")]
    Family(FamilyFlags),
}

#[derive(Args)]
pub struct RunFlags {
    #[arg(value_name = "SUITE", default_value = "towers-small", help = suite_help())]
    suites: Vec<String>,
    /// What to ask of a Towers puzzle
    #[arg(long, default_value_t, value_parser = one_of(Question::ALL))]
    query: Question,
    /// Runs of each job
    #[arg(long, value_name = "K", default_value_t = 1)]
    repeats: u32,
    /// Renumber each formula's variables and reorder its clauses, differently for each repeat
    #[arg(long, value_name = "SEED")]
    shuffle: Option<u64>,
    /// Encodings [default: every CNF one, unless --engines or --encoder-cmd is given]
    #[arg(long, value_delimiter = ',', alias = "encoding")]
    encodings: Vec<String>,
    /// A program that reads a puzzle's JSON (for a board, with "depth") and prints DIMACS; may be
    /// given several times
    #[arg(long, value_name = "COMMAND")]
    encoder_cmd: Vec<sat::Command>,
    /// Built-in SAT solvers [default: cadical, unless --solver-cmd is given]
    #[arg(long, value_delimiter = ',', alias = "solver", value_parser = one_of(BuiltInSolver::ALL))]
    solvers: Vec<BuiltInSolver>,
    /// An outside DIMACS solver; may be given several times
    #[arg(long, value_name = "COMMAND")]
    solver_cmd: Vec<sat::Command>,
    /// Settings of the built-in CaDiCaL, the same for every encoding [default: each encoding's own]
    #[arg(long, value_delimiter = ',', value_parser = one_of(SolverSettings::ALL))]
    settings: Vec<SolverSettings>,
    /// Engines to run with their default options, such as native or idastar
    #[arg(long, value_delimiter = ',', alias = "engine")]
    engines: Vec<String>,
    /// At-most-one encodings
    #[arg(long, value_delimiter = ',', default_value = "pairwise")]
    #[arg(value_parser = one_of(AtMostOne::ALL))]
    amo: Vec<AtMostOne>,
    /// Cardinality encodings
    #[arg(long, value_delimiter = ',', default_value = "sequential")]
    #[arg(value_parser = one_of(Cardinality::ALL))]
    cardinality: Vec<Cardinality>,
    /// With redundant clauses (true), without (false), or both
    #[arg(long, value_delimiter = ',', default_value = "true")]
    redundant: Vec<bool>,
}

fn suite_help() -> String {
    format!(
        "A file of puzzles, a folder of CNF files, or one of {}",
        lab::built_in_suites().join(", ")
    )
}

#[derive(Args)]
pub struct ReportFlags {
    /// Files that `bench run` wrote, such as those of all the shards
    #[arg(value_name = "RUNS", required = true)]
    files: Vec<PathBuf>,
    /// Where report.md and the plots go
    #[arg(long, value_name = "DIR", default_value = "report")]
    out_dir: PathBuf,
    /// The contestants of the scatter plot [default: the best two]
    #[arg(long, value_names = ["NAME", "NAME"], action = ArgAction::Set)]
    pair: Vec<String>,
}

impl BenchCommand {
    /// `log` is the file that `run` adds to, in the place of printing its records.
    pub fn run(self, log: Option<PathBuf>, session: &Session) -> Result<Exit> {
        let has_log = log.is_some();
        let request = match self {
            Self::Run(flags) => LabRequest::Run(flags.options(log, session)),
            Self::Report(flags) => LabRequest::Report(flags.options()),
            Self::Family(flags) => return flags.run(session),
        };
        let mut printer = Printer::new(session);
        let mut standings = Vec::new();
        let ended = lab::run(&request, &session.budget, |record| {
            session.count_result();
            match record {
                LabRecord::Trial(_) if has_log => {}
                LabRecord::Standing(standing) if !printer.is_json => standings.push(standing),
                record => printer.print_json(&record),
            }
            ControlFlow::Continue(())
        });
        if !standings.is_empty() {
            let tables = standings.chunk_by(|one, next| one.id == next.id);
            session.output.line(&tables.map(lab::ranking).join("\n\n"));
        }
        ended.map(|()| Exit::Yes)
    }
}

impl RunFlags {
    fn options(self, log: Option<PathBuf>, session: &Session) -> RunOptions {
        let mut options = RunOptions::default();
        options.suites = self.suites;
        options.query = self.query;
        options.repeats = Some(self.repeats);
        options.shuffle = self.shuffle;
        options.shard = session.flags.shard;
        options.output = log;
        let lineup = &mut options.lineup;
        lineup.encodings = self.encodings;
        lineup.encoder_cmd = self.encoder_cmd;
        lineup.settings = self.settings;
        lineup.solvers = self.solvers;
        lineup.solver_cmd = self.solver_cmd;
        lineup.engines = self.engines;
        lineup.amo = self.amo;
        lineup.cardinality = self.cardinality;
        lineup.redundant = self.redundant;
        lineup.cache = cache();
        options
    }
}

impl ReportFlags {
    fn options(self) -> ReportOptions {
        let mut options = ReportOptions::default();
        options.files = self.files;
        options.out_dir = Some(self.out_dir);
        options.pair = self.pair.into_iter().collect_array();
        options
    }
}
