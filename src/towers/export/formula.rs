//! A puzzle as DIMACS or SMT-LIB. What is exported is what the engines solve.

use super::cell_map;
use super::query::Query;
use crate::base::outcome::{Stoppable, separate_stop};
use crate::base::schema::Versioned;
use crate::sat::cnf::{Cnf, Lit};
use crate::sat::dimacs::{self, Annotations};
use crate::sat::{Formula, Options};
use crate::towers::encodings::{self, Cells, Counts, Encoding, GridFormula};
use crate::towers::engines::{ConfiguredEngine, Engine, native};
use crate::towers::{Puzzle, Solution, Solver};
use crate::{Budget, Result, Stats, Stop};

impl Solver {
    /// The CNF that the `sat` engine solves; with `cubes`, cut into about that many parts as iCNF.
    pub fn formula(
        &self,
        puzzle: &Puzzle,
        query: Query,
        cubes: Option<usize>,
    ) -> Result<Result<Formula, Stop>> {
        separate_stop(self.clone().ask(|engine, _| {
            let ConfiguredEngine { sat, budget, .. } = engine;
            let cubes = match cubes {
                Some(parts) => Some(native::cubes(puzzle, dimacs::cube_count(parts)?, budget)?),
                None => None,
            };
            let export = CnfExport {
                puzzle: puzzle.clone(),
                encoding: engine.encoding,
                query,
                blocked: solution_to_block(puzzle, query, budget)?,
                cubes,
            };
            Formula::new("towers", sat, budget, move |cnf| export.encode(cnf))
        }))
    }

    /// The SMT-LIB that the `z3` engine solves, with `(check-sat)` at its end.
    pub fn smtlib(&self, puzzle: &Puzzle, query: Query) -> Result<Result<String, Stop>> {
        let encoding = self.encoding.unwrap_or_else(Encoding::default_smt);
        separate_stop(self.clone().ask(|engine, _| {
            let two_grids = query == Query::Ambiguous;
            let script = encodings::script(puzzle, encoding, engine.sat.redundant, two_grids)?;

            let mut lines = vec![format!("; ziggusat-formula {} towers", dimacs::VERSION)];
            for comment in header(puzzle, encoding, query) {
                lines.push(format!("; {comment}"));
            }
            lines.push("; r1c2 is the height in row 1, column 2; a park is 0".to_owned());
            lines.extend(script.sort.preamble());
            lines.push(script.text.clone());
            if let Some(solution) = solution_to_block(puzzle, query, &engine.budget)? {
                lines.push(script.blocking(&solution.rows().concat()));
            }
            lines.push("(check-sat)\n".to_owned());
            Ok(lines.join("\n"))
        }))
    }
}

/// The comments that say what a formula is about.
fn header(puzzle: &Puzzle, encoding: Encoding, query: Query) -> [String; 3] {
    let puzzle = puzzle.without_play();
    [
        format!("puzzle {}", Versioned::new(&puzzle, None).to_json()),
        format!("encoding {encoding}"),
        format!("query {query}"),
    ]
}

/// The solution that a uniqueness query rules out. It does not depend on the solver's choices.
fn solution_to_block(
    puzzle: &Puzzle,
    query: Query,
    budget: &Budget,
) -> Stoppable<Option<Solution>> {
    if query != Query::Unique {
        return Ok(None);
    }
    let auto = ConfiguredEngine {
        kind: Engine::Auto,
        encoding: Encoding::default(),
        sat: &Options::default(),
        budget: budget.clone(),
    };
    let mut found = auto.first_solutions(puzzle, 1, &mut Stats::default())?;
    Ok(found.pop())
}

/// All that a [`Formula`] needs to write its clauses.
struct CnfExport {
    puzzle: Puzzle,
    encoding: Encoding,
    query: Query,
    blocked: Option<Solution>,
    cubes: Option<Vec<native::Cube>>,
}

impl CnfExport {
    fn encode(&self, cnf: &mut Cnf<'_>) -> Stoppable<Annotations> {
        let size = self.puzzle.size();
        let mut annotations = Annotations::default();
        annotations
            .comments
            .extend(header(&self.puzzle, self.encoding, self.query));
        annotations.comments.push(cell_map::LEGEND.to_owned());

        let two_grids = self.query == Query::Ambiguous;
        let counts = if two_grids {
            Counts::All
        } else {
            Counts::Known
        };
        let formula = GridFormula::new(cnf, &self.puzzle, self.encoding, counts)?;
        cell_map::write(cell_map::FIRST_GRID, size, &formula.cells, &mut annotations);
        if let Some(solution) = &self.blocked {
            cnf.add(formula.cells.of(&solution.grid()).map(|literal| !literal));
        }
        if two_grids {
            let other = GridFormula::new(cnf, &self.puzzle, self.encoding, counts)?;
            formula.require_ambiguous_pair(cnf, &other);
            cell_map::write(cell_map::SECOND_GRID, size, &other.cells, &mut annotations);
        }
        if let Some(cubes) = &self.cubes {
            annotations.cubes = Some(cube_literals(cubes, &formula.cells));
        }
        Ok(annotations)
    }
}

fn cube_literals(cubes: &[native::Cube], cells: &Cells) -> Vec<Vec<Lit>> {
    // Where propagation has refuted every cube, the solver still gets one to refute for itself.
    if cubes.is_empty() {
        return vec![Vec::new()];
    }
    let literal = |&(cell, height): &(usize, usize)| cells.has(cell, height);
    cubes
        .iter()
        .map(|cube| cube.iter().map(literal).collect())
        .collect()
}
