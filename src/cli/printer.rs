//! Running a request, and printing its records as JSON or as text.

use super::console::wants_colour;
use super::exit::Exit;
use super::flags::as_flag;
use super::paths::promised_format;
use super::session::Session;
use super::sources::STANDARD_INPUT;
use super::text::{self, Layout, Prose, Style};
use serde::Serialize;
use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};
use ziggusat::api::npuzzle::NpuzzleAnswer;
use ziggusat::api::{self, Answer, Document, Record, Request, Verdict};
use ziggusat::{Result, Stop};

pub struct Printer<'a> {
    session: &'a Session,
    pub is_json: bool,
    pub style: Style,
    /// Whether `--size` states a puzzle, beside which standard input is read only if it is named.
    pub size_replaces_stdin: bool,
    /// The records that text shows together, once all have come.
    table_rows: Vec<Record>,
    /// An alternative whose ending is not known yet.
    alternative: Option<String>,
    records_seen: usize,
    /// Whether a record has had its note, which is given once for the whole run.
    has_noted: bool,
    exit: Exit,
    line: Vec<u8>,
}

impl<'a> Printer<'a> {
    pub fn new(session: &'a Session) -> Self {
        let colour = session.flags.output.is_none() && wants_colour(&io::stdout());
        Self {
            session,
            is_json: session.flags.json,
            style: Style {
                colour,
                ..Style::default()
            },
            size_replaces_stdin: false,
            table_rows: Vec::new(),
            alternative: None,
            records_seen: 0,
            has_noted: false,
            exit: Exit::Yes,
            line: Vec::new(),
        }
    }

    /// Prints the request's records, and gives their highest exit code.
    pub fn run(&mut self, request: &Request) -> Result<Exit> {
        let session = self.session;
        api::run(request, &session.budget, |record| {
            self.print(record);
            if session.output.has_failed() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        self.end_alternative(".");
        // A table is printed even after Ctrl-C, with the rows that were done.
        if !self.table_rows.is_empty() {
            session.console.activity().erase();
            session
                .output
                .line(&text::table(&self.table_rows, &self.style));
        }
        Ok(self.exit)
    }

    pub fn has_seen_records(&self) -> bool {
        self.records_seen > 0
    }

    fn print(&mut self, mut record: Record) {
        self.end_alternative(" ;");
        self.respell(&mut record);
        let verdict = record.verdict();
        self.note_verdict(verdict);
        if self.records_seen == 0 {
            self.warn_of_misleading_name(&record);
        }
        let is_about_document = self.session.is_document();
        if !self.is_json || is_about_document {
            self.print_warnings(&record);
        }
        match (&record.answer, verdict) {
            (Answer::Document(document), _) => self.print_document(document),
            (_, Verdict::Error(_)) => self.print_error(&record),
            (_, Verdict::Unknown(_)) if is_about_document => {
                self.print_instead_of_document(&record)
            }
            _ if self.is_json => self.print_json(&record),
            _ => self.print_text(record),
        }
        self.records_seen += 1;
    }

    fn end_alternative(&mut self, ending: &str) {
        if let Some(text) = self.alternative.take() {
            self.session.output.line(&(text + ending));
        }
    }

    /// Puts the record's advice in the command's own terms.
    fn respell(&self, record: &mut Record) {
        record.spell_options(as_flag);
        if let Answer::Error {
            hint: Some(hint), ..
        } = &mut record.answer
            && self.size_replaces_stdin
            && record.origin.as_deref() == Some(STANDARD_INPUT)
            && hint.contains("--size")
        {
            hint.push_str(", and - for standard input");
        }
    }

    fn note_verdict(&mut self, verdict: Verdict) {
        // Work that a closed pipe or a full disk cut short is not "unknown".
        let is_cut_short = matches!(verdict, Verdict::Unknown(_)) && self.session.is_cancelled();
        if !is_cut_short {
            self.exit = self.exit.max(verdict.into());
        }
        if !matches!(verdict, Verdict::Error(_)) {
            self.session.count_result();
        }
    }

    /// Warns if the file of `-o` is named for another format than this record comes in.
    fn warn_of_misleading_name(&self, record: &Record) {
        let Some(path) = &self.session.flags.output else {
            return;
        };
        let written = match &record.answer {
            Answer::Document(document) => {
                promised_format(&path.with_extension(document.extension()))
            }
            _ if self.session.is_document() => return,
            _ if self.is_json => Some("json"),
            _ => None,
        };
        if let Some(promised) = promised_format(path)
            && written != Some(promised)
        {
            let (path, written) = (path.display(), written.unwrap_or("text"));
            self.session.console.warning(&format!(
                "the name {path} promises {promised}, but the output is {written}"
            ));
        }
    }

    fn is_json_on_screen(&self) -> bool {
        self.is_json && self.session.flags.output.is_none()
    }

    fn print_document(&mut self, document: &Document) {
        let mut stop = None;
        let exit = self.session.write_document(|out| {
            stop = document.write(out)?.err();
            Ok(())
        });
        self.exit = self.exit.max(exit);
        // What cancelled the run is reported at its end.
        if let Some(stop) = stop
            && !self.session.is_cancelled()
        {
            self.note_verdict(Verdict::Unknown(stop));
            self.session.output.flush();
            self.session
                .console
                .print(&format!("unknown ({stop}): the formula is unfinished"));
        }
    }

    /// In a document's place, a record would be thrown away with the file or be read by a solver.
    fn print_instead_of_document(&mut self, record: &Record) {
        if self.is_json_on_screen() {
            self.print_json(record);
        } else if let Layout::Prose(prose) = text::layout(record, &self.style) {
            self.session.console.print(&prose.headline);
        }
    }

    fn print_error(&mut self, record: &Record) {
        self.session.console.activity().end_search(&record.id);
        if self.is_json {
            self.print_json(record);
        }
        // A record in a file is easily missed.
        if let Answer::Error {
            message,
            hint,
            error,
            ..
        } = &record.answer
            && !self.is_json_on_screen()
        {
            self.session.output.flush();
            self.session
                .console
                .error_at(message, error.place(), hint.as_deref());
        }
    }

    pub fn print_json(&mut self, record: &impl Serialize) {
        self.line.clear();
        serde_json::to_writer(&mut self.line, record).expect("a record has only plain fields");
        self.line.push(b'\n');
        self.session.output.write(&self.line);
    }

    fn print_warnings(&self, record: &Record) {
        for warning in &record.warnings {
            self.session.output.flush();
            match &record.origin {
                Some(origin) => self
                    .session
                    .console
                    .warning(&format!("{origin}: {warning}")),
                None => self.session.console.warning(warning),
            }
        }
    }

    fn print_text(&mut self, record: Record) {
        if !self.has_noted
            && let Some(note) = text::note(&record)
        {
            self.session.console.note(&note);
            self.has_noted = true;
        }
        match text::layout(&record, &self.style) {
            Layout::Prose(prose) => self.print_prose(&record, prose),
            Layout::Bare(text) => {
                if text.contains('\n') && self.has_seen_records() {
                    self.session.output.line("");
                }
                self.session.output.line(&text);
            }
            Layout::Alternative(text) => self.alternative = Some(text),
            Layout::TableRow => return self.table_rows.push(record),
            Layout::Json => self.print_json(&record),
        }
        if self.style.steps {
            self.print_steps(&record);
        }
    }

    /// Prints the board after each move, within what the search has left of the timeout.
    fn print_steps(&mut self, record: &Record) {
        // The `quick` engine spends the whole timeout on shortening its answer.
        const LEAST_TIME: Duration = Duration::from_millis(500);
        let Answer::Npuzzle(NpuzzleAnswer::Solved {
            board,
            solution,
            notation,
            search,
            ..
        }) = &record.answer
        else {
            return;
        };
        let timeout = self.session.flags.timeout.unwrap_or(Duration::MAX);
        let spent = Duration::from_secs_f64(search.summary.seconds);
        let time_left = timeout.saturating_sub(spent).max(LEAST_TIME);
        let start = Instant::now();
        for step in text::steps(board, solution, notation.unwrap_or_default()) {
            if self.session.is_cancelled() {
                return;
            }
            if start.elapsed() > time_left {
                self.note_verdict(Verdict::Unknown(Stop::Time));
                let note = format!("\nunknown ({}): the later steps are left out", Stop::Time);
                self.session.output.line(&note);
                return;
            }
            self.session.output.line(&step);
        }
    }

    fn print_prose(&self, record: &Record, Prose { headline, body }: Prose) {
        let mut heading = Vec::new();
        if record.is_named {
            let name = record.id.to_string().replace(char::is_control, " ");
            // Above a picture the heading is a comment, so that the output can be read back.
            heading.push(if body.is_empty() {
                name
            } else {
                format!("# {name}")
            });
        }
        if !headline.is_empty() {
            heading.push(headline);
        }
        let mut lines = Vec::new();
        if !body.is_empty() && self.has_seen_records() {
            lines.push(String::new());
        }
        if !heading.is_empty() {
            lines.push(heading.join(": "));
        }
        if !body.is_empty() {
            lines.push(body);
        }
        self.session.output.line(&lines.join("\n"));
    }
}
