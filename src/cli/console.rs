//! Standard error: notes, warnings, errors and, in a terminal, progress.

use super::flags::respelt;
use super::progress::Activity;
use anstyle::{AnsiColor, Style};
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use ziggusat::{Error, Place};

pub struct Console {
    is_quiet: bool,
    activity: Mutex<Activity>,
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    let is_forbidden = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    stream.is_terminal() && !is_forbidden
}

fn bold(colour: AnsiColor) -> Style {
    if wants_colour(&io::stderr()) {
        colour.on_default().bold()
    } else {
        Style::new()
    }
}

impl Console {
    pub fn new(is_quiet: bool) -> Self {
        Self {
            is_quiet,
            activity: Mutex::default(),
        }
    }

    pub fn activity(&self) -> MutexGuard<'_, Activity> {
        self.activity.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs something that writes to the terminal, with the bar out of its way.
    pub fn without_bar(&self, write: impl FnOnce()) {
        let bar = self.activity().bar();
        match bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn print(&self, line: &str) {
        self.without_bar(|| {
            // If standard error is gone, there is nowhere to say so.
            let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
        });
    }

    pub fn note(&self, text: &str) {
        if !self.is_quiet {
            self.print(&format!("note: {text}"));
        }
    }

    pub fn warning(&self, text: &str) {
        let yellow = bold(AnsiColor::Yellow);
        self.print(&format!("{yellow}warning{yellow:#}: {text}"));
    }

    /// Prints an error that is about the call as a whole.
    pub fn error(&self, error: &Error) {
        let hint = error.hint().map(respelt);
        self.error_at(&respelt(error.message()), error.place(), hint.as_deref());
    }

    /// Prints an error with its line, a caret under the place, and the way out.
    pub fn error_at(&self, message: &str, place: Option<&Place>, hint: Option<&str>) {
        let red = bold(AnsiColor::Red);
        let mut lines = vec![format!("{red}error{red:#}: {message}")];
        if let Some(place) = place
            && !place.excerpt.trim().is_empty()
        {
            lines.push(format!("  | {}", place.excerpt));
            lines.push(format!("  | {}{red}^{red:#}", " ".repeat(place.offset)));
        }
        if let Some(hint) = hint {
            lines.push(format!("  {hint}"));
        }
        self.print(&lines.join("\n"));
    }

    /// Brings the bar up to date, or outside a terminal notes a long search.
    pub fn tick(&self) {
        if io::stderr().is_terminal() && !self.is_quiet {
            self.activity().draw();
            return;
        }
        let note = self.activity().take_note();
        if let Some(note) = note {
            self.note(&note);
        }
    }
}
