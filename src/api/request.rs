//! A request, its JSON form, and the one entry that runs it.

use super::context::{Context, Event};
use super::npuzzle::NpuzzleRequest;
use super::options::{read_command, read_object};
use super::proofs::ProofRequest;
use super::record::Record;
use super::towers::TowersRequest;
use crate::host::sequencer::Sequencer;
use crate::{Budget, Error, Progress, Result};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};
use std::ops::ControlFlow;
use std::str::FromStr;

/// A question, with its puzzles and options.
///
/// In JSON it is one flat object: `puzzle` is `towers` or `npuzzle`, `command` is the command's
/// name, and the other keys are options. An option that the command does not have is an error.
/// The command `verify` has no `puzzle`, since each proof names its own.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "puzzle", rename_all = "lowercase")]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "there is one request for a whole batch"
)]
pub enum Request {
    /// A question about Towers.
    Towers(TowersRequest),
    /// A question about the N-puzzle.
    Npuzzle(NpuzzleRequest),
    /// A question about proofs.
    #[serde(untagged)]
    Proofs(ProofRequest),
}

/// Runs a request, and gives each record to `emit` as it is made, until that breaks.
///
/// The budget's timeout is for each puzzle. Puzzles run in parallel on its threads, and their
/// records come in the order of the input. Unless the budget says how much memory a search may
/// keep, the searches share half of what is free, and at most 4 GiB.
///
/// A bad puzzle gets an error record, and the rest still run. The call itself fails only if the
/// request as a whole cannot be run, as when its options do not go together.
pub fn run(
    request: &Request,
    budget: &Budget,
    mut emit: impl FnMut(Record) -> ControlFlow<()> + Send,
) -> Result<()> {
    let mut deliver = |event: Event| match event {
        Event::Record(record) => emit(*record),
        Event::Warning(warning) => {
            budget.report(Progress::Warning(&warning));
            ControlFlow::Continue(())
        }
        Event::Searched { id, stats, seconds } => {
            budget.report(Progress::Searched {
                id: &id,
                stats: &stats,
                seconds,
            });
            ControlFlow::Continue(())
        }
    };
    let sequencer = Sequencer::new(&mut deliver, Event::heap_bytes);
    let context = Context::new(budget, &sequencer);
    match request {
        Request::Towers(request) => request.run(&context),
        Request::Npuzzle(request) => request.run(&context),
        Request::Proofs(request) => request.run(&context),
    }
}

impl FromStr for Request {
    type Err = Error;

    /// Reads the JSON form.
    #[inline]
    fn from_str(text: &str) -> Result<Self> {
        read_request(read_object(text)?)
    }
}

impl<'de> Deserialize<'de> for Request {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_request(Map::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// It is inline so that only a program that reads requests has to compile their parsers.
#[inline]
fn read_request(mut object: Map<String, Value>) -> Result<Request> {
    if object.get("command").is_some_and(|name| name == "verify") {
        return read_command(&object).map(Request::Proofs);
    }
    let puzzle = object.remove("puzzle").unwrap_or_default();
    match puzzle.as_str() {
        Some("towers") => read_command(&object).map(Request::Towers),
        Some("npuzzle") => read_command(&object).map(Request::Npuzzle),
        _ => Err(Error::input(
            "a request's \"puzzle\" must be \"towers\" or \"npuzzle\"",
        )),
    }
}
