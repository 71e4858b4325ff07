//! Parsing the arguments, and running the command that they name.

use super::arguments::{Arguments, TopCommand};
use super::bench::BenchCommand;
use super::manual;
use super::session::Session;
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use std::ffi::OsString;

/// Runs the program on arguments of which the first is its name, and gives its exit code.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    // CaDiCaL reads these before any option can be set. They make it write a trace, and abort if
    // two of its solvers run at once.
    for name in ["CADICAL_LIDRUP_TRACE", "CADICALLIDRUPTRACE"] {
        // SAFETY: no other thread has been started yet.
        unsafe { std::env::remove_var(name) };
    }

    let matches = Arguments::command().get_matches_from(arguments);
    let Arguments { command, mut flags } =
        Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());

    // A benchmark adds to its file instead of replacing it, and by default times one run at a time.
    let mut log = None;
    if matches!(&command, TopCommand::Bench(bench) if matches!(**bench, BenchCommand::Run(_))) {
        flags.jobs.get_or_insert(1);
        log = flags.output.take();
    }

    if matches!(&command, TopCommand::Towers(towers) if towers.writes_pdf()) {
        flags.binary_extension = Some("pdf");
    }

    let help = Box::new(move || help_of_subcommand(&matches));
    let exit = Session::run(flags, help, |session| match command {
        TopCommand::Towers(command) => command.run(session),
        TopCommand::Npuzzle(command) => command.run(session),
        TopCommand::Verify(flags) => flags.run(session),
        TopCommand::Bench(command) => command.run(log, session),
        TopCommand::Completions { shell } => Ok(manual::completions(shell, session)),
        TopCommand::Man { out_dir: None } => Ok(manual::main_page(session)),
        TopCommand::Man {
            out_dir: Some(folder),
        } => manual::all_pages(&folder, session),
    });
    exit as u8
}

fn help_of_subcommand(mut matches: &ArgMatches) -> String {
    let mut command = Arguments::command();
    command.build();
    while let Some((name, inner_matches)) = matches.subcommand()
        && let Some(inner) = command.find_subcommand(name)
    {
        command = inner.clone();
        matches = inner_matches;
    }
    command.render_help().to_string()
}
