//! Running a job for each puzzle of a batch, on several threads.

use super::context::Context;
use super::reply::{Label, Reply};
use super::sources::{Item, Items};
use super::{Exit, bug};
use rustc_hash::FxHashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::thread;
use ziggusat::{Id, Result};

pub struct Batch<'a> {
    context: &'a Context,
    sharded: bool,
    named: bool,
    json: bool,
    parallel: bool,
}

impl<'a> Batch<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self {
            context,
            sharded: true,
            named: false,
            json: context.flags.json,
            parallel: true,
        }
    }

    /// For a command that shards each puzzle instead of the batch.
    pub fn whole(self) -> Self {
        Self {
            sharded: false,
            ..self
        }
    }

    /// Gives each puzzle a file name of its own, if files are wanted.
    pub fn named(self, named: bool) -> Self {
        Self { named, ..self }
    }

    pub fn json(self, json: bool) -> Self {
        Self { json, ..self }
    }

    /// One job at a time, as for timing.
    pub fn in_turn(self) -> Self {
        Self {
            parallel: false,
            ..self
        }
    }

    /// Runs the jobs, and gives their highest exit code. A job's error is its result, and the others still run.
    pub fn run<P: Send>(
        self,
        items: Items<'_, P>,
        job: impl Fn(P, &mut Reply<'_>) -> Result<()> + Sync,
    ) -> Exit {
        let (context, many) = (self.context, items.many);
        let mut taken = FxHashSet::default();
        let labelled = items.stream.enumerate().map(move |(position, item)| {
            let Item {
                origin,
                line,
                id,
                puzzle,
            } = item;
            let shown = many || id.is_some();
            let id = id.unwrap_or(Id::Number(position as i64 + 1));
            let name = if self.named {
                file_name(&id, position, &mut taken)
            } else {
                String::new()
            };
            (
                position,
                Label {
                    origin,
                    line,
                    id,
                    shown,
                    name,
                },
                puzzle,
            )
        });
        let shard = context.flags.shard.filter(|_| self.sharded);
        let queue = Mutex::new(
            labelled
                .filter(|&(position, ..)| shard.is_none_or(|shard| shard.takes(position)))
                .fuse(),
        );
        let next = || {
            let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
            let (_, label, puzzle) = (!context.is_cancelled()).then(|| queue.next())??;
            Some((
                Reply::new(
                    context,
                    label,
                    context.tickets.fetch_add(1, Relaxed),
                    self.json,
                ),
                puzzle,
            ))
        };
        let work = |(mut reply, puzzle): (Reply<'_>, Result<P>)| {
            // A job that panics must still give up its place in the output, or the others would wait for ever.
            let result = catch_unwind(AssertUnwindSafe(|| {
                puzzle.and_then(|puzzle| job(puzzle, &mut reply))
            }));
            reply.finish(result.unwrap_or_else(|_| Err(bug("the program panicked"))))
        };
        // A thread counts as busy only while it has a puzzle; otherwise the searches may borrow its place.
        let worker = || {
            std::iter::from_fn(next)
                .map(|task| context.threads.occupy(|| work(task)))
                .max()
                .unwrap_or_default()
        };
        let first_ticket = context.tickets.load(Relaxed);
        let exit = context.threads.lend(|| {
            thread::scope(|scope| {
                let extra = if many && self.parallel {
                    context.jobs - 1
                } else {
                    0
                };
                let helpers: Vec<_> = (0..extra)
                    .filter_map(|_| thread::Builder::new().spawn_scoped(scope, worker).ok())
                    .collect();
                let own = worker();
                helpers
                    .into_iter()
                    .map(|helper| helper.join().unwrap_or(Exit::Bug))
                    .fold(own, Exit::max)
            })
        });
        if shard.is_some() && context.tickets.load(Relaxed) == first_ticket {
            context.console.note("no puzzle falls to this shard");
        }
        exit
    }

    /// Runs one job that has no puzzle of its own.
    pub fn once(self, job: impl Fn(&mut Reply<'_>) -> Result<()> + Sync) -> Exit {
        self.whole().run(Items::one(Ok(())), |(), reply| job(reply))
    }
}

/// The id as a safe file name, which differs from all those `taken` even in letter case.
fn file_name(id: &Id, position: usize, taken: &mut FxHashSet<String>) -> String {
    let safe = |c: char| {
        if c.is_ascii_alphanumeric() || c == '_' {
            c
        } else {
            '-'
        }
    };
    let mut name: String = id
        .to_string()
        .chars()
        .map(safe)
        .skip_while(|&c| c == '-')
        .take(100)
        .collect();
    while name.is_empty() || !taken.insert(name.to_ascii_lowercase()) {
        name = format!("{name}_{}", position + 1);
    }
    name
}
