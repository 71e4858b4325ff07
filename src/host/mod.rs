//! All that needs an operating system: files, processes, threads and the machine's resources.

pub(crate) mod machine;
pub(crate) mod process;
pub(crate) mod threads;
pub(crate) mod whole_file;
