//! The errors for which an outside program is to blame, and not the machine.
//!
//! A benchmark holds them against the contestant and goes on. They are worded here, so that they
//! can be recognised here.

use crate::{Error, ErrorKind};
use std::fmt::Display;
use std::process::ExitStatus;

pub(super) const FALSE_MODEL: &str = "gave a model that does not satisfy the formula";

/// What a program that was started has done wrong.
#[cfg_attr(not(feature = "lab"), allow(dead_code))]
pub(crate) enum Fault {
    /// It crashed, or its output cannot be used.
    NoAnswer,
    FalseModel,
}

impl Fault {
    /// `role` is "solver" or "encoder".
    pub(super) fn error(
        role: &str,
        command: impl Display,
        what: &str,
        status: ExitStatus,
    ) -> Error {
        Error::environment(format!("the {role} `{command}` {what} ({status})"))
    }

    #[cfg_attr(not(feature = "lab"), allow(dead_code))]
    pub fn of(error: &Error) -> Option<Self> {
        let message = error.message();
        let names_a_program =
            message.starts_with("the solver `") || message.starts_with("the encoder `");
        if error.kind() != ErrorKind::Environment || !names_a_program {
            None
        } else if message.contains(FALSE_MODEL) {
            Some(Self::FalseModel)
        } else {
            Some(Self::NoAnswer)
        }
    }
}
