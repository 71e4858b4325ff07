//! One job's answers, as JSON records or as text.

use super::context::Context;
use super::output::Text;
use super::record::Record;
use super::{Exit, console, write_file};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use ziggusat::{Budget, Id, Result, Stats, Stop};

pub struct Label {
    pub origin: Option<Arc<str>>,
    pub line: Option<usize>,
    pub id: Id,
    /// Whether text output names the puzzle.
    pub shown: bool,
    /// What the puzzle's files are called.
    pub name: String,
}

pub struct Reply<'a> {
    pub context: &'a Context,
    pub label: Label,
    pub ticket: usize,
    pub json: bool,
    started: Instant,
    text: Text,
    exit: Exit,
    answers: usize,
}

/// An answer for people: one line, and perhaps more under it.
pub type Prose = (String, String);

/// Text past this many bytes waits for its turn and is written out.
const CHUNK: usize = 1 << 16;

impl<'a> Reply<'a> {
    pub fn new(context: &'a Context, label: Label, ticket: usize, json: bool) -> Self {
        let text = Text {
            out: Vec::with_capacity(512),
            err: String::new(),
        };
        Self {
            context,
            label,
            ticket,
            json,
            started: Instant::now(),
            text,
            exit: Exit::Yes,
            answers: 0,
        }
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// What is left of the puzzle's timeout, for one more search, but no longer than `most`.
    pub fn budget_left(&self, most: Duration) -> Budget {
        let left = self.context.flags.timeout.map_or(most, |timeout| {
            timeout.saturating_sub(self.started.elapsed())
        });
        self.context.budget.clone().timeout(left.min(most))
    }

    /// Gives one answer. Only the form that is wanted gets made.
    pub fn answer(
        &mut self,
        status: &str,
        exit: Exit,
        fields: impl FnOnce(&mut Record<'_>),
        prose: impl FnOnce() -> Prose,
    ) {
        self.exit = self.exit.max(exit);
        if self.json {
            Record::write(&mut self.text.out, &self.label.id, status, fields);
        } else {
            let (headline, body) = prose();
            let name = self
                .label
                .shown
                .then(|| self.label.id.to_string().replace(char::is_control, " "));
            let mut heading: Vec<String> = name
                .into_iter()
                .chain((!headline.is_empty()).then_some(headline))
                .collect();
            // Above a picture the heading is a comment, so that the output can be read back.
            heading
                .iter_mut()
                .take(usize::from(self.label.shown && !body.is_empty()))
                .for_each(|first| first.insert_str(0, "# "));
            let parted = !body.is_empty() && self.ticket + self.answers > 0;
            let lines = parted
                .then(String::new)
                .into_iter()
                .chain((!heading.is_empty()).then(|| heading.join(": ")));
            lines
                .chain((!body.is_empty()).then_some(body))
                .for_each(|line| self.line(&line));
        }
        self.answers += 1;
    }

    /// Gives an answer in JSON only, where the text comes as one table.
    pub fn record(&mut self, status: &str, fields: impl FnOnce(&mut Record<'_>)) {
        if self.json {
            Record::write(&mut self.text.out, &self.label.id, status, fields);
        }
    }

    /// Gives an answer in text only.
    pub fn text(&mut self, body: impl FnOnce() -> String) {
        if !self.json {
            self.answer("", Exit::Yes, |_| {}, || (String::new(), body()));
        }
    }

    pub fn raise(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    /// Answers a check with its faults.
    pub fn verdict(&mut self, puzzle: &str, faults: &[String]) {
        let (status, exit) = if faults.is_empty() {
            ("valid", Exit::Yes)
        } else {
            ("invalid", Exit::No)
        };
        let prose = || {
            (
                status.to_owned(),
                faults
                    .iter()
                    .map(|fault| format!("  {fault}"))
                    .collect::<Vec<_>>()
                    .join("\n"),
            )
        };
        self.answer(
            status,
            exit,
            |record| _ = record.merge(puzzle).field("violations", faults),
            prose,
        );
    }

    pub fn line(&mut self, line: &str) {
        self.text.out.extend(line.as_bytes().iter().chain(b"\n"));
    }

    /// Passes on the answers so far, and says whether more are wanted.
    pub fn stream(&mut self) -> ControlFlow<()> {
        self.context.has_results.store(true, Relaxed);
        let wait = self.text.out.len() > CHUNK;
        self.context
            .output
            .stream(self.ticket, &mut self.text, wait);
        if self.context.is_cancelled() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Says that the budget ran out, and what is `known` all the same.
    pub fn unknown(&mut self, why: Stop, known: &str, fields: impl FnOnce(&mut Record<'_>)) {
        // In a document's place it would be thrown away, or be read by a solver.
        if self.context.is_document.load(Relaxed)
            && (!self.json || self.context.flags.output.is_some())
        {
            self.text.err += &format!("unknown ({why}){known}\n");
            return self.raise(Exit::Unknown);
        }
        let fields = |record: &mut Record<'_>| fields(record.field("reason", why.name()));
        self.answer("unknown", Exit::Unknown, fields, || {
            (format!("unknown ({why}){known}"), String::new())
        });
    }

    /// Writes a file's worth: into a folder under the puzzle's name, or else as the whole output.
    pub fn document(
        &mut self,
        folder: Option<&Path>,
        extension: &str,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let Some(folder) = folder else {
            self.context.is_document.store(true, Relaxed);
            // Writing fails only when the run is cancelled, which is reported at its end.
            let _ = content(self);
            return Ok(());
        };
        self.file(
            &folder.join(format!("{}.{extension}", self.label.name)),
            content,
        )
    }

    /// Writes a file and says so.
    pub fn file(
        &mut self,
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        write_file(path, content)?;
        self.answer(
            "written",
            Exit::Yes,
            |record| _ = record.field("path", &path.to_string_lossy()),
            || (format!("wrote {}", path.display()), String::new()),
        );
        Ok(())
    }

    /// Reports the figures of a search, if they were asked for.
    pub fn statistics(&mut self, stats: &Stats) {
        if !self.context.flags.stats {
            return;
        }
        let mut figures = vec![format!("engine {}", stats.engine)];
        let names = [
            ("solver", stats.solver.as_deref()),
            ("encoding", stats.encoding),
            ("heuristic", stats.heuristic),
        ];
        figures.extend(
            names
                .into_iter()
                .filter_map(|(what, name)| Some(format!("{what} {}", name?))),
        );
        let counts = [
            ("variables", stats.variables),
            ("clauses", stats.clauses),
            ("expanded", stats.expanded),
            ("generated", stats.generated),
        ];
        figures.extend(
            counts
                .into_iter()
                .filter(|&(_, count)| count > 0)
                .map(|(what, count)| format!("{count} {what}")),
        );
        self.text.err += &format!(
            "{}: {}, {:.6} s\n",
            self.label.id,
            figures.join(", "),
            self.seconds()
        );
    }

    /// Ends the job, and gives its exit code.
    pub fn finish(mut self, result: Result<()>) -> Exit {
        // Work that a closed pipe or a full disk cut short is not "unknown".
        if self.exit == Exit::Unknown && self.context.is_cancelled() {
            self.exit = Exit::Yes;
        }
        match result {
            Ok(()) => self.context.has_results.store(true, Relaxed),
            Err(error) => {
                let (origin, line) = (self.label.origin.as_deref(), self.label.line);
                self.exit = self.exit.max(Exit::from(&error));
                if self.json {
                    let message = console::located(&error, origin, line);
                    Record::write(&mut self.text.out, &self.label.id, "error", |record| {
                        _ = record
                            .field("message", &message)
                            .optional("hint", error.hint())
                    });
                }
                // A record in a file is easily missed.
                if !self.json || self.context.flags.output.is_some() {
                    self.text.err += &console::describe(&error, origin, line);
                }
            }
        }
        self.context.output.finish(self.ticket, self.text);
        self.exit
    }
}

impl Write for Reply<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text.out.extend_from_slice(bytes);
        if self.text.out.len() > CHUNK && self.stream().is_break() {
            return Err(io::Error::other("cancelled"));
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
