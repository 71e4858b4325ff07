//! A child process that cannot outlive its owner.
//!
//! On Unix the child leads a process group of its own, which what it starts belongs to as well.
//! A signal such as SIGKILL leaves us no chance to end that group, so the group also holds a
//! *watchdog*: a shell that waits on a pipe from us. The pipe closes however we end, and the
//! watchdog then ends the group. Linux's signal on a parent's death would reach the child alone,
//! and not a solver that a script has started.

use super::usage::{Usage, UsageSlip};
use crate::base::clock::Instant;
use crate::base::outcome::Stoppable;
use crate::{Budget, Error, Result};
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

const SHORTEST_SLEEP: Duration = Duration::from_micros(100);
const LONGEST_SLEEP: Duration = Duration::from_millis(20);

/// Refuses where programs cannot be run. Call it first: there, even asking for the folder of
/// temporary files panics.
pub(crate) fn check_available() -> Result<()> {
    if cfg!(target_family = "wasm") {
        return Err(Error::environment(
            "other programs cannot be run from a build for WebAssembly",
        ));
    }
    Ok(())
}

/// Dropping it ends the child and, on Unix, everything that the child started.
pub(crate) struct Running {
    child: Child,
    /// Whether the child has been waited for, after which its id may be another process's.
    has_ended: bool,
    watchdog: Option<Child>,
    /// It stays empty for a child that is killed, whose own children's time is lost.
    slip: UsageSlip,
}

impl Running {
    /// Starts the child. If this process is killed, the temporary folder `scratch` is removed too.
    pub fn start(command: &mut Command, scratch: Option<&Path>) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.spawn()?;
        let watchdog = start_watchdog(&child, scratch);
        Ok(Self {
            child,
            has_ended: false,
            watchdog,
            slip: UsageSlip::new(),
        })
    }

    /// The child's standard input and output, if both are pipes.
    #[cfg(not(feature = "z3"))]
    pub fn take_pipes(&mut self) -> Option<(std::process::ChildStdin, std::process::ChildStdout)> {
        Some((self.child.stdin.take()?, self.child.stdout.take()?))
    }

    /// Waits until the child ends or the budget is spent.
    pub fn wait(&mut self, budget: &Budget) -> Stoppable<ExitStatus> {
        let start = Instant::now();
        loop {
            let ended = try_wait(&mut self.child)
                .map_err(|cause| Error::environment(format!("lost the solver: {cause}")))?;
            if let Some((status, usage)) = ended {
                self.has_ended = true;
                self.slip.usage = usage;
                return Ok(status);
            }
            budget.check()?;
            // Sleeping for a fiftieth of the time so far adds at most 2% to a measured run.
            let pause = start.elapsed() / 50;
            std::thread::sleep(pause.clamp(SHORTEST_SLEEP, LONGEST_SLEEP));
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Each call fails only if there is nothing left to end.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        if !self.has_ended {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
        if let Some(watchdog) = &mut self.watchdog {
            let _ = watchdog.kill();
            let _ = watchdog.wait();
        }
    }
}

/// The child's status and what it has used, if it has ended. `child` does not learn of that.
#[cfg(unix)]
fn try_wait(child: &mut Child) -> io::Result<Option<(ExitStatus, Option<Usage>)>> {
    use std::os::unix::process::ExitStatusExt;

    let id = child.id() as libc::pid_t;
    let mut status = 0;
    // SAFETY: the struct holds only numbers.
    let mut used: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to local variables of the right types.
    match unsafe { libc::wait4(id, &raw mut status, libc::WNOHANG, &raw mut used) } {
        0 => return Ok(None),
        -1 => return Err(io::Error::last_os_error()),
        _ => {}
    }
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    let usage = Usage {
        cpu_time: duration(used.ru_utime) + duration(used.ru_stime),
        peak_bytes: if cfg!(target_os = "linux") {
            used.ru_maxrss as u64 * 1024
        } else {
            0
        },
    };
    Ok(Some((ExitStatus::from_raw(status), Some(usage))))
}

#[cfg(not(unix))]
fn try_wait(child: &mut Child) -> io::Result<Option<(ExitStatus, Option<Usage>)>> {
    Ok(child.try_wait()?.map(|status| (status, None)))
}

/// Starts the watchdog in the child's group. It is only a safeguard, so on a system with no shell
/// the child runs without one.
#[cfg(unix)]
fn start_watchdog(child: &Child, scratch: Option<&Path>) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    // The child may signal its own group, as `timeout` does. Process 0 stands for the group.
    const SCRIPT: &str = r#"trap '' HUP INT QUIT TERM
        read -r nothing
        if [ -n "$1" ]; then rm -rf -- "$1"; fi
        kill -s KILL 0"#;
    let mut shell = Command::new("/bin/sh");
    shell
        .args(["-c", SCRIPT, "watchdog"])
        .args(scratch)
        .process_group(child.id().try_into().ok()?)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    shell.spawn().ok()
}

#[cfg(not(unix))]
fn start_watchdog(_: &Child, _: Option<&Path>) -> Option<Child> {
    None
}
