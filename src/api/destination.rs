//! Where the documents of a batch go: into a folder, a file each, or else into one record.

use super::batch::Batch;
use super::document::Document;
use super::record::Answer;
use super::reply::Reply;
use super::wire::as_text;
use crate::host::compared::Compared;
use crate::host::compressed::Compression;
use crate::host::files::{self, OutputFile};
use crate::{Error, Result, Stop};
use std::path::{Path, PathBuf};

as_text!(Compression);

#[derive(Clone, Copy)]
pub(super) struct Destination<'a> {
    pub folder: Option<&'a Path>,
    compression: Option<Compression>,
}

impl<'a> Destination<'a> {
    pub fn new(out_dir: &'a Option<PathBuf>) -> Self {
        Self {
            folder: out_dir.as_deref(),
            compression: None,
        }
    }

    /// A destination whose files may be compressed, which needs a folder.
    pub fn compressed(
        out_dir: &'a Option<PathBuf>,
        compression: Option<Compression>,
    ) -> Result<Self> {
        if let Some(compression) = compression
            && out_dir.is_none()
        {
            let hint = format!("a single file is compressed if its name ends in .{compression}");
            return Err(Error::input("option `compress` needs option `out_dir`").with_hint(hint));
        }
        Ok(Self {
            folder: out_dir.as_deref(),
            compression,
        })
    }

    /// Readies a batch that makes a document for each puzzle. Without a folder there can be only
    /// one.
    pub fn prepare<'b, P: Send + 'b>(self, batch: Batch<'b, P>) -> Result<Batch<'b, P>> {
        let batch = batch.read_ahead().with_file_names();
        if self.folder.is_none() && batch.may_be_several() {
            let message = "there are several puzzles, and each needs a file of its own";
            return Err(Error::input(message).with_hint("add option `out_dir=DIR`"));
        }
        self.make_folder()?;
        Ok(batch)
    }

    pub fn make_folder(self) -> Result<()> {
        match self.folder {
            Some(folder) => files::make_folder(folder),
            None => Ok(()),
        }
    }

    /// Writes the document under the puzzle's file name, or else gives it as the answer.
    pub fn deliver(self, document: Document, reply: &mut Reply<'_, '_>) -> Result<()> {
        let name = reply.label.file_name.clone();
        self.deliver_as(&name, document, reply)
    }

    pub fn deliver_as(
        self,
        name: &str,
        document: Document,
        reply: &mut Reply<'_, '_>,
    ) -> Result<()> {
        let Some(folder) = self.folder else {
            reply.send(Answer::Document(document));
            return Ok(());
        };
        let extension = document.extension();
        let path = folder.join(match self.compression {
            Some(compression) => format!("{name}.{extension}.{compression}"),
            None => format!("{name}.{extension}"),
        });
        let answer = match write(&document, &path, reply)? {
            Ok(()) => Answer::Written { path },
            Err(reason) => Answer::Unwritten { reason },
        };
        reply.send(answer);
        Ok(())
    }
}

/// Writes the file. A different formula of that name, such as another depth's, is set aside.
fn write(document: &Document, path: &Path, reply: &mut Reply<'_, '_>) -> Result<Result<(), Stop>> {
    let failure = |cause| Error::file("write", path, cause);
    let mut file = OutputFile::create_for(path, Some(document.extension()))?;
    let mut compared = Compared::new(
        &mut file,
        if document.is_formula() {
            Some(path)
        } else {
            None
        },
    );
    if let Err(stop) = document.write(&mut compared).map_err(failure)? {
        return Ok(Err(stop));
    }
    if compared.differs_from_old_file() {
        let kept = files::unused_name(path);
        std::fs::rename(path, &kept).map_err(|cause| Error::file("set aside", path, cause))?;
        reply.warn(format!(
            "{} held another formula, which is now {}",
            path.display(),
            kept.display()
        ));
    }
    file.commit().map(Ok)
}
