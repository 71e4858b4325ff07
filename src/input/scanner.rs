//! A file as a series of puzzles, with titles and headings between them.
//!
//! Each line ends up in a puzzle, in one error, or passed over as blank or as a title. A heading is
//! never passed over: it holds for the next puzzle, or is an error. Nor is an attached line, which
//! may also stand in or under its puzzle. An error takes up the lines after it that are no puzzle
//! of their own.

use super::attached::{self, Attached, Between};
use super::cells::CellParser;
use super::classify::{Classified, Kind};
use super::doubts::Doubts;
use super::entry::Entry;
use super::error_run::{ErrorRun, Origin, origin_of};
use super::feed::Feed;
use super::foreign;
use super::formats::Formats;
use super::keys::Key;
use super::line::Line;
use super::opening::Opening;
use super::other_keys::Names;
use super::play_lines::PlayLines;
use super::spellings::CONSTRAINT_ADVICE;
use super::vocabulary::Vocabulary;
use super::window::{Ahead, Window};
use crate::base::error::{Error, Result};
use std::cell::RefCell;
use std::io::Read;
use std::mem;

/// The signs so far that the file is code or another tool's.
#[derive(Clone, Copy, Default)]
pub(super) struct Signs {
    /// The lines of code that were passed over or gave an error.
    pub code_lines: usize,
    /// Whether a header or a zero byte has settled it.
    pub is_foreign: bool,
    /// Whether the last puzzle was written as code, or a header has been seen under it.
    pub may_go_on_as_code: bool,
}

pub(super) struct Scanner<R, F> {
    formats: F,
    feed: Feed<R>,
    window: Window,
    doubts: Doubts,
    attached: Attached,
    play_lines: PlayLines,
    /// Whether the input is all there, so that looking past a puzzle keeps nobody waiting.
    is_whole: bool,
    /// Whether a result has been made, which attached lines may stand under.
    has_result: bool,
    /// Whether any puzzle so far has had a line that states a constraint.
    has_constrained_any: bool,
    names: Names,
    signs: Signs,
    /// Whether the last line used was part of a puzzle.
    after_puzzle: bool,
    /// The letters of the last title. A line that differs only in its numbers is another.
    title_letters: String,
    /// What a line `title:` has stated for the next puzzle.
    stated_title: Option<String>,
    errors: ErrorRun,
    /// Whether an empty line has come since the last result.
    after_gap: bool,
    opening: Opening,
}

impl<R: Read, F: Formats> Iterator for Scanner<R, F> {
    type Item = Result<Entry<F::Puzzle>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.after_gap = false;
            let (origin, result) = self.scan()?;
            self.has_result = true;
            self.attached = Attached::default();
            let doubts = mem::take(&mut self.doubts);
            let stated_title = self.stated_title.take();
            match result {
                Ok(mut entry) => {
                    if entry.title.is_none() {
                        entry.title = stated_title;
                    }
                    for (line, sentence) in doubts.warnings(&entry.puzzle) {
                        entry.warn(line, sentence);
                    }
                    self.errors = ErrorRun::default();
                    return Some(Ok(entry));
                }
                Err(error) => {
                    if let Some(error) = self.errors.admit(error, origin, self.after_gap) {
                        return Some(Err(error));
                    }
                }
            }
        }
    }
}

impl<R: Read, F: Formats> Scanner<R, F> {
    pub fn new(source: R, formats: F) -> Self {
        Self {
            formats,
            feed: Feed::new(source),
            window: Window::default(),
            doubts: Doubts::default(),
            attached: Attached::default(),
            play_lines: PlayLines::default(),
            is_whole: false,
            has_result: false,
            has_constrained_any: false,
            names: Names::default(),
            signs: Signs::default(),
            after_puzzle: false,
            title_letters: String::new(),
            stated_title: None,
            errors: ErrorRun::default(),
            after_gap: false,
            opening: Opening::default(),
        }
    }

    pub fn whole(self, is_whole: bool) -> Self {
        Self { is_whole, ..self }
    }

    pub fn signs(&self) -> Signs {
        Signs {
            is_foreign: self.signs.is_foreign || self.feed.is_binary(),
            ..self.signs
        }
    }

    /// The sentence that says what is read, unless an option names the format.
    pub fn readable_formats(&self) -> Option<String> {
        let empty = Line {
            number: 1,
            text: String::new(),
        };
        let line = Classified::new(empty, &mut CellParser::default());
        self.formats.refusal(&line).hint().map(str::to_owned)
    }

    /// The next puzzle or error.
    fn scan(&mut self) -> Option<(Origin, Result<Entry<F::Puzzle>>)> {
        let mut headings: Vec<Classified> = Vec::new();
        let mut first_title = None;
        let mut is_under_result = self.has_result;
        loop {
            let next_kind = self.look(|_, lines| lines.peek().map(|line| line.kind));
            let Some(kind) = next_kind else {
                if let Some(heading) = headings.first() {
                    return Some((Origin::Marked, Err(without_puzzle(heading))));
                }
                if self.feed.has_ended() {
                    if let Some(line) = self.attached.first() {
                        return Some((Origin::Marked, Err(attached::without_puzzle(line))));
                    }
                    // Words with no puzzle under them were probably meant as one.
                    return Some((Origin::Stray, Err(self.formats.refusal(&first_title?))));
                }
                match self.read_object().transpose() {
                    Some(entry) => return Some((Origin::Marked, entry)),
                    None => continue,
                }
            };
            if mem::take(&mut is_under_result) {
                self.take_attached_under();
                if let Some(late) = self.attached.first() {
                    return Some((Origin::Marked, Err(attached::too_late(late))));
                }
            }
            if self.look(|_, lines| foreign::settles_it(lines)) {
                self.signs.is_foreign = true;
                let line = self.pop()?;
                return Some((Origin::Stray, Err(self.formats.refusal(&line))));
            }
            if let Some(last_line) = self.look(F::appendix_end) {
                self.pop_through(last_line);
                is_under_result = self.has_result;
                continue;
            }
            if headings.iter().any(|heading| heading.kind == kind) {
                return Some((Origin::Marked, Err(without_puzzle(&headings[0]))));
            }
            let may_start_puzzle = !matches!(
                kind,
                Kind::Blank | Kind::Comment | Kind::Constraint | Kind::Play(_) | Kind::Heading(_)
            );
            if may_start_puzzle && let Some(found) = self.read_text(&headings) {
                return Some(found);
            }
            let line = self.pop()?;
            if line.is_empty() {
                self.after_puzzle = false;
                self.after_gap = true;
            } else if matches!(kind, Kind::Heading(_)) {
                self.after_puzzle = false;
                headings.push(line);
            } else {
                if foreign::is_code(&line) {
                    self.signs.code_lines += 1;
                }
                if !self.accept_title(&line) {
                    return Some((Origin::Stray, Err(self.formats.refusal(&line))));
                }
                self.doubts.note::<F::Puzzle>(line.content());
                if let Some(title) = line.stated_title() {
                    self.stated_title = Some(title.to_owned());
                }
                first_title.get_or_insert(line);
            }
        }
    }

    /// Shows the lines ahead to `reader`.
    fn look<T>(&mut self, reader: impl FnOnce(&F, Ahead<'_>) -> T) -> T {
        let feed = RefCell::new(&mut self.feed);
        let play_lines = RefCell::new(&mut self.play_lines);
        let fetch = || {
            let mut line = mark(feed.borrow_mut().next_line()?, &self.formats);
            if F::Puzzle::KEYS.contains(&Key::Entries) {
                play_lines.borrow_mut().mark(&mut line);
            }
            Some(line)
        };
        reader(&self.formats, self.window.cursor(&fetch))
    }

    /// Takes the first line. Its comment is passed over, whatever becomes of the rest, and an
    /// attached line is kept for the puzzle.
    fn pop(&mut self) -> Option<Classified> {
        let line = self.window.pop()?;
        self.feed.release(&line);
        self.doubts.note::<F::Puzzle>(line.line.comment());
        if line.is_attached() {
            self.attached.push(&line);
        }
        Some(line)
    }

    fn pop_through(&mut self, last_line: usize) {
        while let Some(line) = self.window.first()
            && line.number() <= last_line
        {
            self.pop();
        }
    }

    /// Takes the attached lines of the puzzle that has just ended. This waits for more input.
    fn take_attached_under(&mut self) {
        if !takes_constraints::<F>() {
            return;
        }
        let between = self.look(|_, lines| Between::of(lines));
        let (last_line, unclear) = between.settle(self.feed.is_exhausted());
        if let Some(last_line) = last_line {
            self.pop_through(last_line);
        }
        if let Some(error) = unclear {
            self.attached.refuse(error);
        }
    }

    fn read_object(&mut self) -> Result<Option<Entry<F::Puzzle>>> {
        let Some(object) = self.feed.next_object()? else {
            return Ok(None);
        };
        self.after_puzzle = true;
        self.play_lines = PlayLines::default();
        self.signs.may_go_on_as_code = false;
        object.names.replace(mem::take(&mut self.names));
        let result = self.formats.read_json(&object);
        self.names = object.names.take();
        let line = object.line;
        let start = self.attached.first().cloned();
        if self.is_whole && takes_constraints::<F>() {
            self.feed.pass_end_of_json();
            self.take_attached_under();
        }
        let mut entry = result?;
        entry.line = start.as_ref().map_or(line, Classified::number);
        self.attach(start.as_ref(), &mut entry)?;
        Ok(Some(entry))
    }

    /// Gives a puzzle its attached lines, and warns of constraints that may be meant for the whole
    /// batch. `start` is its first line, unless that is JSON.
    fn attach(&mut self, start: Option<&Classified>, entry: &mut Entry<F::Puzzle>) -> Result<()> {
        self.attached.add_to::<F>(entry)?;
        self.opening.check(start, entry);
        let Some(first) = self.attached.first_constraint() else {
            return Ok(());
        };
        let is_last = self.feed.is_exhausted() && self.window.first_filled().is_none();
        let is_under_batch = self.has_result && is_last && first.number() > entry.line;
        if is_under_batch && !self.has_constrained_any {
            let sentence = "this constraint holds for the last puzzle alone; \
                            if it is meant for all, repeat it or give it as an option";
            entry.warn(first.number(), sentence);
        }
        self.has_constrained_any = true;
        Ok(())
    }

    fn read_text(&mut self, headings: &[Classified]) -> Option<(Origin, Result<Entry<F::Puzzle>>)> {
        let reading = self.look(|formats, lines| formats.read_text(headings, lines))?;
        let first = self.pop()?;
        self.pop_through(reading.last_line);
        // A puzzle with a signature or on one line is answered at once, unless its reader has had
        // to look past it.
        let has_signature = matches!(first.kind, Kind::Signature(_));
        let is_bare_grid = !has_signature && reading.last_line > first.number();
        let has_looked_under = is_bare_grid || self.window.first().is_some();
        if has_looked_under {
            self.take_attached_under();
        }
        // Comments under the last puzzle can only be about that one.
        if self.feed.is_exhausted() && self.window.first_filled().is_none() {
            while self.pop().is_some() {}
        }
        self.after_puzzle = true;
        self.signs.may_go_on_as_code = first.is_assignment()
            || foreign::is_yaml(&first)
            || self.window.first_filled().is_some_and(foreign::is_header);
        if reading.result.is_err() && foreign::is_code(&first) {
            self.signs.code_lines += 1;
        }
        // This comes last, so that all else is the same whether or not the input is whole.
        if self.is_whole && !has_looked_under {
            self.take_attached_under();
        }
        let first_attached = self.attached.first().cloned();
        let mut start = headings.first().unwrap_or(&first);
        if let Some(attached) = &first_attached
            && attached.number() < start.number()
        {
            start = attached;
        }
        let constrained = reading.and_then(|mut entry| {
            entry.line = start.number();
            self.attach(Some(start), &mut entry)?;
            Ok(entry)
        });
        let result = constrained.result.map_err(|error| {
            let error = error.at(start.content().place());
            if takes_constraints::<F>() && attached::lacks_label(&first) {
                return error.with_hint(CONSTRAINT_ADVICE);
            }
            error
        });
        Some((origin_of(&first), result))
    }

    /// Whether the line may be passed over. Words right under a puzzle are more likely a damaged
    /// one than a title, unless they repeat the last title or are labelled as one.
    fn accept_title(&mut self, line: &Classified) -> bool {
        if !line.may_be_title() {
            return false;
        }
        let letters: String = line.line.text.matches(char::is_alphabetic).collect();
        let is_surely_title = letters == self.title_letters || line.stated_title().is_some();
        if self.after_puzzle && !is_surely_title {
            return false;
        }
        self.title_letters = letters;
        true
    }
}

fn takes_constraints<F: Formats>() -> bool {
    F::Puzzle::KEYS.contains(&Key::Where)
}

/// Finishes a line's classification with the kinds that depend on the puzzle.
fn mark<F: Formats>(mut line: Classified, formats: &F) -> Classified {
    if takes_constraints::<F>() {
        line.mark_constraint();
    }
    if let Some(key) = line.key
        && F::HEADINGS.contains(&key)
    {
        line.kind = Kind::Heading(key);
    } else if !line.is_empty()
        && let Some(signature) = formats.signature(&line)
    {
        line.kind = Kind::Signature(signature);
    }
    line
}

fn without_puzzle(heading: &Classified) -> Error {
    heading
        .error("no puzzle in text follows this line")
        .with_hint("in JSON it is a key of the object")
}
