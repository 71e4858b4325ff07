//! Setting puzzles: making new ones, and dropping the clues that a puzzle does not need.
//!
//! A seed gives the same puzzles throughout a release, so the order and the types of the random
//! draws in these files must not change within one.

mod bit_set;
mod edges_only;
mod even_grid;
mod generate;
mod hitting_set;
mod jacobson_matthews;
mod minimize;
mod random_grid;
mod reduction;
mod removal;
mod second_solution;
mod unavoidable;

pub use generate::{Generated, Recipe};
pub use reduction::Reduction;
