//! Which pattern databases a board gets, and the public calls that build, list and clear them.

use super::file::{TableKey, is_table_name};
use super::partition::{MAX_CELLS, Partition, TableSize, may_have_others};
use super::pattern_set::PatternSet;
use super::store::{TableStore, keys_of};
use crate::base::outcome::{Stoppable, separate_stop};
use crate::host::whole_file::DRAFT_PREFIX;
use crate::npuzzle::board::Board;
use crate::npuzzle::position::Position;
use crate::{Budget, Error, Progress, Result, Stop};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

/// Where pattern databases are kept. Clones share what has been loaded.
///
/// The default keeps them in memory, once for the whole process.
#[derive(Clone)]
pub struct Tables {
    store: Arc<TableStore>,
    size: Option<TableSize>,
}

/// Which of a position's partitions a search looks up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::npuzzle) enum Partitions {
    First,
    All,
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
            .field("folder", &self.store.folder())
            .field("size", &self.size)
            .finish()
    }
}

impl Tables {
    /// Tables that are saved in a folder when built, and read from it afterwards.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self {
            store: Arc::new(TableStore::in_folder(folder.into())),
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
    /// and sound. It is an error if the shape has none, if the goal is partial, or if they do not
    /// fit the memory or the folder.
    pub fn build(&self, board: &Board, budget: &Budget) -> Result<Result<Vec<TableFile>, Stop>> {
        if board.has_partial_goal() {
            let message = "a partial goal has no tables to save: each search builds its own";
            return Err(Error::out_of_reach(message));
        }
        let Some(partition) = self.partition(&Position::of(board)) else {
            let shape = board.shape;
            let message = format!("a {shape} board has no tables: they go up to {MAX_CELLS} cells");
            return Err(Error::out_of_reach(message));
        };
        let partitions = with_others(partition);
        let keys = keys_of(&partitions);
        // A table that is in memory may have gone from the folder since, so it is loaded afresh.
        if self.store.folder().is_some() {
            self.store.forget(|key| keys.contains(key));
        }
        if let Err(why) = separate_stop(self.store.load(&partitions, true, &budget.started()))? {
            return Ok(Err(why));
        }
        let names: Vec<String> = keys.into_iter().map(TableKey::file_name).collect();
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
        self.store.forget(|_| true);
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
            .is_some_and(|partition| self.store.has(&partition))
    }

    /// Whether the position's tables are in memory, or were asked for by size.
    pub(in crate::npuzzle) fn are_loaded_or_requested(&self, position: &Position) -> bool {
        if self.size.is_some() {
            return true;
        }
        self.partition(position)
            .is_some_and(|partition| self.store.missing_keys(&[partition]).is_empty())
    }

    /// Whether the position has large tables that are stronger than its default ones, and that are
    /// neither all built nor ruled out by a choice of size.
    pub(crate) fn large_would_help(&self, position: &Position) -> bool {
        let of_size = |size: TableSize| Partition::new(position.shape, position.blank_home, size);
        let Some(large) = of_size(TableSize::Large) else {
            return false;
        };
        if self.size.is_some() || Some(&large) == of_size(TableSize::Default).as_ref() {
            return false;
        }
        !with_others(large)
            .iter()
            .all(|partition| self.store.has(partition))
    }

    /// Whether [`get_sets`](Self::get_sets) would have to load or build more for all partitions
    /// than for the first.
    pub(in crate::npuzzle) fn has_more_to_load(&self, position: &Position) -> bool {
        if !may_have_others(position.shape) {
            return false;
        }
        let missing = |which| {
            self.store
                .missing_keys(&self.partitions(position, which))
                .len()
        };
        missing(Partitions::All) > missing(Partitions::First)
    }

    /// Roughly how long [`get_sets`](Self::get_sets) will take.
    pub(in crate::npuzzle) fn time_to_get(
        &self,
        position: &Position,
        which: Partitions,
    ) -> Duration {
        self.store.time_to_load(&self.partitions(position, which))
    }

    /// The tables of the position's first partition, if its shape has any.
    pub(in crate::npuzzle) fn get(
        &self,
        position: &Position,
        budget: &Budget,
    ) -> Stoppable<Option<Arc<PatternSet>>> {
        Ok(self.get_sets(position, Partitions::First, budget)?.pop())
    }

    /// A set of tables for each of the position's partitions, or only for the first if the others
    /// would not fit the memory.
    pub(in crate::npuzzle) fn get_sets(
        &self,
        position: &Position,
        which: Partitions,
        budget: &Budget,
    ) -> Stoppable<Vec<Arc<PatternSet>>> {
        let mut partitions = self.partitions(position, which);
        if partitions.len() > 1 && !self.store.has_memory_for(&partitions) {
            let note = "the large tables do not all fit the memory, so the search uses fewer";
            budget.report(Progress::Note(note));
            partitions.truncate(1);
        }
        self.store.load(&partitions, false, budget)
    }

    /// A set for each picture of a partition, for tests that need several on a small board.
    #[cfg(test)]
    pub(in crate::npuzzle) fn of_pictures(
        position: &Position,
        pictures: &[&str],
    ) -> Vec<Arc<PatternSet>> {
        let tables = Self::default();
        let first = tables.partition(position).unwrap();
        let partitions: Vec<_> = pictures
            .iter()
            .map(|picture| first.redrawn(picture))
            .collect();
        tables
            .store
            .load(&partitions, false, &Budget::default())
            .unwrap()
    }

    /// The folder's files whose names are wanted, sorted.
    fn files(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<TableFile>> {
        match self.store.folder() {
            Some(folder) => files_in(folder, is_wanted),
            None => Ok(Vec::new()),
        }
    }

    /// The partition of the size that was asked for, or else of the largest size that is there.
    fn partition(&self, position: &Position) -> Option<Partition> {
        let of_size = |size: TableSize| Partition::new(position.shape, position.blank_home, size);
        if let Some(size) = self.size {
            return of_size(size);
        }
        let large = of_size(TableSize::Large)?;
        if self.store.has(&large) {
            return Some(large);
        }
        of_size(TableSize::Default)
    }

    /// Unless a size was asked for, the other partitions count only if their tables are there.
    fn partitions(&self, position: &Position, which: Partitions) -> Vec<Partition> {
        let Some(first) = self.partition(position) else {
            return Vec::new();
        };
        if which == Partitions::First {
            return vec![first];
        }
        let mut others = first.others();
        others.retain(|other| self.size.is_some() || self.store.has(other));
        [vec![first], others].concat()
    }
}

fn with_others(first: Partition) -> Vec<Partition> {
    let others = first.others();
    [vec![first], others].concat()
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::npuzzle::Goal;

    #[test]
    fn a_search_uses_those_large_partitions_whose_files_are_there() {
        let folder = tempfile::tempdir().unwrap();
        let tables = Tables::in_folder(folder.path());
        let position = Position::of(&Board::solved(5, 5, &Goal::BlankLast).unwrap());
        let of_size = |size| Partition::new(position.shape, position.blank_home, size).unwrap();
        let used = || tables.partitions(&position, Partitions::All);
        assert_eq!(used(), [of_size(TableSize::Default)]);

        let large = with_others(of_size(TableSize::Large));
        for count in 1..=large.len() {
            assert!(tables.large_would_help(&position));
            for key in large[count - 1].keys() {
                assert_eq!(key.tiles(), 6);
                std::fs::write(folder.path().join(key.file_name()), "").unwrap();
            }
            assert_eq!(used(), large[..count]);
            assert_eq!(tables.has_more_to_load(&position), count > 1);
        }
        assert!(!tables.large_would_help(&position));
        assert_eq!(tables.list().unwrap().len(), 21);
    }
}
