//! A child process that cannot outlive its owner.

use crate::base::clock::Instant;
use crate::base::outcome::Stoppable;
use crate::{Budget, Error, Result};
use std::io;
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
pub(crate) struct Running(Child);

impl Running {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn().map(Self)
    }

    /// The child's standard input and output, if both are pipes.
    #[cfg(not(feature = "z3"))]
    pub fn take_pipes(&mut self) -> Option<(std::process::ChildStdin, std::process::ChildStdout)> {
        Some((self.0.stdin.take()?, self.0.stdout.take()?))
    }

    /// Waits until the child ends or the budget is spent.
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
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
