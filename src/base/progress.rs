//! What a long call reports while it runs.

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
}
