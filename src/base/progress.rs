//! What a long call reports while it runs.

use super::id::Id;
use super::stats::Stats;

/// News from a long call.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// Every solution is now known to cost at least this much.
    LowerBound(f64),
    /// A pattern database is being built.
    #[non_exhaustive]
    Building {
        /// Entries filled so far.
        done: u64,
        /// Entries in all.
        total: u64,
    },
    /// Something that the user should know, such as that the cache is read-only.
    Note(&'a str),
    /// A warning about a puzzle of a request that has no record left to carry it.
    Warning(&'a str),
    /// What [`LowerBound`](Self::LowerBound) is for one board of a request.
    #[non_exhaustive]
    Searching {
        /// The board.
        id: &'a Id,
        /// The least that a solution can cost.
        lower_bound: f64,
        /// What to try if the search takes too long.
        hint: &'a str,
    },
    /// The search of one puzzle of a request has ended. This follows the puzzle's last record.
    #[non_exhaustive]
    Searched {
        /// The puzzle.
        id: &'a Id,
        /// The search's figures.
        stats: &'a Stats,
        /// Its time by the clock.
        seconds: f64,
    },
    /// One of a series of tasks is beginning, or with `done` equal to `total` the series has ended.
    #[non_exhaustive]
    Working {
        /// The task.
        task: &'a str,
        /// Tasks finished so far.
        done: u64,
        /// Tasks in all.
        total: u64,
    },
}
