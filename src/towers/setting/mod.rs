//! Setting puzzles: making new ones, and dropping the clues that a puzzle does not need.
//!
//! A seed gives the same puzzles throughout a release, so the order and the types of the random
//! draws in these files must not change within one.

mod bit_set;
mod even_grid;
mod generate;
mod generated;
mod grid_search;
mod hitting_set;
mod jacobson_matthews;
mod minimize;
mod obstacle;
mod random_grid;
mod recipe;
mod reduction;
mod removal;
mod score_search;
mod second_solution;
mod shortfall;
mod symmetry;
mod theme;
mod unavoidable;

pub use generated::Generated;
pub use recipe::Recipe;
pub use reduction::Reduction;
pub use symmetry::Symmetry;
