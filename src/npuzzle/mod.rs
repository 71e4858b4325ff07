//! The sliding-tile puzzle, on a board of any shape and with any goal.
//!
//! A [`Move`] names the way that the **tile** slides, and tile 0 is the blank.
//!
//! ```
//! use ziggusat::{Outcome, npuzzle};
//!
//! let board: npuzzle::Board = "1 2 3/4 8 5/7 0 6".parse()?;
//! let Outcome::Found(solution) = npuzzle::Solver::default().solve(&board)? else {
//!     panic!("it is solvable")
//! };
//! assert_eq!(solution.to_string(), "DLU");
//! # Ok::<(), ziggusat::Error>(())
//! ```

mod abstraction;
mod advantage;
mod analysis;
mod animation;
mod arrangement;
mod audit;
mod best_known;
mod board;
mod check;
mod costs;
mod decoder;
mod depths;
mod encodings;
mod engine;
mod estimator;
mod export;
mod formats;
mod generate;
mod generic_search;
mod guide;
mod heuristics;
mod idastar;
mod metric;
mod moves;
mod notation;
mod own_heuristic;
mod pdb;
mod pddl;
mod plan;
mod planner;
mod position;
pub(crate) mod proof;
mod quick;
mod router;
mod serialize;
mod shape;
mod solution;
mod solvability;
mod solve;
mod solver;
mod space;
mod sweep;
mod tile_names;
mod tile_run;
mod trace;
mod tree;
mod tree_layout;
mod tree_picture;
mod tuned;
mod violation;

pub use advantage::{Advantage, Win};
pub use analysis::Analysis;
pub use audit::{Audit, Comparison, Witness};
pub use board::{Board, Goal};
pub use check::{check, violations};
pub use costs::Costs;
pub use decoder::Decoder;
pub use depths::{Depths, depths};
pub use encodings::Encoding;
pub use engine::Engine;
pub use formats::{Format, ReadOptions, read};
pub use heuristics::Heuristic;
pub use metric::Metric;
pub use moves::Move;
pub use notation::Notation;
pub use own_heuristic::OwnHeuristic;
pub use pdb::{TableFile, TableSize, Tables};
pub use pddl::PDDL_DOMAIN;
pub use solution::Solution;
pub(crate) use solver::SolveMode;
pub use solver::Solver;
pub use trace::{Child, Expansion};
pub use tree::SearchTree;
pub use violation::Violation;
