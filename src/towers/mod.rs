//! Towers, also called Skyscrapers.
//!
//! An N×N grid holds the heights 1 to N once in each row and column, and a count on the edge says
//! how many towers are seen from there. Any cell and any count may be unknown; a [`Solution`] fills
//! in both.
//!
//! ```
//! use ziggusat::{Outcome, towers};
//!
//! let puzzle: towers::Puzzle = "5:2/3/2/1/4/3/1/3/3/2/4/1/2/5/2/2/4/2/1/2".parse()?;
//! let Outcome::Found(solution) = towers::Solver::default().solve(&puzzle)? else {
//!     panic!("this puzzle has a solution");
//! };
//! assert_eq!(solution.rows()[0], [2, 3, 4, 5, 1]);
//! # Ok::<(), ziggusat::Error>(())
//! ```

mod check;
mod clue;
mod constraints;
mod cost;
mod deduction;
mod encodings;
mod engines;
mod entries;
mod export;
mod formats;
mod group;
mod line;
mod objective;
mod places;
mod play;
mod print;
mod prolog;
pub(crate) mod proof;
mod puzzle;
mod quantity;
mod questions;
mod review;
mod rules;
mod serialize;
mod setting;
mod slot;
mod solution;
mod solver;
pub(crate) mod speedup;
mod violation;
mod work_limit;

pub use check::{check, violations};
pub use clue::Clue;
pub use deduction::{
    CandidateGrid, Explanation, Grade, Hint, Level, Mark, Mistake, MistakeKind, PathOptions,
    Rating, Step, Technique,
};
pub use encodings::Encoding;
pub use engines::Engine;
pub use export::{Decoder, Query};
pub use formats::{Format, ReadOptions, read};
pub(crate) use formats::{read_from, read_games_from};
pub use group::Group;
pub use objective::{Objective, Optimum};
pub use places::Places;
pub use print::{Ink, PageSetup, Panel, Paper, Pdf, Sheet};
pub use prolog::Bindings;
pub use puzzle::Puzzle;
pub(crate) use quantity::Quantity;
pub(crate) use questions::Suggestion;
pub use questions::{Candidates, Conflict, Count, Tallies, Uniqueness};
pub use review::{Review, Standing};
pub use rules::{PARK, Rules, Side};
pub use setting::{Generated, Recipe, Reduction, Symmetry};
pub use solution::Solution;
pub use solver::Solver;
pub use violation::Violation;
