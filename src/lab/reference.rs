//! The expected answer to a case: what its suite says, or else what a native search finds in time.
//!
//! The native engines share no code with the encodings or the SAT solvers.

use super::case::{Case, Expected, Subject};
use super::contestant::{ask_towers, solve_board};
use super::question::Question;
use crate::api::npuzzle::Cache;
use crate::base::outcome::Halt;
use crate::npuzzle::TableSize;
use crate::{Budget, ErrorKind, Result, npuzzle, towers};
use std::sync::OnceLock;
use std::time::Duration;

/// The native search gets the timeout of a run, but no more than this.
const LONGEST_SEARCH: Duration = Duration::from_secs(2);

/// A case and its question. The answer is looked for once, when a run first needs it.
pub(super) struct Reference<'a> {
    pub case: &'a Case,
    pub question: Question,
    cache: &'a Cache,
    expected: OnceLock<Result<Option<Expected>>>,
}

impl<'a> Reference<'a> {
    pub fn new(case: &'a Case, query: Question, cache: &'a Cache) -> Self {
        Self {
            case,
            question: case.subject.question(query),
            cache,
            expected: OnceLock::new(),
        }
    }

    pub fn expected(&self, budget: &Budget) -> Result<Option<Expected>> {
        match self.case.stated_answer(self.question) {
            Some(stated) => Ok(Some(stated)),
            None => self.expected.get_or_init(|| self.search(budget)).clone(),
        }
    }

    fn search(&self, budget: &Budget) -> Result<Option<Expected>> {
        let timeout = budget.time_allowed().unwrap_or(LONGEST_SEARCH);
        let budget = budget.clone().timeout(timeout.min(LONGEST_SEARCH));
        let finding = match &self.case.subject {
            Subject::Towers(puzzle) => {
                let solver = towers::Solver::default().engine(towers::Engine::Native);
                ask_towers(&mut solver.budget(budget), puzzle, self.question)
            }
            Subject::Npuzzle(board) => {
                let solver = npuzzle::Solver::default().engine(npuzzle::Engine::Idastar);
                let tables = self.cache.tables(Some(TableSize::Default));
                solve_board(&mut solver.tables(tables).budget(budget), board)
            }
            Subject::Formula(_) => Ok(None),
        };
        match finding {
            Ok(finding) => Ok(finding.map(|finding| Expected {
                finding,
                source: "native",
            })),
            Err(Halt::Stopped(_)) => Ok(None),
            // The puzzle is not one for this engine.
            Err(Halt::Failed(error)) if error.kind() == ErrorKind::Input => Ok(None),
            Err(Halt::Failed(error)) => Err(error),
        }
    }
}
