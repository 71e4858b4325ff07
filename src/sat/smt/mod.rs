//! Z3, in process with the feature `z3`, else as a program on the `PATH`.
//!
//! Both read the same SMT-LIB, and have the same interface.

mod arithmetic;
#[cfg(feature = "z3")]
mod linked;
#[cfg(not(feature = "z3"))]
mod piped;
mod script;

#[cfg(feature = "z3")]
use linked as z3;
#[cfg(not(feature = "z3"))]
use piped as z3;

pub(crate) use self::z3::Z3;
pub use self::z3::z3_version;
pub(crate) use arithmetic::Arithmetic;
pub(crate) use script::{Script, Sort, apply};
