//! One puzzle's records, and the clock and the budget of the job that makes them.

use super::context::{Context, Event};
use super::record::{Answer, Record};
use super::search::SearchSummary;
use crate::base::clock::Instant;
use crate::base::schema::SCHEMA;
use crate::host::sequencer::Turn;
use crate::{Budget, Error, Id, Result, Stats};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

/// What is known of a puzzle apart from the puzzle itself.
pub(super) struct Label {
    pub id: Id,
    pub title: Option<String>,
    pub is_named: bool,
    pub origin: Option<Arc<str>>,
    pub line: Option<usize>,
    /// What the puzzle's files are called, without an extension; empty if none are wanted.
    pub file_name: String,
    pub wants_proof: bool,
    /// The warnings that no record has carried yet.
    pub warnings: Vec<String>,
}

impl Label {
    /// For a job that has no puzzle of its own.
    fn anonymous() -> Self {
        Self {
            id: Id::Number(1),
            title: None,
            is_named: false,
            origin: None,
            line: None,
            file_name: String::new(),
            wants_proof: false,
            warnings: Vec::new(),
        }
    }
}

pub(super) struct Reply<'s, 'a> {
    pub label: Label,
    /// Its timeout runs from the start of the job, so all of the job's searches share it.
    pub budget: Budget,
    turn: Turn<'s, 'a, Event>,
    started: Instant,
    /// The figures of the job's search and the time that it took, which follow the last record.
    searched: Option<(Box<Stats>, f64)>,
}

impl<'s, 'a> Reply<'s, 'a> {
    /// Takes the next place in the order of the records.
    pub fn new(context: &Context<'s, 'a>, label: Label) -> Self {
        Self {
            label,
            budget: context.budget.started(),
            turn: context.sequencer.take_turn(),
            started: Instant::now(),
            searched: None,
        }
    }

    /// Runs a job that has no puzzle of its own.
    pub fn once(context: &Context<'s, 'a>, job: impl FnOnce(&mut Self) -> Result<()>) {
        Self::new(context, Label::anonymous()).run(context, job);
    }

    /// Runs the job, whose error or panic becomes its last record. It gives false if there was one.
    pub fn run(
        mut self,
        context: &Context<'_, '_>,
        job: impl FnOnce(&mut Self) -> Result<()>,
    ) -> bool {
        let ended = match catch_unwind(AssertUnwindSafe(|| job(&mut self))) {
            Ok(ended) => ended,
            Err(panic) if context.sequencer.has_consumer_panicked() => resume_unwind(panic),
            Err(_) => Err(Error::panicked()),
        };
        let has_succeeded = ended.is_ok();
        if let Err(error) = ended {
            self.send_error(error);
        }
        self.warn_of_missing_proof("a proof is of a \"no\", and this search found answers");
        for warning in std::mem::take(&mut self.label.warnings) {
            self.turn.send(Event::Warning(match &self.label.origin {
                Some(origin) => format!("{origin}: {warning}"),
                None => warning,
            }));
        }
        if let Some((stats, seconds)) = self.searched.take() {
            let id = self.label.id.clone();
            self.turn.send(Event::Searched { id, stats, seconds });
        }
        has_succeeded
    }

    /// Once the search has ended, says why the proof that was asked for is not there.
    fn warn_of_missing_proof(&mut self, cause: &str) {
        if let Some((stats, _)) = &self.searched
            && std::mem::take(&mut self.label.wants_proof)
            && !stats.has_proof
        {
            self.warn(format!("no proof is written: {cause}"));
        }
    }

    pub fn send(&mut self, answer: impl Into<Answer>) {
        let answer = answer.into();
        self.warn_of_missing_proof(answer.why_no_proof());
        self.turn.send(Event::Record(Box::new(Record {
            schema: SCHEMA,
            id: self.label.id.clone(),
            title: self.label.title.clone(),
            answer,
            warnings: std::mem::take(&mut self.label.warnings),
            is_named: self.label.is_named,
            origin: self.label.origin.clone(),
        })));
    }

    /// Sends a list, whose records are numbered from 1.
    pub fn send_list<A: Into<Answer>>(&mut self, answers: impl IntoIterator<Item = A>) {
        for (answer, number) in answers.into_iter().zip(1..) {
            self.label.id = Id::Number(number);
            self.send(answer);
        }
    }

    fn send_error(&mut self, error: Error) {
        let located = error.located(self.label.origin.as_deref(), self.label.line);
        self.send(Answer::Error {
            message: located.message().to_owned(),
            hint: error.hint().map(str::to_owned),
            excerpt: error.place().map(|place| place.excerpt.clone()),
            error,
        });
    }

    /// Adds a warning to the next record.
    pub fn warn(&mut self, warning: String) {
        self.label.warnings.push(warning);
    }

    /// The fields of a search that is still running.
    pub fn search_so_far(&self, stats: &Stats) -> SearchSummary {
        SearchSummary::new(stats, self.started.elapsed().as_secs_f64())
    }

    /// The fields of the job's search, now that it has ended. Its figures are reported too.
    pub fn search_ended(&mut self, stats: &Stats) -> SearchSummary {
        let summary = self.search_so_far(stats);
        self.searched = Some((Box::new(stats.clone()), summary.seconds));
        summary
    }
}
