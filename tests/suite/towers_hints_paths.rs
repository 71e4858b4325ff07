//! Explaining and grading.

use crate::oracle;
use crate::towers_hints_reader::{
    assert_candidates_are_the_readers, assert_follows, assert_true_of, generated, name, variants,
};
use itertools::{Itertools, iproduct};
use std::collections::BTreeSet;
use ziggusat::Outcome;
use ziggusat::towers::{
    Explanation, Level, PathOptions, Puzzle, Rating, Rules, Solver, Step, Technique,
};

fn explain(puzzle: &Puzzle, towers: Option<usize>) -> Explanation {
    let outcome = Solver::default().explain(puzzle, towers).unwrap();
    outcome.found().unwrap()
}

fn with_trials(puzzle: &Puzzle, short: bool) -> Explanation {
    let mut options = PathOptions::default();
    options.short = short;
    options.trials = true;
    let outcome = Solver::default().explain_with(puzzle, &options).unwrap();
    outcome.found().unwrap()
}

fn rating(puzzle: &Puzzle) -> Rating {
    let outcome = Solver::default().grade(puzzle).unwrap();
    outcome.found().unwrap().rating
}

fn is_single(step: &Step) -> bool {
    matches!(
        step.technique,
        Technique::NakedSingle | Technique::HiddenSingle
    )
}

#[test]
fn no_step_is_false_in_any_solution() {
    for (puzzle, grids) in oracle::partial_puzzles(3, 40) {
        if grids.is_empty() {
            let outcome = Solver::default().explain(&puzzle, None).unwrap();
            assert!(matches!(outcome, Outcome::Impossible));
            continue;
        }
        for path in [with_trials(&puzzle, false), with_trials(&puzzle, true)] {
            assert_eq!(path.stuck, grids.len() > 1, "{puzzle}");
            for grid in &grids {
                assert_true_of(&path.steps, grid);
            }
        }
    }
}

#[test]
fn every_technique_is_used_and_says_what_it_rests_on() {
    let mut used = BTreeSet::new();
    for index in 0..30 {
        let puzzle = generated(6, Rules::default(), Level::Extreme, index).puzzle;
        for step in explain(&puzzle, None).steps {
            if used.insert(step.technique) {
                assert_follows(&puzzle, &step);
            }
            let mark = step.placed.iter().chain(&step.removed).next().unwrap();
            assert!(step.text.contains(&name(mark.row, mark.column)), "{step:?}");
            assert!(step.text.ends_with('.'), "{step:?}");
        }
    }
    let mut expected = Technique::ALL.to_vec();
    expected.retain(|technique| technique.level() < Level::Unreasonable);
    assert_eq!(Vec::from_iter(used), expected);
}

#[test]
fn a_limit_of_one_ends_with_the_first_tower_placed() {
    let puzzle = generated(6, Rules::default(), Level::Hard, 0).puzzle;
    let steps = explain(&puzzle, Some(1)).steps;
    let first_placement = steps.iter().position(|step| !step.placed.is_empty());
    assert_eq!(first_placement, Some(steps.len() - 1));
}

#[test]
fn a_short_path_solves_the_puzzle_with_fewer_steps_that_each_follow() {
    for (rules, &level) in iproduct!(variants(), Level::ALL) {
        let made = generated(6, rules, level, 1);
        let full = with_trials(&made.puzzle, false);
        let short = with_trials(&made.puzzle, true);
        for (row, column) in iproduct!(0..6, 0..6) {
            let height = made.solution.as_puzzle().cell(row, column);
            assert_eq!(short.reached.cell(row, column), height);
            assert_eq!(short.candidates.cell(row, column), [height.unwrap()]);
        }
        assert_eq!(short.level(), level);
        assert!(short.steps.len() < full.steps.len());
        assert_candidates_are_the_readers(&made.puzzle, &short.steps);
        for (step, next) in short.steps.iter().tuple_windows() {
            assert!(!(is_single(step) && is_single(next)), "{}", next.text);
            if step.technique.level() > Level::Hard {
                assert_follows(&made.puzzle, step);
            }
        }
        let hardest = short.steps.iter().filter(|step| step.hardest);
        assert_eq!(hardest.exactly_one().unwrap().technique.level(), level);
    }
}

#[test]
fn a_grade_counts_the_steps_of_the_explanation() {
    for (rules, &level) in iproduct!(variants(), Level::ALL) {
        let puzzle = generated(6, rules, level, 2).puzzle;
        let rating = rating(&puzzle);
        let steps = explain(&puzzle, None).steps;
        assert_eq!(rating.level, level);
        let uses = steps.iter().counts_by(|step| step.technique);
        assert_eq!(uses, rating.uses.into_iter().collect());
        let effort: u32 = steps.iter().map(|step| step.technique.effort()).sum();
        assert_eq!(rating.score > effort, level == Level::Unreasonable);
        assert!(rating.score >= effort);
    }
}

#[test]
fn the_median_score_rises_with_the_level() {
    let mut medians = Vec::new();
    for &level in Level::ALL {
        let score = |index| rating(&generated(6, Rules::default(), level, index).puzzle).score;
        medians.push((0..9).map(score).sorted().nth(4).unwrap());
    }
    assert!(medians.is_sorted_by(|one, next| one < next), "{medians:?}");
}

#[test]
fn a_sum_is_called_a_sum() {
    let rules = oracle::rules(0, false, true, None);
    let steps = explain(&generated(5, rules, Level::Hard, 0).puzzle, None).steps;
    assert!(steps.iter().any(|step| step.text.contains(" sum ")));
    for step in steps {
        assert!(!step.text.contains("count"), "{}", step.text);
    }
}
