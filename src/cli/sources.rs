//! Arguments as sources of text. Each is a file, `-` for standard input, or the text itself.

use super::flags::{file_error, usage};
use super::session::Session;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use ziggusat::Result;
use ziggusat::api::Source;

pub const STANDARD_INPUT: &str = "standard input";
const STDIN_PATH: &str = "/dev/stdin";

/// The sources of puzzles that the arguments name, or with none, standard input.
pub fn puzzles(arguments: &[String], session: &Session) -> Result<Vec<Source>> {
    for file in files(arguments) {
        session.note_input(file);
    }
    if !arguments.is_empty() {
        return Ok(arguments
            .iter()
            .map(|argument| puzzle_source(argument))
            .collect());
    }
    if io::stdin().is_terminal() {
        session.print_help();
        return Err(usage("give a puzzle or a file, or - to type one"));
    }
    Ok(vec![standard_input()])
}

/// The file that an argument names, standard input for `-`, or else the argument's own text.
pub fn argument(argument: &str, session: &Session) -> Source {
    for file in files(&[argument.to_owned()]) {
        session.note_input(file);
    }
    let path = Path::new(argument);
    if argument == "-" || path.exists() {
        file_or_stdin(path)
    } else {
        Source::text(argument).named("argument")
    }
}

/// The paths of the files that the arguments may name, standard input's among them.
pub fn files(arguments: &[String]) -> Vec<&Path> {
    let mut paths: Vec<&Path> = arguments.iter().map(Path::new).collect();
    if arguments.is_empty() || arguments.iter().any(|argument| argument == "-") {
        paths.push(Path::new(STDIN_PATH));
    }
    paths
}

fn puzzle_source(argument: &str) -> Source {
    let path = Path::new(argument);
    if argument == "-" || path.exists() || looks_like_path(argument) {
        file_or_stdin(path)
    } else {
        Source::text(argument).named("argument")
    }
}

/// The file that a flag's value names, or else the value itself.
pub fn file_or_value(value: &str, flag: &str) -> Source {
    let path = Path::new(value);
    if path.is_file() {
        file(path)
    } else {
        Source::text(value).named(flag)
    }
}

pub fn file_or_stdin(path: &Path) -> Source {
    if path == Path::new("-") {
        standard_input()
    } else {
        file(path)
    }
}

fn standard_input() -> Source {
    let is_file = Path::new(STDIN_PATH).is_file();
    Source::stream(|| Ok(Box::new(io::stdin())))
        .named(STANDARD_INPUT)
        .interactive(!is_file)
}

fn file(path: &Path) -> Source {
    let is_special = path.exists() && !path.is_file();
    let name = path.to_string_lossy().into_owned();
    let path = path.to_owned();
    Source::stream(move || open(&path))
        .named(&name)
        .interactive(is_special)
}

pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path.is_dir() {
        return Err(
            usage(format!("{} is a folder", path.display())).with_hint("name the files in it")
        );
    }
    match File::open(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(cause) => Err(file_error("read", path, cause)),
    }
}

/// Whether an argument that names no file was still meant as one.
fn looks_like_path(argument: &str) -> bool {
    const PUZZLE_PUNCTUATION: [char; 8] = ['{', '[', '(', '\n', '?', ':', '#', ','];
    let has_extension = argument.rsplit_once('.').is_some_and(|(_, extension)| {
        extension.starts_with(char::is_alphabetic) && extension.chars().all(char::is_alphanumeric)
    });
    let has_word = argument.split(|c: char| !c.is_alphabetic()).any(is_word);
    has_extension || (has_word && !argument.contains(PUZZLE_PUNCTUATION))
}

/// Whether a run of letters is more than a board's blank or its hex digits.
fn is_word(letters: &str) -> bool {
    let digits = letters.trim_start_matches(['x', 'X']);
    let is_hex = digits.chars().all(|c| c.is_ascii_hexdigit());
    letters.len() > 2 && !letters.eq_ignore_ascii_case("blank") && !is_hex
}

/// Whether text has been sent to standard input and not been read.
#[cfg(unix)]
pub fn is_input_waiting() -> bool {
    let stdin = io::stdin();
    !stdin.is_terminal() && rustix::io::ioctl_fionread(&stdin).is_ok_and(|bytes| bytes > 0)
}

#[cfg(not(unix))]
pub fn is_input_waiting() -> bool {
    false
}
