//! Holding the SAT planner's answers against those of IDA*.

use crate::base::words::counted;
use crate::npuzzle::{Board, Solution, Solver};
use crate::{Error, Outcome, Result};
use std::collections::BTreeSet;
use std::ops::ControlFlow;

/// The plan, if IDA* finds the same length. It is unknown if IDA* is stopped.
pub(super) fn same_length(
    board: &Board,
    plan: Solution,
    mut native: Solver,
) -> Result<Outcome<Solution>> {
    let length = plan.moves().len();
    let other = match native.solve(board)? {
        Outcome::Found(other) if other.moves().len() == length => return Ok(Outcome::Found(plan)),
        Outcome::Unknown(reason) => return Ok(Outcome::Unknown(reason)),
        Outcome::Found(other) => format!("needs {}", other.moves().len()),
        Outcome::Impossible => "finds the board impossible".to_owned(),
    };
    Err(Error::disagreement(format!(
        "SAT needs {} and IDA* {other}",
        counted(length, "move")
    )))
}

/// All of the planner's shortest plans, if IDA* lists the same. It is unknown if either is stopped.
pub(super) fn same_solutions(
    board: &Board,
    planner: &mut Solver,
    mut native: Solver,
) -> Result<Outcome<Vec<Solution>>> {
    let plans = match collect(board, planner)? {
        Outcome::Found(plans) => plans,
        other => return Ok(other),
    };
    let others = match collect(board, &mut native)? {
        Outcome::Found(others) => others,
        Outcome::Impossible => Vec::new(),
        unknown => return Ok(unknown),
    };
    require_same(&spelt(&plans), &spelt(&others))?;
    Ok(Outcome::Found(plans))
}

fn collect(board: &Board, solver: &mut Solver) -> Result<Outcome<Vec<Solution>>> {
    let mut solutions = Vec::new();
    let outcome = solver.solve_all(board, |solution, _| {
        solutions.push(solution);
        ControlFlow::Continue(())
    })?;
    Ok(outcome.map(|_| solutions))
}

fn spelt(solutions: &[Solution]) -> Vec<String> {
    solutions.iter().map(Solution::to_string).collect()
}

/// It is an error unless the lists hold the same solutions, each once.
fn require_same(by_sat: &[String], by_idastar: &[String]) -> Result<()> {
    let of_sat = BTreeSet::from_iter(by_sat);
    let of_idastar = BTreeSet::from_iter(by_idastar);
    let fault = if let Some(moves) = of_sat.difference(&of_idastar).next() {
        format!("SAT lists \"{moves}\" and IDA* does not")
    } else if let Some(moves) = of_idastar.difference(&of_sat).next() {
        format!("IDA* lists \"{moves}\" and SAT does not")
    } else if by_sat.len() > of_sat.len() {
        "SAT lists a solution twice".to_owned()
    } else if by_idastar.len() > of_idastar.len() {
        "IDA* lists a solution twice".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::disagreement(fault))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_agree_in_any_order_but_not_with_a_solution_missing_or_repeated() {
        let list = |text: &str| Vec::from_iter(text.split(' ').map(str::to_owned));
        assert!(require_same(&list("LU UL"), &list("UL LU")).is_ok());
        for wrong in ["LU", "LU UL UL", "LU DR", "LU UL DR"] {
            assert!(
                require_same(&list("LU UL"), &list(wrong)).is_err(),
                "{wrong}"
            );
            assert!(
                require_same(&list(wrong), &list("LU UL")).is_err(),
                "{wrong}"
            );
        }
    }
}
