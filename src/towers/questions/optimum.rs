//! The best solution by an objective: solve, demand a better one, and solve again.

use crate::base::outcome::Stoppable;
use crate::sat::{Options, proof};
use crate::towers::cost::Cost;
use crate::towers::engines::ConfiguredEngine;
use crate::towers::proof::{Evidence, TowersClaim};
use crate::towers::{Objective, Optimum, Puzzle, Solution, Solver};
use crate::{Error, Outcome, Result, Stats};

/// Each demand improves on the best cost by 1, or by this fraction of all that has been gained so
/// far. A demand that cannot be met is the dearest kind, so a small range is walked without one
/// until the end, while a wide one still takes few steps.
const STEP_DIVISOR: i64 = 32;

impl Solver {
    /// A solution whose objective is proved to be the least, or the greatest. If the search is
    /// stopped, [`best`](Self::best) has the best that it had found.
    ///
    /// ```
    /// use ziggusat::towers::{Objective, Puzzle, Solver};
    ///
    /// let most_seen = Objective::Maximize("sum(top)".to_owned());
    /// let found = Solver::default().optimize(&Puzzle::new(4)?, &most_seen)?.found();
    /// assert_eq!(found.map(|optimum| optimum.objective), Some(10));
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn optimize(&mut self, puzzle: &Puzzle, objective: &Objective) -> Result<Outcome<Optimum>> {
        let cost = Cost::new(puzzle, objective)?;
        let mut best = None;
        let ended = self.ask(|engine, stats| {
            proof::check_available(engine.sat)?;
            // A demand that fails on the way is no proof of the answer.
            let without_proof = Options {
                proof: None,
                ..engine.sat.clone()
            };
            let searching = ConfiguredEngine {
                sat: &without_proof,
                budget: engine.budget.clone(),
                ..*engine
            };
            improve(&searching, puzzle, &cost, &mut best, stats)?;
            let evidence = match &best {
                Some(optimum) => Evidence::Optimum(objective.clone(), optimum.clone()),
                None => Evidence::Solutions(Vec::new()),
            };
            let claim = TowersClaim::new(puzzle, engine.encoding, evidence);
            claim.certify(engine.sat, &engine.budget, stats)
        });
        self.best.clone_from(&best);
        Outcome::of(ended.map(|()| best))
    }

    /// The best solution that the last call found, if that was [`optimize`](Self::optimize).
    pub fn best(&self) -> Option<&Optimum> {
        self.best.as_ref()
    }
}

/// Keeps the best solution so far in `best`. When this returns `Ok`, there is no better one.
fn improve(
    engine: &ConfiguredEngine<'_>,
    puzzle: &Puzzle,
    cost: &Cost,
    best: &mut Option<Optimum>,
    stats: &mut Stats,
) -> Stoppable<()> {
    let mut record = |found: &Solution| -> Result<i64> {
        let solution = Solution::checked(puzzle, &found.grid())?;
        let objective = cost.quantity.value(solution.as_puzzle())?;
        *best = Some(Optimum {
            solution,
            objective,
        });
        Ok(cost.sign * objective)
    };
    let Some(first) = engine.first_solutions(puzzle, 1, stats)?.pop() else {
        return Ok(());
    };
    let first_cost = record(&first)?;

    // Even a cost at the floor ends with a demand that fails, which checks the floor.
    let mut best_cost = first_cost;
    let mut nothing_below = None;
    while nothing_below != Some(best_cost) {
        let gap = best_cost - nothing_below.unwrap_or(cost.floor());
        let leap = ((first_cost - best_cost) / STEP_DIVISOR).min(gap / 2);
        let limit = best_cost - leap;
        let demanding = puzzle.constrained(&cost.below(limit))?;
        match engine.first_solutions(&demanding, 1, stats)?.pop() {
            Some(better) => best_cost = record(&better)?,
            None => nothing_below = Some(limit),
        }
        if nothing_below.is_some_and(|limit| best_cost < limit) {
            let message = "a solution beats a bound that was proved";
            return Err(Error::disagreement(message).into());
        }
    }
    Ok(())
}
