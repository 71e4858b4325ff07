//! Reading a claim from a formula's comments, and checking all of it but the refutation.

use super::claim::{Evidence, TowersClaim};
use crate::base::outcome::Stoppable;
use crate::input::Token;
use crate::sat::proof::StatedFormula;
use crate::towers::cost::Cost;
use crate::towers::formats::json;
use crate::towers::puzzle::Grid;
use crate::towers::{Objective, Optimum, Puzzle, Quantity, Solution};
use crate::{Budget, Error, Result};
use rustc_hash::FxHashSet;

/// The grids of the comments `c grid`, each of which has passed the checker.
struct StatedGrids<'a> {
    solutions: Vec<Solution>,
    /// Where each of them stands.
    places: Vec<Token<'a>>,
    budget: &'a Budget,
}

impl TowersClaim {
    /// The formula's claim, if its witnesses are different answers and its clauses are the claim's.
    pub fn verified(formula: &StatedFormula, budget: &Budget) -> Stoppable<Self> {
        let puzzle = json::from_comment(formula.field("puzzle")?)?;
        let encoding = formula.choice("encoding")?;
        let grids = StatedGrids::read(formula, &puzzle, budget)?;
        let evidence = read_evidence(formula.field("claim")?, &puzzle, grids)?;
        let claim = Self {
            puzzle,
            encoding,
            evidence,
        };
        formula.check_clauses(budget, |cnf| claim.encode(cnf))?;
        Ok(claim)
    }
}

fn read_evidence(claim: Token<'_>, puzzle: &Puzzle, grids: StatedGrids<'_>) -> Stoppable<Evidence> {
    // An error in an expression has its place in that, and not in the file.
    let in_claim = |error: Error| claim.error(error.message());
    let objective = match claim.text.split_once(' ').unwrap_or((claim.text, "")) {
        ("solutions", "") => return Ok(Evidence::Solutions(grids.into_different_grids()?)),
        ("ambiguous", "") => return Ok(Evidence::Ambiguous(grids.into_different_pairs()?)),
        ("values", list) => {
            let quantities = Quantity::parse_list(puzzle, list).map_err(in_claim)?;
            let witnesses = grids.into_different_values(&quantities)?;
            return Ok(Evidence::Values(list.to_owned(), witnesses));
        }
        ("minimum", expression) => Objective::Minimize(expression.to_owned()),
        ("maximum", expression) => Objective::Maximize(expression.to_owned()),
        _ => return Err(claim.unexpected("a known claim").into()),
    };
    let cost = Cost::new(puzzle, &objective).map_err(in_claim)?;
    let Ok([solution]) = <[Solution; 1]>::try_from(grids.solutions) else {
        return Err(claim.error("an optimum needs exactly one grid").into());
    };
    let optimum = Optimum {
        objective: cost.quantity.value(solution.as_puzzle())?,
        solution,
    };
    Ok(Evidence::Optimum(objective, optimum))
}

impl<'a> StatedGrids<'a> {
    fn read(formula: &'a StatedFormula, puzzle: &Puzzle, budget: &'a Budget) -> Stoppable<Self> {
        let mut grids = Self {
            solutions: Vec::new(),
            places: Vec::new(),
            budget,
        };
        for place in formula.fields("grid") {
            budget.check()?;
            // The checker's own error would blame an engine, and here the file is at fault.
            let Ok(solution) = Solution::checked(puzzle, &read_heights(place)?) else {
                return Err(place.error("this grid does not solve the puzzle").into());
            };
            grids.solutions.push(solution);
            grids.places.push(place);
        }
        Ok(grids)
    }

    fn into_different_grids(self) -> Stoppable<Vec<Solution>> {
        let mut seen = FxHashSet::default();
        for (solution, place) in self.solutions.iter().zip(&self.places) {
            self.budget.check()?;
            if !seen.insert(solution.grid()) {
                return Err(place.error("this grid is given twice").into());
            }
        }
        Ok(self.solutions)
    }

    fn into_different_values(self, quantities: &[Quantity]) -> Stoppable<Vec<Solution>> {
        let mut seen = FxHashSet::default();
        for (solution, place) in self.solutions.iter().zip(&self.places) {
            self.budget.check()?;
            let mut values = Vec::new();
            for quantity in quantities {
                values.push(quantity.value(solution.as_puzzle())?);
            }
            if !seen.insert(values) {
                let message = "this grid has the same values as an earlier one";
                return Err(place.error(message).into());
            }
        }
        Ok(self.solutions)
    }

    fn into_different_pairs(self) -> Stoppable<Vec<[Solution; 2]>> {
        let mut seen = FxHashSet::default();
        let mut pairs = Vec::new();
        let mut grids = self.solutions.into_iter().zip(self.places);
        while let Some((one, place)) = grids.next() {
            self.budget.check()?;
            let refuse = |message: &str| Err(place.error(message).into());
            let Some((other, _)) = grids.next() else {
                return refuse("this grid lacks the second of its pair");
            };
            if one == other {
                return refuse("this grid and the next are the same");
            }
            if one.edges() != other.edges() {
                return refuse("this grid and the next show different counts");
            }
            if !seen.insert(one.edges()) {
                return refuse("this pair shows the same counts as an earlier one");
            }
            pairs.push([one, other]);
        }
        Ok(pairs)
    }
}

/// The heights row by row, with 0 for a park.
fn read_heights(text: Token<'_>) -> Result<Grid> {
    let mut grid = Grid::new();
    for word in text.text.split_whitespace() {
        let Ok(height) = word.parse() else {
            return Err(text.part(word).unexpected("a height"));
        };
        grid.push(height);
    }
    Ok(grid)
}
