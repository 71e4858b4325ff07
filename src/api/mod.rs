//! Every question as a [`Request`], and every answer as a [`Record`].
//!
//! This is the layer under the `ziggusat` command. A request holds what the command's flags do, as
//! options of the same names, and [`run`] gives the records that `--json` prints. Options are
//! validated here, and cross-checks, conflicts and advice are made here.
//!
//! ```
//! use std::ops::ControlFlow;
//! use ziggusat::Budget;
//! use ziggusat::api::{self, Answer, Request, towers::TowersAnswer};
//!
//! let request: Request = r#"{"puzzle": "towers", "command": "count", "size": 4}"#.parse()?;
//! let mut counts = Vec::new();
//! api::run(&request, &Budget::default(), |record| {
//!     if let Answer::Towers(TowersAnswer::Counted { count, .. }) = record.answer {
//!         counts.push(count);
//!     }
//!     ControlFlow::Continue(())
//! })?;
//! assert_eq!(counts, [576]);
//! # Ok::<(), ziggusat::Error>(())
//! ```
//!
//! To build a request in Rust, start from the `default()` of its options and set fields.

pub mod npuzzle;
pub mod proofs;
pub mod towers;

mod batch;
mod context;
mod destination;
mod document;
mod listing;
pub(crate) mod memory;
pub(crate) mod options;
mod record;
mod reply;
mod request;
mod sat_options;
mod search;
mod source;
mod spelling;
mod verdict;
pub(crate) mod wire;

pub use crate::base::table::Table;
pub use crate::host::compressed::Compression;
pub use document::Document;
pub use listing::Listing;
pub use record::{Answer, Record};
pub use request::{Request, run};
pub use sat_options::{BuiltInSolver, EncodingParts, Solving};
pub use search::SearchSummary;
pub use source::{DecodeOptions, Source};
pub use spelling::spell_options;
pub use verdict::Verdict;
