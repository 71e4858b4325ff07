//! `bench family`: listing the families, and writing one's members into a folder.

use super::manifest::Manifest;
use super::record::{FamilyAnswer, FamilyMember, FamilyRecord};
use super::registry::Family;
use crate::base::outcome::{Stoppable, separate_stop};
use crate::host::files::{self, OutputFile};
use crate::host::watched::Watched;
use crate::sat::Formula;
use crate::{Budget, Error, Result};
use serde::{Deserialize, Serialize};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

type Emit<'a> = &'a mut dyn FnMut(FamilyRecord) -> ControlFlow<()>;

/// The options of `bench family`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FamilyOptions {
    /// The family.
    pub name: Option<Family>,
    /// Lists the families instead.
    pub list: bool,
    /// How hard the formulas are, from 1, which is the default.
    pub scale: Option<usize>,
    /// Chooses the puzzle. The default is 0.
    pub seed: Option<u64>,
    /// The folder for the formulas, their description and `manifest.jsonl`. It may hold other
    /// scales, seeds and families already.
    pub out_dir: Option<PathBuf>,
}

impl FamilyOptions {
    /// The budget's timeout is for the whole request.
    pub(in crate::lab) fn run(&self, budget: &Budget, emit: Emit<'_>) -> Result<()> {
        if self.list {
            self.refuse_all_but_list()?;
            list_families(emit);
            return Ok(());
        }
        let job = self.validate()?;
        if let Err(reason) = separate_stop(job.write(&budget.started(), emit))? {
            // Nothing follows, whether or not the caller wants more.
            let _ = emit(FamilyRecord::new(
                &job.name(),
                FamilyAnswer::Unknown { reason },
            ));
        }
        Ok(())
    }

    fn refuse_all_but_list(&self) -> Result<()> {
        let asks_for_formulas = self.name.is_some()
            || self.scale.is_some()
            || self.seed.is_some()
            || self.out_dir.is_some();
        if asks_for_formulas {
            return Err(Error::input(
                "option `list` writes no formulas, so it takes no name, scale, seed or folder",
            ));
        }
        Ok(())
    }

    fn validate(&self) -> Result<FamilyJob<'_>> {
        let Some(family) = self.name else {
            return Err(
                Error::input("give the name of a family").with_hint("option `list` shows them")
            );
        };
        let Some(folder) = &self.out_dir else {
            return Err(Error::input("a family is written into a folder")
                .with_hint("add option `out_dir=DIR`"));
        };
        let scale = self.scale.unwrap_or(1);
        let max_scale = family.definition().max_scale;
        if !(1..=max_scale).contains(&scale) {
            return Err(Error::input(format!(
                "the scale of {family} runs from 1 to {max_scale}, not {scale}"
            )));
        }
        Ok(FamilyJob {
            family,
            scale,
            seed: self.seed.unwrap_or(0),
            folder,
        })
    }
}

fn list_families(emit: Emit<'_>) {
    for &family in Family::ALL {
        let definition = family.definition();
        let answer = FamilyAnswer::Listed {
            name: family,
            max_scale: definition.max_scale,
            summary: definition.summary,
        };
        if emit(FamilyRecord::new(family.name(), answer)).is_break() {
            break;
        }
    }
}

struct FamilyJob<'a> {
    family: Family,
    scale: usize,
    seed: u64,
    folder: &'a Path,
}

impl FamilyJob<'_> {
    fn name(&self) -> String {
        format!("{}-scale{}-seed{}", self.family, self.scale, self.seed)
    }

    /// A formula enters the manifest once its file is whole.
    fn write(&self, budget: &Budget, emit: Emit<'_>) -> Stoppable<()> {
        let definition = self.family.definition();
        files::make_folder(self.folder)?;
        let mut manifest = Manifest::read(self.folder)?;
        let twins = (definition.generate)(self.scale, self.seed, budget)?;

        let page = self.folder.join(format!("{}.md", self.family));
        files::write_file(&page, |out| {
            out.write_all(definition.description.as_bytes())
        })?;
        for (expected, formula) in [("sat", twins.satisfiable), ("unsat", twins.unsatisfiable)] {
            let id = format!("{}-{expected}", self.name());
            let member = FamilyMember {
                file: format!("{id}.cnf.xz"),
                expected,
                family: self.family,
                scale: self.scale,
                seed: self.seed,
                variables: formula.variables(),
                clauses: formula.clauses(),
            };
            let path = self.folder.join(&member.file);
            write_formula(&formula, &path, budget)?;
            manifest.add(&member)?;
            if emit(FamilyRecord::new(
                &id,
                FamilyAnswer::Written { path, member },
            ))
            .is_break()
            {
                break;
            }
        }
        Ok(())
    }
}

fn write_formula(formula: &Formula, path: &Path, budget: &Budget) -> Stoppable<()> {
    let mut file = OutputFile::create(path)?;
    let mut watched = Watched::new(&mut file, budget);
    let written = formula.write(&mut watched);
    watched.stop()?;
    written.map_err(|cause| Error::file("write", path, cause))?;
    Ok(file.commit()?)
}
