//! How a child process or a helper thread reports what it has used to the thread that started it.
//!
//! Each takes a [`UsageSlip`] as it starts. The starting thread's total is known only if every slip
//! comes back filled in, so a figure is never too low for want of a part.

use std::cell::RefCell;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

/// What one child, with the descendants that it waited for, or one helper thread has used.
pub(super) struct Usage {
    pub cpu_time: Duration,
    /// The peak that Linux gives for a child, or else zero. It is never less than our own peak when
    /// the child was started, since the child began as a copy of us.
    pub peak_bytes: u64,
}

thread_local! {
    /// Where this thread's slips go, while it is being measured.
    static COLLECTOR: RefCell<Option<Sender<Option<Usage>>>> = const { RefCell::new(None) };
}

/// The slips that this thread gives out from now on. One that was not filled in comes as `None`.
pub(super) fn start_collecting() -> Receiver<Option<Usage>> {
    let (sender, receiver) = mpsc::channel();
    COLLECTOR.set(Some(sender));
    receiver
}

/// After this, the receiver is disconnected as soon as the last slip is back.
pub(super) fn stop_collecting() {
    COLLECTOR.set(None);
}

/// The duty to report what some work has used. It goes back when dropped.
pub(crate) struct UsageSlip {
    collector: Option<Sender<Option<Usage>>>,
    pub(super) usage: Option<Usage>,
}

impl UsageSlip {
    /// A slip for work that the calling thread is about to start elsewhere.
    pub fn new() -> Self {
        Self {
            collector: COLLECTOR.with_borrow(Clone::clone),
            usage: None,
        }
    }

    /// Reports all the processor time of the calling thread, which is a helper about to end.
    #[allow(
        dead_code,
        reason = "only CaDiCaL has helpers, and not every target has it"
    )]
    pub fn report_this_thread(mut self) {
        self.usage = Some(Usage {
            cpu_time: crate::host::machine::thread_cpu_time(),
            peak_bytes: 0,
        });
    }
}

impl Drop for UsageSlip {
    fn drop(&mut self) {
        if let Some(collector) = &self.collector {
            // This fails only if the measurement has ended without waiting.
            let _ = collector.send(self.usage.take());
        }
    }
}
