//! A deduction in words: what is known and from where, the argument, "so", and the conclusion.

mod arrangements;
mod counts;
mod describe;
mod edge_limit;
mod groups;
mod names;
mod reader;

pub(super) use describe::{describe, singles};
pub(super) use names::{cell_name, height_name, list, sentence};
pub(super) use reader::{Citation, Reader};
