//! The best solution by an objective: solve, demand a better one, and solve again.
//!
//! The code works with a *cost*, which is the objective or its negation, so that less is better.

use crate::base::outcome::Stoppable;
use crate::towers::engines::ConfiguredEngine;
use crate::towers::{Objective, Optimum, Puzzle, Quantity, Solution, Solver};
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
        let ended = self.ask(|engine, stats| improve(engine, puzzle, &cost, &mut best, stats));
        self.best.clone_from(&best);
        Outcome::of(ended.map(|()| best))
    }

    /// The best solution that the last call found, if that was [`optimize`](Self::optimize).
    pub fn best(&self) -> Option<&Optimum> {
        self.best.as_ref()
    }
}

struct Cost {
    quantity: Quantity,
    /// 1 or -1: the cost is the quantity times this.
    sign: i64,
}

impl Cost {
    fn new(puzzle: &Puzzle, objective: &Objective) -> Result<Self> {
        let (text, sign) = match objective {
            Objective::Minimize(text) => (text, 1),
            Objective::Maximize(text) => (text, -1),
        };
        let quantity = Quantity::parse(puzzle, text)?;
        Ok(Self { quantity, sign })
    }

    /// No solution costs less.
    fn floor(&self) -> i64 {
        let range = self.quantity.range();
        (self.sign * range.start()).min(self.sign * range.end())
    }

    /// The constraint that the cost is less than `limit`.
    fn below(&self, limit: i64) -> String {
        let relation = if self.sign > 0 { "<" } else { ">" };
        format!("{} {relation} {}", self.quantity.text(), self.sign * limit)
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

    // Even a cost at the floor ends with a demand that fails, which is what a proof refutes.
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
