//! The store of pattern databases: in memory, and in a folder if it has one.

use super::file::{self, Identity};
use super::loader::Loader;
use super::partition::Partition;
use super::{PatternSet, TableSize};
use crate::base::outcome::{Stoppable, separate_stop};
use crate::host::parallel;
use crate::host::whole_file::DRAFT_PREFIX;
use crate::npuzzle::Board;
use crate::npuzzle::position::Position;
use crate::{Budget, Error, Result, Stop};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, TryLockError};

/// Where pattern databases are kept. Clones share what has been loaded.
///
/// The default keeps them in memory, once for the whole process.
#[derive(Clone)]
pub struct Tables {
    store: Arc<Store>,
    size: Option<TableSize>,
}

#[derive(Default)]
struct Store {
    folder: Option<PathBuf>,
    loaded: Mutex<FxHashMap<Partition, Arc<PatternSet>>>,
    /// Held while a set is loaded or built, so that threads do not repeat the work.
    working: Mutex<()>,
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
        static SHARED: LazyLock<Arc<Store>> = LazyLock::new(Arc::default);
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
    /// Tables that are saved in a folder when built, and mapped from it afterwards.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self {
            store: Arc::new(Store {
                folder: Some(folder.into()),
                ..Store::default()
            }),
            size: None,
        }
    }

    /// Uses this size, and builds it if need be. Otherwise the large tables are used only if they are there.
    #[must_use]
    pub fn size(mut self, size: TableSize) -> Self {
        self.size = Some(size);
        self
    }

    /// Builds and saves the tables for boards of this one's shape and goal, unless they are there and sound.
    /// It is an error if the shape has none, or if they do not fit the memory or the folder.
    pub fn build(&self, board: &Board, budget: &Budget) -> Result<Result<Vec<TableFile>, Stop>> {
        let partition = self.partition(&Position::of(board));
        let partition = partition.ok_or_else(|| {
            Error::input(format!(
                "a {} board has no tables: they go up to 36 cells",
                board.shape
            ))
        })?;
        // What is in memory says nothing of what is in the folder.
        if self.store.folder.is_some() {
            self.loaded().remove(&partition);
        }
        let built = separate_stop(self.load(&partition, true, &budget.started()))?;
        let names = partition
            .identities()
            .map(Identity::file_name)
            .collect_vec();
        let files = self
            .list()?
            .into_iter()
            .filter(|file| names.iter().any(|name| file.path.ends_with(name)));
        Ok(built.map(|_| files.collect()))
    }

    /// The tables in the folder.
    pub fn list(&self) -> Result<Vec<TableFile>> {
        self.files(|name| name.starts_with(file::PREFIX) && name.ends_with(file::EXTENSION))
    }

    /// Deletes the tables in the folder, and what interrupted builds have left. It gives the tables deleted.
    pub fn clear(&self) -> Result<Vec<TableFile>> {
        let tables = self.list()?;
        for file in tables
            .iter()
            .chain(&self.files(|name| name.starts_with(DRAFT_PREFIX))?)
        {
            std::fs::remove_file(&file.path)
                .map_err(|cause| Error::file("delete", &file.path, cause))?;
        }
        self.loaded().clear();
        Ok(tables)
    }

    fn files(&self, wanted: impl Fn(&str) -> bool) -> Result<Vec<TableFile>> {
        let Some(folder) = self
            .store
            .folder
            .as_deref()
            .filter(|folder| folder.exists())
        else {
            return Ok(Vec::new());
        };
        let entries = folder
            .read_dir()
            .map_err(|cause| Error::file("list", folder, cause))?
            .flatten();
        let chosen = entries.filter(|entry| entry.file_name().to_str().is_some_and(&wanted));
        let files = chosen.filter_map(|entry| {
            Some(TableFile {
                path: entry.path(),
                bytes: entry.metadata().ok()?.len(),
            })
        });
        Ok(files.sorted_by(|a, b| a.path.cmp(&b.path)).collect())
    }

    fn loaded(&self) -> std::sync::MutexGuard<'_, FxHashMap<Partition, Arc<PatternSet>>> {
        self.store
            .loaded
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn partition(&self, position: &Position) -> Option<Partition> {
        let of = |size: TableSize| Partition::new(position.shape, position.blank_home, size);
        match self.size {
            Some(size) => of(size),
            None => of(TableSize::Large)
                .filter(|large| self.has(large))
                .or_else(|| of(TableSize::Default)),
        }
    }

    fn has(&self, partition: &Partition) -> bool {
        let on_disk = |folder: &Path| {
            partition
                .identities()
                .all(|identity| folder.join(identity.file_name()).exists())
        };
        self.loaded().contains_key(partition) || self.store.folder.as_deref().is_some_and(on_disk)
    }

    /// Whether the position's tables are in memory or in the folder.
    pub(in crate::npuzzle) fn are_built(&self, position: &Position) -> bool {
        self.partition(position)
            .is_some_and(|partition| self.has(&partition))
    }

    /// Whether the position's tables are in memory, or were asked for by size.
    pub(in crate::npuzzle) fn are_loaded_or_requested(&self, position: &Position) -> bool {
        self.size.is_some()
            || self
                .partition(position)
                .is_some_and(|partition| self.loaded().contains_key(&partition))
    }

    /// The position's tables, if its shape has any.
    pub(in crate::npuzzle) fn get(
        &self,
        position: &Position,
        budget: &Budget,
    ) -> Stoppable<Option<Arc<PatternSet>>> {
        self.partition(position)
            .map(|partition| self.load(&partition, false, budget))
            .transpose()
    }

    fn load(
        &self,
        partition: &Partition,
        must_save: bool,
        budget: &Budget,
    ) -> Stoppable<Arc<PatternSet>> {
        loop {
            let working = self.store.working.try_lock();
            if let Some(set) = self.loaded().get(partition) {
                return Ok(Arc::clone(set));
            }
            if !matches!(working, Err(TryLockError::WouldBlock)) {
                let set = Arc::new(
                    Loader {
                        folder: self.store.folder.as_deref(),
                        must_save,
                        budget,
                    }
                    .load(partition)?,
                );
                self.loaded().insert(partition.clone(), Arc::clone(&set));
                return Ok(set);
            }
            budget.check()?;
            parallel::help_or_sleep();
        }
    }
}
