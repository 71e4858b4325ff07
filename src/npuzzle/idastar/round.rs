//! One round of IDA*: everything within one bound, on one thread or several.

use super::automaton::Automaton;
use super::walker::Walker;
use super::{Guide, IdaStar};
use crate::Stop;
use crate::host::parallel;
use crate::npuzzle::Move;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

pub enum Exit {
    Solved(Vec<Move>),
    Stopped(Stop),
    /// Patience ran out, or another thread has a solution.
    Abandoned,
}

#[derive(Clone, Copy)]
pub struct Tally {
    pub expanded: u64,
    pub generated: u64,
    /// The least cost plus estimate that passed the bound.
    pub least_excess: u64,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            expanded: 0,
            generated: 0,
            least_excess: u64::MAX,
        }
    }
}

impl Tally {
    fn absorb(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.least_excess = self.least_excess.min(other.least_excess);
    }
}

/// A depth-first pass. Each thread has a clone.
pub trait Explorer: Clone + Sync {
    /// Searches all paths within the bound that begin with `prefix`.
    fn explore(&mut self, prefix: &[Move]) -> Result<(), Exit>;

    /// The work done since the last call.
    fn take_tally(&mut self) -> Tally;
}

pub struct Round<'a> {
    pub search: &'a IdaStar<'a>,
    pub bound: u64,
    pub automaton: Arc<Automaton>,
    /// By the blank's cell: the set of its moves.
    pub legal: Vec<u8>,
    /// The nodes that the round before generated.
    pub last_size: u64,
    solved: AtomicBool,
}

/// Nodes of the round before for each task of this one, which is several times larger.
const NODES_A_TASK: u64 = 10_000;

impl<'a> Round<'a> {
    /// With `even` prices, a path may be cut for another that is as long.
    pub fn new(
        search: &'a IdaStar<'a>,
        bound: u64,
        last_size: u64,
        even: bool,
    ) -> Result<Self, Stop> {
        let shape = search.start.shape;
        let legal = (0..shape.cells())
            .map(|blank| {
                shape
                    .moves(blank)
                    .fold(0, |set, (step, _)| set | 1 << step as u8)
            })
            .collect();
        let automaton =
            Automaton::for_round(shape, if even { last_size } else { 0 }, search.budget)?;
        Ok(Self {
            search,
            bound,
            automaton,
            legal,
            last_size,
            solved: AtomicBool::new(false),
        })
    }

    /// An explorer calls this now and then, to learn whether it should stop.
    #[cold]
    pub fn look_up(&self, tally: Tally) -> Result<(), Exit> {
        self.search.budget.check().map_err(Exit::Stopped)?;
        if self.solved.load(Relaxed) || tally.generated > self.search.node_limit {
            Err(Exit::Abandoned)
        } else {
            Ok(())
        }
    }

    /// Runs the round. A large one is cut into tasks by a walker with the `guide`, in the order of the search.
    pub fn run(&self, guide: impl Guide, mut explorer: impl Explorer) -> (Tally, Result<(), Exit>) {
        let threads = self.search.budget.thread_count();
        let tasks = ((self.last_size / NODES_A_TASK) as usize).min(4096 * threads);
        if threads == 1 || tasks < 8 {
            let ended = explorer.explore(&[]);
            return (explorer.take_tally(), ended);
        }
        let mut splitter = Walker::new(self, guide);
        let prefixes = match splitter.split(tasks) {
            Ok(prefixes) => prefixes,
            Err(exit) => return (splitter.take_tally(), Err(exit)),
        };
        let shared = Mutex::new((splitter.take_tally(), None));
        let ended = parallel::spread(self.search.budget, prefixes.len(), || {
            let (mut explorer, prefixes, shared) = (explorer.clone(), &prefixes, &shared);
            move |task: usize| {
                let ended = explorer.explore(&prefixes[task]);
                let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
                shared.0.absorb(explorer.take_tally());
                if let Err(Exit::Solved(moves)) = &ended {
                    shared.1.get_or_insert_with(|| moves.clone());
                    self.solved.store(true, Relaxed);
                }
                ended
            }
        });
        let (tally, solution) = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        (
            tally,
            solution.map_or(ended, |moves| Err(Exit::Solved(moves))),
        )
    }
}
