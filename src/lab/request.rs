//! A request to the laboratory, and the entry that runs it.

use super::family::FamilyOptions;
use super::record::LabRecord;
use super::report::ReportOptions;
use super::run::RunOptions;
use crate::api::options::{read_command, read_object};
use crate::{Budget, Error, Result};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};
use std::ops::ControlFlow;
use std::str::FromStr;

/// A benchmark, a report or a family. In JSON, `command` names it, and an unknown option is an
/// error.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "there is one request for a whole benchmark"
)]
pub enum LabRequest {
    /// Run suites of puzzles against encodings, solvers and engines.
    Run(RunOptions),
    /// Make Markdown tables and SVG plots from runs.
    Report(ReportOptions),
    /// Write hard formulas with known answers, or list their families.
    Family(FamilyOptions),
}

/// Runs a request, and gives each record to `emit` as it is made, until that breaks.
/// An error ends it, but for those that [`RunOptions`] keeps for the end.
pub fn run(
    request: &LabRequest,
    budget: &Budget,
    mut emit: impl FnMut(LabRecord) -> ControlFlow<()> + Send,
) -> Result<()> {
    match request {
        LabRequest::Run(options) => options.run(budget, &mut emit),
        LabRequest::Report(options) => options.run(budget, &mut emit),
        LabRequest::Family(options) => {
            options.run(budget, &mut |record| emit(LabRecord::Family(record)))
        }
    }
}

impl FromStr for LabRequest {
    type Err = Error;

    /// Reads the JSON form.
    #[inline]
    fn from_str(text: &str) -> Result<Self> {
        read_request(&read_object(text)?)
    }
}

impl<'de> Deserialize<'de> for LabRequest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_request(&Map::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// The derived reader of a request, which would pass over unknown options.
#[derive(Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
enum Derived {
    Run(Box<RunOptions>),
    Report(ReportOptions),
    Family(FamilyOptions),
}

#[inline]
fn read_request(object: &Map<String, Value>) -> Result<LabRequest> {
    Ok(match read_command(object)? {
        Derived::Run(options) => LabRequest::Run(*options),
        Derived::Report(options) => LabRequest::Report(options),
        Derived::Family(options) => LabRequest::Family(options),
    })
}
