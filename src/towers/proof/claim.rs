//! A claim, its formula, and its comments.
//!
//! A stored proof is verified by making its formula again. So the clauses that [`TowersClaim`]
//! writes for given comments, and their order, must never change.

use crate::base::outcome::Stoppable;
use crate::base::schema::Versioned;
use crate::sat::Options;
use crate::sat::backend::Branching;
use crate::sat::cnf::{Cnf, Lit};
use crate::sat::proof::{self, Statement};
use crate::towers::cost::Cost;
use crate::towers::encodings::{Counts, Encoding, GridFormula};
use crate::towers::{Objective, Optimum, Puzzle, Quantity, Solution};
use crate::{Budget, Stats};
use itertools::Itertools;

pub(crate) struct TowersClaim {
    pub puzzle: Puzzle,
    pub encoding: Encoding,
    pub evidence: Evidence,
}

/// The answers to a question, which are claimed to be all, or the best.
pub(crate) enum Evidence {
    /// Every solution.
    Solutions(Vec<Solution>),
    /// A list of expressions, and a solution for each different list of their values.
    Values(String, Vec<Solution>),
    /// Two solutions for each set of counts that several share.
    Ambiguous(Vec<[Solution; 2]>),
    Optimum(Objective, Optimum),
}

impl TowersClaim {
    /// What the formula's first comment calls the puzzle.
    pub const KIND: &str = "towers";

    pub fn new(puzzle: &Puzzle, encoding: Encoding, evidence: Evidence) -> Self {
        Self {
            puzzle: puzzle.clone(),
            encoding,
            evidence,
        }
    }

    /// Writes the proof, if the options ask for one.
    pub fn certify(&self, options: &Options, budget: &Budget, stats: &mut Stats) -> Stoppable<()> {
        if options.proof.is_none() {
            return Ok(());
        }
        let statement = Statement {
            kind: Self::KIND,
            comments: self.comments(),
            sentence: self.sentence(),
        };
        let encode = |cnf: &mut Cnf<'_>| self.encode(cnf);
        proof::write(&statement, options, Branching::Free, budget, stats, encode)
    }

    /// The claim in words.
    pub fn sentence(&self) -> String {
        match &self.evidence {
            Evidence::Solutions(solutions) => match solutions.len() {
                0 => "the puzzle has no solution".to_owned(),
                1 => "the puzzle has exactly one solution".to_owned(),
                count => format!("the puzzle has exactly {count} solutions"),
            },
            Evidence::Values(list, witnesses) => match (one_line(list), witnesses.len()) {
                (_, 0) => "the puzzle has no solution".to_owned(),
                (list, 1) => format!("the puzzle's solutions have exactly one value of {list}"),
                (list, count) => {
                    format!("the puzzle's solutions have exactly {count} values of {list}")
                }
            },
            Evidence::Ambiguous(pairs) => match pairs.len() {
                0 => "no two grids share all their counts".to_owned(),
                1 => "exactly one set of counts is shared by several grids".to_owned(),
                count => format!("exactly {count} sets of counts are shared by several grids"),
            },
            Evidence::Optimum(objective, optimum) => {
                let (extreme, expression) = extreme_and_expression(objective);
                format!("the {extreme} of {expression} is {}", optimum.objective)
            }
        }
    }

    fn comments(&self) -> Vec<String> {
        let (claim, witnesses) = match &self.evidence {
            Evidence::Solutions(solutions) => ("solutions".to_owned(), solutions.as_slice()),
            Evidence::Values(list, witnesses) => {
                (format!("values {}", one_line(list)), witnesses.as_slice())
            }
            Evidence::Ambiguous(pairs) => ("ambiguous".to_owned(), pairs.as_flattened()),
            Evidence::Optimum(objective, optimum) => {
                let (extreme, expression) = extreme_and_expression(objective);
                let best = std::slice::from_ref(&optimum.solution);
                (format!("{extreme} {expression}"), best)
            }
        };
        let puzzle = self.puzzle.without_play();
        let mut comments = vec![
            format!("puzzle {}", Versioned::new(&puzzle, None).to_json()),
            format!("encoding {}", self.encoding),
            format!("claim {claim}"),
        ];
        for witness in witnesses {
            comments.push(format!("grid {}", witness.grid().iter().join(" ")));
        }
        comments
    }

    /// The clauses that ask for a further or a better answer.
    pub(super) fn encode(&self, cnf: &mut Cnf<'_>) -> Stoppable<()> {
        let Self {
            puzzle, encoding, ..
        } = self;
        match &self.evidence {
            Evidence::Solutions(solutions) => {
                let formula = GridFormula::new(cnf, puzzle, *encoding, Counts::Known)?;
                for solution in solutions {
                    forbid(cnf, formula.cells.of(&solution.grid()))?;
                }
            }
            Evidence::Values(list, witnesses) => {
                let quantities = Quantity::parse_list(puzzle, list)?;
                let (_, integers) =
                    GridFormula::observing(cnf, puzzle, *encoding, Counts::Known, &quantities)?;
                for witness in witnesses {
                    let mut same_values = Vec::new();
                    for (integer, quantity) in integers.iter().zip(&quantities) {
                        same_values.extend(integer.equals(quantity.value(witness.as_puzzle())?));
                    }
                    forbid(cnf, same_values)?;
                }
            }
            Evidence::Ambiguous(pairs) => {
                let one = GridFormula::new(cnf, puzzle, *encoding, Counts::All)?;
                let other = GridFormula::new(cnf, puzzle, *encoding, Counts::All)?;
                one.require_ambiguous_pair(cnf, &other);
                for [witness, _] in pairs {
                    let mut same_counts = Vec::new();
                    for count in witness.edges().clues() {
                        same_counts.extend(one.literals(puzzle.size(), count));
                    }
                    forbid(cnf, same_counts)?;
                }
            }
            Evidence::Optimum(objective, optimum) => {
                let cost = Cost::new(puzzle, objective)?;
                let better = puzzle.constrained(&cost.below(cost.sign * optimum.objective))?;
                GridFormula::new(cnf, &better, *encoding, Counts::Known)?;
            }
        }
        Ok(())
    }
}

/// Adds the blocking clause that keeps these literals from all holding.
fn forbid(cnf: &mut Cnf<'_>, literals: impl IntoIterator<Item = Lit>) -> Stoppable<()> {
    cnf.add(literals.into_iter().map(|literal| !literal));
    cnf.checkpoint()
}

fn extreme_and_expression(objective: &Objective) -> (&'static str, String) {
    match objective {
        Objective::Minimize(expression) => ("minimum", one_line(expression)),
        Objective::Maximize(expression) => ("maximum", one_line(expression)),
    }
}

fn one_line(expression: &str) -> String {
    expression.split_whitespace().join(" ")
}
