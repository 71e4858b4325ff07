//! The signals that end a run as Ctrl-C does.

use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Has the signals raise these flags.
pub fn raise_on_interrupt(flags: &[&Arc<AtomicBool>]) {
    let mut signals = vec![SIGINT, SIGTERM];
    signals.extend(hang_up());
    for signal in signals {
        for &flag in flags {
            // Without a handler the signal ends the program in the usual way, which will do.
            let _ = signal_hook::flag::register(signal, Arc::clone(flag));
        }
    }
    // With a handler, a file past the size limit is an error of the write, like a full disk.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// The hang-up signal, unless it is being ignored, as under `nohup`.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only fills in the
    // old one.
    let handler = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGHUP, std::ptr::null(), &raw mut action);
        action.sa_sigaction
    };
    if handler == libc::SIG_IGN {
        None
    } else {
        Some(SIGHUP)
    }
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}
