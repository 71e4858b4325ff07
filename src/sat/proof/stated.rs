//! A proof's formula as its file states it. Nothing in it is trusted.

use super::format::{BARE_VERSION, ProofFormat, STAMP, VERSION};
use super::lines::{ProofLines, check_memory, expect_end, is_comment, read_clause};
use super::{drat, lrat};
use crate::base::outcome::Stoppable;
use crate::base::words::counted;
use crate::input::{Line, Token};
use crate::sat::Options;
use crate::sat::clauses::Clauses;
use crate::sat::cnf::{Cnf, Lit};
use crate::{Budget, Error, Result, limits};
use itertools::Itertools;
use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A generous figure for a comment beside its text, and for the witness that is made from it.
const BYTES_PER_COMMENT: usize = 256;

pub(crate) struct StatedFormula {
    kind: Option<String>,
    comments: Vec<Line>,
    clauses: Clauses,
}

impl StatedFormula {
    /// Reads the comments, the header, and a clause from each further line.
    pub fn read(source: &mut dyn Read, budget: &Budget) -> Stoppable<Self> {
        let mut lines = ProofLines::new(source, budget);
        let Some(stamp) = lines.next_line()? else {
            return Err(Error::input("the file is empty").into());
        };
        let kind = read_stamp(&stamp)?;

        let mut bytes = 0;
        let mut comments = Vec::new();
        let header = loop {
            let Some(line) = lines.next_line()? else {
                return Err(Error::input("the formula ends before its header").into());
            };
            if !is_comment(&line) {
                break line;
            }
            bytes += BYTES_PER_COMMENT + line.text.len();
            check_memory(bytes, budget)?;
            comments.push(line);
        };
        let (variables, promised) = read_header(&header)?;

        let mut clauses = Clauses::default();
        while let Some(line) = lines.next_line()? {
            if clauses.count() == promised {
                let message = format!("the header promises only {}", counted(promised, "clause"));
                return Err(line.error(message).into());
            }
            let mut words = line.words();
            let clause = read_clause(&line, &mut words, variables)?;
            expect_end(words)?;
            bytes += (clause.len() + 1) * size_of::<Lit>();
            check_memory(bytes, budget)?;
            clauses.push(&clause);
        }
        if clauses.count() < promised {
            let found = clauses.count();
            let promised = counted(promised, "clause");
            let message = format!("the formula ends after {found} of its {promised}");
            return Err(Error::input(message).into());
        }
        Ok(Self {
            kind,
            comments,
            clauses,
        })
    }

    /// The kind of puzzle, unless the formula is of the version that names none.
    pub fn kind(&self) -> Option<&str> {
        self.kind.as_deref()
    }

    /// What follows the key in each comment `c KEY ...`, which may be nothing.
    pub fn fields<'a>(&'a self, key: &'a str) -> impl Iterator<Item = Token<'a>> {
        self.comments
            .iter()
            .filter_map(move |comment| value_of(key, comment))
    }

    /// What follows the key in the only comment `c KEY ...`.
    pub fn field<'a>(&'a self, key: &'a str) -> Result<Token<'a>> {
        let mut fields = self.fields(key);
        let Some(first) = fields.next() else {
            let message = format!("the formula has no comment `c {key}`");
            return Err(Error::input(message));
        };
        match fields.next() {
            Some(second) => Err(second.error(format!("this is a second comment `c {key}`"))),
            None => Ok(first),
        }
    }

    /// The named value in the only comment `c KEY NAME`.
    pub fn choice<T: FromStr<Err = Error>>(&self, key: &str) -> Result<T> {
        let name = self.field(key)?;
        let parsed = name.text.parse::<T>();
        parsed.map_err(|_| name.unexpected(&format!("a known {key}")))
    }

    /// Checks that `encode`, with the parts that the comments name, writes exactly these clauses.
    pub fn check_clauses(
        &self,
        budget: &Budget,
        encode: impl FnOnce(&mut Cnf<'_>) -> Stoppable<()>,
    ) -> Stoppable<()> {
        let parts = self.field("parts")?;
        let Some(options) = read_parts(parts.text) else {
            let expected = "`amo=NAME cardinality=NAME redundant=BOOL`";
            return Err(parts.unexpected(expected).into());
        };
        // A sink cannot fail, so the first difference stops the encoding through its budget.
        let differs = Arc::new(AtomicBool::new(false));
        let seen_by_budget = Arc::clone(&differs);
        let until_different = budget
            .clone()
            .stop_when(move || seen_by_budget.load(Relaxed));
        let mut stated = self.clauses.iter();
        let mut agreeing = 0;
        let mut compare = |clause: &[Lit]| {
            if !differs.load(Relaxed) && stated.next() == Some(clause) {
                agreeing += 1;
            } else {
                differs.store(true, Relaxed);
            }
        };
        let encoded = encode(&mut Cnf::new(&options, &until_different, &mut compare));
        if !differs.load(Relaxed) {
            encoded?;
            if agreeing == self.clauses.count() {
                return Ok(());
            }
        }
        Err(Error::input(format!(
            "the formula is not the encoding of its claim: they differ at clause {}",
            agreeing + 1
        ))
        .into())
    }

    /// Checks that the steps in `source` derive the empty clause from these clauses.
    pub fn check_refutation(
        &self,
        format: ProofFormat,
        source: &mut dyn Read,
        budget: &Budget,
    ) -> Stoppable<()> {
        let lines = ProofLines::new(source, budget);
        match format {
            ProofFormat::Drat => drat::check(&self.clauses, lines, budget),
            ProofFormat::Lrat => lrat::check(&self.clauses, lines, budget),
        }
    }
}

/// The kind of puzzle that the first line names, if its version names one.
fn read_stamp(line: &Line) -> Result<Option<String>> {
    let words = line.text.split_whitespace().take(5).collect_vec();
    match words[..] {
        ["c", STAMP, BARE_VERSION] => Ok(None),
        ["c", STAMP, VERSION, kind] => Ok(Some(kind.to_owned())),
        ["c", STAMP, version, ..] if version != VERSION && version != BARE_VERSION => Err(line
            .error(format!(
                "the proof has format version {version:.20}, \
                 and this release reads up to version {VERSION}"
            ))),
        _ => Err(line.error(format!("a proof's formula begins with `c {STAMP}`"))),
    }
}

/// The numbers of variables and of clauses.
fn read_header(line: &Line) -> Result<(usize, usize)> {
    let words = line.words().take(5).collect_vec();
    match words[..] {
        [p, cnf, variables, clauses] if p.text == "p" && cnf.text == "cnf" => {
            Ok((read_size(variables)?, read_size(clauses)?))
        }
        _ => Err(line.error("expected the header `p cnf VARIABLES CLAUSES`")),
    }
}

/// A checker takes memory for each variable, so their number has the same limit as clauses.
fn read_size(word: Token<'_>) -> Result<usize> {
    let size = word.number()?;
    if size as u64 > limits::CLAUSES {
        return Err(word.error(format!("{size} is past the limit of {}", limits::CLAUSES)));
    }
    Ok(size)
}

fn value_of<'a>(key: &str, comment: &'a Line) -> Option<Token<'a>> {
    let stated_key = comment.words().nth(1)?;
    if stated_key.text != key {
        return None;
    }
    let rest = stated_key.rest_of_line();
    Some(rest.part(rest.text[key.len()..].trim_start()))
}

fn read_parts(text: &str) -> Option<Options> {
    let (at_most_one, cardinality, redundant) = text.split_whitespace().collect_tuple()?;
    Some(Options {
        at_most_one: at_most_one.strip_prefix("amo=")?.parse().ok()?,
        cardinality: cardinality.strip_prefix("cardinality=")?.parse().ok()?,
        redundant: redundant.strip_prefix("redundant=")?.parse().ok()?,
        ..Options::default()
    })
}
