//! `ziggusat towers`.

mod choices;
mod convert;
mod export;
mod input;
mod setter;
mod show;
mod solve;
mod speedup;

use super::Exit;
use super::batch::Batch;
use super::context::Context;
use super::export::Decoding;
use super::manual::{self, Listed};
use choices::Choices;
use clap::Subcommand;
use input::Input;
use ziggusat::Result;
use ziggusat::towers::{self, Encoding};

#[derive(Subcommand)]
pub enum Command {
    /// Fill in what is unknown: cells, counts or both
    #[command(
        after_help = "Example:\n  ziggusat towers solve --top 2,3,2,1,4 --bottom 3,1,3,3,2 --left 4,1,2,5,2 --right 2,4,2,1,2"
    )]
    Solve(solve::Solve),
    /// Count the solutions
    #[command(after_help = "Example:\n  ziggusat towers count --size 5")]
    Count(solve::Count),
    /// Are there no solutions, one or several?
    #[command(
        after_help = "Example:\n  ziggusat towers unique --top 2,3,2,1,4 --bottom 3,1,3,3,2 --left 4,1,2,5,2"
    )]
    Unique(solve::Unique),
    /// Find a full set of counts that two different grids share
    #[command(after_help = "Example:\n  ziggusat towers ambiguous --size 4")]
    Ambiguous(solve::Ambiguous),
    /// Time the plain backtracker against SAT, on a built-in puzzle or on yours
    #[command(after_help = "Example:\n  ziggusat towers speedup --size 4")]
    Speedup(speedup::Speedup),
    /// Is this filled grid right?
    #[command(
        after_help = "Example:\n  ziggusat towers check '{\"top\":[2,1],\"grid\":[[1,2],[2,1]]}'"
    )]
    Check(Input),
    /// Make puzzles that have exactly one solution
    #[command(
        after_help = "Example:\n  ziggusat towers generate --size 6 --level hard --count 2 --seed 1"
    )]
    Generate(setter::Generate),
    /// Drop the clues that a puzzle does not need
    #[command(
        after_help = "Example:\n  ziggusat towers minimize --level easy 5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2"
    )]
    Minimize(setter::Minimize),
    /// How hard is it, and which techniques does it need?
    #[command(
        after_help = "Example:\n  ziggusat towers grade 5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2"
    )]
    Grade(Input),
    /// Solve as a person would, one step at a time
    #[command(
        after_help = "Example:\n  ziggusat towers explain --limit 1 5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2"
    )]
    Explain(setter::Explain),
    /// Write the formula, for any other solver
    #[command(after_help = "Example:\n  ziggusat towers encode --size 4 -o latin.cnf")]
    Encode(export::Encode),
    /// Turn another solver's answer into a checked grid
    #[command(
        after_help = "Example:\n  ziggusat towers encode --size 4 -o latin.cnf\n  cadical latin.cnf | ziggusat towers decode latin.cnf -"
    )]
    Decode(Decoding),
    /// Write a puzzle in another format, or as a picture
    #[command(
        after_help = "Example:\n  ziggusat towers convert --to puzzlink 5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2"
    )]
    Convert(convert::Convert),
    /// List the encodings
    #[command(after_help = "Example:\n  ziggusat towers encodings")]
    Encodings,
}

impl Command {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        match self {
            Self::Solve(command) => command.run(context),
            Self::Count(command) => command.run(context),
            Self::Unique(command) => command.run(context),
            Self::Ambiguous(command) => command.run(context),
            Self::Speedup(command) => command.run(context),
            Self::Check(input) => Ok(Batch::new(context).run(
                input.items(context)?,
                |puzzle, reply| {
                    reply.verdict(&show::object(&puzzle), &towers::check(&puzzle));
                    Ok(())
                },
            )),
            Self::Generate(command) => command.run(context),
            Self::Minimize(command) => command.run(context),
            Self::Grade(input) => setter::grade(input, context),
            Self::Explain(command) => command.run(context),
            Self::Encode(command) => command.run(context),
            Self::Decode(files) => Ok(export::decode(files, context)),
            Self::Convert(command) => command.run(context),
            Self::Encodings => {
                let format = |encoding: Encoding| {
                    if encoding.is_smt() {
                        "smtlib"
                    } else {
                        "dimacs"
                    }
                };
                let listed = Encoding::ALL.iter().map(|&encoding| Listed {
                    name: encoding.name(),
                    format: format(encoding),
                    summary: encoding.summary(),
                });
                Ok(manual::encodings(context, &listed.collect::<Vec<_>>()))
            }
        }
    }
}
