//! Another solver's answer to an exported formula, turned back into checked solutions.

use super::cell_map;
use super::query::Query;
use crate::sat::exported::Exported;
use crate::sat::verdict::{Assignment, SolverVerdict};
use crate::towers::formats::json;
use crate::towers::{Puzzle, Solution};
use crate::{Outcome, Result, Stop};
use std::fmt;
use std::io::Read;

/// A formula that [`Solver::formula`](crate::towers::Solver::formula) wrote, read back to make
/// sense of another solver's answer.
pub struct Decoder {
    formula: Exported,
    puzzle: Puzzle,
    query: Query,
}

impl Decoder {
    /// Reads the DIMACS or iCNF file, which must still have its comments.
    pub fn read(formula: impl Read) -> Result<Self> {
        let formula = Exported::read(formula, "towers")?;
        let puzzle = json::from_comment(formula.field("puzzle")?)?;
        let query = formula.field("query")?.text.parse()?;
        Ok(Self {
            formula,
            puzzle,
            query,
        })
    }

    /// The puzzle that the formula is about.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What the formula asks.
    pub fn query(&self) -> Query {
        self.query
    }

    /// The checked solution in a solver's output, or two for [`Query::Ambiguous`]. A model that
    /// does not satisfy the formula is an error; "unsatisfiable" is taken on trust.
    pub fn decode(&self, answer: impl Read) -> Result<Outcome<Vec<Solution>>> {
        let assignment = match self.formula.answer(answer)? {
            SolverVerdict::Satisfiable(assignment) => assignment,
            SolverVerdict::Unsatisfiable => return Ok(Outcome::Impossible),
            SolverVerdict::Unknown => return Ok(Outcome::Unknown(Stop::Solver)),
        };
        let first = self.solution(cell_map::FIRST_GRID, &assignment)?;
        if self.query != Query::Ambiguous {
            return Ok(Outcome::Found(vec![first]));
        }
        let second = self.solution(cell_map::SECOND_GRID, &assignment)?;
        if first == second || first.edges() != second.edges() {
            return Err(Exported::altered());
        }
        Ok(Outcome::Found(vec![first, second]))
    }

    fn solution(&self, key: &str, assignment: &Assignment) -> Result<Solution> {
        let grid = cell_map::read(key, self.puzzle.size(), &self.formula, assignment)?;
        // The assignment satisfies the file's clauses, so a wrong grid is the file's fault.
        Solution::checked(&self.puzzle, &grid).map_err(|_| Exported::altered())
    }
}

impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder")
            .field("puzzle", &self.puzzle)
            .field("query", &self.query)
            .finish_non_exhaustive()
    }
}
