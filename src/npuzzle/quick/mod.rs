//! Any solvable board, fast and not optimally.
//!
//! `lines` builds a first solution line by line, as a person would. Then `shorten` makes passes of
//! ever wider beam searches, each of which starts afresh and must beat the best so far. In a pass,
//! each thread runs one beam of a `portfolio`.
//!
//! A `beam` keeps the boards with the lowest `score`: a sum of `features`, whose `weights` `fit`
//! has found by regression. On a large board a `tour` keeps it moving, and where it stalls,
//! `stages` solves one line and lets it go on.

mod beam;
mod features;
#[cfg(test)]
mod fit;
mod layout;
mod lines;
mod mover;
mod node;
mod pace;
mod portfolio;
mod score;
mod seen;
mod shorten;
mod slots;
mod stages;
mod tour;
mod trail;
mod weights;
mod work;

pub(super) use shorten::{Shortener, solve};
