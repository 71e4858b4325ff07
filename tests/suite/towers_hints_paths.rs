//! Explaining and grading.

use crate::oracle;
use itertools::iproduct;
use std::collections::BTreeSet;
use ziggusat::towers::{Explanation, Generated, Level, Mark, Puzzle, Recipe, Solver, Technique};
use ziggusat::{Budget, Outcome};

fn make(size: usize, index: u64, change: impl FnOnce(&mut Recipe)) -> Generated {
    let mut recipe = Recipe::new(size);
    change(&mut recipe);
    match recipe.generate(index, &Budget::default()).unwrap() {
        Outcome::Found(generated) => generated,
        other => panic!("{recipe:?} gave {other:?}"),
    }
}

fn explain(puzzle: &Puzzle, towers: Option<usize>) -> Explanation {
    let outcome = Solver::default().explain(puzzle, towers).unwrap();
    outcome.found().unwrap()
}

#[test]
fn no_step_is_false_in_any_solution() {
    for (puzzle, grids) in oracle::partial_puzzles(3, 60) {
        if grids.is_empty() {
            let outcome = Solver::default().explain(&puzzle, None).unwrap();
            assert!(matches!(outcome, Outcome::Impossible));
            continue;
        }
        for (step, grid) in iproduct!(explain(&puzzle, None).steps, &grids) {
            let holds = |mark: &Mark| grid[mark.row][mark.column] == mark.height;
            assert!(step.placed.iter().all(holds), "{puzzle}\n{step:?}");
            assert!(!step.removed.iter().any(holds), "{puzzle}\n{step:?}");
        }
    }
}

#[test]
fn every_technique_is_used_and_says_what_it_rests_on() {
    let mut used = BTreeSet::new();
    for index in 0..30 {
        let made = make(6, index, |recipe| recipe.level = Some(Level::Extreme));
        for step in explain(&made.puzzle, None).steps {
            used.insert(step.technique);
            let mark = step.placed.iter().chain(&step.removed).next().unwrap();
            let cell = format!("r{}c{}", mark.row + 1, mark.column + 1);
            assert!(step.text.contains(&cell), "{step:?}");
            assert!(step.text.ends_with('.'), "{step:?}");
        }
    }
    let mut expected = Technique::ALL.to_vec();
    expected.retain(|technique| technique.level() < Level::Unreasonable);
    assert_eq!(Vec::from_iter(used), expected);
}

#[test]
fn a_hint_ends_with_the_first_tower_placed() {
    let puzzle = make(6, 0, |recipe| recipe.level = Some(Level::Hard)).puzzle;
    let steps = explain(&puzzle, Some(1)).steps;
    let first_placement = steps.iter().position(|step| !step.placed.is_empty());
    assert_eq!(first_placement, Some(steps.len() - 1));
}
