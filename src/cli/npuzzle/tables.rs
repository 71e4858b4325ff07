//! `tables`, and where the pattern databases live.

use super::input::Family;
use crate::cli::batch::Batch;
use crate::cli::context::Context;
use crate::cli::reply::Reply;
use crate::cli::{Exit, usage};
use clap::Subcommand;
use std::path::PathBuf;
use ziggusat::npuzzle::{TableFile, TableSize, Tables};
use ziggusat::{Id, Result};

#[derive(Subcommand)]
pub enum Command {
    /// Build the tables for a shape and goal
    #[command(after_help = "Example:\n  ziggusat npuzzle tables build --size 4x3")]
    Build {
        #[command(flatten)]
        family: Family,
        /// The large tables, which searches then prefer
        #[arg(long)]
        large: bool,
    },
    /// List the tables in the cache folder, or in ZIGGUSAT_CACHE
    #[command(after_help = "Example:\n  ziggusat npuzzle tables list")]
    List,
    /// Delete them
    #[command(after_help = "Example:\n  ziggusat npuzzle tables clear")]
    Clear,
}

fn folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("ZIGGUSAT_CACHE").filter(|folder| !folder.is_empty());
    chosen
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("ziggusat")))
}

/// The user's tables; without a cache folder they are kept in memory.
pub fn cache() -> Tables {
    folder().map_or_else(Tables::default, Tables::in_folder)
}

impl Command {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let folder = folder()
            .ok_or_else(|| usage("there is no cache folder").with_hint("set ZIGGUSAT_CACHE"))?;
        Ok(Batch::new(context).once(|reply| {
            let (status, files) = match self {
                Self::List => ("listed", cache().list()?),
                Self::Clear => ("cleared", cache().clear()?),
                Self::Build { family, large } => {
                    match cache()
                        .size(if *large {
                            TableSize::Large
                        } else {
                            TableSize::Default
                        })
                        .build(&family.solved()?, &context.budget)?
                    {
                        Err(why) => {
                            reply.unknown(why, "", |_| {});
                            return Ok(());
                        }
                        Ok(files) => ("built", files),
                    }
                }
            };
            if files.is_empty() {
                reply.text(|| format!("there are no tables in {}", folder.display()));
            }
            files
                .iter()
                .zip(1..)
                .for_each(|(file, position)| show(reply, status, file, position));
            Ok(())
        }))
    }
}

fn show(reply: &mut Reply<'_>, status: &str, file: &TableFile, position: i64) {
    reply.label.id = Id::Number(position);
    let verb = if status == "listed" {
        String::new()
    } else {
        format!("{status} ")
    };
    let prose = || {
        (
            format!(
                "{verb}{} ({:.1} MB)",
                file.path.display(),
                file.bytes as f64 / 1e6
            ),
            String::new(),
        )
    };
    reply.answer(
        status,
        Exit::Yes,
        |record| {
            _ = record
                .field("path", &file.path.to_string_lossy())
                .field("bytes", &file.bytes)
        },
        prose,
    );
}
