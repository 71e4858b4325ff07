//! The flags of `encode` and `convert`.

use super::input::PuzzleFlags;
use crate::cli::flags::{FolderFlag, one_of};
use crate::cli::sat_flags::PartsFlags;
use crate::cli::session::Session;
use clap::Args;
use ziggusat::Result;
use ziggusat::api::Compression;
use ziggusat::api::towers::{ConvertOptions, EncodeOptions, Language, Target};
use ziggusat::sat::Projection;
use ziggusat::towers::{Encoding, Query};

#[derive(Args)]
pub struct EncodeFlags {
    /// The formula's language [default: that of the encoding]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Language::ALL))]
    to: Option<Language>,
    /// What the formula asks
    #[arg(long, default_value_t, value_parser = one_of(Query::ALL))]
    query: Query,
    /// The encoding; `towers encodings` describes them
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
    puzzle: PuzzleFlags,
    #[command(flatten)]
    parts: PartsFlags,
}

impl EncodeFlags {
    pub fn options(self, session: &Session) -> Result<EncodeOptions> {
        let mut options = EncodeOptions::default();
        options.input = self.puzzle.input(session)?;
        options.to = self.to;
        options.query = self.query;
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
    /// The format; svg is one picture, and sheet is A4 pages of all the puzzles and then their
    /// answers
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&Target::all()))]
    to: Target,
    /// Fill in the solution
    #[arg(long)]
    solution: bool,
    /// The heading of a picture or sheet
    #[arg(long)]
    title: Option<String>,
    #[command(flatten)]
    folder: FolderFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl ConvertFlags {
    pub fn options(self, session: &Session) -> Result<ConvertOptions> {
        let mut options = ConvertOptions::default();
        options.input = self.puzzle.input(session)?;
        options.to = self.to;
        options.solution = self.solution;
        options.title = self.title;
        options.out_dir = self.folder.out_dir;
        Ok(options)
    }
}
