//! Towers puzzles from files, arguments and flags.

use crate::cli::context::Context;
use crate::cli::flags::{dimensions, one_of};
use crate::cli::sources::{self, Items};
use crate::cli::usage;
use clap::Args;
use ziggusat::Result;
use ziggusat::towers::{self, Clue, Format, Puzzle, ReadOptions, Rules, Side};

#[derive(Args)]
#[command(next_help_heading = "Variants")]
pub struct Variants {
    /// Empty cells in each row and column, which hide nothing and are not counted
    #[arg(long, value_name = "K")]
    parks: Option<usize>,
    /// Both long diagonals hold each height once
    #[arg(long)]
    diagonals: bool,
    /// A count adds the heights seen
    #[arg(long)]
    sums: bool,
    /// Sudoku boxes of this shape hold each height once
    #[arg(long, value_name = "WxH", value_parser = dimensions)]
    boxes: Option<(usize, usize)>,
}

impl Variants {
    pub fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        (rules.parks, rules.diagonals, rules.sums, rules.boxes) = (
            self.parks.unwrap_or(0),
            self.diagonals,
            self.sums,
            self.boxes,
        );
        rules
    }
}

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub struct Input {
    /// A file, - for standard input, or the puzzle's own text
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<String>,
    /// The input's format, instead of detecting it
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL))]
    from: Option<Format>,
    /// Cells along a side; alone, the puzzle with nothing known
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// Counts from left to right, such as 2,3,_,1,4 (0, _ or . is unknown)
    #[arg(long, value_name = "COUNTS")]
    top: Option<String>,
    /// Counts from left to right
    #[arg(long, value_name = "COUNTS")]
    bottom: Option<String>,
    /// Counts from top to bottom
    #[arg(long, value_name = "COUNTS")]
    left: Option<String>,
    /// Counts from top to bottom
    #[arg(long, value_name = "COUNTS")]
    right: Option<String>,
    #[command(flatten)]
    variants: Variants,
}

impl Input {
    /// Whether nothing was said about the puzzle.
    pub fn is_empty(&self) -> bool {
        self.puzzles.is_empty()
            && self.from.is_none()
            && self.size_from_flags().is_none()
            && self.variants.rules() == Rules::default()
    }

    pub fn items(&self, context: &Context) -> Result<Items<'_, Puzzle>> {
        let puzzles = match self.size_from_flags().filter(|_| self.puzzles.is_empty()) {
            Some(_) if self.from.is_some() => {
                return Err(usage("--from has no input to describe")
                    .with_hint("beside --size or a side, standard input is read only for -"));
            }
            Some(size) => {
                sources::warn_of_unread_input(context);
                Items::one(Puzzle::with_rules(size, self.variants.rules()))
            }
            None => {
                let mut options = ReadOptions::default();
                (options.format, options.size, options.rules) =
                    (self.from, self.size, self.variants.rules());
                sources::items(context, &self.puzzles, move |source| {
                    towers::read(source, options.clone())
                })?
            }
        };
        Ok(puzzles.and_then(|puzzle| self.with_counts(puzzle)))
    }

    fn sides(&self) -> impl Iterator<Item = (Side, Vec<&str>)> {
        let flags = Side::ALL
            .into_iter()
            .zip([&self.top, &self.bottom, &self.left, &self.right]);
        flags.filter_map(|(side, list)| {
            let list = list
                .as_deref()?
                .trim()
                .trim_start_matches('[')
                .trim_end_matches(']');
            Some((
                side,
                if list.contains(',') {
                    list.split(',').map(str::trim).collect()
                } else {
                    list.split_whitespace().collect()
                },
            ))
        })
    }

    fn size_from_flags(&self) -> Option<usize> {
        self.size
            .or_else(|| self.sides().next().map(|(_, counts)| counts.len()))
    }

    fn with_counts(&self, mut puzzle: Puzzle) -> Result<Puzzle> {
        if self.variants.parks == Some(0) && puzzle.rules().parks > 0 {
            return Err(usage(format!(
                "the input has parks {}, but --parks says 0",
                puzzle.rules().parks
            )));
        }
        for (side, counts) in self.sides() {
            if counts.len() != puzzle.size() {
                return Err(usage(format!(
                    "--{side} has {} counts, but the grid is {1}x{1}",
                    counts.len(),
                    puzzle.size()
                )));
            }
            for (index, text) in counts
                .into_iter()
                .enumerate()
                .filter(|(_, text)| !["", "0", "_", "."].contains(text))
            {
                let unreadable = || {
                    usage(format!("--{side} has \"{text}\" where a count should be"))
                        .with_hint("write 0, _ or . for an unknown one")
                };
                puzzle.add(Clue::Count {
                    side,
                    index,
                    count: text.parse().map_err(|_| unreadable())?,
                })?;
            }
        }
        Ok(puzzle)
    }
}
