//! Z3 as a program, spoken to through pipes.
//!
//! A thread serves each pipe, so that neither can block the caller past its budget.

use super::script::Script;
use crate::base::outcome::Stoppable;
use crate::host::process::{self, Running};
use crate::sat::backend::Backend;
use crate::{Budget, Error, Stop};
use itertools::Itertools;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

/// How often the budget is checked while Z3 works.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// No reply that we ask for is this long. A longer line is passed on in pieces.
const LONGEST_REPLY: u64 = 4 << 10;

/// The version of Z3, if there is one.
pub fn z3_version() -> Option<String> {
    Backend::Command("z3".parse().ok()?).version()
}

pub(crate) struct Z3<'a> {
    script: &'a Script,
    budget: &'a Budget,
    requests: Sender<String>,
    replies: Receiver<String>,
    /// Dropping it ends Z3, and with that the two threads.
    _process: Running,
}

impl<'a> Z3<'a> {
    pub fn load(script: &'a Script, budget: &'a Budget) -> Stoppable<Self> {
        process::check_available()?;
        let mut command = Command::new("z3");
        command
            .arg("-in")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut process = Running::start(&mut command, None).map_err(|cause| {
            Error::environment(format!(
                "cannot start z3 ({cause}): install it with `apt install z3`, `brew install z3` \
                 or `pip install z3-solver`"
            ))
        })?;
        let Some((input, output)) = process.take_pipes() else {
            return Err(Error::self_check("z3 was started without pipes").into());
        };
        let z3 = Self {
            script,
            budget,
            requests: spawn_writer(input),
            replies: spawn_reader(output),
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
            "unknown" | "timeout" => return Err(Stop::Solver.into()),
            other => return Err(unexpected_reply(other).into()),
        }
        let unknowns = &self.script.unknowns;
        let mut requests = unknowns.iter().map(|name| format!("(get-value ({name}))"));
        self.send(&requests.join("\n"));
        let mut values = Vec::new();
        for _ in unknowns {
            let reply = self.reply()?;
            values.push(parse_value(&reply).ok_or_else(|| unexpected_reply(&reply))?);
        }
        Ok(Some(values))
    }

    /// Keeps the unknowns from having all these values again.
    pub fn forbid(&mut self, values: &[usize]) {
        self.send(&self.script.blocking(values));
    }

    /// Keeps the observed constants from having all these values again.
    pub fn forbid_observed(&mut self, values: &[i64]) {
        self.send(&self.script.blocking_observed(values));
    }

    fn send(&self, request: &str) {
        // If z3 has died, the next reply says so.
        let _ = self.requests.send(format!("{request}\n"));
    }

    fn reply(&self) -> Stoppable<String> {
        loop {
            self.budget.check()?;
            match self.replies.recv_timeout(POLL_INTERVAL) {
                Ok(line) => return Ok(line.trim().to_owned()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let error = Error::environment("z3 ended without an answer");
                    let hint = "to see why, export the script with option `to=smtlib` of `encode` \
                                and run z3 on it";
                    return Err(error.with_hint(hint).into());
                }
            }
        }
    }
}

/// Starts a thread that writes what it is sent, until either side closes.
fn spawn_writer(mut input: ChildStdin) -> Sender<String> {
    let (sender, receiver) = mpsc::channel::<String>();
    thread::spawn(move || {
        for request in receiver {
            if input.write_all(request.as_bytes()).is_err() {
                break;
            }
        }
    });
    sender
}

/// Starts a thread that passes on each line that it reads, until either side closes.
fn spawn_reader(output: ChildStdout) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut output = BufReader::new(output);
        loop {
            let mut line = String::new();
            let read = output.by_ref().take(LONGEST_REPLY).read_line(&mut line);
            if matches!(read, Ok(0) | Err(_)) || sender.send(line).is_err() {
                break;
            }
        }
    });
    receiver
}

/// Reads a reply such as `((x 5))`, `((x #b101))` or `((x #x5))`.
fn parse_value(reply: &str) -> Option<usize> {
    let word = reply.trim_end_matches(')').rsplit(' ').next()?;
    let (digits, radix) = match word.split_at_checked(2) {
        Some(("#b", digits)) => (digits, 2),
        Some(("#x", digits)) => (digits, 16),
        _ => (word, 10),
    };
    usize::from_str_radix(digits, radix).ok()
}

fn unexpected_reply(reply: &str) -> Error {
    Error::environment(format!("z3 gave an unexpected reply: {reply:.200}"))
}
