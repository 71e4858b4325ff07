//! `tables`, and where the user's pattern databases are kept.

use super::input::FamilyFlags;
use crate::cli::exit::Exit;
use crate::cli::flags::usage;
use crate::cli::printer::Printer;
use crate::cli::session::Session;
use clap::Subcommand;
use ziggusat::Result;
use ziggusat::api::Request;
use ziggusat::api::npuzzle::{BuildTablesOptions, Cache, NpuzzleRequest};

#[derive(Subcommand)]
pub enum TablesCommand {
    /// Build the tables for a shape and goal
    #[command(after_help = "Example:\n  ziggusat npuzzle tables build --size 4x3")]
    Build {
        #[command(flatten)]
        family: FamilyFlags,
        /// The large tables, which searches then prefer
        #[arg(long)]
        large: bool,
    },
    /// List the tables in the cache folder, or in ZIGGUSAT_CACHE
    #[command(after_help = "Example:\n  ziggusat npuzzle tables list")]
    List,
    /// Delete the tables
    #[command(after_help = "Example:\n  ziggusat npuzzle tables clear")]
    Clear,
}

/// The user's cache. On a system that has no folder for it, tables are kept in memory.
pub fn cache() -> Cache {
    let mut cache = Cache::default();
    cache.folder = match std::env::var_os("ZIGGUSAT_CACHE") {
        Some(folder) if !folder.is_empty() => Some(folder.into()),
        _ => dirs::cache_dir().map(|folder| folder.join("ziggusat")),
    };
    cache
}

impl TablesCommand {
    pub fn run(self, session: &Session) -> Result<Exit> {
        let Some(folder) = cache().folder else {
            return Err(usage("there is no cache folder").with_hint("set ZIGGUSAT_CACHE"));
        };
        let request = match self {
            Self::List => NpuzzleRequest::TablesList(cache()),
            Self::Clear => NpuzzleRequest::TablesClear(cache()),
            Self::Build { family, large } => {
                let mut options = BuildTablesOptions::default();
                options.family = family.options();
                options.large = large;
                options.cache = cache();
                NpuzzleRequest::TablesBuild(options)
            }
        };
        let mut printer = Printer::new(session);
        let exit = printer.run(&Request::Npuzzle(request))?;
        if !printer.has_seen_records() && !printer.is_json {
            session
                .output
                .line(&format!("there are no tables in {}", folder.display()));
        }
        Ok(exit)
    }
}
