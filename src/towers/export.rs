//! Formulas for other solvers, and their answers back.

use super::encodings::{self, Cells, Counts, GridFormula};
use super::engines::{Job, native};
use super::formats::json;
use super::{Encoding, Engine, Puzzle, Solution, Solver};
use crate::base::named::named_enum;
use crate::base::outcome::{Stoppable, separate_stop};
use crate::base::schema::Versioned;
use crate::sat::cnf::Cnf;
use crate::sat::dimacs::{self, Annotations};
use crate::sat::exported::Exported;
use crate::sat::verdict::{Assignment, Verdict};
use crate::sat::{Formula, Options};
use crate::{Error, Outcome, Result, Stats, Stop};
use itertools::Itertools;
use std::io::Read;

named_enum! {
    /// What a formula asks.
    #[derive(Default)]
    Query, "query" {
        /// Is there a solution? Projected on the cells, there is one model for each.
        #[default]
        Solve = "solve",
        /// Is there a solution other than one that is found first and blocked?
        Unique = "unique",
        /// Are there two different solutions that show the same 4N counts?
        Ambiguous = "ambiguous",
    }
}

impl Solver {
    /// The CNF that the `sat` engine solves; with `cubes`, cut into about that many parts as iCNF.
    pub fn formula(
        &self,
        puzzle: &Puzzle,
        query: Query,
        cubes: Option<usize>,
    ) -> Result<Result<Formula, Stop>> {
        separate_stop(self.clone().work(|job, _| {
            let cubes = cubes
                .map(|parts| native::cubes(puzzle, dimacs::cube_count(parts)?, &job.budget))
                .transpose()?;
            let export = Export {
                puzzle: puzzle.clone(),
                encoding: job.encoding,
                query,
                blocked: to_block(job, puzzle, query)?,
                cubes,
            };
            Formula::new("towers", job.sat, &job.budget, move |cnf| {
                export.encode(cnf)
            })
        }))
    }

    /// The SMT-LIB that the `z3` engine solves, with `(check-sat)` at its end.
    pub fn smtlib(&self, puzzle: &Puzzle, query: Query) -> Result<Result<String, Stop>> {
        let encoding = self.encoding.unwrap_or_else(Encoding::default_smt);
        separate_stop(self.clone().work(|job, _| {
            let script = encodings::script(puzzle, encoding, job.sat.redundant, query == Query::Ambiguous)?;
            let mut lines = vec![
                format!("; ziggusat-formula {} towers\n; puzzle {}", dimacs::VERSION, Versioned::new(puzzle, None).to_json()),
                format!("; encoding {encoding}\n; query {query}\n; r1c2 is the height in row 1, column 2; a park is 0"),
                script.text.clone(),
            ];
            lines.extend(to_block(job, puzzle, query)?.map(|solution| script.blocking(&solution.rows().concat())));
            Ok(lines.join("\n") + "\n(check-sat)\n")
        }))
    }
}

/// The solution that a uniqueness query rules out.
fn to_block(job: &Job<'_>, puzzle: &Puzzle, query: Query) -> Stoppable<Option<Solution>> {
    let finder = Job {
        engine: Engine::Auto,
        encoding: Encoding::default(),
        sat: &Options::default(),
        budget: job.budget.clone(),
    };
    Ok(if query == Query::Unique {
        finder.first(puzzle, 1, &mut Stats::default())?.pop()
    } else {
        None
    })
}

struct Export {
    puzzle: Puzzle,
    encoding: Encoding,
    query: Query,
    blocked: Option<Solution>,
    cubes: Option<Vec<native::Cube>>,
}

impl Export {
    fn encode(&self, cnf: &mut Cnf<'_>) -> Stoppable<Annotations> {
        let counts = if self.query == Query::Ambiguous {
            Counts::All
        } else {
            Counts::Known
        };
        let model = GridFormula::new(cnf, &self.puzzle, self.encoding, counts)?;
        let mut legend = Annotations::default();
        legend.comments.extend([
            format!("puzzle {}", Versioned::new(&self.puzzle, None).to_json()),
            format!("encoding {}", self.encoding),
            format!("query {}", self.query),
            "map: cell ROW COLUMN HEIGHT VARIABLE, from 1; height 0 is a park".to_owned(),
        ]);
        self.describe("cell", &model.cells, &mut legend);
        if let Some(solution) = &self.blocked {
            cnf.add(model.cells.of(&solution.grid()).map(|literal| !literal));
        }
        if self.query == Query::Ambiguous {
            let other = GridFormula::new(cnf, &self.puzzle, self.encoding, counts)?;
            model.require_ambiguous_pair(cnf, &other);
            self.describe("other-cell", &other.cells, &mut legend);
        }
        legend.cubes = self.cubes.as_ref().map(|cubes| {
            let literals = |cube: &native::Cube| {
                cube.iter()
                    .map(|&(cell, height)| model.cells.has(cell, height))
                    .collect()
            };
            // Where propagation has refuted every cube, the solver still gets one to refute for itself.
            cubes
                .iter()
                .map(literals)
                .pad_using(1, |_| Vec::new())
                .collect()
        });
        Ok(legend)
    }

    fn describe(&self, key: &str, cells: &Cells, legend: &mut Annotations) {
        let size = self.puzzle.size();
        for (cell, height, literal) in cells.all() {
            legend.comments.push(format!(
                "{key} {} {} {height} {}",
                cell / size + 1,
                cell % size + 1,
                literal.0
            ));
            legend.projection.push(literal);
        }
    }
}

/// A formula that [`Solver::formula`] wrote, read back to make sense of another solver's answer.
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

    /// The checked solution in a solver's output, or two for [`Query::Ambiguous`]. A model that does not
    /// satisfy the formula is an error; "unsatisfiable" is taken on trust.
    pub fn decode(&self, answer: impl Read) -> Result<Outcome<Vec<Solution>>> {
        let model = match self.formula.answer(answer)? {
            Verdict::Satisfiable(model) => model,
            Verdict::Unsatisfiable => return Ok(Outcome::Impossible),
            Verdict::Unknown => return Ok(Outcome::Unknown(Stop::Solver)),
        };
        let keys = if self.query == Query::Ambiguous {
            &["cell", "other-cell"][..]
        } else {
            &["cell"]
        };
        let solutions: Vec<Solution> = keys
            .iter()
            .map(|key| self.solution(key, &model))
            .try_collect()?;
        match &solutions[..] {
            [one, other] if !matches!(one.clue_against(other), Some(super::Clue::Cell { .. })) => {
                Err(Exported::altered())
            }
            _ => Ok(Outcome::Found(solutions)),
        }
    }

    fn solution(&self, key: &str, model: &Assignment) -> Result<Solution> {
        let size = self.puzzle.size() as i32;
        let mut grid = vec![u8::MAX; self.puzzle.size().pow(2)];
        for [row, column, height] in self.formula.chosen(key, model)? {
            if (1..=size).contains(&row) && (1..=size).contains(&column) {
                grid[((row - 1) * size + column - 1) as usize] =
                    u8::try_from(height).unwrap_or(u8::MAX);
            }
        }
        Solution::checked(&self.puzzle, &grid).map_err(|_: Error| Exported::altered())
    }
}

impl std::fmt::Debug for Decoder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Decoder")
            .field("puzzle", &self.puzzle)
            .field("query", &self.query)
            .finish_non_exhaustive()
    }
}
