//! The flags of `encode` and `convert`.

use super::input::BoardFlags;
use crate::cli::flags::{FolderFlag, one_of};
use crate::cli::sat_flags::PartsFlags;
use crate::cli::session::Session;
use clap::Args;
use ziggusat::Result;
use ziggusat::api::Compression;
use ziggusat::api::npuzzle::{ConvertOptions, EncodeOptions, Language, Target};
use ziggusat::npuzzle::Encoding;
use ziggusat::sat::Projection;

#[derive(Args)]
pub struct EncodeFlags {
    /// The formula's language; for pddl, --out-dir gives the domain and each problem a file
    #[arg(long, value_name = "FORMAT", default_value_t, value_parser = one_of(Language::ALL))]
    to: Language,
    /// The formula is satisfiable exactly when this many moves or fewer are enough
    #[arg(long, value_name = "K")]
    depth: Option<usize>,
    /// The encoding; `npuzzle encodings` describes them
    #[arg(long, value_parser = one_of(Encoding::ALL))]
    encoding: Option<Encoding>,
    /// Write iCNF, cut into about this many parts for cube and conquer
    #[arg(long, value_name = "K")]
    cubes: Option<usize>,
    /// For model counters: `c p show`, or `c ind` for older ones [default: show]
    #[arg(long, value_parser = one_of(Projection::ALL))]
    projection: Option<Projection>,
    #[command(flatten)]
    folder: FolderFlag,
    /// Compress the files of --out-dir; the file of -o is compressed if its name ends so
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Compression::ALL))]
    compress: Option<Compression>,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    parts: PartsFlags,
}

impl EncodeFlags {
    pub fn options(self, session: &Session) -> Result<EncodeOptions> {
        let mut options = EncodeOptions::default();
        if self.to != Language::PddlDomain {
            options.input = self.board.input(session)?;
        }
        options.to = self.to;
        options.depth = self.depth;
        options.encoding = self.encoding;
        options.parts = self.parts.options();
        options.cubes = self.cubes;
        options.projection = self.projection;
        options.out_dir = self.folder.out_dir;
        options.compress = self.compress;
        Ok(options)
    }
}

#[derive(Args)]
pub struct ConvertFlags {
    /// The format; only json holds the goal
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&Target::all()))]
    to: Target,
    #[command(flatten)]
    folder: FolderFlag,
    #[command(flatten)]
    board: BoardFlags,
}

impl ConvertFlags {
    pub fn options(self, session: &Session) -> Result<ConvertOptions> {
        let mut options = ConvertOptions::default();
        options.input = self.board.input(session)?;
        options.to = self.to;
        options.out_dir = self.folder.out_dir;
        Ok(options)
    }
}
