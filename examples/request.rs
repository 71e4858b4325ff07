//! Answers a JSON request with JSON records, using only the library.
//!
//! ```sh
//! cargo run --example request -- '{"puzzle": "towers", "command": "count", "size": 4}'
//! ```

use std::error::Error;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Duration;
use ziggusat::Budget;
use ziggusat::api::{self, Record, Request};

const SAMPLE: &str = r#"{"puzzle": "npuzzle", "command": "solve", "input": "1 2 3/4 8 5/7 0 6"}"#;

fn main() -> ExitCode {
    let text = std::env::args().nth(1).unwrap_or(SAMPLE.to_owned());
    match answer(&text) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn answer(text: &str) -> Result<(), Box<dyn Error>> {
    let request: Request = text.parse()?;
    let budget = Budget::default().timeout(Duration::from_secs(10));
    let mut printed = Ok(());
    api::run(&request, &budget, |record| {
        printed = print(&record);
        if printed.is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    Ok(printed?)
}

fn print(record: &Record) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(record)?)
}
