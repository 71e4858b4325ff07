//! A request to the laboratory, and the entry that runs it.

use super::record::LabRecord;
use super::report::ReportOptions;
use super::run::RunOptions;
use crate::api::options::{read_command, read_object};
use crate::{Budget, Error, Result};
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;
use std::str::FromStr;

/// A benchmark or a report. In JSON, `command` names it, and `parse` refuses an unknown option.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "there is one request for a whole benchmark"
)]
pub enum LabRequest {
    /// Run suites of puzzles against encodings, solvers and engines.
    Run(RunOptions),
    /// Make a Markdown table and SVG plots from runs.
    Report(ReportOptions),
}

/// Runs a request, and gives each record to `emit` as it is made, until that breaks.
/// The first error ends it.
pub fn run(
    request: &LabRequest,
    budget: &Budget,
    mut emit: impl FnMut(LabRecord) -> ControlFlow<()> + Send,
) -> Result<()> {
    match request {
        LabRequest::Run(options) => options.run(budget, &mut emit),
        LabRequest::Report(options) => options.run(budget, &mut emit),
    }
}

impl FromStr for LabRequest {
    type Err = Error;

    /// Reads the JSON form.
    #[inline]
    fn from_str(text: &str) -> Result<Self> {
        read_command(&read_object(text)?)
    }
}
