//! Where pattern databases are kept, and the commands that build, list and clear them.

use super::answer::NpuzzleAnswer;
use super::input::Family;
use crate::api::context::Context;
use crate::api::reply::Reply;
use crate::npuzzle::{TableFile, TableSize, Tables};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// Where pattern databases are kept.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Cache {
    /// The folder, which is `cache` in JSON. Without one they are kept in memory.
    #[serde(rename = "cache")]
    pub folder: Option<PathBuf>,
    /// The tables of that folder, from [`Tables::in_folder`]. With these, a program that makes many
    /// requests reads each file once. They have no JSON form.
    #[serde(skip)]
    pub shared: Option<Tables>,
}

impl Cache {
    /// The tables of this size, or else the large ones if they are built.
    pub(crate) fn tables(&self, size: Option<TableSize>) -> Tables {
        let tables = match (&self.shared, &self.folder) {
            (Some(shared), _) => shared.clone(),
            (None, Some(folder)) => Tables::in_folder(folder),
            (None, None) => Tables::default(),
        };
        match size {
            Some(size) => tables.size(size),
            None => tables,
        }
    }

    fn saved_tables(&self, size: Option<TableSize>) -> Result<Tables> {
        match self.folder {
            Some(_) => Ok(self.tables(size)),
            None => Err(Error::missing_option("cache")),
        }
    }

    pub(super) fn list(&self, context: &Context<'_, '_>) -> Result<()> {
        let tables = self.saved_tables(None)?;
        Reply::once(context, |reply| {
            let listed = |TableFile { path, bytes }| NpuzzleAnswer::Listed { path, bytes };
            reply.send_list(tables.list()?.into_iter().map(listed));
            Ok(())
        });
        Ok(())
    }

    pub(super) fn clear(&self, context: &Context<'_, '_>) -> Result<()> {
        let tables = self.saved_tables(None)?;
        Reply::once(context, |reply| {
            let cleared = |TableFile { path, bytes }| NpuzzleAnswer::Cleared { path, bytes };
            reply.send_list(tables.clear()?.into_iter().map(cleared));
            Ok(())
        });
        Ok(())
    }
}

/// The options of `tables-build`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BuildTablesOptions {
    /// The shape and the goal.
    #[serde(flatten)]
    pub family: Family,
    /// Whether to build the large tables, which searches then prefer.
    pub large: bool,
    /// Where to save them. The folder must be given.
    #[serde(flatten)]
    pub cache: Cache,
}

impl BuildTablesOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let size = if self.large {
            TableSize::Large
        } else {
            TableSize::Default
        };
        let tables = self.cache.saved_tables(Some(size))?;
        Reply::once(context, |reply| {
            let built = |TableFile { path, bytes }| NpuzzleAnswer::Built { path, bytes };
            match tables.build(&self.family.solved_board()?, &reply.budget)? {
                Ok(files) => reply.send_list(files.into_iter().map(built)),
                Err(reason) => reply.send(NpuzzleAnswer::stopped(reason, None)),
            }
            Ok(())
        });
        Ok(())
    }
}
