//! A formula for other solvers.
//!
//! The header needs the formula's size, so an encoding runs twice: once to be counted, once to be
//! written. It must give the same clauses each time. The comments carry the puzzle and the variable
//! map, and are all that `decode` needs.

use super::lines::{VERSION, write_line, write_literals};
use crate::base::outcome::{Halt, Stoppable};
use crate::sat::cnf::{Cnf, FormulaSize, Lit};
use crate::sat::options::{Options, Projection};
use crate::{Budget, Error, Result};
use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

const MAX_CUBES: usize = 100_000;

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
    annotations: Annotations,
}

impl Formula {
    /// Runs `encode` once, to count. `kind` names the puzzle.
    pub(crate) fn new(
        kind: &str,
        options: &Options,
        budget: &Budget,
        encode: impl Fn(&mut Cnf<'_>) -> Stoppable<Annotations> + Send + Sync + 'static,
    ) -> Stoppable<Self> {
        let mut discard = |_: &[Lit]| {};
        let mut cnf = Cnf::new(options, budget, &mut discard);
        let mut annotations = encode(&mut cnf)?;
        cnf.checkpoint()?;
        let stamp = format!("ziggusat-formula {VERSION} {kind}");
        let parts = format!(
            "parts amo={} cardinality={} redundant={}",
            options.at_most_one, options.cardinality, options.redundant
        );
        annotations.comments.splice(0..0, [stamp, parts]);
        Ok(Self {
            encode: Box::new(encode),
            options: options.clone(),
            size: cnf.size(),
            annotations,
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

    /// Writes DIMACS, or iCNF if cubes were asked for. Give it a buffered writer. Only a failed
    /// write stops it.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        for comment in &self.annotations.comments {
            writeln!(out, "c {comment}")?;
        }
        match &self.annotations.cubes {
            None => self.write_dimacs(out),
            Some(cubes) => self.write_icnf(cubes, out),
        }
    }

    fn write_dimacs(&self, out: &mut impl Write) -> io::Result<()> {
        let prefix = match self.options.projection {
            Projection::Show => {
                writeln!(out, "c t pmc")?;
                "c p show "
            }
            Projection::Ind => "c ind ",
        };
        writeln!(out, "p cnf {} {}", self.size.variables, self.size.clauses)?;
        let projected = self.annotations.projection.iter();
        write_line(out, prefix, projected.map(|literal| literal.0.abs()))?;
        self.write_clauses(out)
    }

    fn write_icnf(&self, cubes: &[Vec<Lit>], out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "p inccnf")?;
        self.write_clauses(out)?;
        for cube in cubes {
            write_literals(out, "a ", cube)?;
        }
        Ok(())
    }

    /// A sink cannot fail, so a failed write is kept, and stops the encoding through its budget.
    fn write_clauses(&self, out: &mut impl Write) -> io::Result<()> {
        let has_failed = Arc::new(AtomicBool::new(false));
        let budget = Budget::default().cancel_flag(Arc::clone(&has_failed));
        let mut written = Ok(());
        let mut sink = |clause: &[Lit]| {
            if written.is_ok() {
                written = write_literals(out, "", clause);
                has_failed.store(written.is_err(), Ordering::Relaxed);
            }
        };
        let mut cnf = Cnf::new(&self.options, &budget, &mut sink);
        match (self.encode)(&mut cnf) {
            Ok(_) => debug_assert_eq!(cnf.size(), self.size),
            Err(Halt::Stopped(_)) => debug_assert!(written.is_err()),
            Err(Halt::Failed(error)) => return Err(io::Error::other(error)),
        }
        written
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Formula")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}

/// The number of cubes to aim for, if it is a sensible one.
pub(crate) fn cube_count(parts: usize) -> Result<usize> {
    if (1..=MAX_CUBES).contains(&parts) {
        Ok(parts)
    } else {
        Err(Error::input(format!(
            "the number of cubes runs from 1 to {MAX_CUBES}, not {parts}"
        )))
    }
}
