//! What `encode`, `convert` and `decode` share between the two puzzles.

use super::batch::Batch;
use super::context::Context;
use super::reply::Reply;
use super::sources::{self, Items, Source};
use super::{Exit, make_folder, usage};
use clap::Args;
use std::path::{Path, PathBuf};
use ziggusat::{Result, Stop};

#[derive(Args)]
pub struct Folder {
    /// Write formulas or pictures into this folder, a file each
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    pub out_dir: Option<PathBuf>,
}

impl Folder {
    pub fn path(&self) -> Option<&Path> {
        self.out_dir.as_deref()
    }

    /// Runs a job that makes one document for each puzzle. Without the folder there can be only one.
    pub fn documents<'a, P: Send + 'a>(
        &self,
        context: &Context,
        items: Items<'a, P>,
        job: impl Fn(P, &mut Reply<'_>) -> Result<()> + Sync,
    ) -> Result<Exit> {
        let items = items.counted();
        match self.path() {
            Some(folder) => make_folder(folder)?,
            None if items.many => {
                return Err(
                    usage("there are several puzzles, and each needs a file of its own")
                        .with_hint("add --out-dir DIR"),
                );
            }
            None => context
                .is_document
                .store(true, std::sync::atomic::Ordering::Relaxed),
        }
        Ok(Batch::new(context).named(true).run(items, job))
    }

    /// Writes what was made, or says why it was not.
    pub fn write<T>(
        &self,
        reply: &mut Reply<'_>,
        made: Result<T, Stop>,
        extension: &str,
        write: impl FnOnce(T, &mut dyn std::io::Write) -> std::io::Result<()>,
    ) -> Result<()> {
        match made {
            Ok(made) => return reply.document(self.path(), extension, |out| write(made, out)),
            Err(why) => reply.unknown(why, "", |_| {}),
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct Decoding {
    /// The file that `encode` wrote
    formula: PathBuf,
    /// The solver's output or result file, or - for standard input
    answer: PathBuf,
}

impl Decoding {
    /// Reads the formula and then the answer, naming the file at fault.
    pub fn read<D, T>(
        &self,
        formula: impl FnOnce(Source) -> Result<D>,
        answer: impl FnOnce(&D, Source) -> Result<T>,
    ) -> Result<(D, T)> {
        let decoder = formula(sources::open_file(&self.formula)?)
            .map_err(|error| sources::in_file(&self.formula, &error))?;
        let decoded = answer(&decoder, sources::open_file(&self.answer)?)
            .map_err(|error| sources::in_file(&self.answer, &error))?;
        Ok((decoder, decoded))
    }
}

/// Gives a puzzle in another spelling, or without `text` in JSON.
pub fn converted(reply: &mut Reply<'_>, object: &str, text: Option<&str>) {
    if reply.json {
        return reply.record("converted", |record| {
            _ = record.merge(object).optional("text", text)
        });
    }
    let text = text.unwrap_or(object);
    if text.contains('\n') && reply.ticket > 0 {
        reply.line("");
    }
    reply.line(text);
}
