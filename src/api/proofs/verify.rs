//! `verify`.

use super::answer::{ProofAnswer, ProvedClaim};
use super::folder::{self, ProofFiles};
use crate::api::batch::Batch;
use crate::api::context::Context;
use crate::api::memory::with_memory_share;
use crate::base::outcome::{Halt, Stoppable};
use crate::host::compressed;
use crate::npuzzle::proof::PlanClaim;
use crate::sat::ProofFormat;
use crate::sat::proof::StatedFormula;
use crate::towers::proof::TowersClaim;
use crate::{Budget, Error, Result, Shard};
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::path::{Path, PathBuf};

/// A command about proofs, with its options.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ProofRequest {
    /// Checks each proof in a folder: its witnesses, its formula and its refutation.
    Verify(VerifyOptions),
}

/// The options of `verify`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// The folder. It must be given.
    pub folder: Option<PathBuf>,
    /// Checks only this part of the proofs.
    pub shard: Option<Shard>,
}

impl ProofRequest {
    pub(in crate::api) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        match self {
            Self::Verify(options) => options.run(context),
        }
    }
}

impl VerifyOptions {
    fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        let Some(folder) = &self.folder else {
            return Err(Error::missing_option("folder"));
        };
        let proofs = folder::list(folder)?;
        if proofs.is_empty() {
            let message = format!("there is no proof in {}", folder.display());
            return Err(Error::input(message).with_hint(
                "a proof is NAME.cnf with NAME.drat or NAME.lrat, from option `proof`",
            ));
        }
        let batch = Batch::numbers(proofs.len() as u64).with_shard(self.shard);
        let budget = with_memory_share(&context.budget, batch.jobs_at_once(context));
        batch.run(&context.with_budget(budget), &|index, reply| {
            let (id, files) = &proofs[index as usize];
            reply.label.id = id.clone();
            reply.label.is_named = true;
            reply.send(answer(files, &reply.budget));
            Ok(())
        });
        Ok(())
    }
}

fn answer(files: &ProofFiles, budget: &Budget) -> ProofAnswer {
    let lone = |path: &Path, missing: &str| ProofAnswer::Rejected {
        path: path.to_owned(),
        reason: format!("{} has no {missing} beside it", path.display()),
    };
    match files {
        ProofFiles::OnlyFormula(path) => lone(path, "refutation"),
        ProofFiles::OnlyRefutation(path) => lone(path, "formula"),
        ProofFiles::Both {
            formula,
            refutation,
            format,
        } => {
            let path = refutation.clone();
            match verify(formula, refutation, *format, budget) {
                Ok((claim, reason)) => ProofAnswer::Verified {
                    path,
                    reason,
                    claim,
                },
                Err(Halt::Stopped(reason)) => ProofAnswer::Unknown { path, reason },
                Err(Halt::Failed(fault)) => ProofAnswer::Rejected {
                    path,
                    reason: fault.message().to_owned(),
                },
            }
        }
    }
}

/// What the two files prove, and the same in words.
fn verify(
    formula: &Path,
    refutation: &Path,
    format: ProofFormat,
    budget: &Budget,
) -> Stoppable<(ProvedClaim, String)> {
    let (stated, proved) = read_file(formula, |source| {
        let stated = StatedFormula::read(source, budget)?;
        let proved = verify_claim(&stated, budget)?;
        Ok((stated, proved))
    })?;
    read_file(refutation, |source| {
        stated.check_refutation(format, source, budget)
    })?;
    // Any formula can be given the first line of version 1, so that must never count as verified.
    let Some(proved) = proved else {
        let message = format!(
            "the refutation is sound, but {} names no puzzle, so it proves no claim; \
             write the proof again with this release",
            formula.display()
        );
        return Err(Error::input(message).into());
    };
    Ok(proved)
}

/// What a refutation of the formula would prove, unless it names no puzzle.
fn verify_claim(
    formula: &StatedFormula,
    budget: &Budget,
) -> Stoppable<Option<(ProvedClaim, String)>> {
    match formula.kind() {
        None => Ok(None),
        Some(TowersClaim::KIND) => {
            let claim = TowersClaim::verified(formula, budget)?;
            let sentence = claim.sentence();
            Ok(Some((ProvedClaim::of_towers(claim), sentence)))
        }
        Some(PlanClaim::KIND) => {
            let claim = PlanClaim::verified(formula, budget)?;
            let sentence = claim.sentence();
            Ok(Some((ProvedClaim::of_plan(claim), sentence)))
        }
        Some(_) => Err(Error::input("the first line names no known kind of puzzle").into()),
    }
}

/// Runs `read` on a file's unpacked bytes. An error names the file.
fn read_file<T>(path: &Path, read: impl FnOnce(&mut dyn Read) -> Stoppable<T>) -> Stoppable<T> {
    // Opening a pipe could wait for ever.
    if !path.is_file() {
        return Err(Error::file("read", path, "it is not a plain file").into());
    }
    match read(&mut compressed::open(path)?) {
        Err(Halt::Failed(fault)) => {
            let name = path.display().to_string();
            Err(fault.located(Some(&name), None).into())
        }
        ended => ended,
    }
}
