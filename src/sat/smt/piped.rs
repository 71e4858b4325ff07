//! Z3 as a program, spoken to through pipes.

use super::script::Script;
use crate::base::outcome::Stoppable;
use crate::host::process::Running;
use crate::sat::backend::Backend;
use crate::{Budget, Error};
use itertools::Itertools;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

/// The version of Z3, if there is one.
pub fn z3_version() -> Option<String> {
    Backend::Command("z3".parse().ok()?).version()
}

pub(crate) struct Z3<'a> {
    script: &'a Script,
    budget: &'a Budget,
    // Threads serve both pipes, so that neither can block this one past its budget.
    requests: Sender<String>,
    replies: Receiver<String>,
    _process: Running,
}

impl<'a> Z3<'a> {
    pub fn load(script: &'a Script, budget: &'a Budget) -> Stoppable<Self> {
        let mut command = Command::new("z3");
        command
            .arg("-in")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut process = Running::start(&mut command).map_err(|cause| {
            Error::environment(format!("cannot start z3 ({cause}): install it with `apt install z3`, `brew install z3` or `pip install z3-solver`"))
        })?;
        let (requests, inbox) = mpsc::channel::<String>();
        let (outbox, replies) = mpsc::channel();
        if let (Some(mut input), Some(output)) = (process.0.stdin.take(), process.0.stdout.take()) {
            thread::spawn(move || {
                inbox
                    .iter()
                    .try_for_each(|request| input.write_all(request.as_bytes()))
            });
            thread::spawn(move || {
                BufReader::new(output)
                    .lines()
                    .map_while(Result::ok)
                    .try_for_each(|line| outbox.send(line))
            });
        }
        let z3 = Self {
            script,
            budget,
            requests,
            replies,
            _process: process,
        };
        z3.send(&script.text);
        Ok(z3)
    }

    /// The unknowns' values in a model, or `None` if there is no model.
    pub fn solve(&mut self) -> Stoppable<Option<Vec<usize>>> {
        self.send("(check-sat)");
        match self.reply()?.as_str() {
            "unsat" => return Ok(None),
            "sat" => {}
            other => return Err(strange(other).into()),
        }
        self.send(
            &self
                .script
                .unknowns
                .iter()
                .map(|name| format!("(get-value ({name}))"))
                .join("\n"),
        );
        self.script
            .unknowns
            .iter()
            .map(|_| self.value())
            .collect::<Stoppable<_>>()
            .map(Some)
    }

    /// Keeps the unknowns from having all these values again.
    pub fn forbid(&mut self, values: &[usize]) {
        self.send(&self.script.blocking(values));
    }

    fn send(&self, request: &str) {
        // If z3 has died, the next reply says so.
        let _ = self.requests.send(format!("{request}\n"));
    }

    fn reply(&self) -> Stoppable<String> {
        loop {
            self.budget.check()?;
            match self.replies.recv_timeout(Duration::from_millis(20)) {
                Ok(line) => return Ok(line.trim().to_owned()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::environment("z3 ended without an answer").into());
                }
            }
        }
    }

    /// Reads a reply such as `((x 5))`, `((x #b101))` or `((x #x5))`.
    fn value(&self) -> Stoppable<usize> {
        let reply = self.reply()?;
        let word = reply
            .trim_end_matches(')')
            .rsplit(' ')
            .next()
            .unwrap_or_default();
        let (digits, radix) = match word.split_at_checked(2) {
            Some(("#b", digits)) => (digits, 2),
            Some(("#x", digits)) => (digits, 16),
            _ => (word, 10),
        };
        Ok(usize::from_str_radix(digits, radix).map_err(|_| strange(&reply))?)
    }
}

fn strange(reply: &str) -> Error {
    Error::environment(format!("z3 gave an unexpected reply: {reply:.200}"))
}
