//! Getting a set of tables: mapping those that are sound, and building and saving the rest.

use super::PatternSet;
use super::build::{WORKSPACE, build};
use super::file::Identity;
use super::geometry::Geometry;
use super::partition::Partition;
use super::pattern::{Bits, Pattern};
use crate::base::outcome::Stoppable;
use crate::host::machine::{free_disk, free_memory};
use crate::{Budget, Error, Progress, Result};
use std::path::Path;
use std::sync::Arc;

/// Tables of this many bytes are announced, and must fit, before they are built.
const LARGE: u64 = 64_000_000;

pub struct Loader<'a> {
    pub folder: Option<&'a Path>,
    /// Whether it is an error, and not just a note, that a table cannot be saved.
    pub must_save: bool,
    pub budget: &'a Budget,
}

impl Loader<'_> {
    pub fn load(mut self, partition: &Partition) -> Stoppable<PatternSet> {
        let mut found: Vec<(Identity, Arc<Geometry>, Option<Bits>)> = Vec::new();
        for identity in partition.identities() {
            let tiles = identity.cells.count_ones() as usize;
            let geometry = match found
                .iter()
                .find(|(_, geometry, _)| geometry.tiles == tiles)
            {
                Some((_, shared, _)) => Arc::clone(shared),
                None => Arc::new(Geometry::new(partition.shape, tiles, self.budget)?),
            };
            let bits = self
                .folder
                .and_then(|folder| identity.load(folder, geometry.table_bytes()))
                .map(Bits::Mapped);
            found.push((identity, geometry, bits));
        }
        let missing = found
            .iter()
            .filter(|(.., bits)| bits.is_none())
            .map(|(_, geometry, _)| geometry.table_bytes() as u64);
        self.announce(partition, &missing.collect::<Vec<_>>())?;
        let mut patterns = Vec::new();
        for (identity, geometry, bits) in found {
            let bits = bits.map_or_else(|| self.make(identity, &geometry), Ok)?;
            patterns.push(Pattern::new(
                geometry,
                identity.cells,
                identity.blank_home,
                bits,
            ));
        }
        Ok(PatternSet { patterns })
    }

    fn make(&mut self, identity: Identity, geometry: &Geometry) -> Stoppable<Bits> {
        if let Some(path) = self
            .folder
            .map(|folder| folder.join(identity.file_name()))
            .filter(|path| path.exists())
        {
            self.note(&format!(
                "{} is old or damaged, and is being built again",
                path.display()
            ));
        }
        let words = build(geometry, identity.cells, identity.blank_home, self.budget)?;
        match self
            .folder
            .map(|folder| identity.save(folder, bytemuck::cast_slice(&words)))
        {
            Some(Err(error)) if self.must_save => return Err(error.into()),
            Some(Err(error)) => {
                self.note(&format!("{error}; the tables are kept in memory instead"));
                self.folder = None;
            }
            _ => {}
        }
        Ok(Bits::Built(words))
    }

    /// Says what a large build needs, and refuses it if it cannot fit.
    fn announce(&self, partition: &Partition, tables: &[u64]) -> Result<()> {
        let disk: u64 = tables.iter().sum();
        if disk < LARGE {
            return Ok(());
        }
        let memory = disk + (WORKSPACE as u64 - 1) * tables.iter().max().unwrap_or(&0);
        let megabytes = |bytes: u64| bytes.div_ceil(1_000_000);
        let needs = format!(
            "the large {} tables need {} MB of disk, and {} MB of memory to build",
            partition.shape,
            megabytes(disk),
            megabytes(memory)
        );
        let free_disk = self.folder.filter(|_| self.must_save).and_then(free_disk);
        for (what, needed, free) in [("memory", memory, free_memory()), ("disk", disk, free_disk)] {
            if let Some(free) = free.filter(|&free| free < needed) {
                return Err(Error::environment(format!(
                    "{needs}, but only {} MB of {what} is free",
                    free / 1_000_000
                )));
            }
        }
        self.note(&needs);
        Ok(())
    }

    fn note(&self, text: &str) {
        self.budget.report(Progress::Note(text));
    }
}
