//! The library's one error type.

use super::id::Id;
use std::fmt;
use std::path::Path;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

const BUG_HINT: &str = "this is a bug in ziggusat; please report it with the input";

/// Who has to act on an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or the options are wrong, or past a limit.
    Input,
    /// A file, a program or a resource of the machine is missing or failed.
    Environment,
    /// An answer failed its check, or two engines disagree. That is a bug, here or in an
    /// outside solver.
    SelfCheck,
}

/// The place in a text that an [`Error`] is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// The line's text, cut short around the column if it is long.
    pub excerpt: String,
    /// How many characters of the excerpt come before the column.
    pub offset: usize,
}

impl Place {
    /// The place of byte `at` in `text`, which is line number `line`.
    pub(crate) fn new(line: usize, text: &str, at: usize) -> Self {
        const CONTEXT: usize = 60;
        let before = text.char_indices().take_while(|&(i, _)| i < at).count();
        let skipped = before.saturating_sub(CONTEXT);
        let shown = text.chars().skip(skipped).take(2 * CONTEXT);
        Self {
            line,
            column: before + 1,
            excerpt: shown
                .map(|c| if c.is_control() { ' ' } else { c })
                .collect(),
            offset: before - skipped,
        }
    }
}

/// What went wrong, where, and what to do about it.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    hint: Option<String>,
    place: Option<Place>,
    /// Whether the place is in an option's value, and then the message begins with it.
    is_in_option: bool,
    id: Option<Id>,
    class: ErrorClass,
}

/// What the crate itself needs to know of an error, beyond its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ErrorClass {
    OutOfReach,
    Disagreement,
    Other,
}

impl Error {
    /// An error of the given kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            hint: None,
            place: None,
            is_in_option: false,
            id: None,
            class: ErrorClass::Other,
        }))
    }

    /// The same error with advice on the way out.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Who has to act.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without place or hint.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The way out, where there is one.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The place in the text that was being read.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The id of the puzzle that could not be read, if it had one.
    pub fn id(&self) -> Option<&Id> {
        self.0.id.as_ref()
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// The input is sound, but too large for the chosen method.
    pub(crate) fn out_of_reach(message: impl Into<String>) -> Self {
        let mut error = Self::input(message);
        error.0.class = ErrorClass::OutOfReach;
        error
    }

    pub(crate) fn is_out_of_reach(&self) -> bool {
        self.0.class == ErrorClass::OutOfReach
    }

    pub(crate) fn environment(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Environment, message)
    }

    pub(crate) fn file(verb: &str, path: &Path, cause: impl fmt::Display) -> Self {
        Self::environment(format!("cannot {verb} {}: {cause}", path.display()))
    }

    pub(crate) fn self_check(message: impl fmt::Display) -> Self {
        Self::new(
            ErrorKind::SelfCheck,
            format!("self-check failed: {message}"),
        )
        .with_hint(BUG_HINT)
    }

    /// Two ways to an answer have led to different ones.
    pub(crate) fn disagreement(what: impl fmt::Display) -> Self {
        let mut error = Self::new(
            ErrorKind::SelfCheck,
            format!("the engines disagree: {what}"),
        );
        error.0.class = ErrorClass::Disagreement;
        error.with_hint(BUG_HINT)
    }

    /// If this is a disagreement, the same with the outside solver that took part as the suspect.
    pub(crate) fn suspecting(self, outside_solver: impl fmt::Display) -> Self {
        if self.0.class != ErrorClass::Disagreement {
            return self;
        }
        self.with_hint(format!(
            "the solver `{outside_solver}` is probably wrong: its models are checked, \
             but its \"unsatisfiable\" cannot be"
        ))
    }

    pub(crate) fn panicked() -> Self {
        Self::self_check("the program panicked")
    }

    pub(crate) fn missing_option(name: &str) -> Self {
        Self::input(format!("option `{name}` is needed"))
    }

    /// The same error, whose message begins with the source's name, line and column as far as they
    /// are known. `line` serves where the error has no place of its own.
    pub(crate) fn located(&self, source: Option<&str>, line: Option<usize>) -> Self {
        let mut parts = Vec::from_iter(source.map(str::to_owned));
        match (self.place_in_source(), line) {
            (Some(place), _) => parts.push(format!("{}:{}", place.line, place.column)),
            (None, Some(line)) => parts.push(line.to_string()),
            (None, None) => {}
        }
        let mut located = self.clone();
        if !parts.is_empty() {
            located.0.message = format!("{}: {}", parts.join(":"), self.message());
            located.0.place = None;
        }
        located
    }

    /// Says that the place, if there is one, is in the value of this option and not in the source
    /// of the puzzle.
    pub(crate) fn in_option(mut self, name: &str) -> Self {
        if let Some(Place { line, column, .. }) = self.place_in_source() {
            self.0.message = format!("option `{name}`:{line}:{column}: {}", self.message());
            self.0.is_in_option = true;
        }
        self
    }

    fn place_in_source(&self) -> Option<&Place> {
        if self.0.is_in_option {
            None
        } else {
            self.place()
        }
    }

    /// Sets the place, unless a more exact one is known already.
    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    pub(crate) fn about(mut self, id: Option<Id>) -> Self {
        self.0.id = id;
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place_in_source() {
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        f.write_str(self.message())?;
        if let Some(hint) = self.hint() {
            write!(f, " ({hint})")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
