//! The page's one door onto the library: a request in JSON, and records and progress in JSON.
//!
//! `web/src/engine/worker.ts` is its only caller. There is no way to stop a call from outside, so
//! the page stops one by ending its worker.

use serde_json::{Value, json};
use std::ops::ControlFlow;
use std::time::Duration;
use wasm_bindgen::prelude::*;
use ziggusat::api::{self, Request};
use ziggusat::{Budget, Error, Progress};

/// What a search may keep. Phones end a page that takes much more.
const MEMORY_BYTES: usize = 512 << 20;

#[wasm_bindgen]
extern "C" {
    /// The receiver of a request's results.
    pub type Listener;

    /// Takes a record, and says whether more are wanted.
    #[wasm_bindgen(method)]
    fn record(this: &Listener, json: &str) -> bool;

    #[wasm_bindgen(method)]
    fn progress(this: &Listener, json: &str);
}

/// Runs a request, with a timeout in seconds for each puzzle. A request that cannot be run at all
/// gives one error record.
#[wasm_bindgen]
pub fn run(request: &str, timeout: Option<f64>, listener: &Listener) {
    if let Err(error) = answer(request, timeout, listener) {
        listener.record(&error_record(&error).to_string());
    }
}

fn answer(request: &str, timeout: Option<f64>, listener: &Listener) -> Result<(), Error> {
    let request: Request = request.parse()?;
    api::run(&request, &budget(timeout, listener), |mut record| {
        record.spell_options(label);
        // Only a formula that runs out of time while it is written has no JSON form.
        let json = serde_json::to_string(&record).unwrap_or_else(|cause| {
            json!({"status": "error", "message": cause.to_string(), "warnings": []}).to_string()
        });
        if listener.record(&json) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })
}

fn budget(timeout: Option<f64>, listener: &Listener) -> Budget {
    let listener: Listener = JsValue::from(listener).unchecked_into();
    let budget = Budget::default()
        .memory(MEMORY_BYTES)
        .on_progress(move |progress| {
            if let Some(news) = news(progress) {
                listener.progress(&news.to_string());
            }
        });
    match timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
        Some(timeout) => budget.timeout(timeout),
        None => budget,
    }
}

/// The progress that the page shows, as `Progress` in `web/src/engine/protocol.ts`.
fn news(progress: Progress<'_>) -> Option<Value> {
    match progress {
        Progress::Building { done, total, .. } => {
            Some(json!({"kind": "building", "done": done, "total": total}))
        }
        Progress::Searching { lower_bound, .. } => {
            Some(json!({"kind": "searching", "lowerBound": lower_bound}))
        }
        _ => None,
    }
}

fn error_record(error: &Error) -> Value {
    let spell = |text| api::spell_options(text, label);
    json!({
        "status": "error",
        "message": spell(error.message()),
        "hint": error.hint().map(spell),
        "warnings": [],
    })
}

/// An option as the page's forms label it.
fn label(name: &str, value: Option<&str>) -> String {
    let name = match name {
        "from" => "format".to_owned(),
        "where" => "rule".to_owned(),
        other => other.replace('_', " "),
    };
    match value {
        Some(value) => format!("“{name}: {value}”"),
        None => format!("“{name}”"),
    }
}
