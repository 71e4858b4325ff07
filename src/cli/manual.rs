//! Shell completions and manual pages.

use super::arguments::Arguments;
use super::exit::Exit;
use super::flags::file_error;
use super::printer::Printer;
use super::session::Session;
use clap::CommandFactory;
use clap_mangen::Man;
use serde::Serialize;
use std::path::Path;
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
        if printer.is_json {
            printer.print_json(&WrittenPage::new(&path));
        } else {
            session.output.line(&format!("wrote {}", path.display()));
        }
        session.count_result();
        waiting.extend(command.get_subcommands());
    }
    Ok(Exit::Yes)
}

/// The record of a page, which is like the library's for any other file that is written.
#[derive(Serialize)]
struct WrittenPage {
    schema: u32,
    id: u32,
    status: &'static str,
    path: String,
    warnings: [String; 0],
}

impl WrittenPage {
    fn new(path: &Path) -> Self {
        Self {
            schema: 1,
            id: 1,
            status: "written",
            path: path.display().to_string(),
            warnings: [],
        }
    }
}
