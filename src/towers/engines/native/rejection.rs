//! Exactly uniform solutions by rejection, which needs no count of them.
//!
//! A trial places the towers one height at a time, tallest first. The towers of one height are a
//! perfect matching of rows to columns, among the cells that propagation leaves for it. How many
//! matchings there are depends on the earlier choices, so a uniform choice among them would favour
//! grids that had few alternatives. Instead each height has a fixed *bound* on that number. The
//! trial draws a number below the bound, and takes the matching with that number or fails if there
//! is none. So a trial gives each solution with the same chance: one in the product of the bounds.
//!
//! With no clues, about one trial in 30 succeeds at size 7, in 400 at size 9 and in 10,000 at size
//! 11. Each clue lowers that, by less than it lowers the number of solutions.

use super::matchings::{Matchings, most_matchings};
use super::propagator::Propagator;
use super::state::{COLUMNS, Choice, GridState, ROWS};
use super::width::Width;
use crate::base::bits::largest;
use crate::base::outcome::Stoppable;
use crate::base::random::Random;
use crate::towers::Puzzle;
use crate::towers::line::Lane;
use crate::towers::puzzle::Grid;
use crate::{Budget, Error};
use rand::distr::{Distribution, Uniform};

/// Past this size trials are too slow and succeed too seldom to be of use.
pub const MAX_REJECTION_SIZE: usize = 13;

const TRIALS_PER_BUDGET_CHECK: u64 = 16;

/// A uniform solution, or `None` if that many trials all fail. Which solution it is does not depend
/// on how many trials it took, so a caller may give up or try again without adding bias.
pub fn draw_by_rejection(
    puzzle: &Puzzle,
    trials: u64,
    random: &mut Random,
    budget: &Budget,
) -> Stoppable<Option<Grid>> {
    match puzzle.size() {
        0..=8 => draw::<u8, 8>(puzzle, trials, random, budget),
        9..=MAX_REJECTION_SIZE => draw::<u16, 16>(puzzle, trials, random, budget),
        _ => Ok(None),
    }
}

fn draw<L: Width<W>, const W: usize>(
    puzzle: &Puzzle,
    trials: u64,
    random: &mut Random,
    budget: &Budget,
) -> Stoppable<Option<Grid>> {
    let Some(mut sampler) = RejectionSampler::<L, W>::new(puzzle) else {
        return Ok(None);
    };
    for trial in 0..trials {
        if trial.is_multiple_of(TRIALS_PER_BUDGET_CHECK) {
            budget.check()?;
        }
        if let Some(grid) = sampler.trial(random)? {
            return Ok(Some(grid));
        }
    }
    Ok(None)
}

struct RejectionSampler<L: Width<W>, const W: usize> {
    size: usize,
    propagator: Propagator<L, W>,
    /// The whole puzzle, propagated.
    root: GridState<L, W>,
    /// Tallest first. The parks have none: they are the cells that are left.
    layers: Vec<Layer>,
}

/// The towers of one height.
struct Layer {
    symbol: usize,
    /// They never have more matchings than this.
    bound: u64,
    /// The numbers below the bound.
    ranks: Uniform<u64>,
    matchings: Matchings,
}

impl<L: Width<W>, const W: usize> RejectionSampler<L, W> {
    /// Gives `None` if it finds that the puzzle has no solution.
    fn new(puzzle: &Puzzle) -> Option<Self> {
        let size = puzzle.size();
        let mut propagator = Propagator::<L, W>::new(puzzle);
        let mut root = propagator.start(puzzle);
        if !propagator.propagate(&mut root) {
            return None;
        }
        let mut layers = Vec::new();
        for height in (1..=puzzle.tallest()).rev() {
            let symbol = height - puzzle.rules().lowest();
            let mut matchings = Matchings::new(size);
            let bound = if height == puzzle.tallest() {
                // Nothing is chosen before these, so their number is always the same.
                matchings.load(&cells_for(symbol, &root, size)[..size]);
                matchings.count()
            } else {
                let free_cells = height + puzzle.rules().parks;
                let bound_along = |axis: usize| {
                    let lines = root.lines[axis][..size].iter();
                    most_matchings(
                        lines.map(|line| most_options(&line[..size], symbol, free_cells)),
                    )
                };
                bound_along(ROWS).min(bound_along(COLUMNS))
            };
            // With a bound of 0 there is nothing to draw, and no place for these towers.
            let ranks = Uniform::new(0, bound).ok()?;
            layers.push(Layer {
                symbol,
                bound,
                ranks,
                matchings,
            });
        }
        Some(Self {
            size,
            propagator,
            root,
            layers,
        })
    }

    fn trial(&mut self, random: &mut Random) -> Stoppable<Option<Grid>> {
        let mut state = self.root;
        for layer in &mut self.layers {
            let graph = cells_for(layer.symbol, &state, self.size);
            layer.matchings.load(&graph[..self.size]);
            if layer.matchings.count() > layer.bound {
                return Err(Error::self_check("a draw would not have been uniform").into());
            }
            let rank = layer.ranks.sample(random);
            if rank >= layer.matchings.count() {
                return Ok(None);
            }
            layer.matchings.visit_nth(rank, |row, column| {
                state.keep(Choice {
                    row,
                    column,
                    symbols: 1 << layer.symbol,
                });
            });
            if !self.propagator.propagate(&mut state) {
                return Ok(None);
            }
        }
        let mut grid = Grid::new();
        self.propagator.read(&state, &mut grid);
        Ok(Some(grid))
    }
}

/// For each row, the columns whose cells can hold the symbol.
fn cells_for<L: Lane, const W: usize>(
    symbol: usize,
    state: &GridState<L, W>,
    size: usize,
) -> [u32; W] {
    let mut graph = [0; W];
    for (row, columns) in graph[..size].iter_mut().enumerate() {
        for column in 0..size {
            *columns |= ((state.cell(row, column) >> symbol) & 1) << column;
        }
    }
    graph
}

/// The most cells of a line that can hold the symbol once the taller towers stand, which leave
/// `free_cells`. Those include every cell that is certain to be shorter.
fn most_options<L: Lane>(line: &[L], symbol: usize, free_cells: usize) -> usize {
    let mut allowing = 0;
    let mut shorter = 0;
    for &cell in line {
        let symbols: u32 = cell.into();
        allowing += usize::from(((symbols >> symbol) & 1) == 1);
        shorter += usize::from(largest(symbols) < symbol);
    }
    allowing.min(free_cells.saturating_sub(shorter))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random;
    use crate::towers::{Engine, Solver};
    use std::collections::HashMap;
    use std::ops::ControlFlow;

    const DRAWS_PER_SOLUTION: usize = 10;

    /// A count of 0 for each solution that the plain engine finds.
    fn no_draws(puzzle: &Puzzle) -> HashMap<Grid, usize> {
        let mut draws = HashMap::new();
        let mut solver = Solver::default().engine(Engine::Plain);
        let listed = solver.solve_all(puzzle, |solution, _| {
            draws.insert(solution.grid(), 0);
            ControlFlow::Continue(())
        });
        assert!(listed.is_ok());
        draws
    }

    #[test]
    fn draws_pass_a_chi_squared_test_under_every_variant() {
        let cases = [
            r#"{"n": 4}"#,
            r#"{"top": [2, 0, 0, 0], "left": [0, 0, 3, 0]}"#,
            r#"{"grid": [[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]}"#,
            r#"{"top": [3, 0, 0, 2, 0], "left": [0, 0, 4, 0, 0], "right": [3, 0, 0, 0, 2]}"#,
            r#"{"parks": 1, "top": [2, 0, 0, 0]}"#,
            r#"{"n": 4, "parks": 2}"#,
            r#"{"n": 4, "diagonals": true}"#,
            r#"{"n": 4, "boxes": [2, 2]}"#,
            r#"{"sums": true, "top": [7, 0, 0, 0]}"#,
        ];
        let mut random = random::stream(1, 0);
        for text in cases {
            let puzzle: Puzzle = text.parse().unwrap();
            let mut draws = no_draws(&puzzle);
            let mut sampler = RejectionSampler::<u8, 8>::new(&puzzle).unwrap();
            let mut wanted = DRAWS_PER_SOLUTION * draws.len();
            while wanted > 0 {
                if let Some(grid) = sampler.trial(&mut random).unwrap() {
                    *draws.get_mut(&grid).unwrap() += 1;
                    wanted -= 1;
                }
            }
            let expected = DRAWS_PER_SOLUTION as f64;
            let deviation = |&times: &usize| (times as f64 - expected).powi(2) / expected;
            let statistic: f64 = draws.values().map(deviation).sum();
            let freedom = (draws.len() - 1) as f64;
            let standard_deviations = (statistic - freedom).abs() / (2.0 * freedom).sqrt();
            assert!(standard_deviations < 4.0, "{statistic} for {text}");
        }
    }
}
