//! The clock. The standard library's panics in a browser, so there the page's is used.

#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::{Instant, SystemTime};
#[cfg(target_family = "wasm")]
pub(crate) use web_time::{Instant, SystemTime};
