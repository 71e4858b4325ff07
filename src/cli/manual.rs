//! Shell completions and manual pages.

use super::arguments::Arguments;
use super::exit::Exit;
use super::flags::file_error;
use super::printer::Printer;
use super::session::Session;
use clap::CommandFactory;
use clap_mangen::Man;
use std::path::Path;
use ziggusat::api::Record;
use ziggusat::{OutputFile, Result};

pub fn completions(shell: clap_complete::Shell, session: &Session) -> Exit {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ziggusat", &mut script);
    session.write_document(|out| out.write_all(&script))
}

fn command_tree() -> clap::Command {
    let mut root = Arguments::command().disable_help_subcommand(true);
    root.build();
    root
}

pub fn main_page(session: &Session) -> Exit {
    session.write_document(|out| Man::new(command_tree()).render(out))
}

/// Writes a page for every command.
pub fn all_pages(folder: &Path, session: &Session) -> Result<Exit> {
    std::fs::create_dir_all(folder).map_err(|cause| file_error("create", folder, cause))?;
    let mut printer = Printer::new(session);
    let root = command_tree();
    let mut waiting = vec![&root];
    while let Some(command) = waiting.pop() {
        let page = Man::new(command.clone());
        let path = folder.join(page.get_filename());
        let mut file = OutputFile::create(&path)?;
        page.render(&mut file)
            .map_err(|cause| file_error("write", &path, cause))?;
        file.commit()?;
        printer.print(Record::written(path));
        waiting.extend(command.get_subcommands());
    }
    Ok(Exit::Yes)
}
