//! The store of pattern databases: in memory, and in a folder if it has one.
//!
//! It holds each table once, however many partitions have its pattern.

use super::file::TableKey;
use super::loader::TableLoader;
use super::partition::Partition;
use super::pattern::Pattern;
use super::pattern_set::PatternSet;
use crate::Budget;
use crate::base::locks::lock;
use crate::base::outcome::Stoppable;
use crate::host::machine::free_memory;
use crate::host::parallel;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

/// Rough speeds on one thread, by [`TableKey::estimated_bytes`].
const BYTES_BUILT_PER_SECOND: f64 = 4e6;
const BYTES_LOADED_PER_SECOND: f64 = 500e6;

type LoadedPatterns = FxHashMap<TableKey, Arc<Pattern>>;

#[derive(Default)]
pub struct TableStore {
    folder: Option<PathBuf>,
    loaded: Mutex<LoadedPatterns>,
    /// Held while tables are loaded or built, so that threads do not repeat the work.
    loading: Mutex<()>,
}

impl TableStore {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self {
            folder: Some(folder),
            ..Self::default()
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Drops tables from memory, once the searches that hold them end.
    pub fn forget(&self, is_forgotten: impl Fn(&TableKey) -> bool) {
        self.loaded().retain(|key, _| !is_forgotten(key));
    }

    /// Roughly how long [`load`](Self::load) will take.
    pub fn time_to_load(&self, partitions: &[Partition]) -> Duration {
        let mut seconds = 0.0;
        for key in self.missing_keys(partitions) {
            let speed = if self.is_on_disk(key) {
                BYTES_LOADED_PER_SECOND
            } else {
                BYTES_BUILT_PER_SECOND
            };
            seconds += key.estimated_bytes() as f64 / speed;
        }
        Duration::from_secs_f64(seconds)
    }

    /// Whether the machine has room for those of the tables that are not in memory yet.
    pub fn has_memory_for(&self, partitions: &[Partition]) -> bool {
        let missing = self.missing_keys(partitions);
        let most_bytes: u64 = missing.iter().map(|key| 2 * key.estimated_bytes()).sum();
        missing.is_empty() || free_memory().is_none_or(|free| most_bytes <= free)
    }

    /// Whether each of the partition's tables is in memory or in the folder.
    pub fn has(&self, partition: &Partition) -> bool {
        let missing = self.missing_keys(std::slice::from_ref(partition));
        missing.into_iter().all(|key| self.is_on_disk(key))
    }

    /// A folder that cannot be read counts as empty. Its fault is reported when a table is saved.
    fn is_on_disk(&self, key: TableKey) -> bool {
        self.folder()
            .is_some_and(|folder| folder.join(key.file_name()).exists())
    }

    /// The partitions' tables that are not in memory.
    pub fn missing_keys(&self, partitions: &[Partition]) -> Vec<TableKey> {
        let loaded = self.loaded();
        let mut keys = keys_of(partitions);
        keys.retain(|key| !loaded.contains_key(key));
        keys
    }

    /// A set for each partition, if all of their tables are in memory.
    fn loaded_sets(&self, partitions: &[Partition]) -> Option<Vec<Arc<PatternSet>>> {
        let loaded = self.loaded();
        let mut sets = Vec::new();
        for partition in partitions {
            let mut patterns = Vec::new();
            for key in partition.keys() {
                patterns.push(Arc::clone(loaded.get(&key)?));
            }
            sets.push(Arc::new(PatternSet { patterns }));
        }
        Some(sets)
    }

    /// A set for each partition. `must_save` makes it an error that a new table cannot be saved.
    pub fn load(
        &self,
        partitions: &[Partition],
        must_save: bool,
        budget: &Budget,
    ) -> Stoppable<Vec<Arc<PatternSet>>> {
        // A thread that blocked on the lock could neither keep to its budget nor help to build.
        loop {
            // The lock is tried before the lookup, so that its holder sees every finished table. A
            // poisoned lock is held like any other.
            let loading = self.loading.try_lock();
            if let Some(sets) = self.loaded_sets(partitions) {
                return Ok(sets);
            }
            if matches!(loading, Err(TryLockError::WouldBlock)) {
                budget.check()?;
                parallel::help_or_sleep();
            } else {
                self.load_missing(partitions, must_save, budget)?;
            }
        }
    }

    fn load_missing(
        &self,
        partitions: &[Partition],
        must_save: bool,
        budget: &Budget,
    ) -> Stoppable<()> {
        let keys = self.missing_keys(partitions);
        let geometry_of = |pattern: &Arc<Pattern>| Arc::clone(&pattern.geometry);
        let geometries = self.loaded().values().map(geometry_of).collect();
        let loader = TableLoader {
            folder: self.folder(),
            must_save,
            budget,
        };
        let patterns = loader.load(&keys, geometries)?;
        let mut loaded = self.loaded();
        for (key, pattern) in keys.into_iter().zip(patterns) {
            loaded.insert(key, Arc::new(pattern));
        }
        Ok(())
    }

    fn loaded(&self) -> MutexGuard<'_, LoadedPatterns> {
        lock(&self.loaded)
    }
}

/// Each table of the partitions, once.
pub fn keys_of(partitions: &[Partition]) -> Vec<TableKey> {
    let keys = partitions.iter().flat_map(Partition::keys);
    keys.unique().collect()
}
