//! Writing what CaDiCaL learns and forgets as DRAT or LRAT in text.
//!
//! CaDiCaL gives out ids to the clauses that it derives while it is still loading the formula, so
//! its ids are not LRAT's numbers. There the formula's clauses are numbered from 1 in the order of
//! the file, and the derived ones follow without a gap.

use crate::sat::dimacs::lines::write_line;
use crate::sat::proof::ProofFormat;
use crate::{Error, Result, WholeFile};
use rustc_hash::FxHashMap;
use std::io::{self, Write};

pub(super) struct StepWriter {
    file: WholeFile,
    format: ProofFormat,
    /// For LRAT, the number of each clause that CaDiCaL has, by its id.
    numbers: FxHashMap<i64, usize>,
    last_original: usize,
    last_derived: usize,
    /// A tracer cannot fail, so the first failed write is kept until `finish`.
    written: io::Result<()>,
    /// Whether the empty clause, which ends a proof, has been written.
    has_ended: bool,
}

impl StepWriter {
    /// For a formula of this many clauses, none of them empty.
    pub fn new(file: WholeFile, format: ProofFormat, clauses: usize) -> Self {
        Self {
            file,
            format,
            numbers: FxHashMap::default(),
            last_original: 0,
            last_derived: clauses,
            written: Ok(()),
            has_ended: false,
        }
    }

    /// Gives the file back, once CaDiCaL has refuted the formula.
    pub fn finish(self) -> Result<WholeFile> {
        match self.written {
            Err(cause) => Err(self.file.failure(cause)),
            Ok(()) if self.has_ended => Ok(self.file),
            Ok(()) => Err(Error::self_check("CaDiCaL's proof lacks the empty clause")),
        }
    }

    pub fn add_original(&mut self, id: i64) {
        self.last_original += 1;
        if self.format == ProofFormat::Lrat {
            self.numbers.insert(id, self.last_original);
        }
    }

    pub fn add_derived(&mut self, id: i64, clause: &[i32], antecedents: &[i64]) {
        if !self.is_writing() {
            return;
        }
        self.has_ended = clause.is_empty();
        self.written = match self.format {
            ProofFormat::Drat => write_line(&mut self.file, "", clause.iter().copied()),
            ProofFormat::Lrat => self.write_with_hints(id, clause, antecedents),
        };
    }

    pub fn delete(&mut self, id: i64, clause: &[i32]) {
        if !self.is_writing() {
            return;
        }
        if self.format == ProofFormat::Drat {
            self.written = write_line(&mut self.file, "d ", clause.iter().copied());
        } else if let Some(number) = self.numbers.remove(&id) {
            self.written = writeln!(self.file, "{} d {number} 0", self.last_derived);
        }
    }

    fn is_writing(&self) -> bool {
        self.written.is_ok() && !self.has_ended
    }

    fn write_with_hints(&mut self, id: i64, clause: &[i32], antecedents: &[i64]) -> io::Result<()> {
        self.last_derived += 1;
        self.write_number(self.last_derived)?;
        for &literal in clause {
            self.write_number(literal)?;
        }
        self.write_number(0)?;
        for antecedent in antecedents {
            let Some(&hint) = self.numbers.get(antecedent) else {
                return Err(io::Error::other("CaDiCaL cites an unknown clause"));
            };
            self.write_number(hint)?;
        }
        self.numbers.insert(id, self.last_derived);
        self.file.write_all(b"0\n")
    }

    fn write_number(&mut self, number: impl itoa::Integer) -> io::Result<()> {
        let mut digits = itoa::Buffer::new();
        self.file.write_all(digits.format(number).as_bytes())?;
        self.file.write_all(b" ")
    }
}
