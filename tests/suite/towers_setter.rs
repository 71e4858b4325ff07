//! Explaining, grading, generating and minimizing.

use crate::oracle::{self, EXAMPLE};
use itertools::{Itertools, iproduct};
use ziggusat::towers::{
    Clue, Conflict, Count, Engine, Generated, Level, Panel, Puzzle, Recipe, Rules, Sheet, Solver,
    Technique,
};
use ziggusat::{Budget, Outcome};

fn make(size: usize, index: u64, change: impl FnOnce(&mut Recipe)) -> Generated {
    let mut recipe = Recipe::new(size);
    change(&mut recipe);
    recipe
        .generate(index, &Budget::default())
        .unwrap()
        .found()
        .unwrap_or_else(|| panic!("{recipe:?}"))
}

/// Up to two, by SAT, which the generator does not use.
fn solutions(puzzle: &Puzzle) -> u128 {
    match Solver::default()
        .engine(Engine::Sat)
        .count(puzzle, Some(2))
        .unwrap()
    {
        Count::Exactly(count) | Count::AtLeast(count) => count,
        Count::Unknown(why) => panic!("{why}"),
    }
}

fn without(puzzle: &Puzzle, clue: Clue) -> Puzzle {
    let mut fewer = puzzle.clone();
    fewer.remove(clue);
    fewer
}

fn grade(puzzle: &Puzzle) -> Level {
    Solver::default()
        .explain(puzzle, None)
        .unwrap()
        .found()
        .unwrap()
        .level()
}

#[test]
fn no_step_is_false_in_any_solution() {
    for (puzzle, grids) in oracle::partial_puzzles(3, 60) {
        let outcome = Solver::default().explain(&puzzle, None).unwrap();
        assert_eq!(matches!(outcome, Outcome::Impossible), grids.is_empty());
        for (step, grid) in iproduct!(
            outcome.found().map(|found| found.steps).unwrap_or_default(),
            &grids
        ) {
            assert!(
                step.placed
                    .iter()
                    .all(|mark| grid[mark.row][mark.column] == mark.height),
                "{puzzle}\n{step:?}"
            );
            assert!(
                step.removed
                    .iter()
                    .all(|mark| grid[mark.row][mark.column] != mark.height),
                "{puzzle}\n{step:?}"
            );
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
            (recipe.rules, recipe.level) = (rules, Some(level))
        });
        assert_eq!(
            (solutions(&made.puzzle), made.level, grade(&made.puzzle)),
            (1, level, level),
            "{}",
            made.puzzle
        );
    }
}

#[test]
fn every_technique_is_used_and_says_what_it_rests_on() {
    let puzzles =
        (0..30).map(|index| make(6, index, |recipe| recipe.level = Some(Level::Extreme)).puzzle);
    let steps = puzzles
        .flat_map(|puzzle| {
            Solver::default()
                .explain(&puzzle, None)
                .unwrap()
                .found()
                .unwrap()
                .steps
        })
        .collect_vec();
    assert_eq!(
        steps
            .iter()
            .map(|step| step.technique)
            .sorted()
            .dedup()
            .collect_vec(),
        Technique::ALL
    );
    for step in steps {
        let mark = step.placed.iter().chain(&step.removed).next().unwrap();
        assert!(
            step.text
                .contains(&format!("r{}c{}", mark.row + 1, mark.column + 1))
                && step.text.ends_with('.'),
            "{step:?}"
        );
    }
}

#[test]
fn a_hint_ends_with_the_first_tower_placed() {
    let puzzle = make(6, 0, |recipe| recipe.level = Some(Level::Hard)).puzzle;
    let steps = Solver::default()
        .explain(&puzzle, Some(1))
        .unwrap()
        .found()
        .unwrap()
        .steps;
    assert_eq!(
        steps.iter().position(|step| !step.placed.is_empty()),
        Some(steps.len() - 1)
    );
}

#[test]
fn a_minimal_puzzle_needs_every_clue() {
    let minimized = Solver::default()
        .minimize(&EXAMPLE.parse().unwrap(), None, 4)
        .unwrap()
        .found()
        .unwrap();
    for puzzle in [
        minimized,
        make(5, 0, |recipe| recipe.minimal = true).puzzle,
        make(5, 1, |recipe| {
            (recipe.minimal, recipe.level) = (true, Some(Level::Hard))
        })
        .puzzle,
    ] {
        assert_eq!(solutions(&puzzle), 1);
        assert!(
            puzzle
                .clues()
                .all(|clue| solutions(&without(&puzzle, clue)) == 2),
            "{puzzle}"
        );
    }
}

#[test]
fn minimizing_within_a_level_stays_there_and_drops_all_it_can() {
    let lean = Solver::default()
        .minimize(&EXAMPLE.parse().unwrap(), Some(Level::Easy), 0)
        .unwrap()
        .found()
        .unwrap();
    assert_eq!(grade(&lean), Level::Easy);
    assert!(
        lean.clues()
            .all(|clue| grade(&without(&lean, clue)) > Level::Easy)
    );
}

#[test]
fn an_edges_only_puzzle_has_no_given_even_where_random_grids_need_some() {
    let made = make(8, 0, |recipe| recipe.edges_only = true);
    assert!(
        made.puzzle
            .clues()
            .all(|clue| matches!(clue, Clue::Count { .. }))
    );
    assert_eq!(solutions(&made.puzzle), 1);
}

#[test]
fn a_level_or_rules_out_of_reach_are_refused() {
    let mut recipe = Recipe::new(3);
    recipe.level = Some(Level::Extreme);
    assert_eq!(
        recipe.validate().unwrap_err().message(),
        "a 3x3 grid is too small for extreme puzzles"
    );
    (recipe.level, recipe.rules.diagonals) = (None, true);
    assert!(matches!(
        recipe.generate(0, &Budget::default()).unwrap(),
        Outcome::Impossible
    ));
}

#[test]
fn a_conflict_is_impossible_and_needs_each_of_its_clues() {
    for (puzzle, grids) in oracle::partial_puzzles(4, 16) {
        let conflict = Solver::default().conflict(&puzzle).unwrap();
        assert_eq!(conflict == Conflict::Solvable, !grids.is_empty());
        if let Conflict::Clues(clues) = conflict {
            let core = oracle::puzzle(4, puzzle.rules(), clues);
            assert_eq!(solutions(&core), 0);
            assert!(
                core.clues()
                    .all(|clue| puzzle.clues().contains(&clue)
                        && solutions(&without(&core, clue)) > 0)
            );
        }
    }
}

#[test]
fn text_from_the_user_stays_text_in_a_picture() {
    let panel = Panel::new("a <b> & \u{1}\"c\"", EXAMPLE.parse().unwrap());
    let sheet = Sheet::new("<i>", &vec![panel.clone(); 7]);
    assert_eq!(sheet.pages().count(), 3);
    for picture in [panel.svg(), sheet.svg()] {
        assert!(
            picture.contains("a &lt;b&gt; &amp;")
                && !picture.contains("<b>")
                && !picture.contains("<i>")
                && !picture.contains('\u{1}')
        );
    }
}

#[test]
fn a_panel_takes_only_a_solution_of_its_puzzle() {
    let solved = |text: &str| {
        Solver::default()
            .solve(&text.parse().unwrap())
            .unwrap()
            .found()
            .unwrap()
    };
    let panel = Panel::new("", EXAMPLE.parse().unwrap());
    assert!(panel.clone().with_solution(&solved(EXAMPLE)).is_ok());
    for other in [r#"{"n":0}"#, r#"{"n":6}"#, r#"{"top":[1,0,0,0,0]}"#] {
        assert!(panel.clone().with_solution(&solved(other)).is_err());
    }
}

#[test]
fn a_stop_at_any_moment_gives_unknown_or_the_right_answer() {
    let puzzle = make(6, 0, |recipe| recipe.level = Some(Level::Unreasonable)).puzzle;
    for (engine, micros) in iproduct!(
        [Engine::Native, Engine::Sat],
        (0..24).map(|step| 1.5f64.powi(step))
    ) {
        let budget = Budget::default().timeout(std::time::Duration::from_secs_f64(micros / 1e6));
        let mut solver = Solver::default().engine(engine).budget(budget);
        let unique = solver
            .unique(&puzzle)
            .unwrap()
            .map(|found| found.solutions().count());
        assert!(matches!(unique, Outcome::Found(1) | Outcome::Unknown(_)));
        assert!(matches!(
            solver.conflict(&puzzle).unwrap(),
            Conflict::Solvable | Conflict::Unknown(_)
        ));
        assert!(!matches!(
            solver.ambiguous(&Puzzle::new(4).unwrap()).unwrap(),
            Outcome::Impossible
        ));
        let lean = solver
            .minimize(&puzzle, None, 0)
            .unwrap()
            .map(|lean| solutions(&lean));
        assert!(matches!(lean, Outcome::Found(1) | Outcome::Unknown(_)));
    }
}
