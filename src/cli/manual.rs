//! Shell completions, the manual page, and the list of encodings.

use super::batch::Batch;
use super::context::Context;
use super::{Arguments, Exit, make_folder, table};
use clap::CommandFactory;
use std::path::Path;
use ziggusat::{Id, Result};

pub fn completions(context: &Context, shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ziggusat", &mut script);
    Ok(Batch::new(context).once(|reply| reply.document(None, "", |out| out.write_all(&script))))
}

pub fn man(context: &Context, folder: Option<&Path>) -> Result<Exit> {
    let mut root = Arguments::command().disable_help_subcommand(true);
    root.build();
    folder.map(make_folder).transpose()?;
    Ok(Batch::new(context).once(|reply| {
        let Some(folder) = folder else {
            return reply.document(None, "", |out| {
                clap_mangen::Man::new(root.clone()).render(out)
            });
        };
        let mut waiting = vec![&root];
        while let Some(command) = waiting.pop() {
            let page = clap_mangen::Man::new(command.clone());
            reply.file(&folder.join(page.get_filename()), |out| page.render(out))?;
            waiting.extend(command.get_subcommands());
        }
        Ok(())
    }))
}

pub struct Listed {
    pub name: &'static str,
    pub format: &'static str,
    pub summary: &'static str,
}

/// Lists encodings, of which the first is the default.
pub fn encodings(context: &Context, encodings: &[Listed]) -> Exit {
    Batch::new(context).once(|reply| {
        let mut rows = vec![table::header(&["name", "format", "idea"])];
        for (position, encoding) in encodings.iter().enumerate() {
            let is_default = position == 0;
            rows.push(vec![
                encoding.name.to_owned() + if is_default { " (default)" } else { "" },
                encoding.format.to_owned(),
                encoding.summary.to_owned(),
            ]);
            reply.label.id = Id::Number(position as i64 + 1);
            reply.record("listed", |record| {
                record
                    .field("name", encoding.name)
                    .field("format", encoding.format)
                    .field("default", &is_default)
                    .field("summary", encoding.summary);
            });
        }
        reply.text(|| table::markdown(&rows, 3));
        Ok(())
    })
}
