//! The store of pattern databases: in memory, and in a folder if it has one.

use super::file::{TableKey, is_table_name};
use super::loader::TableLoader;
use super::partition::{MAX_CELLS, Partition, TableSize};
use super::pattern_set::PatternSet;
use crate::base::outcome::{Stoppable, separate_stop};
use crate::host::parallel;
use crate::host::whole_file::DRAFT_PREFIX;
use crate::npuzzle::board::Board;
use crate::npuzzle::position::Position;
use crate::{Budget, Error, Result, Stop};
use rustc_hash::FxHashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

/// Rough speeds on one thread, by [`Partition::estimated_bytes`].
const BYTES_BUILT_PER_SECOND: f64 = 4e6;
const BYTES_LOADED_PER_SECOND: f64 = 500e6;

/// Where pattern databases are kept. Clones share what has been loaded.
///
/// The default keeps them in memory, once for the whole process.
#[derive(Clone)]
pub struct Tables {
    store: Arc<TableStore>,
    size: Option<TableSize>,
}

type LoadedSets = FxHashMap<Partition, Arc<PatternSet>>;

#[derive(Default)]
struct TableStore {
    folder: Option<PathBuf>,
    loaded: Mutex<LoadedSets>,
    /// Held while a set is loaded or built, so that threads do not repeat the work.
    loading: Mutex<()>,
}

/// A table in the folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableFile {
    /// Where it is. The name tells the shape, the blank's home and the pattern.
    pub path: PathBuf,
    /// Its length.
    pub bytes: u64,
}

impl Default for Tables {
    fn default() -> Self {
        static SHARED: LazyLock<Arc<TableStore>> = LazyLock::new(Arc::default);
        Self {
            store: Arc::clone(&SHARED),
            size: None,
        }
    }
}

impl std::fmt::Debug for Tables {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Tables")
            .field("folder", &self.store.folder)
            .field("size", &self.size)
            .finish()
    }
}

impl Tables {
    /// Tables that are saved in a folder when built, and read from it afterwards.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        let store = TableStore {
            folder: Some(folder.into()),
            ..TableStore::default()
        };
        Self {
            store: Arc::new(store),
            size: None,
        }
    }

    /// Uses this size, and builds it if need be. Otherwise the large tables are used only if they
    /// are there.
    #[must_use]
    pub fn size(mut self, size: TableSize) -> Self {
        self.size = Some(size);
        self
    }

    /// Builds and saves the tables for boards of this one's shape and goal, unless they are there
    /// and sound. It is an error if the shape has none, or if they do not fit the memory or the
    /// folder.
    pub fn build(&self, board: &Board, budget: &Budget) -> Result<Result<Vec<TableFile>, Stop>> {
        let Some(partition) = self.partition(&Position::of(board)) else {
            let shape = board.shape;
            let message = format!("a {shape} board has no tables: they go up to {MAX_CELLS} cells");
            return Err(Error::out_of_reach(message));
        };
        // A set that is in memory may have gone from the folder since, so it is loaded afresh.
        if self.folder().is_some() {
            self.loaded().remove(&partition);
        }
        if let Err(why) = separate_stop(self.load(&partition, true, &budget.started()))? {
            return Ok(Err(why));
        }
        let names: Vec<String> = partition.keys().map(TableKey::file_name).collect();
        let files = self.files(|name| names.iter().any(|wanted| wanted == name))?;
        Ok(Ok(files))
    }

    /// The tables in the folder.
    pub fn list(&self) -> Result<Vec<TableFile>> {
        self.files(is_table_name)
    }

    /// Deletes the tables in the folder, and what interrupted builds have left. It gives the tables
    /// that it deleted.
    pub fn clear(&self) -> Result<Vec<TableFile>> {
        self.loaded().clear();
        let tables = self.list()?;
        let drafts = self.files(|name| name.starts_with(DRAFT_PREFIX))?;
        for file in tables.iter().chain(&drafts) {
            std::fs::remove_file(&file.path)
                .map_err(|cause| Error::file("delete", &file.path, cause))?;
        }
        Ok(tables)
    }

    /// Whether the position's tables are in memory or in the folder.
    pub(in crate::npuzzle) fn are_built(&self, position: &Position) -> bool {
        self.partition(position)
            .is_some_and(|partition| self.has(&partition))
    }

    /// Whether the position's tables are in memory, or were asked for by size.
    pub(in crate::npuzzle) fn are_loaded_or_requested(&self, position: &Position) -> bool {
        if self.size.is_some() {
            return true;
        }
        self.partition(position)
            .is_some_and(|partition| self.loaded().contains_key(&partition))
    }

    /// Whether the position has large tables that are stronger than its default ones, and that are
    /// neither built nor ruled out by a choice of size.
    pub(crate) fn large_would_help(&self, position: &Position) -> bool {
        let of_size = |size: TableSize| Partition::new(position.shape, position.blank_home, size);
        let Some(large) = of_size(TableSize::Large) else {
            return false;
        };
        self.size.is_none() && !self.has(&large) && Some(large) != of_size(TableSize::Default)
    }

    /// Roughly how long [`get`](Self::get) will take.
    pub(in crate::npuzzle) fn time_to_get(&self, position: &Position) -> Duration {
        let Some(partition) = self.partition(position) else {
            return Duration::ZERO;
        };
        if self.loaded().contains_key(&partition) {
            return Duration::ZERO;
        }
        let speed = if self.has(&partition) {
            BYTES_LOADED_PER_SECOND
        } else {
            BYTES_BUILT_PER_SECOND
        };
        Duration::from_secs_f64(partition.estimated_bytes() as f64 / speed)
    }

    /// The position's tables, if its shape has any.
    pub(in crate::npuzzle) fn get(
        &self,
        position: &Position,
        budget: &Budget,
    ) -> Stoppable<Option<Arc<PatternSet>>> {
        match self.partition(position) {
            Some(partition) => Ok(Some(self.load(&partition, false, budget)?)),
            None => Ok(None),
        }
    }

    fn folder(&self) -> Option<&Path> {
        self.store.folder.as_deref()
    }

    /// The folder's files whose names are wanted, sorted.
    fn files(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<TableFile>> {
        match self.folder() {
            Some(folder) => files_in(folder, is_wanted),
            None => Ok(Vec::new()),
        }
    }

    fn loaded(&self) -> MutexGuard<'_, LoadedSets> {
        let loaded = self.store.loaded.lock();
        loaded.unwrap_or_else(PoisonError::into_inner)
    }

    /// The partition of the size that was asked for, or else of the largest size that is there.
    fn partition(&self, position: &Position) -> Option<Partition> {
        let of_size = |size: TableSize| Partition::new(position.shape, position.blank_home, size);
        if let Some(size) = self.size {
            return of_size(size);
        }
        let large = of_size(TableSize::Large)?;
        if self.has(&large) {
            return Some(large);
        }
        of_size(TableSize::Default)
    }

    /// A folder that cannot be read counts as empty. Its fault is reported when a table is saved.
    fn has(&self, partition: &Partition) -> bool {
        if self.loaded().contains_key(partition) {
            return true;
        }
        let Some(folder) = self.folder() else {
            return false;
        };
        let is_on_disk = |key: TableKey| folder.join(key.file_name()).exists();
        partition.keys().all(is_on_disk)
    }

    fn load(
        &self,
        partition: &Partition,
        must_save: bool,
        budget: &Budget,
    ) -> Stoppable<Arc<PatternSet>> {
        // A thread that blocked on the lock could neither keep to its budget nor help to build.
        loop {
            // The lock is tried before the lookup, so that its holder sees every finished set. A
            // poisoned lock is held like any other.
            let lock = self.store.loading.try_lock();
            if let Some(set) = self.loaded().get(partition) {
                return Ok(Arc::clone(set));
            }
            let is_held_elsewhere = matches!(lock, Err(TryLockError::WouldBlock));
            if !is_held_elsewhere {
                let loader = TableLoader {
                    folder: self.folder(),
                    must_save,
                    budget,
                };
                let set = Arc::new(loader.load(partition)?);
                self.loaded().insert(partition.clone(), Arc::clone(&set));
                return Ok(set);
            }
            budget.check()?;
            parallel::help_or_sleep();
        }
    }
}

fn files_in(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<TableFile>> {
    let cannot_list = |cause: io::Error| Error::file("list", folder, cause);
    let entries = match folder.read_dir() {
        Ok(entries) => entries,
        // The folder is made when the first table is saved.
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        Err(cause) => return Err(cannot_list(cause)),
    };
    let mut files = Vec::new();
    for entry in entries {
        let entry = entry.map_err(cannot_list)?;
        // A name that is not Unicode is none of ours.
        if !entry.file_name().to_str().is_some_and(&is_wanted) {
            continue;
        }
        let path = entry.path();
        let bytes = match entry.metadata() {
            Ok(metadata) => metadata.len(),
            // Another process has just renamed or deleted it.
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => continue,
            Err(cause) => return Err(Error::file("read", &path, cause)),
        };
        files.push(TableFile { path, bytes });
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}
