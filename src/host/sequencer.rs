//! Passing on the results of parallel jobs in the order in which the jobs began.
//!
//! Each job holds a [`Turn`]. The job whose turn has come streams its results straight to the
//! consumer. The others park theirs and move on, until so much is parked that they must wait, so
//! memory does not grow with the number of jobs.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

const MAX_PARKED_BYTES: usize = 8 << 20;

/// How long a job sleeps while there is no room. It does not help other jobs meanwhile, since their
/// tasks could keep it from its turn.
const PAUSE: Duration = Duration::from_millis(1);

pub(crate) type Consumer<'a, T> = &'a mut (dyn FnMut(T) -> ControlFlow<()> + Send);

pub(crate) struct Sequencer<'a, T> {
    state: Mutex<SequencerState<'a, T>>,
    /// About how many bytes a result owns on the heap.
    heap_bytes: fn(&T) -> usize,
    next_ticket: AtomicUsize,
    /// Raised once the consumer has broken off or panicked. Later results are dropped.
    closed: Arc<AtomicBool>,
}

struct SequencerState<'a, T> {
    consumer: Consumer<'a, T>,
    /// The ticket of the job that may stream. Nothing is parked for it or for earlier ones.
    current: usize,
    /// By ticket, the results of a job, and then `None` if it has finished.
    parked: BTreeMap<usize, Vec<Option<T>>>,
    parked_bytes: usize,
}

impl<'a, T> Sequencer<'a, T> {
    pub fn new(consumer: Consumer<'a, T>, heap_bytes: fn(&T) -> usize) -> Self {
        let state = SequencerState {
            consumer,
            current: 0,
            parked: BTreeMap::new(),
            parked_bytes: 0,
        };
        Self {
            state: Mutex::new(state),
            heap_bytes,
            next_ticket: AtomicUsize::new(0),
            closed: Arc::default(),
        }
    }

    /// A test for whether the consumer wants no more, by which to stop the jobs.
    pub fn closed_test(&self) -> impl Fn() -> bool + Send + Sync + use<T> {
        let closed = Arc::clone(&self.closed);
        move || closed.load(Relaxed)
    }

    pub fn has_consumer_panicked(&self) -> bool {
        self.state.is_poisoned()
    }

    /// The next place in the order. It is given up when dropped.
    pub fn take_turn(&self) -> Turn<'_, 'a, T> {
        Turn {
            sequencer: self,
            ticket: self.next_ticket.fetch_add(1, Relaxed),
        }
    }

    /// Takes a job's result, or with `None` the news that it has finished.
    fn accept(&self, ticket: usize, result: Option<T>) {
        let Some(mut state) = self.wait_for_room(ticket) else {
            return;
        };
        if ticket != state.current {
            state.parked_bytes += self.bytes(&result);
            state.parked.entry(ticket).or_default().push(result);
            return;
        }
        self.pass_on(&mut state, result);
        loop {
            let current = state.current;
            let Some(results) = state.parked.remove(&current) else {
                return;
            };
            for result in results {
                state.parked_bytes -= self.bytes(&result);
                self.pass_on(&mut state, result);
            }
        }
    }

    fn bytes(&self, result: &Option<T>) -> usize {
        size_of_val(result) + result.as_ref().map_or(0, self.heap_bytes)
    }

    fn pass_on(&self, state: &mut SequencerState<'a, T>, result: Option<T>) {
        let Some(result) = result else {
            state.current += 1;
            return;
        };
        if !self.closed.load(Relaxed) && (state.consumer)(result).is_break() {
            self.closed.store(true, Relaxed);
        }
    }

    /// The state, once the job can stream or park; `None` if the consumer has panicked.
    fn wait_for_room(&self, ticket: usize) -> Option<MutexGuard<'_, SequencerState<'a, T>>> {
        loop {
            let Ok(state) = self.state.lock() else {
                self.closed.store(true, Relaxed);
                return None;
            };
            if ticket == state.current || state.parked_bytes < MAX_PARKED_BYTES {
                return Some(state);
            }
            drop(state);
            std::thread::sleep(PAUSE);
        }
    }
}

/// One job's place in the order.
pub(crate) struct Turn<'s, 'a, T> {
    sequencer: &'s Sequencer<'a, T>,
    ticket: usize,
}

impl<T> Turn<'_, '_, T> {
    pub fn send(&self, result: T) {
        self.sequencer.accept(self.ticket, Some(result));
    }
}

impl<T> Drop for Turn<'_, '_, T> {
    fn drop(&mut self) {
        self.sequencer.accept(self.ticket, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_the_order_of_the_turns_and_end_when_the_consumer_breaks() {
        let mut seen = Vec::new();
        let mut consumer = |result: u32| {
            seen.push(result);
            if result == 4 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let sequencer = Sequencer::new(&mut consumer, |_| 0);
        let is_closed = sequencer.closed_test();
        let [first, second, third] = [(); 3].map(|()| sequencer.take_turn());
        third.send(4);
        third.send(5);
        drop(third);
        second.send(2);
        first.send(1);
        drop(first);
        second.send(3);
        assert!(!is_closed());
        drop(second);
        assert!(is_closed());
        assert_eq!(seen, [1, 2, 3, 4]);
    }
}
