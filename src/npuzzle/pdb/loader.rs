//! Getting tables: reading those that are sound, and building and saving the rest.

use super::build::{self, build};
use super::file::{StoredTable, TableBits, TableKey};
use super::geometry::Geometry;
use super::pattern::Pattern;
use crate::base::outcome::Stoppable;
use crate::host::machine::{free_disk, free_memory};
use crate::{Budget, Error, Progress, Result, Stop};
use std::path::Path;
use std::sync::Arc;

const MEGABYTE: u64 = 1_000_000;
/// A build of this many bytes of tables is announced, and must fit, before it starts.
const LARGE_BUILD_BYTES: u64 = 64 * MEGABYTE;

pub struct TableLoader<'a> {
    pub folder: Option<&'a Path>,
    /// Whether it is an error, and not just a note, that a table cannot be saved.
    pub must_save: bool,
    pub budget: &'a Budget,
}

struct WantedTable {
    key: TableKey,
    geometry: Arc<Geometry>,
    stored: StoredTable,
}

impl TableLoader<'_> {
    /// The patterns of some keys of one shape, in order. They share the `known` geometries.
    pub fn load(mut self, keys: &[TableKey], known: Vec<Arc<Geometry>>) -> Stoppable<Vec<Pattern>> {
        let wanted = self.look_in_folder(keys, known)?;
        self.announce_large_build(&wanted)?;
        let mut patterns = Vec::new();
        for table in wanted {
            self.note_if_unusable(&table);
            let bits = match table.stored {
                StoredTable::Sound(bits) => bits,
                _ => self.build_and_save(table.key, &table.geometry)?,
            };
            patterns.push(Pattern::new(table.geometry, table.key, bits));
        }
        Ok(patterns)
    }

    fn look_in_folder(
        &self,
        keys: &[TableKey],
        mut geometries: Vec<Arc<Geometry>>,
    ) -> Result<Vec<WantedTable>, Stop> {
        let mut wanted = Vec::new();
        for &key in keys {
            let fits =
                |known: &&Arc<Geometry>| known.shape == key.shape && known.tiles == key.tiles();
            let geometry = match geometries.iter().find(fits) {
                Some(known) => Arc::clone(known),
                None => Arc::new(Geometry::new(key.shape, key.tiles(), self.budget)?),
            };
            geometries.push(Arc::clone(&geometry));
            let stored = match self.folder {
                Some(folder) => key.load(folder, geometry.table_bytes(), self.budget)?,
                None => StoredTable::Absent,
            };
            wanted.push(WantedTable {
                key,
                geometry,
                stored,
            });
        }
        Ok(wanted)
    }

    fn note_if_unusable(&self, table: &WantedTable) {
        match (&table.stored, self.folder) {
            (StoredTable::Damaged, Some(folder)) => {
                let path = folder.join(table.key.file_name());
                let path = path.display();
                self.note(&format!(
                    "{path} is old or damaged, and is being built again"
                ));
            }
            (StoredTable::Unreadable(error), _) => {
                self.note(&format!("{error}; it is being built again"));
            }
            _ => {}
        }
    }

    fn build_and_save(&mut self, key: TableKey, geometry: &Geometry) -> Stoppable<TableBits> {
        let words = build(geometry, key, self.budget)?;
        if let Some(folder) = self.folder
            && let Err(error) = key.save(folder, bytemuck::cast_slice(&words))
        {
            if self.must_save {
                return Err(error.into());
            }
            self.note(&format!("{error}; the tables are kept in memory instead"));
            // The other tables would only fail in the same way.
            self.folder = None;
        }
        Ok(TableBits::from(words))
    }

    /// Says what a large build needs, and refuses it if it cannot fit.
    fn announce_large_build(&self, wanted: &[WantedTable]) -> Result<()> {
        let mut disk = 0;
        let mut largest = 0;
        for table in wanted {
            if !matches!(table.stored, StoredTable::Sound(_)) {
                let bytes = table.geometry.table_bytes() as u64;
                disk += bytes;
                largest = bytes.max(largest);
            }
        }
        if disk < LARGE_BUILD_BYTES {
            return Ok(());
        }

        // The tables stay in memory, and are built one after another.
        let memory = disk + build::SCRATCH_ARRAYS * largest;
        let needs = format!(
            "the large {} tables need {} MB of disk, and {} MB of memory to build",
            wanted[0].key.shape,
            disk.div_ceil(MEGABYTE),
            memory.div_ceil(MEGABYTE)
        );
        let require = |resource: &str, needed: u64, free: Option<u64>| match free {
            Some(free) if free < needed => {
                let free = free / MEGABYTE;
                let message = format!("{needs}, but only {free} MB of {resource} is free");
                Err(Error::environment(message))
            }
            _ => Ok(()),
        };
        require("memory", memory, free_memory())?;
        if self.must_save
            && let Some(folder) = self.folder
        {
            require("disk", disk, free_disk(folder))?;
        }
        self.note(&needs);
        Ok(())
    }

    fn note(&self, text: &str) {
        self.budget.report(Progress::Note(text));
    }
}
