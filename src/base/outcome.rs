//! How a search ends. Running out of budget is never "impossible".

use crate::{Error, Result};
use std::fmt;

/// The three ways in which a search can end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<T> {
    /// An answer, which has passed the checker.
    Found(T),
    /// There is proved to be no answer.
    Impossible,
    /// The search stopped early, and nothing is proved.
    Unknown(Stop),
}

impl<T> Outcome<T> {
    /// The answer, if one was found.
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(answer) => Some(answer),
            _ => None,
        }
    }

    /// Transforms the answer, if one was found.
    pub fn map<U>(self, transform: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Found(answer) => Outcome::Found(transform(answer)),
            Self::Impossible => Outcome::Impossible,
            Self::Unknown(why) => Outcome::Unknown(why),
        }
    }

    pub(crate) fn of(run: Stoppable<Option<T>>) -> Result<Self> {
        match run {
            Ok(Some(answer)) => Ok(Self::Found(answer)),
            Ok(None) => Ok(Self::Impossible),
            Err(Halt::Stopped(why)) => Ok(Self::Unknown(why)),
            Err(Halt::Failed(error)) => Err(error),
        }
    }
}

/// Why a search stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The timeout passed.
    Time,
    /// The memory budget is spent.
    Memory,
    /// The cancel flag was raised.
    Interrupt,
    /// A random search used up its attempts.
    Attempts,
    /// An outside solver gave up, and did not say why.
    Solver,
}

impl Stop {
    /// The reason in one word, as in the command's JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Interrupt => "interrupt",
            Self::Attempts => "attempts",
            Self::Solver => "solver",
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "out of time",
            Self::Memory => "out of memory",
            Self::Interrupt => "interrupted",
            Self::Attempts => "out of attempts",
            Self::Solver => "the solver gave up",
        })
    }
}

/// Either way of leaving an engine early, so that `?` carries both.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    Stopped(Stop),
    Failed(Error),
}

/// The result of work that the budget may stop, and that may fail.
pub(crate) type Stoppable<T> = Result<T, Halt>;

impl From<Stop> for Halt {
    fn from(why: Stop) -> Self {
        Self::Stopped(why)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Splits a halt into the error that fails a call and the stop that it reports.
pub(crate) fn separate_stop<T>(run: Stoppable<T>) -> Result<Result<T, Stop>> {
    match run {
        Ok(value) => Ok(Ok(value)),
        Err(Halt::Stopped(why)) => Ok(Err(why)),
        Err(Halt::Failed(error)) => Err(error),
    }
}
