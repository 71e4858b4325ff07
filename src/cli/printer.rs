//! Running a request, and printing its records as JSON or as text.

use super::console::wants_colour;
use super::exit::Exit;
use super::flags::as_flag;
use super::session::Session;
use super::sources::STANDARD_INPUT;
use super::text::{self, Layout, Prose, Style};
use serde::Serialize;
use std::io;
use std::ops::ControlFlow;
use ziggusat::Result;
use ziggusat::api::{self, Answer, Record, Request, Verdict};

pub struct Printer<'a> {
    session: &'a Session,
    pub is_json: bool,
    pub style: Style,
    /// The records that text shows together, once all have come.
    table_rows: Vec<Record>,
    records_seen: usize,
    has_noted_goal: bool,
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
            table_rows: Vec::new(),
            records_seen: 0,
            has_noted_goal: false,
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

    pub fn print(&mut self, mut record: Record) {
        respell(&mut record);
        let verdict = record.verdict();
        // Work that a closed pipe or a full disk cut short is not "unknown".
        let is_cut_short = matches!(verdict, Verdict::Unknown(_)) && self.session.is_cancelled();
        if !is_cut_short {
            self.exit = self.exit.max(verdict.into());
        }
        if !matches!(verdict, Verdict::Error(_)) {
            self.session.count_result();
        }

        // JSON in a file is easily missed, and a document has no place for it.
        let is_json_on_screen = self.is_json && self.session.flags.output.is_none();
        if !self.is_json
            || self.session.is_document()
            || matches!(record.answer, Answer::Document(_))
        {
            self.print_warnings(&record);
        }
        match &record.answer {
            Answer::Document(document) => {
                let exit = self.session.write_document(|out| document.write(out));
                self.exit = self.exit.max(exit);
            }
            Answer::Error {
                message,
                hint,
                error,
                ..
            } => {
                self.session.console.activity().end_search(&record.id);
                if self.is_json {
                    self.print_json(&record);
                }
                if !is_json_on_screen {
                    self.session.output.flush();
                    self.session
                        .console
                        .error_at(message, error.place(), hint.as_deref());
                }
            }
            // In a document's place this would be thrown away, or be read by a solver.
            _ if self.session.is_document()
                && matches!(verdict, Verdict::Unknown(_))
                && !is_json_on_screen =>
            {
                if let Layout::Prose(prose) = text::layout(&record, &self.style) {
                    self.session.console.print(&prose.headline);
                }
            }
            _ if self.is_json => self.print_json(&record),
            _ => self.print_text(record),
        }
        self.records_seen += 1;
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
        if !self.has_noted_goal
            && let Some(note) = text::note_on_lost_goal(&record)
        {
            self.session.console.note(&note);
            self.has_noted_goal = true;
        }
        match text::layout(&record, &self.style) {
            Layout::Prose(prose) => self.print_prose(&record, prose),
            Layout::Bare(text) => {
                if text.contains('\n') && self.has_seen_records() {
                    self.session.output.line("");
                }
                self.session.output.line(&text);
            }
            Layout::TableRow => return self.table_rows.push(record),
            Layout::Json => self.print_json(&record),
        }
        if self.style.steps {
            for frame in text::steps(&record) {
                if self.session.is_cancelled() {
                    break;
                }
                self.session.output.line(&frame);
            }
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

/// Puts the record's advice in the command's own terms.
fn respell(record: &mut Record) {
    record.spell_options(as_flag);
    // Beside a Towers puzzle's size, standard input is read only when it is named.
    if let Answer::Error {
        hint: Some(hint), ..
    } = &mut record.answer
        && record.origin.as_deref() == Some(STANDARD_INPUT)
        && hint.contains("--size")
        && !hint.contains("WxH")
    {
        hint.push_str(", and - for standard input");
    }
}
