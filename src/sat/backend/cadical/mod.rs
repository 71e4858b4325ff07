//! CaDiCaL in process, on the targets where it builds: not for WebAssembly, and not with MSVC.
//!
//! `linked` and `missing` have the same interface. The condition here is the one in `Cargo.toml`.

#[cfg(not(any(target_family = "wasm", target_env = "msvc")))]
mod linked;
#[cfg(not(any(target_family = "wasm", target_env = "msvc")))]
mod movable;
#[cfg(not(any(target_family = "wasm", target_env = "msvc")))]
mod steps;
#[cfg(not(any(target_family = "wasm", target_env = "msvc")))]
mod tracer;
#[cfg(not(any(target_family = "wasm", target_env = "msvc")))]
pub(in crate::sat) use linked::{check_available, refute, start, version};

#[cfg(any(target_family = "wasm", target_env = "msvc"))]
mod missing;
#[cfg(any(target_family = "wasm", target_env = "msvc"))]
pub(in crate::sat) use missing::{check_available, refute, start, version};
