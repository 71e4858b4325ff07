//! A stopped search never gives a wrong answer.
//!
//! Each question is asked again and again, cancelled at its first budget check, then at its second,
//! and so on until it finishes. Every answer must be "unknown" or the true one.

use crate::oracle::{self, Rows};
use itertools::{Itertools, iproduct};
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use ziggusat::sat::{self, Backend};
use ziggusat::towers::{
    Clue, Conflict, Count, Engine, Format, Hint, Objective, Puzzle, Reduction, Side, Solution,
    Solver, Standing,
};
use ziggusat::{Budget, ErrorKind, Outcome, Stats, Stop};

/// Three puzzles: with several solutions, with one, and with none.
struct Puzzles {
    ambiguous: &'static str,
    unique: &'static str,
    impossible: &'static str,
}

/// For Z3, which may be a program that has to start anew for every run.
const TINY: Puzzles = Puzzles {
    ambiguous: "2:///////",
    unique: "2:1///////",
    impossible: "2:1/1//////",
};

/// Small enough for brute force. The ambiguous one has two grids that show the same counts.
const SMALL: Puzzles = Puzzles {
    ambiguous: "4:1/2/3/2/2/3/2/1/1/2/3/2////",
    unique: "4:////1/////3/4/////",
    impossible: "4:/3///1/////3/4/////",
};

/// The plain engine, which checks the budget every 4096 steps, takes many thousands on these. A
/// SAT solver cannot settle them by unit propagation alone.
const MEDIUM: Puzzles = Puzzles {
    ambiguous: "5:2/////3/4/2//////3/3/4////2,a5b1t",
    unique: "5:3/2//////////2///3/3/2/3/4/",
    impossible: "5:3/2//2//2/////3/2///2//2/3/2/2",
};

/// The native search, which checks the budget every 64 branches, takes more than that on these,
/// and finds its first solution in fewer.
const LARGE: Puzzles = Puzzles {
    ambiguous: "9:////2/5/5/2/4/3/3/1/4/3/3////3/2/2//2/4/4/5/3//5//5/2//4/3/,\
                b2k5d5a1j3e3d2e4g5m3i",
    unique: "9:3////2/5/5/2/4/3/3/1/4/3/3////3/2/2//2/4/4/5/3//5//5/2//4/3/,\
             b2k5d5a1j3e3d2e4g5m3i",
    impossible: "9:2/4/3///3///3///3//2/3/5/5//4/5/3///3/2/2///2/3/2/3/3/4//,\
                 d1e3d5e2j7c1c5c6a5g7n3_1i1",
};

/// A puzzle and all its solutions, in sorted order.
struct Case {
    puzzle: Puzzle,
    solutions: Vec<Rows>,
}

impl Puzzles {
    fn solved_by(&self, solve: impl Fn(&Puzzle) -> Vec<Rows>) -> [Case; 3] {
        let cases = [self.ambiguous, self.unique, self.impossible].map(|text| {
            let puzzle = text.parse().unwrap();
            Case {
                solutions: solve(&puzzle),
                puzzle,
            }
        });
        let up_to_two = cases.each_ref().map(|case| case.solutions.len().min(2));
        assert_eq!(up_to_two, [2, 1, 0]);
        cases
    }
}

/// The solutions in sorted order, from an engine that is not stopped.
fn listed_by(solver: &Solver, puzzle: &Puzzle) -> Vec<Rows> {
    let (count, solutions) = list(&mut solver.clone(), puzzle);
    assert!(matches!(count, Count::Exactly(_)));
    solutions
}

fn list(solver: &mut Solver, puzzle: &Puzzle) -> (Count, Vec<Rows>) {
    let mut solutions = Vec::new();
    let keep = |solution: Solution, _: &Stats| {
        solutions.push(solution.rows());
        ControlFlow::Continue(())
    };
    let count = solver.solve_all(puzzle, keep).unwrap();
    solutions.sort();
    (count, solutions)
}

fn engine(engine: Engine) -> Solver {
    Solver::default().engine(engine)
}

fn sat_solver(backend: Backend) -> Solver {
    let mut options = sat::Options::default();
    options.backend = Some(backend);
    engine(Engine::Sat).sat(options)
}

/// Asks a question, and asserts that its answer is the true one. Gives the reason if there is no
/// answer.
type Question = fn(&mut Solver, &Case) -> Result<(), Stop>;

fn answer<T>(outcome: Outcome<T>) -> Result<Option<T>, Stop> {
    match outcome {
        Outcome::Found(answer) => Ok(Some(answer)),
        Outcome::Impossible => Ok(None),
        Outcome::Unknown(why) => Err(why),
    }
}

fn assert_exact(count: Count, case: &Case) -> Result<(), Stop> {
    if let Count::Unknown(why) = count {
        return Err(why);
    }
    assert_eq!(count, Count::Exactly(case.solutions.len() as u128));
    Ok(())
}

fn solve(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    match answer(solver.solve(&case.puzzle).unwrap())? {
        Some(solution) => assert!(case.solutions.contains(&solution.rows())),
        None => assert!(case.solutions.is_empty(), "a wrong \"impossible\""),
    }
    Ok(())
}

fn unique(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    let mut found = Vec::new();
    if let Some(uniqueness) = answer(solver.unique(&case.puzzle).unwrap())? {
        found.extend(uniqueness.solutions().map(Solution::rows));
    }
    assert_eq!(found.len(), case.solutions.len().min(2), "a wrong verdict");
    assert!(found.iter().all(|rows| case.solutions.contains(rows)));
    Ok(())
}

fn count(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    assert_exact(solver.count(&case.puzzle, None).unwrap(), case)
}

/// Under a small limit the native engine counts by listing, and not with its counter.
fn count_under_a_limit(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    assert_exact(solver.count(&case.puzzle, Some(100)).unwrap(), case)
}

fn solve_all(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    let (count, listed) = list(solver, &case.puzzle);
    assert!(listed.iter().all_unique());
    assert!(listed.iter().all(|rows| case.solutions.contains(rows)));
    assert_exact(count, case)?;
    assert_eq!(listed, case.solutions);
    Ok(())
}

fn ambiguous(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    let counts = |rows: &Rows| oracle::counts(rows, false);
    match answer(solver.ambiguous(&case.puzzle).unwrap())? {
        Some(pair) => {
            let [one, other] = pair.map(|solution| solution.rows());
            assert!(case.solutions.contains(&one) && case.solutions.contains(&other));
            assert_ne!(one, other);
            assert_eq!(counts(&one), counts(&other));
        }
        None => assert!(case.solutions.iter().map(counts).all_unique()),
    }
    Ok(())
}

/// Only for puzzles that brute force can solve.
fn conflict(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    match solver.conflict(&case.puzzle).unwrap() {
        Conflict::Unknown(why) => return Err(why),
        Conflict::Solvable => assert!(!case.solutions.is_empty()),
        Conflict::Clues(clues) => {
            let core = oracle::puzzle(case.puzzle.size(), case.puzzle.rules(), clues);
            assert_needs_every_clue(&core, case);
        }
    }
    Ok(())
}

/// Only for puzzles that brute force can solve.
fn minimize(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    match solver.minimize(&case.puzzle, None, 0) {
        Err(error) => {
            assert_eq!(error.kind(), ErrorKind::Input, "{error}");
            assert!(case.solutions.len() > 1);
        }
        Ok(outcome) => match answer(outcome)? {
            Some(minimal) => {
                assert_eq!(case.solutions.len(), 1);
                assert_needs_every_clue(&minimal, case);
            }
            None => assert!(case.solutions.is_empty(), "a wrong \"impossible\""),
        },
    }
    Ok(())
}

/// Only for puzzles that brute force can solve.
fn core(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    match answer(solver.core(&case.puzzle).unwrap())? {
        Some(core) => assert_needs_every_clue(&core, case),
        None => assert!(!case.solutions.is_empty()),
    }
    Ok(())
}

/// Only for puzzles that brute force can solve.
fn fewest(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    if case.solutions.len() != 1 {
        return Ok(());
    }
    let mut reduction = Reduction::default();
    reduction.fewest = true;
    let outcome = solver.reduce(&case.puzzle, &reduction).unwrap();
    if let Some(best) = solver.smallest() {
        assert_eq!(oracle::solutions(best), case.solutions);
    }
    let smallest = answer(outcome)?.expect("a wrong \"impossible\"");
    assert_eq!(oracle::solutions(&smallest), case.solutions);
    for fewer in case
        .puzzle
        .clues()
        .combinations(smallest.clues().count() - 1)
    {
        let part = oracle::puzzle(case.puzzle.size(), case.puzzle.rules(), fewer);
        assert!(oracle::solutions(&part).len() > 1, "a wrong \"optimal\"");
    }
    Ok(())
}

/// Only for puzzles that brute force can solve.
fn redundant(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    if case.solutions.len() != 1 {
        return Ok(());
    }
    let found = answer(solver.redundant(&case.puzzle).unwrap())?;
    let can_go =
        |&clue: &Clue| oracle::solutions(&oracle::without(&case.puzzle, clue)) == case.solutions;
    assert_eq!(found, Some(case.puzzle.clues().filter(can_go).collect()));
    Ok(())
}

/// Every clue that some solution shows, with the number of those that do.
fn true_tallies(case: &Case) -> HashMap<Clue, usize> {
    let shown = |rows| oracle::clues(rows, false);
    case.solutions.iter().flat_map(shown).counts()
}

fn candidates(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    let Some(candidates) = answer(solver.candidates(&case.puzzle).unwrap())? else {
        assert!(case.solutions.is_empty(), "a wrong \"impossible\"");
        return Ok(());
    };
    let size = case.puzzle.size();
    let mut found = HashSet::new();
    for (row, column) in iproduct!(0..size, 0..size) {
        for &height in candidates.cell(row, column) {
            found.insert(Clue::Cell {
                row,
                column,
                height,
            });
        }
    }
    for (side, index) in iproduct!(Side::ALL, 0..size) {
        for &count in candidates.count(side, index) {
            found.insert(Clue::Count { side, index, count });
        }
    }
    assert_eq!(found, true_tallies(case).into_keys().collect());
    Ok(())
}

fn tallies(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    let Some(tallies) = answer(solver.tallies(&case.puzzle).unwrap())? else {
        assert!(case.solutions.is_empty(), "a wrong \"impossible\"");
        return Ok(());
    };
    assert_eq!(tallies.solutions(), case.solutions.len() as u128);
    let candidates = tallies.candidates();
    for (clue, expected) in true_tallies(case) {
        let (value, values, numbers) = match clue {
            Clue::Cell {
                row,
                column,
                height,
            } => (
                height,
                candidates.cell(row, column),
                tallies.cell(row, column),
            ),
            Clue::Count { side, index, count } => (
                count,
                candidates.count(side, index),
                tallies.count(side, index),
            ),
            _ => unreachable!("the oracle gives only cells and counts"),
        };
        assert_eq!(
            numbers[values.binary_search(&value).unwrap()],
            expected as u128
        );
    }
    Ok(())
}

fn sample(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    let draw_one = |solution: Solution, _: &Stats| {
        assert!(case.solutions.contains(&solution.rows()));
        ControlFlow::Break(())
    };
    match solver.sample(&case.puzzle, 0, draw_one).unwrap() {
        Count::Unknown(why) => return Err(why),
        count if case.solutions.is_empty() => assert_eq!(count, Count::Exactly(0)),
        count => assert_eq!(count, Count::AtLeast(1)),
    }
    Ok(())
}

/// An expression that grids of any size from 2 have.
const EXPRESSION: &str = "r1c1 + 2 * r2c2";

fn value_of_expression(rows: &Rows) -> i64 {
    (rows[0][0] + 2 * rows[1][1]) as i64
}

fn optimize(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    let objective = Objective::Maximize(EXPRESSION.to_owned());
    let outcome = solver.optimize(&case.puzzle, &objective).unwrap();
    if let Some(best) = solver.best() {
        assert!(case.solutions.contains(&best.solution.rows()));
        assert_eq!(best.objective, value_of_expression(&best.solution.rows()));
    }
    let found = answer(outcome)?.map(|optimum| optimum.objective);
    assert_eq!(found, case.solutions.iter().map(value_of_expression).max());
    Ok(())
}

fn count_projected(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    let values = case
        .solutions
        .iter()
        .map(value_of_expression)
        .unique()
        .count();
    match solver
        .count_projected(&case.puzzle, EXPRESSION, None)
        .unwrap()
    {
        Count::Unknown(why) => return Err(why),
        count => assert_eq!(count, Count::Exactly(values as u128)),
    }
    Ok(())
}

fn query(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    let goal = Format::Prolog.write(&case.puzzle, None).unwrap();
    let count = solver.query(&goal, |_, _| ControlFlow::Continue(()));
    assert_exact(count.unwrap(), case)
}

/// Asserts that a part of the case's clues has the same solutions, and more without any one clue.
/// The puzzle with each height in turn entered in its first empty cell, and whether some solution
/// has that entry.
fn games(case: &Case) -> Vec<(Puzzle, bool)> {
    let size = case.puzzle.size();
    let (row, column) = iproduct!(0..size, 0..size)
        .find(|&(row, column)| case.puzzle.cell(row, column).is_none())
        .unwrap();
    let mut games = Vec::new();
    for height in 1..=size {
        let mut game = case.puzzle.clone();
        game.set_entry(row, column, Some(height)).unwrap();
        let is_right = case
            .solutions
            .iter()
            .any(|rows| rows[row][column] == height);
        games.push((game, is_right));
    }
    games
}

fn review(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    for (game, is_right) in games(case) {
        match answer(solver.review(&game).unwrap().standing)? {
            Some(standing) => assert_eq!(standing == Standing::RightSoFar, is_right),
            None => assert!(case.solutions.is_empty(), "a wrong \"impossible\""),
        }
    }
    Ok(())
}

fn hint(solver: &mut Solver, case: &Case) -> Result<(), Stop> {
    for (game, is_right) in games(case) {
        match answer(solver.hint(&game).unwrap())? {
            Some(Hint::Steps(_)) => assert!(is_right, "a mistake is missed"),
            Some(Hint::Mistakes(_)) => assert!(!is_right, "a right entry is called a mistake"),
            Some(other) => panic!("{other:?}"),
            None => assert!(case.solutions.is_empty(), "a wrong \"impossible\""),
        }
    }
    Ok(())
}

fn assert_needs_every_clue(part: &Puzzle, case: &Case) {
    assert_eq!(oracle::solutions(part), case.solutions);
    for clue in part.clues() {
        assert!(case.puzzle.clues().contains(&clue));
        let fewer = oracle::without(part, clue);
        assert!(oracle::solutions(&fewer).len() > case.solutions.len());
    }
}

/// Cancels the question at each of its budget checks in turn. Gives the statistics of every run
/// that ended in "unknown".
fn stop_everywhere(solver: &Solver, question: Question, case: &Case) -> Vec<Stats> {
    let mut stopped = Vec::new();
    for allowed_checks in 0.. {
        let checks = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&checks);
        let is_due = move || counter.fetch_add(1, Ordering::Relaxed) >= allowed_checks;
        let mut solver = solver.clone().budget(Budget::default().stop_when(is_due));

        let answered = question(&mut solver, case);
        if checks.load(Ordering::Relaxed) <= allowed_checks {
            assert_eq!(answered, Ok(()), "unknown without having been stopped");
            break;
        }
        if let Err(why) = answered {
            assert_eq!(why, Stop::Interrupt);
            stopped.push(solver.stats().clone());
        }
    }
    stopped
}

fn assert_every_question_stops_soundly(solver: &Solver, puzzles: &Puzzles) {
    let questions = [
        solve,
        unique,
        count,
        count_under_a_limit,
        solve_all,
        ambiguous,
        conflict,
        minimize,
        core,
        fewest,
        redundant,
        candidates,
        tallies,
        sample,
        optimize,
        count_projected,
        query,
    ];
    for case in puzzles.solved_by(oracle::solutions) {
        for question in questions {
            stop_everywhere(solver, question, &case);
        }
    }
}

/// Stops the questions that rest on the engine's search. Gives, for each case, the statistics of
/// the stopped runs of `unique`.
fn stop_every_search(solver: &Solver, cases: &[Case; 3]) -> [Vec<Stats>; 3] {
    cases.each_ref().map(|case| {
        for question in [solve, count, count_under_a_limit, solve_all] {
            stop_everywhere(solver, question, case);
        }
        stop_everywhere(solver, unique, case)
    })
}

/// How many runs were stopped with this many solutions found.
fn stops_after(solutions: u128, stopped: &[Stats]) -> usize {
    stopped
        .iter()
        .filter(|stats| stats.solutions == solutions)
        .count()
}

/// Asserts that stops landed where they could pass for "unique" and for "impossible". These
/// engines are preceded by one budget check, so any other is inside their search.
fn assert_stopped_inside_search([ambiguous, unique, impossible]: &[Vec<Stats>; 3]) {
    assert!(
        stops_after(1, ambiguous) > 0,
        "no stop between the solutions"
    );
    assert!(stops_after(1, unique) > 0, "no stop after the solution");
    assert!(stops_after(0, impossible) > 1, "no stop in the refutation");
}

/// The same for a SAT solver. Each call of it is preceded by one budget check, and by those of
/// the encoder, which end before the clauses are counted.
fn assert_stopped_inside_solver([ambiguous, unique, impossible]: &[Vec<Stats>; 3]) {
    assert!(
        stops_after(1, ambiguous) > 1,
        "no stop between the solutions"
    );
    assert!(stops_after(1, unique) > 1, "no stop after the solution");
    let after_encoding = impossible.iter().filter(|stats| stats.clauses > 0);
    assert!(after_encoding.count() > 1, "no stop in the refutation");
}

fn medium_cases() -> [Case; 3] {
    MEDIUM.solved_by(|puzzle| listed_by(&engine(Engine::Native), puzzle))
}

#[test]
fn a_stop_never_makes_the_native_or_auto_engine_wrong() {
    let cases = LARGE.solved_by(|puzzle| listed_by(&sat_solver(Backend::Varisat), puzzle));
    for solver in [engine(Engine::Native), engine(Engine::Auto)] {
        assert_every_question_stops_soundly(&solver, &SMALL);
        assert_stopped_inside_search(&stop_every_search(&solver, &cases));
    }
    for case in &cases {
        let stopped = stop_everywhere(&engine(Engine::Native), ambiguous, case);
        assert!(stopped.iter().any(|stats| stats.expanded > 0));
        let stopped = stop_everywhere(&engine(Engine::Native), count, case);
        assert!(stopped.iter().any(|stats| stats.expanded > 0));
    }
}

#[test]
fn a_stop_never_misjudges_an_entry() {
    for case in SMALL.solved_by(oracle::solutions) {
        for question in [review, hint] {
            assert!(!stop_everywhere(&Solver::default(), question, &case).is_empty());
        }
    }
}

#[test]
fn a_stop_never_makes_the_plain_engine_wrong() {
    let solver = engine(Engine::Plain);
    let cases = medium_cases();
    assert_every_question_stops_soundly(&solver, &SMALL);
    assert_stopped_inside_search(&stop_every_search(&solver, &cases));
    for case in &cases {
        stop_everywhere(&solver, ambiguous, case);
    }
}

#[test]
fn a_stop_never_makes_varisat_wrong() {
    let solver = sat_solver(Backend::Varisat);
    assert_every_question_stops_soundly(&solver, &SMALL);
    assert_stopped_inside_solver(&stop_every_search(&solver, &medium_cases()));
}

#[test]
fn a_stop_never_makes_cadical_wrong() {
    let solver = sat_solver(Backend::Cadical);
    assert_every_question_stops_soundly(&solver, &SMALL);
    assert_stopped_inside_solver(&stop_every_search(&solver, &medium_cases()));
}

#[test]
#[ignore = "needs z3"]
fn a_stop_never_makes_z3_wrong() {
    let solver = engine(Engine::Z3);
    assert_every_question_stops_soundly(&solver, &TINY);

    // How often the budget is checked depends on how fast Z3 replies, so the visitor makes sure of
    // a stop between the first and the second solution.
    let cancel = Arc::new(AtomicBool::new(false));
    let mut solver = solver.budget(Budget::default().cancel_flag(Arc::clone(&cancel)));
    let count = solver.solve_all(&TINY.ambiguous.parse().unwrap(), |_, _| {
        cancel.store(true, Ordering::Relaxed);
        ControlFlow::Continue(())
    });
    assert_eq!(count.unwrap(), Count::Unknown(Stop::Interrupt));
    assert_eq!(solver.stats().solutions, 1);
}
