//! `solve`: one solution, all of them, or the best.

use super::answer::TowersAnswer;
use super::answer_parts::{Best, SecondSolution};
use super::input::Input;
use super::method::{Method, existence};
use super::searched::{ConflictSearch, Searched};
use crate::api::context::Context;
use crate::api::listing::Listing;
use crate::api::reply::Reply;
use crate::api::sat_options::exclusive;
use crate::towers::{Engine, Objective, Optimum, Puzzle, Solution, Solver, Uniqueness};
use crate::{Budget, Error, Outcome, Result};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// How long the search for a second solution may take.
const SECOND_SOLUTION_TIMEOUT: Duration = Duration::from_millis(100);

/// The options of `solve`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The puzzles.
    #[serde(flatten)]
    pub input: Input,
    /// How they are solved.
    #[serde(flatten)]
    pub method: Method,
    /// How many solutions to give.
    #[serde(flatten)]
    pub listing: Listing,
    /// Of the solutions that agree on these expressions, such as `top,r1c1+r1c2`, lists only one.
    pub project: Option<String>,
    /// Gives a solution in which this expression is least.
    pub minimize: Option<String>,
    /// Gives a solution in which this expression is greatest.
    pub maximize: Option<String>,
    /// How hard to look for the clues that make a puzzle impossible.
    pub why: ConflictSearch,
    /// Where one solution is asked for, whether to look briefly for a second.
    pub second: bool,
}

impl SolveOptions {
    pub(super) fn run(&self, context: &Context<'_, '_>) -> Result<()> {
        self.method.validate_listing(&self.listing)?;
        let objective = self.objective()?;
        if self.project.is_some() && !self.listing.is_wanted() {
            return Err(Error::input("option `project` is for a list of solutions")
                .with_hint("add option `all` or option `limit=K`"));
        }
        self.method
            .prepare(&self.input)?
            .run(context, &|puzzle, reply| {
                let result = if let Some((option, objective)) = &objective {
                    self.optimize(puzzle, objective, reply)
                        .map_err(|error| error.in_option(option))
                } else if let Some(list) = &self.project {
                    self.solve_projected(puzzle, list, reply)
                        .map_err(|error| error.in_option("project"))
                } else if self.listing.is_wanted() {
                    self.solve_all(puzzle, reply)
                } else {
                    self.solve_one(puzzle, reply)
                };
                self.method.solving.attribute(result)
            });
        Ok(())
    }

    /// The objective, if there is one, and the name of its option.
    fn objective(&self) -> Result<Option<(&'static str, Objective)>> {
        let (option, objective) = match (&self.minimize, &self.maximize) {
            (None, None) => return Ok(None),
            (Some(text), None) => ("minimize", Objective::Minimize(text.clone())),
            (None, Some(text)) => ("maximize", Objective::Maximize(text.clone())),
            (Some(_), Some(_)) => return Err(exclusive("minimize", "maximize")),
        };
        if let Some(listing) = self.listing.chosen() {
            let hint = "to list the optimal solutions, state the optimum with option `where`";
            return Err(exclusive(option, listing).with_hint(hint));
        }
        if self.project.is_some() {
            return Err(exclusive(option, "project"));
        }
        Ok(Some((option, objective)))
    }

    fn optimize(
        &self,
        puzzle: Puzzle,
        objective: &Objective,
        reply: &mut Reply<'_, '_>,
    ) -> Result<()> {
        let question = |solver: &mut Solver| solver.optimize(&puzzle, objective);
        let (outcome, solver) = self.method.ask(reply, question, optimum_summary)?;
        let searched = Searched::new(puzzle, &solver, reply);
        match outcome {
            Outcome::Found(optimum) => reply.send(TowersAnswer::Optimized {
                solution: optimum.solution,
                search: searched.search,
                objective: optimum.objective,
                optimal: true,
            }),
            Outcome::Impossible => searched.send_impossible(self.why, reply)?,
            Outcome::Unknown(reason) => {
                let best = solver.best().map(|best| Best::Solution {
                    solution: best.solution.clone(),
                    objective: best.objective,
                });
                reply.send(searched.unproved(reason, best));
            }
        }
        Ok(())
    }

    fn solve_one(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
        let (outcome, solver) =
            self.method
                .ask(reply, |solver| solver.solve(&puzzle), existence)?;
        let searched = Searched::new(puzzle, &solver, reply);
        match outcome {
            Outcome::Found(solution) => {
                let mut second = None;
                if self.second {
                    second = Some(self.look_for_second(&searched, &solution, &reply.budget)?);
                }
                reply.send(TowersAnswer::Solved {
                    solution,
                    search: searched.search,
                    second,
                });
            }
            Outcome::Impossible => searched.send_impossible(self.why, reply)?,
            Outcome::Unknown(reason) => reply.send(searched.unknown(reason)),
        }
        Ok(())
    }

    /// The default engine looks, so that no outside solver is run twice and no proof is written.
    fn look_for_second(
        &self,
        searched: &Searched,
        first: &Solution,
        budget: &Budget,
    ) -> Result<SecondSolution> {
        // The search starts afresh, so it could not even get as far as a slow one of its own kind.
        let is_same_search = matches!(self.method.engine(), Engine::Auto | Engine::Native);
        if is_same_search && searched.search.seconds > SECOND_SOLUTION_TIMEOUT.as_secs_f64() {
            return Ok(SecondSolution::Unknown);
        }
        let mut solver = Solver::default().budget(budget.clone().timeout(SECOND_SOLUTION_TIMEOUT));
        match solver.unique(&searched.puzzle) {
            Ok(Outcome::Found(Uniqueness::Ambiguous(..))) => Ok(SecondSolution::Found),
            Ok(Outcome::Found(Uniqueness::Unique(only))) if only == *first => {
                Ok(SecondSolution::Impossible)
            }
            Ok(Outcome::Found(Uniqueness::Unique(_)) | Outcome::Impossible) => Err(
                Error::disagreement("a second search misses the solution that the first found"),
            ),
            Ok(Outcome::Unknown(_)) => Ok(SecondSolution::Unknown),
            Err(error) if error.is_out_of_reach() => Ok(SecondSolution::Unknown),
            Err(error) => Err(error),
        }
    }

    fn solve_projected(&self, puzzle: Puzzle, list: &str, reply: &mut Reply<'_, '_>) -> Result<()> {
        let mut solver = self.method.solver(reply);
        let mut given = 0;
        let count = solver.solve_projected(&puzzle, list, |solution, values, stats| {
            let search = reply.search_so_far(stats);
            reply.send(TowersAnswer::Projected {
                solution,
                search,
                project: list.to_owned(),
                values: values.to_vec(),
            });
            given += 1;
            self.listing.after(given)
        })?;
        Searched::new(puzzle, &solver, reply).end_listing(count, self.why, reply)
    }

    fn solve_all(&self, puzzle: Puzzle, reply: &mut Reply<'_, '_>) -> Result<()> {
        let mut solver = self.method.solver(reply);
        let mut given = 0;
        let count = solver.solve_all(&puzzle, |solution, stats| {
            let search = reply.search_so_far(stats);
            reply.send(TowersAnswer::Solved {
                solution,
                search,
                second: None,
            });
            given += 1;
            self.listing.after(given)
        })?;
        Searched::new(puzzle, &solver, reply).end_listing(count, self.why, reply)
    }
}

/// Engines must agree on the optimum, but not on the solution that reaches it.
fn optimum_summary(outcome: &Outcome<Optimum>) -> Option<String> {
    match outcome {
        Outcome::Found(optimum) => Some(format!("the optimum is {}", optimum.objective)),
        other => existence(other),
    }
}
