//! What is going on, and the bar that shows it in a terminal.

use super::flags::respelt;
use indicatif::{ProgressBar, ProgressStyle};
use rustc_hash::FxHashMap;
use std::time::{Duration, Instant};
use ziggusat::Id;

/// How long a search runs before a terminal shows it.
const SHOW_AFTER: Duration = Duration::from_secs(1);
/// How long a search runs before a log gets one note of it.
const NOTE_AFTER: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Activity {
    task: Option<Task>,
    /// By the board's id.
    searches: FxHashMap<String, RunningSearch>,
    bar: Option<ProgressBar>,
    has_noted: bool,
}

/// Work whose end is known.
#[derive(Clone)]
struct Task {
    name: String,
    done: u64,
    total: u64,
}

struct RunningSearch {
    since: Instant,
    lower_bound: f64,
    hint: String,
}

impl Activity {
    /// Shows the task until `done` reaches `total`.
    pub fn set_task(&mut self, name: &str, done: u64, total: u64) {
        self.task = if done < total {
            Some(Task {
                name: name.to_owned(),
                done,
                total,
            })
        } else {
            None
        };
    }

    pub fn raise_bound(&mut self, id: &Id, lower_bound: f64, hint: &str) {
        let begin = || RunningSearch {
            since: Instant::now(),
            lower_bound,
            hint: hint.to_owned(),
        };
        self.searches
            .entry(id.to_string())
            .or_insert_with(begin)
            .lower_bound = lower_bound;
    }

    pub fn end_search(&mut self, id: &Id) {
        if !self.searches.is_empty() {
            self.searches.remove(&id.to_string());
        }
    }

    /// A sentence about the oldest search, if that has run for this long.
    fn news(&self, age: Duration) -> Option<String> {
        let (id, search) = self
            .searches
            .iter()
            .min_by_key(|(_, search)| search.since)?;
        if search.since.elapsed() < age {
            return None;
        }
        Some(respelt(&format!(
            "board {id} costs at least {}, and the search goes on; {}",
            search.lower_bound, search.hint
        )))
    }

    /// The one note of a long search that a log gets, once it is due.
    pub fn take_note(&mut self) -> Option<String> {
        if self.has_noted {
            return None;
        }
        let note = self.news(NOTE_AFTER);
        self.has_noted = note.is_some();
        note
    }

    pub fn bar(&self) -> Option<ProgressBar> {
        self.bar.clone()
    }

    pub fn draw(&mut self) {
        let (template, task) = match (self.task.clone(), self.news(SHOW_AFTER)) {
            (Some(task), _) => ("[{bar:30}] {percent:>3}% {wide_msg}", task),
            (None, Some(name)) => (
                "{spinner} {wide_msg}",
                Task {
                    name,
                    done: 0,
                    total: 1,
                },
            ),
            (None, None) => return self.erase(),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = self.bar.get_or_insert_with(|| ProgressBar::new(task.total));
        bar.set_style(style.progress_chars("=> "));
        bar.set_length(task.total);
        bar.set_position(task.done);
        bar.set_message(task.name);
        bar.tick();
    }

    pub fn erase(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
