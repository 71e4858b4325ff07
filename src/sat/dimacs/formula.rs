//! Writing DIMACS and iCNF.
//!
//! The header needs the formula's size, so an encoding runs twice: once to be counted, once to be written.
//! The comments carry the puzzle and the variable map, and are all that `decode` needs.

use super::lines::{VERSION, numbers, write_line};
use crate::base::outcome::{Halt, Stoppable};
use crate::sat::cnf::{Cnf, FormulaSize, Lit};
use crate::sat::options::Options;
use crate::{Budget, Error, Result};
use std::io::{self, Write};

/// What an export says beside its clauses.
#[derive(Default)]
pub(crate) struct Annotations {
    pub comments: Vec<String>,
    /// The variables that tell two answers apart.
    pub projection: Vec<Lit>,
    /// Sets of assumptions that together cover every answer. With them the file is iCNF.
    pub cubes: Option<Vec<Vec<Lit>>>,
}

type Encode = dyn Fn(&mut Cnf<'_>) -> Stoppable<Annotations> + Send + Sync;

/// A CNF formula, ready to be written. It holds no clauses, so writing one takes little memory.
pub struct Formula {
    encode: Box<Encode>,
    options: Options,
    size: FormulaSize,
    legend: Annotations,
}

impl Formula {
    pub(crate) fn new(
        kind: &str,
        options: &Options,
        budget: &Budget,
        encode: impl Fn(&mut Cnf<'_>) -> Stoppable<Annotations> + Send + Sync + 'static,
    ) -> Stoppable<Self> {
        let mut discard = |_: &[Lit]| {};
        let mut cnf = Cnf::new(options, budget, &mut discard);
        let mut legend = encode(&mut cnf)?;
        cnf.checkpoint()?;
        let parts = format!(
            "parts amo={} cardinality={} redundant={}",
            options.at_most_one, options.cardinality, options.redundant
        );
        legend
            .comments
            .splice(0..0, [format!("ziggusat-formula {VERSION} {kind}"), parts]);
        Ok(Self {
            encode: Box::new(encode),
            options: options.clone(),
            size: cnf.size(),
            legend,
        })
    }

    /// How many variables the formula has.
    pub fn variables(&self) -> u64 {
        self.size.variables
    }

    /// How many clauses the formula has.
    pub fn clauses(&self) -> u64 {
        self.size.clauses
    }

    /// Writes DIMACS, or iCNF if cubes were asked for. Give it a buffered writer. Only a failed write stops it.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        for comment in &self.legend.comments {
            writeln!(out, "c {comment}")?;
        }
        if self.legend.cubes.is_some() {
            writeln!(out, "p inccnf")?;
        } else {
            writeln!(out, "p cnf {} {}", self.size.variables, self.size.clauses)?;
            // The model counting competition's spelling, then that of ApproxMC and older Ganak.
            for prefix in ["c p show ", "c ind "] {
                write_line(
                    out,
                    prefix,
                    self.legend.projection.iter().map(|literal| literal.0.abs()),
                )?;
            }
        }
        self.write_clauses(out)?;
        self.legend
            .cubes
            .iter()
            .flatten()
            .try_for_each(|cube| write_line(out, "a ", numbers(cube)))
    }

    fn write_clauses(&self, out: &mut impl Write) -> io::Result<()> {
        let failed = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
        let budget = Budget::default().cancel_flag(failed.clone());
        let mut status = Ok(());
        let mut sink = |clause: &[Lit]| {
            if status.is_ok() {
                status = write_line(out, "", numbers(clause));
                failed.store(status.is_err(), std::sync::atomic::Ordering::Relaxed);
            }
        };
        let encoded = (self.encode)(&mut Cnf::new(&self.options, &budget, &mut sink));
        match encoded {
            Err(Halt::Failed(error)) => Err(io::Error::other(error)),
            _ => status,
        }
    }
}

impl std::fmt::Debug for Formula {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Formula")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}

/// The number of cubes to aim for, if it is a sensible one.
pub(crate) fn cube_count(parts: usize) -> Result<usize> {
    const MOST: usize = 100_000;
    if (1..=MOST).contains(&parts) {
        Ok(parts)
    } else {
        Err(Error::input(format!(
            "the number of cubes runs from 1 to {MOST}, not {parts}"
        )))
    }
}
