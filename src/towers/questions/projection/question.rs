//! Listing and counting solutions, of which those that agree on a list of expressions count once.

use super::listing::ProjectedListing;
use super::{sat, smt, split};
use crate::towers::engines::Engine;
use crate::towers::proof::{Evidence, TowersClaim};
use crate::towers::questions::count::Count;
use crate::towers::{Puzzle, Quantity, Solution, Solver};
use crate::{Result, Stats};
use std::ops::ControlFlow;

impl Solver {
    /// Gives `visit` one solution for each different list of values that the expressions take, with
    /// those values, in no promised order, until it breaks.
    ///
    /// `list` holds expressions between commas, in the language of [`Puzzle::constrain`]. An array
    /// stands for all its members, and a truth value is 0 or 1. An error has its place in `list`.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use ziggusat::towers::{Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new(4)?;
    /// let mut sums = Vec::new();
    /// let _count = Solver::default().solve_projected(&puzzle, "r1c1 + r1c2", |_, values, _| {
    ///     sums.push(values[0]);
    ///     ControlFlow::Continue(())
    /// })?;
    /// sums.sort();
    /// assert_eq!(sums, [3, 4, 5, 6, 7]);
    /// # Ok::<(), ziggusat::Error>(())
    /// ```
    pub fn solve_projected(
        &mut self,
        puzzle: &Puzzle,
        list: &str,
        mut visit: impl FnMut(Solution, &[i64], &Stats) -> ControlFlow<()>,
    ) -> Result<Count> {
        let ended = self.ask(|engine, stats| {
            let quantities = Quantity::parse_list(puzzle, list)?;
            let wants_proof = engine.sat.proof.is_some();
            let mut witnesses = Vec::new();
            let mut keep_and_visit = |solution: Solution, values: &[i64], stats: &Stats| {
                if wants_proof {
                    witnesses.push(solution.clone());
                }
                visit(solution, values, stats)
            };
            let mut listing = ProjectedListing {
                puzzle,
                quantities: &quantities,
                visitor: &mut keep_and_visit,
                visited: 0,
            };
            let ended = match engine.kind {
                Engine::Sat => sat::project(engine, &mut listing, stats),
                Engine::Z3 => smt::project(engine, &mut listing, stats),
                Engine::Auto | Engine::Native | Engine::Plain => {
                    split::project(engine, &mut listing, stats)
                }
            };
            // Those found before a stop count too.
            stats.solutions = listing.visited;
            let flow = ended?;
            if flow.is_continue() {
                let evidence = Evidence::Values(list.to_owned(), witnesses);
                let claim = TowersClaim::new(puzzle, engine.encoding, evidence);
                claim.certify(engine.sat, &engine.budget, stats)?;
            }
            Ok(flow)
        });
        Count::of_listing(ended, self.stats().solutions)
    }

    /// The number of answers that [`solve_projected`](Self::solve_projected) has, or
    /// [`Count::AtLeast`] the limit if there are more than that.
    pub fn count_projected(
        &mut self,
        puzzle: &Puzzle,
        list: &str,
        limit: Option<u128>,
    ) -> Result<Count> {
        let limit = limit.unwrap_or(u128::MAX);
        let mut found = 0;
        let count = self.solve_projected(puzzle, list, |_, _, _| {
            found += 1;
            if found > limit {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(match count {
            Count::AtLeast(_) => Count::AtLeast(limit),
            ended => ended,
        })
    }
}
