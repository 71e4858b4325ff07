//! The machine's free memory, free disk and processor time.
//!
//! Each function exists on every target. WebAssembly reveals none of the three, so there memory and
//! disk are unknown, and the clock stands in for processor time.

use std::path::Path;
use std::time::Duration;

/// The bytes of memory that this process can hope to get, as a guide for [`Budget::memory`].
///
/// It is the least of what the machine has available and, on Linux, of the limits on the process
/// and of what is left to its control groups, as in a container or under Slurm. It is `None` if
/// none of these is known, as in a browser.
///
/// [`Budget::memory`]: crate::Budget::memory
pub fn free_memory() -> Option<u64> {
    memory_limits().into_iter().flatten().min()
}

#[cfg(target_os = "linux")]
fn memory_limits() -> Vec<Option<u64>> {
    use rustix::process::{Resource, getrlimit};

    // A missing file sets no limit.
    let meminfo = std::fs::read_to_string("/proc/meminfo").unwrap_or_default();
    vec![
        available_bytes(&meminfo),
        super::cgroup::free_memory(Path::new("/")),
        getrlimit(Resource::Data).current,
        getrlimit(Resource::As).current,
    ]
}

/// Reads the line `MemAvailable: 123 kB`, whose unit is 1024 bytes.
#[cfg(target_os = "linux")]
fn available_bytes(meminfo: &str) -> Option<u64> {
    let (_, rest) = meminfo.split_once("MemAvailable:")?;
    let kibibytes: u64 = rest.split_whitespace().next()?.parse().ok()?;
    // Some sandboxes give zero for a figure that they do not have.
    if kibibytes == 0 {
        return None;
    }
    kibibytes.checked_mul(1024)
}

#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
fn memory_limits() -> Vec<Option<u64>> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    match system.available_memory() {
        // sysinfo gives zero on a system that it does not know.
        0 => Vec::new(),
        bytes => vec![Some(bytes)],
    }
}

#[cfg(target_family = "wasm")]
fn memory_limits() -> Vec<Option<u64>> {
    Vec::new()
}

/// The free bytes of the disk that holds `folder`, which need not exist yet.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn free_disk(folder: &Path) -> Option<u64> {
    folder
        .ancestors()
        .find_map(|folder| fs4::available_space(folder).ok())
}

#[cfg(target_family = "wasm")]
pub(crate) fn free_disk(_: &Path) -> Option<u64> {
    None
}

/// The processor time that the calling thread has used. Only the difference of two readings on one
/// thread has a meaning.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn thread_cpu_time() -> Duration {
    cpu_time::ThreadTime::now().as_duration()
}

#[cfg(target_family = "wasm")]
pub(crate) fn thread_cpu_time() -> Duration {
    use crate::base::clock::Instant;
    use std::sync::LazyLock;

    static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_READING.elapsed()
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use super::*;

    #[test]
    fn available_memory_is_read_in_units_of_1024_bytes() {
        let meminfo = "MemTotal:  9000 kB\nMemFree:  1000 kB\nMemAvailable:    2000 kB\n";
        assert_eq!(available_bytes(meminfo), Some(2_048_000));
    }

    #[test]
    fn a_missing_or_zero_figure_sets_no_limit() {
        assert_eq!(available_bytes("MemTotal:  9000 kB\n"), None);
        assert_eq!(available_bytes("MemAvailable:  0 kB\n"), None);
    }
}
