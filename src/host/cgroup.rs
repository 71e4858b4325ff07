//! The memory that Linux's control groups leave to this process.
//!
//! A batch system such as Slurm puts a job in a group deep in the tree, and sets the limit on that
//! group or on one above it. So every group is read, from the process's own up to the mount point.
//! A file that is missing or holds no number, such as `max`, sets no limit.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// Version 1 writes "no limit" as a number just under 2^63.
const UNLIMITED: u64 = 1 << 62;

/// How a version of cgroups names things.
struct Version {
    file_system: &'static str,
    /// The controller that its hierarchy must have. Version 2 has only one hierarchy.
    controller: Option<&'static str>,
    limit_files: &'static [&'static str],
    /// The line of `memory.stat` with the bytes that a group's processes have allocated. It leaves
    /// out cached files, which the kernel gives up when memory is short.
    used_key: &'static str,
}

const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: Some("memory"),
        limit_files: &["memory.limit_in_bytes"],
        used_key: "total_rss",
    },
    Version {
        file_system: "cgroup2",
        controller: None,
        // Past `memory.high` a process is not ended, but is slowed until it is of no use.
        limit_files: &["memory.max", "memory.high"],
        used_key: "anon",
    },
];

/// The fewest bytes that any of the process's groups has left, if one has a limit. `root` is the
/// folder that holds `proc`.
pub(super) fn free_memory(root: &Path) -> Option<u64> {
    let memberships = read(&root.join("proc/self/cgroup"));
    let mounts = read(&root.join("proc/self/mountinfo"));
    let mut free = Vec::new();
    for version in &VERSIONS {
        let Some(group) = version.own_group(&memberships) else {
            continue;
        };
        for mount in mounts.lines().filter_map(|line| version.mount(line)) {
            let top = root.join(mount.point.trim_start_matches('/'));
            for path in mount.path_to(group).ancestors() {
                free.push(version.free_in(&top.join(path)));
            }
        }
    }
    free.into_iter().flatten().min()
}

/// A place where a hierarchy is mounted.
struct Mount {
    /// The group that is at the mount point. In a container it is not the hierarchy's root.
    top_group: String,
    point: String,
}

impl Mount {
    /// The group's path from the mount point. It is empty if the group is not under that.
    fn path_to(&self, group: &str) -> PathBuf {
        match Path::new(group).strip_prefix(&self.top_group) {
            Ok(path) if !path.components().any(|part| part == Component::ParentDir) => path.into(),
            _ => PathBuf::new(),
        }
    }
}

impl Version {
    /// Finds the group in lines of the form `ID:CONTROLLERS:PATH`.
    fn own_group<'a>(&self, memberships: &'a str) -> Option<&'a str> {
        for line in memberships.lines() {
            let (_id, rest) = line.split_once(':')?;
            let (controllers, group) = rest.split_once(':')?;
            if lists(controllers, self.controller.unwrap_or("")) {
                return Some(group);
            }
        }
        None
    }

    /// Reads `ID PARENT DEVICE GROUP POINT ... - TYPE SOURCE OPTIONS`, if it mounts this hierarchy.
    fn mount(&self, line: &str) -> Option<Mount> {
        let (place, kind) = line.split_once(" - ")?;
        let file_system = kind.split(' ').next()?;
        let options = kind.split(' ').nth(2)?;
        let has_controller = self.controller.is_none_or(|name| lists(options, name));
        if file_system != self.file_system || !has_controller {
            return None;
        }
        Some(Mount {
            top_group: unescape(place.split(' ').nth(3)?),
            point: unescape(place.split(' ').nth(4)?),
        })
    }

    /// What is left under the limit of the group in this folder.
    fn free_in(&self, folder: &Path) -> Option<u64> {
        let number_in = |name: &&str| read(&folder.join(name)).trim().parse().ok();
        let limit: u64 = self.limit_files.iter().filter_map(number_in).min()?;
        if limit >= UNLIMITED {
            return None;
        }
        Some(limit.saturating_sub(self.used_in(folder).unwrap_or(0)))
    }

    fn used_in(&self, folder: &Path) -> Option<u64> {
        let statistics = read(&folder.join("memory.stat"));
        let mut pairs = statistics.lines().filter_map(|line| line.split_once(' '));
        let (_, bytes) = pairs.find(|&(key, _)| key == self.used_key)?;
        bytes.parse().ok()
    }
}

/// Whether a list between commas has this item.
fn lists(list: &str, wanted: &str) -> bool {
    list.split(',').any(|item| item == wanted)
}

/// The kernel writes a space or a backslash in a mount's path in octal.
fn unescape(path: &str) -> String {
    path.replace(r"\040", " ").replace(r"\134", r"\")
}

fn read(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOUNT_2: &str = "30 25 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";

    /// The free memory in a mock tree.
    fn free_with(memberships: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let own = [
            ("proc/self/cgroup", memberships),
            ("proc/self/mountinfo", mounts),
        ];
        for (name, text) in own.iter().chain(files) {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        free_memory(root.path())
    }

    #[test]
    fn a_limit_on_the_own_group_or_any_above_it_holds() {
        for folder in ["cg", "cg/slurm", "cg/slurm/job_7", "cg/slurm/job_7/task_0"] {
            for name in ["memory.max", "memory.high"] {
                let files = [
                    ("cg/slurm/job_7/memory.max", "9000\n"),
                    ("cg/slurm/job_7/task_0/memory.max", "max\n"),
                    ("cg/slurm/job_8/memory.max", "10\n"),
                    (&format!("{folder}/{name}"), "5000\n"),
                ];
                let free = free_with("0::/slurm/job_7/task_0\n", MOUNT_2, &files);
                assert_eq!(free, Some(5000), "{folder}/{name}");
            }
        }
    }

    #[test]
    fn what_a_group_has_allocated_is_not_free_but_its_cached_files_are() {
        let files = [
            ("cg/job/memory.max", "5000\n"),
            ("cg/job/memory.stat", "anon_thp 7\nanon 1200\nfile 3000\n"),
        ];
        assert_eq!(free_with("0::/job\n", MOUNT_2, &files), Some(3800));
    }

    #[test]
    fn version_1_is_read_from_the_hierarchy_that_has_the_memory_controller() {
        let memberships = "5:cpu,cpuacct:/other\n4:memory:/slurm/job_7\n0::/\n";
        let mounts = "37 36 0:33 / /cg/cpu rw - cgroup cgroup rw,cpu,cpuacct\n\
                      40 36 0:36 / /cg/my\\040memory rw - cgroup cgroup rw,memory\n";
        let files = [
            ("cg/cpu/memory.limit_in_bytes", "10\n"),
            ("cg/my memory/other/memory.limit_in_bytes", "10\n"),
            ("cg/my memory/slurm/memory.limit_in_bytes", "5000\n"),
            ("cg/my memory/slurm/memory.stat", "rss 1\ntotal_rss 1000\n"),
        ];
        assert_eq!(free_with(memberships, mounts, &files), Some(4000));
    }

    #[test]
    fn a_container_may_mount_only_its_own_part_of_the_tree() {
        let mounts = "40 36 0:36 /docker/abc /cg ro - cgroup cgroup rw,memory\n";
        let files = [
            ("cg/memory.limit_in_bytes", "5000\n"),
            ("cg/job/memory.limit_in_bytes", "3000\n"),
        ];
        for (group, free) in [
            ("/docker/abc/job", 3000),
            ("/docker/abc", 5000),
            ("/", 5000),
        ] {
            let memberships = format!("4:memory:{group}\n");
            assert_eq!(
                free_with(&memberships, mounts, &files),
                Some(free),
                "{group}"
            );
        }
    }

    #[test]
    fn groups_without_limits_set_none() {
        let mounts = "40 36 0:36 / /cg rw - cgroup cgroup rw,memory\n";
        let files = [("cg/memory.limit_in_bytes", "9223372036854771712\n")];
        assert_eq!(free_with("4:memory:/\n", mounts, &files), None);
        assert_eq!(
            free_with("0::/\n", MOUNT_2, &[("cg/memory.max", "max\n")]),
            None
        );
        assert_eq!(free_with("", "", &[]), None);
    }
}
