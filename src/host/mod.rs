//! All that needs an operating system: files, processes, threads and the machine's resources.

#[cfg(target_os = "linux")]
mod cgroup;
pub(crate) mod compared;
pub(crate) mod compressed;
pub(crate) mod files;
pub(crate) mod huge_pages;
pub(crate) mod machine;
pub(crate) mod parallel;
pub(crate) mod process;
pub(crate) mod seed;
pub(crate) mod sequencer;
pub(crate) mod watched;
pub(crate) mod whole_file;
