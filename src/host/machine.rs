//! What the machine has to offer.

/// The bytes of memory that the machine, the container and the process's own limits all allow, if any says.
pub fn free_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let mut allowances = vec![
        Some(system.available_memory()).filter(|&bytes| bytes > 0),
        system.cgroup_limits().map(|limits| limits.total_memory),
    ];
    #[cfg(target_os = "linux")]
    allowances.extend(
        [
            rustix::process::Resource::Data,
            rustix::process::Resource::As,
        ]
        .map(|resource| rustix::process::getrlimit(resource).current),
    );
    allowances.drain(..).flatten().min()
}

/// The free bytes of the disk that holds `folder`, which need not exist yet.
pub(crate) fn free_disk(folder: &std::path::Path) -> Option<u64> {
    folder
        .ancestors()
        .find_map(|folder| fs4::available_space(folder).ok())
}

/// The processor time that the calling thread has used.
pub(crate) fn thread_cpu_time() -> std::time::Duration {
    cpu_time::ThreadTime::now().as_duration()
}
