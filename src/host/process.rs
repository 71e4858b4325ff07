//! A child process that cannot outlive its owner.

use crate::base::outcome::Stoppable;
use crate::{Budget, Error};
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// Dropping it ends the child and, on Unix, everything that the child started.
pub(crate) struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn().map(Self)
    }

    pub fn wait(&mut self, budget: &Budget) -> Stoppable<ExitStatus> {
        let start = Instant::now();
        loop {
            let status = self
                .0
                .try_wait()
                .map_err(|cause| Error::environment(format!("lost the solver: {cause}")))?;
            if let Some(status) = status {
                return Ok(status);
            }
            budget.check()?;
            // Naps of a fiftieth of the time so far keep a benchmark's error small.
            std::thread::sleep(
                (start.elapsed() / 50).clamp(Duration::from_micros(100), Duration::from_millis(20)),
            );
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Each call fails only if there is nothing left to end.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
