//! `bench report`: tables and plots from runs.
//!
//! The puzzle is the unit of every statistic. Repeats on one puzzle are not independent evidence
//! about a suite, so they are averaged first.

mod figures;
mod page;
mod palette;
mod plot;
mod ranking;
mod results;
mod scatter;
mod section;
mod standing;
mod statistics;

pub use page::ReportOptions;
pub use ranking::ranking;
pub use standing::{PairedComparison, Score, Standing};
