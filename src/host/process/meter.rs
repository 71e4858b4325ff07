//! Measuring the work of one thread, with the helper threads and the children that it starts.
//!
//! A figure that cannot be told apart from other work's is `None`.

use super::resident::Resident;
use super::usage::{self, Usage};
use crate::base::clock::Instant;
use crate::host::machine::thread_cpu_time;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

/// How long a helper that was told to stop gets to do so.
const HELPER_GRACE: Duration = Duration::from_millis(100);
/// Work may reuse memory that the process held already, which does not show. So a rise counts as
/// its peak only if it is this many times that memory.
const MIN_RISE_FACTOR: u64 = 4;

/// How many meters the process has started, and how many of those have not ended.
static STARTED: AtomicUsize = AtomicUsize::new(0);
static RUNNING: AtomicUsize = AtomicUsize::new(0);

pub(crate) struct Measurement {
    /// The time by the clock.
    pub elapsed: Duration,
    pub cpu_time: Option<Duration>,
    /// The most resident memory that the work needed in any one process.
    pub peak_bytes: Option<u64>,
}

/// It must be started and finished on one thread.
pub(crate) struct Meter {
    /// Its place among all the meters, from 1.
    number: usize,
    /// The memory at the start, if no other meter was running.
    memory: Option<Resident>,
    slips: Receiver<Option<Usage>>,
    cpu_time: Duration,
    start: Instant,
}

impl Meter {
    pub fn start() -> Self {
        let number = STARTED.fetch_add(1, SeqCst) + 1;
        let is_alone = RUNNING.fetch_add(1, SeqCst) == 0;
        Self {
            number,
            memory: if is_alone { Resident::reset() } else { None },
            slips: usage::start_collecting(),
            cpu_time: thread_cpu_time(),
            start: Instant::now(),
        }
    }

    pub fn finish(self) -> Measurement {
        let elapsed = self.start.elapsed();
        let own_cpu_time = thread_cpu_time().saturating_sub(self.cpu_time);
        let Some(others) = self.usage_of_others() else {
            return Measurement {
                elapsed,
                cpu_time: None,
                peak_bytes: None,
            };
        };
        Measurement {
            elapsed,
            cpu_time: Some(own_cpu_time + others.cpu_time),
            peak_bytes: self.peak_bytes(others.peak_bytes),
        }
    }

    /// The sum of the helpers' and children's times and the highest of their peaks, if all report.
    fn usage_of_others(&self) -> Option<Usage> {
        usage::stop_collecting();
        let mut total = Usage {
            cpu_time: Duration::ZERO,
            peak_bytes: 0,
        };
        loop {
            match self.slips.recv_timeout(HELPER_GRACE) {
                Ok(Some(usage)) => {
                    total.cpu_time += usage.cpu_time;
                    total.peak_bytes = total.peak_bytes.max(usage.peak_bytes);
                }
                Ok(None) | Err(RecvTimeoutError::Timeout) => return None,
                Err(RecvTimeoutError::Disconnected) => return Some(total),
            }
        }
    }

    fn peak_bytes(&self, of_children: u64) -> Option<u64> {
        // The kernel's counters lag by some pages, so two readings of one peak can differ.
        const SLACK_BYTES: u64 = 1 << 20;
        let ours = Resident::read()?.peak;
        // A child's figure that is no higher than ours may be ours.
        if of_children > ours + SLACK_BYTES {
            return Some(of_children);
        }
        let before = self.memory?;
        let rise = ours.saturating_sub(before.now);
        let has_stayed_alone = STARTED.load(SeqCst) == self.number;
        if has_stayed_alone && rise >= MIN_RISE_FACTOR * before.anonymous {
            Some(rise)
        } else {
            None
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, SeqCst);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::process::UsageSlip;

    const WORK: Duration = Duration::from_millis(30);

    fn work() {
        while thread_cpu_time() < WORK {}
    }

    #[test]
    fn a_helper_is_counted_and_another_thread_is_not() {
        let meter = Meter::start();
        let slip = UsageSlip::new();
        std::thread::scope(|scope| {
            scope.spawn(work);
            scope.spawn(|| {
                work();
                slip.report_this_thread();
            });
        });
        let cpu_time = meter.finish().cpu_time.unwrap();
        assert!(WORK <= cpu_time && cpu_time < 2 * WORK, "{cpu_time:?}");
    }

    #[test]
    fn a_part_that_is_not_reported_leaves_the_total_unknown() {
        let meter = Meter::start();
        drop(UsageSlip::new());
        assert_eq!(meter.finish().cpu_time, None);
    }
}
