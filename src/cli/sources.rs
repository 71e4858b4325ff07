//! The positional arguments as one stream of puzzles. Each is a file, `-`, or the puzzle's own text.

use super::context::Context;
use super::{file_error, usage};
use std::fs::File;
use std::io::{Cursor, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;
use ziggusat::{Entry, Error, ErrorKind, Id, Result};

pub type Source = Box<dyn Read + Send>;

/// A puzzle or the error in its place, and where it came from.
pub struct Item<P> {
    pub origin: Option<Arc<str>>,
    pub line: Option<usize>,
    pub id: Option<Id>,
    pub puzzle: Result<P>,
}

impl<P> Item<P> {
    /// A puzzle that no file holds.
    pub fn made(puzzle: Result<P>) -> Self {
        Self {
            origin: None,
            line: None,
            id: None,
            puzzle,
        }
    }

    pub fn and_then<Q>(self, change: impl FnOnce(P) -> Result<Q>) -> Item<Q> {
        Item {
            origin: self.origin,
            line: self.line,
            id: self.id,
            puzzle: self.puzzle.and_then(change),
        }
    }
}

pub struct Items<'a, P> {
    pub stream: Box<dyn Iterator<Item = Item<P>> + Send + 'a>,
    /// Whether there may be more than one.
    pub many: bool,
}

impl<'a, P: Send + 'a> Items<'a, P> {
    pub fn new(stream: impl Iterator<Item = Item<P>> + Send + 'a) -> Self {
        Self {
            stream: Box::new(stream),
            many: true,
        }
    }

    pub fn one(puzzle: Result<P>) -> Self {
        Self {
            many: false,
            ..Self::new(std::iter::once(Item::made(puzzle)))
        }
    }

    /// Finds out whether there are several, which reads ahead.
    pub fn counted(mut self) -> Self {
        let first: Vec<Item<P>> = self.stream.by_ref().take(2).collect();
        Self {
            many: first.len() > 1,
            stream: Box::new(first.into_iter().chain(self.stream)),
        }
    }

    pub fn and_then<Q>(self, change: impl Fn(P) -> Result<Q> + Send + 'a) -> Items<'a, Q> {
        Items {
            many: self.many,
            stream: Box::new(self.stream.map(move |item| item.and_then(&change))),
        }
    }
}

/// The puzzles that `read` finds in the arguments, or with none, in standard input.
pub fn items<'a, P: Send + 'a, I>(
    context: &Context,
    arguments: &'a [String],
    read: impl Fn(Source) -> I + Send + 'a,
) -> Result<Items<'a, P>>
where
    I: Iterator<Item = Result<Entry<P>>> + Send + 'a,
{
    if arguments.is_empty() && std::io::stdin().is_terminal() {
        context.console.print(&(context.help() + "\n"));
        return Err(usage("give a puzzle or a file, or - to type one"));
    }
    let arguments: Vec<&str> = arguments
        .iter()
        .map(String::as_str)
        .chain(arguments.is_empty().then_some("-"))
        .collect();
    // A pipe's writer may be waiting for the first answer before it sends the next puzzle.
    let may_block = arguments.iter().any(|&argument| {
        Path::new(if argument == "-" {
            "/dev/stdin"
        } else {
            argument
        })
        .metadata()
        .map_or(argument == "-", |file| !file.is_file())
    });
    let items = Items::new(arguments.into_iter().flat_map(move |argument| {
        let (origin, source) = open(argument);
        let (entries, failure) = source.map_or_else(
            |error| (None, Some(error)),
            |source| (Some(read(source)), None),
        );
        let mut entries = entries.into_iter().flatten().peekable();
        let empty = entries
            .peek()
            .is_none()
            .then(|| failure.unwrap_or_else(|| usage("there is no puzzle here")));
        entries.chain(empty.map(Err)).map(move |entry| match entry {
            Ok(Entry {
                id, line, puzzle, ..
            }) => Item {
                origin: origin.clone(),
                line: Some(line),
                id,
                puzzle: Ok(puzzle),
            },
            Err(error) => Item {
                origin: origin.clone(),
                line: None,
                id: error.id().cloned(),
                puzzle: Err(error),
            },
        })
    }));
    Ok(if may_block { items } else { items.counted() })
}

/// For a command that takes its puzzle from elsewhere: says so if text is waiting on standard input.
pub fn warn_of_unread_input(_context: &Context) {
    #[cfg(unix)]
    if !std::io::stdin().is_terminal()
        && rustix::io::ioctl_fionread(std::io::stdin()).is_ok_and(|bytes| bytes > 0)
    {
        _context
            .console
            .note("standard input is not read; add - to take the puzzle from it");
    }
}

fn open(argument: &str) -> (Option<Arc<str>>, Result<Source>) {
    let path = Path::new(argument);
    if argument == "-" {
        (
            Some("standard input".into()),
            Ok(Box::new(std::io::stdin())),
        )
    } else if path.exists() || looks_like_path(argument) {
        let file = open_file(path);
        (file.is_ok().then(|| argument.into()), file)
    } else {
        (
            Some("argument".into()),
            Ok(Box::new(Cursor::new(argument.to_owned()))),
        )
    }
}

/// A file, or standard input for `-`.
pub fn open_file(path: &Path) -> Result<Source> {
    if path == Path::new("-") {
        return Ok(Box::new(std::io::stdin()));
    }
    if path.is_dir() {
        return Err(
            Error::new(ErrorKind::Input, format!("{} is a folder", path.display()))
                .with_hint("name the files in it"),
        );
    }
    Ok(Box::new(
        File::open(path).map_err(|cause| file_error("read", path, cause))?,
    ))
}

/// The text of the file that a flag's value names, if it names one.
pub fn text_of_file(value: &str) -> Result<Option<String>> {
    let path = Path::new(value);
    path.is_file()
        .then(|| std::fs::read_to_string(path))
        .transpose()
        .map_err(|cause| file_error("read", path, cause))
}

/// Whether an argument that names no file was still meant as one.
fn looks_like_path(argument: &str) -> bool {
    let has_extension = argument.rsplit_once('.').is_some_and(|(_, extension)| {
        extension.starts_with(char::is_alphabetic) && extension.chars().all(char::is_alphanumeric)
    });
    let is_word = |run: &str| {
        run.len() > 2
            && !run.eq_ignore_ascii_case("blank")
            && !run
                .trim_start_matches(['x', 'X'])
                .chars()
                .all(|c| c.is_ascii_hexdigit())
    };
    let has_word = argument.split(|c: char| !c.is_alphabetic()).any(is_word);
    has_extension || has_word && !argument.contains(['{', '[', '(', '\n', '?', ':', '#', ','])
}

/// The error for a file as a whole, with its name and place in the message.
pub fn in_file(path: &Path, error: &Error) -> Error {
    let message = super::console::located(error, Some(&path.to_string_lossy()), None);
    error
        .hint()
        .into_iter()
        .fold(Error::new(error.kind(), message), Error::with_hint)
}
