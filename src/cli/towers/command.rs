//! The list of commands about Towers.

use super::exploring::{CandidatesFlags, QueryFlags, SampleFlags};
use super::export::{ConvertFlags, EncodeFlags};
use super::input::PuzzleFlags;
use super::playing::{ExplainFlags, HintFlags};
use super::setting::{GenerateFlags, MinimizeFlags};
use super::solving::{AmbiguousFlags, CountFlags, SolveFlags, SpeedupFlags, UniqueFlags};
use crate::cli::exit::Exit;
use crate::cli::printer::Printer;
use crate::cli::sat_flags::DecodeFlags;
use crate::cli::session::Session;
use clap::{Arg, Subcommand};
use ziggusat::Result;
use ziggusat::api::Request;
use ziggusat::api::towers::{Target, TowersRequest};
use ziggusat::towers::Format;

#[derive(Subcommand)]
pub enum TowersCommand {
    /// Fill in what is unknown: cells, counts or both
    #[command(after_help = "Example:
  ziggusat towers solve --top 2,3,2,1,4 --bottom 3,1,3,3,2 --left 4,1,2,5,2 --right 2,4,2,1,2
  ziggusat towers solve --size 4 --where 'r1c1 = 2' --maximize 'sum(top) + sum(left)'")]
    Solve(SolveFlags),
    /// Count the solutions
    #[command(after_help = "Example:
  ziggusat towers count --size 5
  ziggusat towers count --size 4 --where 'r1c1 < r1c2' --where 'top[1] = left[1]'
  ziggusat towers count --size 4 --project top,bottom,left,right")]
    Count(CountFlags),
    /// Are there no solutions, one or several?
    #[command(after_help = "Example:
  ziggusat towers unique --top 2,3,2,1,4 --bottom 3,1,3,3,2 --left 4,1,2,5,2")]
    Unique(UniqueFlags),
    /// Which heights and counts does some solution have?
    #[command(after_help = "Example:
  ziggusat towers candidates --top 3,_,2,_ --left _,3,_,_
  ziggusat towers candidates --top 3,_,2,_ --left _,3,_,_ --tally")]
    Candidates(CandidatesFlags),
    /// Draw solutions at random, each as likely as any other
    #[command(after_help = "Example:
  ziggusat towers sample --top 2,_,_,3,_ --count 2 --seed 1")]
    #[command(mut_arg("proof", hidden), mut_arg("proof_format", hidden))]
    #[command(mut_arg("cross_check", hidden))]
    Sample(SampleFlags),
    /// Answer Prolog goals over ntower/3, plain_ntower/3, ambiguous/4 and speedup/1
    #[command(after_help = "Example:
  ziggusat towers query 'ntower(3, T, counts([3|_], _, Left, _)).'
  ziggusat towers query --limit 1 'ambiguous(4, C, T1, T2).'")]
    #[command(mut_arg("proof", hidden), mut_arg("proof_format", hidden))]
    #[command(mut_arg("cross_check", hidden))]
    Query(QueryFlags),
    /// Find a full set of counts that two different grids share
    #[command(after_help = "Example:
  ziggusat towers ambiguous --size 4")]
    Ambiguous(AmbiguousFlags),
    /// Time the plain backtracker against SAT, on a built-in puzzle or on yours
    #[command(after_help = "Example:
  ziggusat towers speedup --size 4")]
    Speedup(SpeedupFlags),
    /// Is this grid solved, right so far, or wrong?
    #[command(after_help = "Example:
  ziggusat towers check '{\"top\":[2,1],\"grid\":[[1,2],[2,1]]}'")]
    Check(PuzzleFlags),
    /// Name a mistake in your entries and pencil marks, or show the way to one new tower
    #[command(after_help = "Example:
  ziggusat towers hint 5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2
  ziggusat towers hint '{\"top\":[3,2,1],\"entries\":[[0,0,3],[0,0,0],[0,0,0]]}'")]
    Hint(HintFlags),
    /// Make puzzles that have exactly one solution
    #[command(after_help = "Example:
  ziggusat towers generate --size 6 --level hard --count 2 --seed 1
  ziggusat towers generate --size 5 --symmetry rotate --counts 2,3 --seed 1
  ziggusat towers generate --top _,4,4,_,_,_ --seed 1")]
    Generate(GenerateFlags),
    /// Drop the clues that a puzzle does not need
    #[command(after_help = "Example:
  ziggusat towers minimize --level easy 5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2
  ziggusat towers minimize --fewest --keep top 5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2")]
    #[command(mut_arg("proof", hidden), mut_arg("proof_format", hidden))]
    Minimize(MinimizeFlags),
    /// How hard is it, and which techniques does it need?
    #[command(after_help = "\
The score rises with the effort. It is our own model, and is not fitted to people's times.

Example:
  ziggusat towers grade 5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2")]
    Grade(PuzzleFlags),
    /// Solve as a person would, one step at a time
    #[command(after_help = "Example:
  ziggusat towers explain --short 5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2")]
    Explain(ExplainFlags),
    /// Write the formula, for any other solver
    #[command(after_help = "Example:
  ziggusat towers encode --size 4 -o latin.cnf
  ziggusat towers encode --size 4 --where 'r1c1 < r1c2' --to minizinc -o less.mzn")]
    Encode(EncodeFlags),
    /// Turn another solver's answer into a checked grid
    #[command(after_help = "Example:
  ziggusat towers encode --size 4 -o latin.cnf
  cadical latin.cnf | ziggusat towers decode latin.cnf -")]
    Decode(DecodeFlags),
    /// Write a puzzle in another format, as a picture, or as a booklet to print
    #[command(after_help = "Example:
  ziggusat towers convert --to puzzlink 5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2
  ziggusat towers generate --size 5 --count 4 | ziggusat towers convert --to pdf -o week.pdf")]
    Convert(ConvertFlags),
    /// List the encodings
    #[command(after_help = "Example:
  ziggusat towers encodings")]
    Encodings,
}

/// Keeps a flag out of the help of a command whose request refuses it, and says why.
fn hidden(flag: Arg) -> Arg {
    flag.hide(true)
}

impl TowersCommand {
    pub fn writes_pdf(&self) -> bool {
        matches!(self, Self::Convert(flags) if flags.writes_pdf())
    }

    pub fn run(self, session: &Session) -> Result<Exit> {
        let request = self.request(session)?;
        let mut printer = Printer::new(session);
        printer.size_replaces_stdin = true;
        match &request {
            TowersRequest::Encode(options) if options.out_dir.is_none() => {
                session.expect_document()
            }
            TowersRequest::Convert(options) => match options.to {
                Target::Format(format) => printer.is_json |= format == Format::Json,
                _ if options.out_dir.is_none() => session.expect_document(),
                _ => {}
            },
            _ => {}
        }
        printer.run(&Request::Towers(request))
    }

    fn request(self, session: &Session) -> Result<TowersRequest> {
        Ok(match self {
            Self::Solve(flags) => TowersRequest::Solve(flags.options(session)?),
            Self::Count(flags) => TowersRequest::Count(flags.options(session)?),
            Self::Unique(flags) => TowersRequest::Unique(flags.options(session)?),
            Self::Candidates(flags) => TowersRequest::Candidates(flags.options(session)?),
            Self::Sample(flags) => TowersRequest::Sample(flags.options(session)?),
            Self::Query(flags) => TowersRequest::Query(flags.options(session)),
            Self::Ambiguous(flags) => TowersRequest::Ambiguous(flags.options(session)?),
            Self::Speedup(flags) => TowersRequest::Speedup(flags.options(session)?),
            Self::Check(flags) => TowersRequest::Check(flags.input(session)?),
            Self::Hint(flags) => TowersRequest::Hint(flags.options(session)?),
            Self::Generate(flags) => TowersRequest::Generate(flags.options(session)?),
            Self::Minimize(flags) => TowersRequest::Minimize(flags.options(session)?),
            Self::Grade(flags) => TowersRequest::Grade(flags.input(session)?),
            Self::Explain(flags) => TowersRequest::Explain(flags.options(session)?),
            Self::Encode(flags) => TowersRequest::Encode(flags.options(session)?),
            Self::Decode(flags) => TowersRequest::Decode(flags.options()),
            Self::Convert(flags) => TowersRequest::Convert(flags.options(session)?),
            Self::Encodings => TowersRequest::Encodings,
        })
    }
}
