//! A record as Python gets it: its JSON at once, and its text and picture on request.

use crate::cli::text::{self, Layout, Prose, Style, TableFormat};
use crate::errors::{InputError, as_keyword, exception, exception_saying};
use jiter::PythonParse;
use pyo3::prelude::*;
use serde_json::json;
use ziggusat::Stop;
use ziggusat::api::npuzzle::NpuzzleAnswer;
use ziggusat::api::{self, Answer, Verdict};

#[pyclass(frozen, module = "ziggusat._native")]
pub struct Record {
    record: Box<api::Record>,
    verdict: Verdict,
    #[pyo3(get)]
    json: String,
}

impl Record {
    /// An error record becomes an exception, whose place is in the text called `origin`.
    pub fn new(mut record: api::Record, origin: &str) -> PyResult<Self> {
        record.spell_options(as_keyword);
        if let Answer::Error { message, error, .. } = &record.answer {
            let has_line = message != error.message() && message.starts_with(char::is_numeric);
            return Err(if has_line {
                exception_saying(error, &format!("{origin}:{message}"))
            } else {
                exception_saying(error, message)
            });
        }
        let (verdict, json) = match serde_json::to_string(&record) {
            Ok(json) => (record.verdict(), json),
            Err(cause) => {
                let Some(stop) = stop_of_formula(&record) else {
                    return Err(InputError::new_err(cause.to_string()));
                };
                let fields = json!({
                    "schema": 1,
                    "id": record.id,
                    "status": "unknown",
                    "reason": stop,
                    "warnings": record.warnings,
                });
                (Verdict::Unknown(stop), fields.to_string())
            }
        };
        Ok(Self {
            record: Box::new(record),
            verdict,
            json,
        })
    }

    pub fn is_answer(&self) -> bool {
        matches!(self.verdict, Verdict::Yes | Verdict::No)
    }
}

#[pymethods]
impl Record {
    /// True for yes, false for a proved no, and `None` for unknown.
    #[getter]
    fn verdict(&self) -> Option<bool> {
        self.is_answer().then_some(self.verdict == Verdict::Yes)
    }

    /// A new dict of the JSON's fields. `json.loads` would take longer than a small puzzle does.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let json = self.json.as_bytes();
        let fields = PythonParse::default().python_parse(py, json);
        fields.map_err(|cause| jiter::map_json_error(json, &cause))
    }

    /// What the command prints.
    fn text(&self) -> String {
        let style = style_for(&self.record);
        match text::layout(&self.record, &style) {
            Layout::Prose(Prose { headline, body }) => {
                let parts = [headline, body].into_iter().filter(|part| !part.is_empty());
                parts.collect::<Vec<_>>().join("\n")
            }
            Layout::Bare(text) | Layout::Alternative(text) => text,
            Layout::TableRow => text::table(std::slice::from_ref(&self.record), &style),
            Layout::Json => self.json.clone(),
        }
    }

    /// A solved board as an SVG picture that plays its moves.
    fn animation(&self) -> PyResult<Option<String>> {
        let Answer::Npuzzle(
            NpuzzleAnswer::Solved {
                board, solution, ..
            }
            | NpuzzleAnswer::Decoded {
                board, solution, ..
            },
        ) = &self.record.answer
        else {
            return Ok(None);
        };
        board.svg(solution.moves()).map(Some).map_err(exception)
    }
}

/// A formula is made as it is written, so its budget may end only then. A second try says at once.
fn stop_of_formula(record: &api::Record) -> Option<Stop> {
    let Answer::Document(document) = &record.answer else {
        return None;
    };
    document.write(&mut std::io::sink()).ok()?.err()
}

/// A cost is shown where it is not just the number of moves.
fn style_for(record: &api::Record) -> Style {
    let cost = match &record.answer {
        Answer::Npuzzle(NpuzzleAnswer::Solved { solution, .. }) => {
            solution.cost() != solution.moves().len() as f64
        }
        _ => false,
    };
    Style {
        cost,
        ..Style::default()
    }
}

/// What the command prints for the records of `compare`, or else of `audit` or `encodings`.
#[pyfunction]
pub fn table(records: Vec<PyRef<'_, Record>>, is_comparison: bool) -> String {
    let records: Vec<_> = records.iter().map(|row| (*row.record).clone()).collect();
    let style = Style {
        comparison: is_comparison.then_some(TableFormat::Markdown),
        ..Style::default()
    };
    text::table(&records, &style)
}
