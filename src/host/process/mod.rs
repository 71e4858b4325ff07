//! Child processes, and what a piece of work uses of the machine, its children included.

#[cfg(feature = "lab")]
mod meter;
#[cfg(feature = "lab")]
mod resident;
mod running;
#[cfg_attr(not(feature = "lab"), allow(dead_code))]
mod usage;

#[cfg(feature = "lab")]
pub(crate) use meter::{Measurement, Meter};
pub(crate) use running::{Running, check_available};
// Outside this module only CaDiCaL's thread takes one, and these targets have no CaDiCaL.
#[cfg(any(test, not(any(target_family = "wasm", target_env = "msvc"))))]
pub(crate) use usage::UsageSlip;
