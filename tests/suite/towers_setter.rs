//! Explaining, grading, generating and minimizing.

use crate::oracle::{self, EXAMPLE, without};
use itertools::{Itertools, iproduct};
use std::collections::BTreeSet;
use ziggusat::towers::{
    Clue, Conflict, Count, Engine, Explanation, Generated, Level, Mark, Panel, Puzzle, Recipe,
    Rules, Sheet, Solver, Technique,
};
use ziggusat::{Budget, Outcome};

fn make(size: usize, index: u64, change: impl FnOnce(&mut Recipe)) -> Generated {
    let mut recipe = Recipe::new(size);
    change(&mut recipe);
    match recipe.generate(index, &Budget::default()).unwrap() {
        Outcome::Found(generated) => generated,
        other => panic!("{recipe:?} gave {other:?}"),
    }
}

/// How many solutions there are, up to two. It asks SAT, which the generator does not use.
fn solutions(puzzle: &Puzzle) -> u128 {
    let mut solver = Solver::default().engine(Engine::Sat);
    match solver.count(puzzle, Some(2)).unwrap() {
        Count::Exactly(count) | Count::AtLeast(count) => count,
        Count::Unknown(why) => panic!("{why}"),
    }
}

fn explain(puzzle: &Puzzle, towers: Option<usize>) -> Explanation {
    let outcome = Solver::default().explain(puzzle, towers).unwrap();
    outcome.found().unwrap()
}

fn grade(puzzle: &Puzzle) -> Level {
    explain(puzzle, None).level()
}

fn minimized_example(level: Option<Level>, seed: u64) -> Puzzle {
    let outcome = Solver::default().minimize(&EXAMPLE.parse().unwrap(), level, seed);
    outcome.unwrap().found().unwrap()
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
fn generated_puzzles_are_unique_and_of_their_level_under_every_variant() {
    let variants = [
        Rules::default(),
        oracle::rules(2, false, false, None),
        oracle::rules(1, true, true, None),
        oracle::rules(0, false, false, Some((3, 2))),
    ];
    for (rules, &level) in iproduct!(variants, Level::ALL) {
        let made = make(6, 0, |recipe| {
            recipe.rules = rules;
            recipe.level = Some(level);
        });
        let puzzle = made.puzzle;
        assert_eq!(solutions(&puzzle), 1, "{puzzle}");
        assert_eq!(made.level, level, "{puzzle}");
        assert_eq!(grade(&puzzle), level, "{puzzle}");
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
    assert_eq!(Vec::from_iter(used), Technique::ALL);
}

#[test]
fn a_hint_ends_with_the_first_tower_placed() {
    let puzzle = make(6, 0, |recipe| recipe.level = Some(Level::Hard)).puzzle;
    let steps = explain(&puzzle, Some(1)).steps;
    let first_placement = steps.iter().position(|step| !step.placed.is_empty());
    assert_eq!(first_placement, Some(steps.len() - 1));
}

#[test]
fn a_minimal_puzzle_needs_every_clue() {
    let any_level = make(5, 0, |recipe| recipe.minimal = true);
    let hard = make(5, 1, |recipe| {
        recipe.minimal = true;
        recipe.level = Some(Level::Hard);
    });
    for puzzle in [minimized_example(None, 4), any_level.puzzle, hard.puzzle] {
        assert_eq!(solutions(&puzzle), 1);
        for clue in puzzle.clues() {
            assert_eq!(solutions(&without(&puzzle, clue)), 2, "{clue}\n{puzzle}");
        }
    }
}

#[test]
fn minimizing_within_a_level_stays_there_and_drops_all_it_can() {
    let puzzle = minimized_example(Some(Level::Easy), 0);
    assert_eq!(grade(&puzzle), Level::Easy);
    for clue in puzzle.clues() {
        assert!(grade(&without(&puzzle, clue)) > Level::Easy, "{clue}");
    }
}

#[test]
fn an_edges_only_puzzle_has_no_given_even_where_random_grids_need_some() {
    let puzzle = make(8, 0, |recipe| recipe.edges_only = true).puzzle;
    for clue in puzzle.clues() {
        assert!(matches!(clue, Clue::Count { .. }), "{clue}");
    }
    assert_eq!(solutions(&puzzle), 1);
}

#[test]
fn a_level_out_of_reach_is_refused() {
    let mut recipe = Recipe::new(3);
    recipe.level = Some(Level::Extreme);
    let error = recipe.validate().unwrap_err();
    assert_eq!(
        error.message(),
        "a 3x3 grid is too small for extreme puzzles"
    );
}

#[test]
fn generating_under_rules_that_allow_no_grid_is_impossible() {
    let mut recipe = Recipe::new(3);
    recipe.rules.diagonals = true;
    let outcome = recipe.generate(0, &Budget::default()).unwrap();
    assert!(matches!(outcome, Outcome::Impossible));
}

#[test]
fn a_conflict_is_impossible_and_needs_each_of_its_clues() {
    for (puzzle, grids) in oracle::partial_puzzles(4, 16) {
        match Solver::default().conflict(&puzzle).unwrap() {
            Conflict::Solvable => assert!(!grids.is_empty(), "{puzzle}"),
            Conflict::Unknown(why) => panic!("{why}"),
            Conflict::Clues(clues) => {
                let core = oracle::puzzle(4, puzzle.rules(), clues);
                assert_eq!(solutions(&core), 0);
                for clue in core.clues() {
                    assert!(puzzle.clues().contains(&clue));
                    assert!(solutions(&without(&core, clue)) > 0);
                }
            }
        }
    }
}

#[test]
fn text_from_the_user_stays_text_in_a_picture() {
    let panel = Panel::new("a <b> & \u{1}\"c\"", EXAMPLE.parse().unwrap());
    let sheet = Sheet::new("<i>", &vec![panel.clone(); 7]);
    assert_eq!(sheet.pages().count(), 3);
    for picture in [panel.svg(), sheet.svg()] {
        assert!(picture.contains("a &lt;b&gt; &amp;"));
        for raw in ["<b>", "<i>", "\u{1}"] {
            assert!(!picture.contains(raw), "{raw:?}");
        }
    }
}

#[test]
fn a_panel_takes_only_a_solution_of_its_puzzle() {
    let solved = |text: &str| {
        let outcome = Solver::default().solve(&text.parse().unwrap()).unwrap();
        outcome.found().unwrap()
    };
    let panel = Panel::new("", EXAMPLE.parse().unwrap());
    assert!(panel.clone().with_solution(&solved(EXAMPLE)).is_ok());
    for other in [r#"{"n":0}"#, r#"{"n":6}"#, r#"{"top":[1,0,0,0,0]}"#] {
        assert!(panel.clone().with_solution(&solved(other)).is_err());
    }
}
