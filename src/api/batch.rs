//! The puzzles of a request as one stream, and running a job for each of them.
//!
//! Each thread takes the next puzzle when it is free, so the input is read no further than it must
//! be, and memory does not grow with the batch.

use super::context::Context;
use super::reply::{Label, Reply};
use super::source::{Source, Stream};
use crate::host::parallel;
use crate::{Entry, Error, Id, Progress, Result, Shard};
use itertools::Either;
use rustc_hash::FxHashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// A puzzle or the error in its place, and where it came from.
struct Item<P> {
    puzzle: Result<P>,
    id: Option<Id>,
    title: Option<String>,
    origin: Option<Arc<str>>,
    line: Option<usize>,
    warnings: Vec<String>,
}

impl<P> Item<P> {
    /// A puzzle that no source holds.
    fn made(puzzle: Result<P>) -> Self {
        Self {
            puzzle,
            id: None,
            title: None,
            origin: None,
            line: None,
            warnings: Vec::new(),
        }
    }

    fn read(entry: Result<Entry<P>>, origin: Option<Arc<str>>) -> Self {
        match entry {
            Ok(entry) => Self {
                puzzle: Ok(entry.puzzle),
                id: entry.id,
                title: entry.title,
                origin,
                line: Some(entry.line),
                warnings: entry.warnings,
            },
            Err(error) => Self {
                id: error.id().cloned(),
                origin,
                ..Self::made(Err(error))
            },
        }
    }
}

impl<P: Clone> Item<P> {
    /// The first of the copies has the warnings.
    fn repeated(mut self, mut times: u64) -> impl Iterator<Item = Item<(P, u64)>> {
        if self.puzzle.is_err() {
            times = 1;
        }
        if times > 1 {
            self.id = None;
        }
        (0..times).map(move |number| Item {
            puzzle: self.puzzle.clone().map(|puzzle| (puzzle, number)),
            id: self.id.clone(),
            title: self.title.clone(),
            origin: self.origin.clone(),
            line: self.line,
            warnings: std::mem::take(&mut self.warnings),
        })
    }
}

pub(super) struct Batch<'b, P> {
    items: Box<dyn Iterator<Item = Item<P>> + Send + 'b>,
    may_be_several: bool,
    shard: Option<Shard>,
    has_file_names: bool,
    wants_proofs: bool,
    is_serial: bool,
}

/// Answers one puzzle of a batch.
pub(super) type Job<'j, P> = &'j (dyn Fn(P, &mut Reply<'_, '_>) -> Result<()> + Sync);

impl Batch<'_, u64> {
    /// The numbers `0..count`, for a command that makes its puzzles.
    pub fn numbers(count: u64) -> Self {
        Self::new((0..count).map(|index| Item::made(Ok(index)))).read_ahead()
    }
}

impl<'b, P: Send + 'b> Batch<'b, P> {
    fn new(items: impl Iterator<Item = Item<P>> + Send + 'b) -> Self {
        Self {
            items: Box::new(items),
            may_be_several: true,
            shard: None,
            has_file_names: false,
            wants_proofs: false,
            is_serial: false,
        }
    }

    pub fn one(puzzle: Result<P>) -> Self {
        Self::new(std::iter::once(Item::made(puzzle))).read_ahead()
    }

    /// The puzzles that `read` finds in the sources.
    pub fn read<I>(
        sources: &'b [Source],
        read: impl Fn(Stream, &Source) -> I + Send + 'b,
    ) -> Result<Self>
    where
        I: Iterator<Item = Result<Entry<P>>> + Send + 'b,
    {
        if sources.is_empty() {
            return Err(
                Error::input("the request has no puzzle").with_hint("give it with option `input`")
            );
        }
        let batch = Self::new(
            sources
                .iter()
                .flat_map(move |source| items_of(source, &read)),
        );
        if sources.iter().any(Source::is_interactive) {
            Ok(batch)
        } else {
            Ok(batch.read_ahead())
        }
    }

    /// Finds out whether there are several puzzles, by reading two.
    pub fn read_ahead(mut self) -> Self {
        let first: Vec<Item<P>> = self.items.by_ref().take(2).collect();
        self.may_be_several = first.len() > 1;
        self.items = Box::new(first.into_iter().chain(self.items));
        self
    }

    /// Changes each puzzle that could be read.
    pub fn and_then(mut self, change: impl Fn(P) -> Result<P> + Send + 'b) -> Self {
        self.items = Box::new(self.items.map(move |mut item| {
            item.puzzle = item.puzzle.and_then(&change);
            item
        }));
        self
    }

    /// Gives each puzzle `times` times, with the numbers `0..times`, and each error once. Where an
    /// id would be repeated, the position stands in its place.
    pub fn repeated(self, times: u64) -> Batch<'b, (P, u64)>
    where
        P: Clone,
    {
        let repeats = self.items.flat_map(move |item| item.repeated(times));
        Batch {
            may_be_several: self.may_be_several || times > 1,
            shard: self.shard,
            ..Batch::new(repeats)
        }
    }

    /// Keeps only the shard's puzzles. They keep the ids and file names that they have in the
    /// whole.
    pub fn with_shard(self, shard: Option<Shard>) -> Self {
        Self { shard, ..self }
    }

    pub fn with_file_names(self) -> Self {
        Self {
            has_file_names: true,
            ..self
        }
    }

    /// Says whether each search should write a proof, which then needs a file name.
    pub fn with_proofs(self, wants_proofs: bool) -> Self {
        Self {
            wants_proofs,
            has_file_names: wants_proofs,
            ..self
        }
    }

    /// Runs one job at a time on the calling thread, as for timing.
    pub fn serial(self) -> Self {
        Self {
            is_serial: true,
            ..self
        }
    }

    pub fn may_be_several(&self) -> bool {
        self.may_be_several
    }

    /// How many jobs may run together.
    pub fn jobs_at_once(&self, context: &Context<'_, '_>) -> usize {
        if self.may_be_several && !self.is_serial {
            context.budget.thread_count()
        } else {
            1
        }
    }

    /// Runs the job on each puzzle. It gives false if any had an error; the others still run.
    pub fn run(self, context: &Context<'_, '_>, job: Job<'_, P>) -> bool {
        let is_parallel = self.jobs_at_once(context) > 1;
        let is_sharded = self.shard.is_some();
        let queue = Mutex::new(self.labelled().fuse());
        let has_begun_any = AtomicBool::new(false);
        let has_failed_any = AtomicBool::new(false);
        let next = || {
            let mut queue = parallel::lock_or_help(&queue);
            if context.budget.is_interrupted() {
                return None;
            }
            let (label, puzzle) = queue.next()?;
            // The reply takes its turn while the queue is locked, so turns follow the input.
            Some((Reply::new(context, label), puzzle))
        };
        let drain = || {
            while let Some((reply, puzzle)) = next() {
                has_begun_any.store(true, Relaxed);
                if !reply.run(context, |reply| job(puzzle?, reply)) {
                    has_failed_any.store(true, Relaxed);
                }
            }
        };
        if is_parallel {
            parallel::on_every_thread(&context.budget, &drain);
        } else {
            drain();
        }
        if is_sharded && !has_begun_any.into_inner() {
            context
                .budget
                .report(Progress::Note("no puzzle falls to this shard"));
        }
        !has_failed_any.into_inner()
    }

    fn labelled(self) -> impl Iterator<Item = (Label, Result<P>)> + Send + 'b {
        let mut taken_names = FxHashSet::default();
        self.items.enumerate().filter_map(move |(position, item)| {
            let is_named = self.may_be_several || item.id.is_some();
            let id = item.id.unwrap_or(Id::Number(position as i64 + 1));
            let file_name = if self.has_file_names {
                file_name(&id, position, &mut taken_names)
            } else {
                String::new()
            };
            let label = Label {
                id,
                title: item.title,
                is_named,
                origin: item.origin,
                line: item.line,
                file_name,
                wants_proof: self.wants_proofs,
                warnings: item.warnings,
            };
            match self.shard {
                Some(shard) if !shard.takes(position) => None,
                _ => Some((label, item.puzzle)),
            }
        })
    }
}

/// A source's puzzles, or one error if it cannot be opened or holds none.
fn items_of<P, I, F>(source: &Source, read: &F) -> impl Iterator<Item = Item<P>> + use<P, I, F>
where
    F: Fn(Stream, &Source) -> I,
    I: Iterator<Item = Result<Entry<P>>>,
{
    let origin = source.name();
    let mut entries = match source.open() {
        Ok(stream) => read(stream, source).peekable(),
        Err(error) => return Either::Left(std::iter::once(Item::made(Err(error)))),
    };
    if entries.peek().is_none() {
        let error = Error::input("there is no puzzle here");
        return Either::Left(std::iter::once(Item::read(Err(error), origin)));
    }
    Either::Right(entries.map(move |entry| Item::read(entry, origin.clone())))
}

/// The id as a safe file name, which differs from all those `taken` even in letter case.
fn file_name(id: &Id, position: usize, taken: &mut FxHashSet<String>) -> String {
    const LONGEST: usize = 100;
    let is_unsafe = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let safe = id.to_string().replace(is_unsafe, "-");
    let mut name: String = safe.trim_start_matches('-').chars().take(LONGEST).collect();
    while name.is_empty() || !taken.insert(name.to_ascii_lowercase()) {
        name = format!("{name}_{}", position + 1);
    }
    name
}
