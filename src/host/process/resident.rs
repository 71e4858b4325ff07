//! The resident memory of this process, which only Linux reveals.

/// A reading, in bytes.
#[derive(Clone, Copy)]
pub(super) struct Resident {
    pub now: u64,
    /// The part of `now` that no file backs. The allocator can reuse it without raising `now`.
    pub anonymous: u64,
    /// The most since the start, or since the last reset.
    pub peak: u64,
}

impl Resident {
    pub fn read() -> Option<Self> {
        if !cfg!(target_os = "linux") {
            return None;
        }
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        Some(Self {
            now: bytes(&status, "VmRSS:")?,
            anonymous: bytes(&status, "RssAnon:")?,
            peak: bytes(&status, "VmHWM:")?,
        })
    }

    /// Gives free memory back to the system, and lowers the peak to what is left.
    pub fn reset() -> Option<Self> {
        const RESET_PEAK: &str = "5";
        if !cfg!(target_os = "linux") {
            return None;
        }
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: it has no precondition, and touches only memory that is free.
        unsafe {
            libc::malloc_trim(0);
        }
        std::fs::write("/proc/self/clear_refs", RESET_PEAK).ok()?;
        Self::read()
    }
}

/// Reads a line such as `VmRSS: 123 kB`, whose unit is 1024 bytes.
fn bytes(status: &str, key: &str) -> Option<u64> {
    let (_, rest) = status.split_once(key)?;
    let kibibytes: u64 = rest.split_whitespace().next()?.parse().ok()?;
    kibibytes.checked_mul(1024)
}
