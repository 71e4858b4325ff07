//! Standard error: notes, errors and, in a terminal, progress.

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use ziggusat::Error;

pub struct Console {
    quiet: bool,
    terminal: bool,
    board: Mutex<Board>,
}

/// What is going on, and the bar that shows it.
#[derive(Default)]
struct Board {
    measured: Option<(String, u64, u64)>,
    /// By ticket: since when, and the latest news.
    searches: BTreeMap<usize, (Instant, String)>,
    bar: Option<ProgressBar>,
    warned: bool,
}

/// How long a search runs before a terminal shows it, and before a log gets one note of it.
const SHOW_AFTER: Duration = Duration::from_secs(1);
const WARN_AFTER: Duration = Duration::from_secs(30);

/// Whether a stream should get colour.
pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Where an error is: the file, line and column, as far as they are known.
pub fn located(error: &Error, origin: Option<&str>, line: Option<usize>) -> String {
    let place = error
        .place()
        .map(|place| format!("{}:{}", place.line, place.column))
        .or(line.map(|line| line.to_string()));
    let parts: Vec<String> = origin.map(str::to_owned).into_iter().chain(place).collect();
    if parts.is_empty() {
        error.message().to_owned()
    } else {
        format!("{}: {}", parts.join(":"), error.message())
    }
}

/// An error with its line, a caret under the place, and the way out.
pub fn describe(error: &Error, origin: Option<&str>, line: Option<usize>) -> String {
    let red = if wants_colour(&std::io::stderr()) {
        AnsiColor::Red.on_default().bold()
    } else {
        Style::new()
    };
    let mut text = format!("{red}error{red:#}: {}\n", located(error, origin, line));
    if let Some(place) = error
        .place()
        .filter(|place| !place.excerpt.trim().is_empty())
    {
        text += &format!(
            "  | {}\n  | {}{red}^{red:#}\n",
            place.excerpt,
            " ".repeat(place.offset)
        );
    }
    text + &error
        .hint()
        .map_or(String::new(), |hint| format!("  {hint}\n"))
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self {
            quiet,
            terminal: std::io::stderr().is_terminal(),
            board: Mutex::default(),
        }
    }

    fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs something that writes to the terminal, with the bar out of its way.
    pub fn aside(&self, write: impl FnOnce()) {
        let bar = self.board().bar.clone();
        match bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn print(&self, text: &str) {
        // If standard error is gone, there is nowhere to say so.
        self.aside(|| _ = std::io::stderr().write_all(text.as_bytes()));
    }

    pub fn note(&self, text: &str) {
        if !self.quiet {
            self.print(&format!("note: {text}\n"));
        }
    }

    /// Shows a bar, until `done` reaches `total`.
    pub fn measure(&self, what: &str, done: u64, total: u64) {
        self.board().measured = (done < total).then(|| (what.to_owned(), done, total));
    }

    /// Sets the news of a search, or with `None` ends it.
    pub fn track(&self, ticket: usize, news: Option<String>) {
        let searches = &mut self.board().searches;
        match news {
            Some(news) => {
                searches
                    .entry(ticket)
                    .or_insert_with(|| (Instant::now(), String::new()))
                    .1 = news
            }
            None => _ = searches.remove(&ticket),
        }
    }

    /// Brings the bar up to date.
    pub fn tick(&self) {
        let mut board = self.board();
        let oldest = |age: Duration| {
            board
                .searches
                .values()
                .find(|(since, _)| since.elapsed() > age)
                .map(|(_, news)| news.clone())
        };
        let (shown, overdue) = (oldest(SHOW_AFTER), oldest(WARN_AFTER));
        if self.quiet || !self.terminal {
            if let Some(news) = overdue.filter(|_| !std::mem::replace(&mut board.warned, true)) {
                drop(board);
                self.note(&news);
            }
            return;
        }
        let (template, (message, done, total)) = match (board.measured.clone(), shown) {
            (Some(measured), _) => ("[{bar:30}] {percent:>3}% {wide_msg}", measured),
            (None, Some(news)) => ("{spinner} {wide_msg}", (news, 0, 1)),
            (None, None) => {
                return board
                    .bar
                    .take()
                    .into_iter()
                    .for_each(|bar| bar.finish_and_clear());
            }
        };
        let bar = board.bar.get_or_insert_with(|| ProgressBar::new(total));
        ProgressStyle::with_template(template)
            .into_iter()
            .for_each(|style| bar.set_style(style.progress_chars("=> ")));
        bar.set_length(total);
        bar.set_position(done);
        bar.set_message(message);
        bar.tick();
    }

    pub fn clear(&self) {
        let bar = std::mem::take(&mut *self.board()).bar;
        bar.into_iter().for_each(|bar| bar.finish_and_clear());
    }
}
