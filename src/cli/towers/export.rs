//! The flags of `encode` and `convert`.

use super::input::PuzzleFlags;
use crate::cli::flags::{FolderFlag, one_of, usage};
use crate::cli::sat_flags::PartsFlags;
use crate::cli::session::Session;
use clap::Args;
use ziggusat::Result;
use ziggusat::api::Compression;
use ziggusat::api::towers::{ConvertOptions, EncodeOptions, Language, Target};
use ziggusat::sat::Projection;
use ziggusat::towers::{Encoding, Ink, Paper, Query};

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
    /// The format; svg is one picture, pdf is a booklet of all the puzzles and then their answers,
    /// and sheet is that booklet as SVG
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&Target::all()))]
    to: Target,
    /// Fill in the solution
    #[arg(long)]
    solution: bool,
    /// The heading of a picture or booklet
    #[arg(long)]
    title: Option<String>,
    /// The size of a booklet's pages [default: a4]
    #[arg(long, value_parser = one_of(Paper::ALL), ignore_case = true)]
    paper: Option<Paper>,
    /// Puzzles on a page, from 1 to 12 [default: 6, or fewer large ones]
    #[arg(long, value_name = "N")]
    per_page: Option<usize>,
    /// Black has no colour and no grey [default: colour]
    #[arg(long, value_parser = one_of(Ink::ALL))]
    ink: Option<Ink>,
    #[command(flatten)]
    folder: FolderFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl ConvertFlags {
    pub fn writes_pdf(&self) -> bool {
        self.to == Target::Pdf
    }

    pub fn options(self, session: &Session) -> Result<ConvertOptions> {
        if self.writes_pdf() && self.folder.out_dir.is_none() && session.output.is_terminal() {
            let error = usage("a PDF is not written to a terminal");
            return Err(error.with_hint("add -o FILE.pdf, or use a pipe"));
        }
        let mut options = ConvertOptions::default();
        options.input = self.puzzle.input(session)?;
        options.to = self.to;
        options.solution = self.solution;
        options.title = self.title;
        options.paper = self.paper;
        options.per_page = self.per_page;
        options.ink = self.ink;
        options.out_dir = self.folder.out_dir;
        Ok(options)
    }
}
