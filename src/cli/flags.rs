//! The flags that every command takes, and the parsers of values that several share.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;
use ziggusat::{Error, ErrorKind, Result, Shard};

#[derive(Args)]
#[command(next_help_heading = "General")]
pub struct GeneralFlags {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Write the results to this file, whole or not at all
    #[arg(short, long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The usual extension of the command's output, if that is not text.
    #[arg(skip)]
    pub binary_extension: Option<&'static str>,
    /// Give up on a puzzle after this long, and say "unknown"
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Memory that searches and the counter may keep [default: half of what is free, at most 4096]
    #[arg(long, global = true, value_name = "MB")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub memory: Option<u32>,
    /// Threads [default: all cores]
    #[arg(short, long, global = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Do only part I of N: of each count, or else of the batch
    #[arg(long, global = true, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Print statistics to standard error
    #[arg(long, global = true)]
    pub stats: bool,
    /// Print no progress and no notes
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

#[derive(Args)]
pub struct FolderFlag {
    /// Write formulas or pictures into this folder, a file each
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    pub out_dir: Option<PathBuf>,
}

/// An option that the library's message mentions, as the flag that sets it.
pub fn as_flag(name: &str, value: Option<&str>) -> String {
    let flag = format!("--{}", name.replace('_', "-"));
    match value {
        Some(value) => format!("{flag} {value}"),
        None => flag,
    }
}

/// One of the library's messages, with flags in the place of options.
pub fn respelt(message: &str) -> String {
    ziggusat::api::spell_options(message, as_flag)
}

/// An error in how the command was called.
pub fn usage(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, message)
}

pub fn file_error(verb: &str, path: &Path, cause: impl Display) -> Error {
    Error::new(
        ErrorKind::Environment,
        format!("cannot {verb} {}: {cause}", path.display()),
    )
}

/// A parser for one of the library's named values, whose names the help then lists.
pub fn one_of<T>(choices: &[T]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Clone + Send + Sync + Display + FromStr<Err = Error> + 'static,
{
    let names = choices
        .iter()
        .map(|choice| PossibleValue::new(choice.to_string()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

fn seconds(text: &str) -> Result<Duration> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err(usage(
            "expected a number of seconds above 0, such as 10 or 0.5",
        )),
    }
}

/// `WxH`, or one number for a square.
pub fn dimensions(text: &str) -> Result<(usize, usize)> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => Ok((width, height)),
        _ => Err(usage("expected a width and a height, such as 4x3")),
    }
}
