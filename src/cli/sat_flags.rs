//! The flags about SAT that both puzzles share.

use super::flags::one_of;
use super::sources;
use clap::Args;
use std::path::PathBuf;
use ziggusat::api::{BuiltInSolver, DecodeOptions, EncodingParts, Solving};
use ziggusat::sat::{self, AtMostOne, Cardinality, ProofFormat};

#[derive(Args)]
#[command(next_help_heading = "Encoding")]
pub struct PartsFlags {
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

impl PartsFlags {
    pub fn options(self) -> EncodingParts {
        let mut parts = EncodingParts::default();
        parts.amo = self.amo;
        parts.cardinality = self.cardinality;
        parts.no_redundant = self.no_redundant;
        parts
    }
}

#[derive(Args)]
#[command(next_help_heading = "SAT")]
pub struct SolvingFlags {
    /// The SAT solver [default: varisat for Towers, cadical for planning]
    #[arg(long, value_parser = one_of(BuiltInSolver::ALL))]
    solver: Option<BuiltInSolver>,
    /// Any DIMACS solver, such as 'kissat -q' or 'minisat {cnf} {answer}'
    #[arg(long, value_name = "COMMAND")]
    solver_cmd: Option<sat::Command>,
    /// For each proved "no", "no more" or "no better", write a proof into this folder
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,
    /// The proof is NAME.cnf with NAME.drat or NAME.lrat [default: drat]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(ProofFormat::ALL))]
    proof_format: Option<ProofFormat>,
    /// Answer with SAT and with the native engine, each on its own, and compare
    #[arg(long)]
    cross_check: bool,
}

impl SolvingFlags {
    pub fn options(self) -> Solving {
        let mut solving = Solving::default();
        solving.solver = self.solver;
        solving.solver_cmd = self.solver_cmd;
        solving.proof = self.proof;
        solving.proof_format = self.proof_format;
        solving.cross_check = self.cross_check;
        solving
    }
}

#[derive(Args)]
pub struct DecodeFlags {
    /// The file that `encode` wrote
    formula: PathBuf,
    /// The solver's output or result file, or - for standard input
    answer: PathBuf,
}

impl DecodeFlags {
    pub fn options(self) -> DecodeOptions {
        let mut options = DecodeOptions::default();
        options.formula = Some(sources::file_or_stdin(&self.formula));
        options.answer = Some(sources::file_or_stdin(&self.answer));
        options
    }
}
