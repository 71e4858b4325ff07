//! Generating and minimizing.

use crate::oracle::{self, EXAMPLE, Rows, without};
use itertools::{Itertools, iproduct};
use rand::seq::IndexedRandom;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use ziggusat::towers::{
    Clue, Conflict, Count, Engine, Generated, Level, Panel, Places, Puzzle, Recipe, Reduction,
    Rules, Sheet, Solver,
};
use ziggusat::{Budget, Outcome, Stop};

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

fn grade(puzzle: &Puzzle) -> Level {
    let outcome = Solver::default().explain(puzzle, None).unwrap();
    outcome.found().unwrap().level()
}

fn minimized_example(level: Option<Level>, seed: u64) -> Puzzle {
    let outcome = Solver::default().minimize(&EXAMPLE.parse().unwrap(), level, seed);
    outcome.unwrap().found().unwrap()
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

fn fewest_keeping(places: &str) -> Reduction {
    let mut reduction = Reduction::default();
    reduction.fewest = true;
    reduction.keep = places.parse().unwrap();
    reduction
}

fn reduced(puzzle: &Puzzle, reduction: &Reduction) -> Puzzle {
    let outcome = Solver::default().reduce(puzzle, reduction).unwrap();
    outcome.found().unwrap()
}

/// For each of the other grids, the clues that it breaks: bit `i` stands for `clues[i]`.
fn broken_by_each(clues: &[Clue], grids: &[Rows], solution: &Rows, sums: bool) -> Vec<u64> {
    let mut sets = Vec::new();
    for other in grids.iter().filter(|&other| other != solution) {
        let shown = oracle::clues(other, sums);
        let broken = clues.iter().positions(|clue| !shown.contains(clue));
        sets.push(broken.map(|at| 1 << at).sum());
    }
    sets
}

/// Whether at most `more` further clues can rule out all those grids.
fn can_rule_out(broken: &[u64], chosen: u64, more: usize) -> bool {
    let Some(set) = broken.iter().find(|&set| (set & chosen) == 0) else {
        return true;
    };
    if more == 0 {
        return false;
    }
    (0..64)
        .map(|at| 1 << at)
        .any(|clue| (set & clue) != 0 && can_rule_out(broken, chosen | clue, more - 1))
}

/// Holds `fewest` to brute force, on the puzzle with all the clues of one of the `grids`.
fn assert_fewest(full: &Puzzle, grids: &[Rows], solution: &Rows, keep: &str) {
    let reduction = fewest_keeping(keep);
    let smallest = reduced(full, &reduction);
    assert!(smallest.constraints().eq(full.constraints()));
    let clues = full.clues().collect_vec();
    let bit = |clue| 1u64 << clues.iter().position(|&known| known == clue).unwrap();
    let chosen: u64 = smallest.clues().map(bit).sum();
    let kept: u64 = full
        .clues()
        .filter(|&clue| reduction.keep.holds(clue))
        .map(bit)
        .sum();
    assert_eq!(chosen & kept, kept, "{smallest}");

    let mut broken = broken_by_each(&clues, grids, solution, full.rules().sums);
    broken.sort_by_key(|set| set.count_ones());
    assert!(can_rule_out(&broken, chosen, 0), "{smallest}");
    let added = (chosen & !kept).count_ones() as usize;
    assert!(
        added == 0 || !can_rule_out(&broken, kept, added - 1),
        "{smallest}"
    );
}

#[test]
fn no_unique_subset_is_smaller_than_the_fewest_clues_under_any_variant() {
    let mut random = oracle::random(7);
    for rules in oracle::variants() {
        let grids = oracle::grids(4, rules);
        for keep in ["", "", "", "top[1],r2c3", "left", "cells"] {
            let solution = grids.choose(&mut random).unwrap();
            let full = oracle::puzzle(4, rules, oracle::clues(solution, rules.sums));
            assert_fewest(&full, &grids, solution, keep);
        }
    }
}

#[test]
fn constraints_stay_and_do_the_work_of_clues() {
    let mut grids = oracle::grids(4, Rules::default());
    grids.retain(|grid| grid[0][0] < grid[1][1] && grid[2][0] + grid[3][3] == 5);
    for solution in grids.iter().step_by(5) {
        let mut full = oracle::puzzle(4, Rules::default(), oracle::clues(solution, false));
        full.constrain("r1c1 < r2c2").unwrap();
        full.constrain("r3c1 + r4c4 = 5").unwrap();
        assert_fewest(&full, &grids, solution, "");

        let minimal = reduced(&full, &Reduction::default());
        assert_eq!(solutions(&minimal), 1);
        for clue in minimal.clues() {
            assert_eq!(solutions(&without(&minimal, clue)), 2, "{clue}\n{minimal}");
        }
    }
}

#[test]
fn every_engine_and_seed_finds_as_few_clues() {
    let puzzle: Puzzle = EXAMPLE.parse().unwrap();
    let mut sizes = BTreeSet::new();
    for (seed, engine) in (0..).zip([Engine::Auto, Engine::Sat, Engine::Native, Engine::Plain]) {
        let mut reduction = fewest_keeping("");
        reduction.seed = seed;
        let outcome = Solver::default().engine(engine).reduce(&puzzle, &reduction);
        let smallest = outcome.unwrap().found().unwrap();
        assert_eq!(solutions(&smallest), 1);
        sizes.insert(smallest.clues().count());
    }
    assert_eq!(sizes.len(), 1, "{sizes:?}");
}

#[test]
fn a_stopped_reduction_leaves_a_unique_puzzle() {
    let puzzle: Puzzle = EXAMPLE.parse().unwrap();
    let mut sizes = BTreeSet::new();
    for allowed_checks in (0..).step_by(7) {
        let checks = AtomicUsize::new(0);
        let is_due = move || checks.fetch_add(1, Ordering::Relaxed) >= allowed_checks;
        let mut solver = Solver::default().budget(Budget::default().stop_when(is_due));
        let outcome = solver.reduce(&puzzle, &fewest_keeping("")).unwrap();
        if let Some(smallest) = solver.smallest() {
            assert_eq!(solutions(smallest), 1, "{smallest}");
            sizes.insert(smallest.clues().count());
        }
        if outcome != Outcome::Unknown(Stop::Interrupt) {
            assert_eq!(outcome.found().as_ref(), solver.smallest());
            break;
        }
    }
    assert!(sizes.len() > 2, "{sizes:?}");
}

#[test]
fn the_search_for_the_fewest_clues_stops_when_its_memory_is_spent() {
    let mut solver = Solver::default().budget(Budget::default().memory(0));
    let outcome = solver.reduce(&EXAMPLE.parse().unwrap(), &fewest_keeping(""));
    assert_eq!(outcome.unwrap(), Outcome::Unknown(Stop::Memory));
}

#[test]
fn kept_clues_stay_and_all_the_others_are_needed() {
    let puzzle: Puzzle = EXAMPLE.parse().unwrap();
    let mut reduction = Reduction::default();
    reduction.keep = "top".parse().unwrap();
    let mut minimal = reduced(&puzzle, &reduction).clues().collect_vec();
    let whole = oracle::puzzle(5, Rules::default(), minimal.clone());
    let others = minimal.split_off(5);
    assert_eq!(minimal, puzzle.clues().take(5).collect_vec());
    for clue in others {
        assert_eq!(solutions(&without(&whole, clue)), 2, "{clue}");
    }
}

#[test]
fn a_reduction_that_cannot_be_honoured_is_refused() {
    let refusal = |puzzle: &Puzzle, reduction: &Reduction| {
        let error = Solver::default().reduce(puzzle, reduction).unwrap_err();
        error.message().to_owned()
    };
    let mut puzzle: Puzzle = EXAMPLE.parse().unwrap();
    let outside = refusal(&puzzle, &fewest_keeping("r1c6"));
    assert_eq!(outside, "r1c6 lies outside the 5x5 grid");

    let mut reduction = fewest_keeping("");
    reduction.level = Some(Level::Hard);
    assert!(refusal(&puzzle, &reduction).contains("option `level`"));

    reduction.fewest = false;
    puzzle.constrain("r1c1 < r1c2").unwrap();
    assert!(refusal(&puzzle, &reduction).contains("constraints"));
    reduction.level = Some(Level::Unreasonable);
    assert_eq!(solutions(&reduced(&puzzle, &reduction)), 1);
}

#[test]
fn places_hold_the_clues_that_they_name() {
    let clues = oracle::clues(&oracle::grids(3, Rules::default())[0], false);
    let held = |text: &str| {
        let places: Places = text.parse().unwrap();
        assert_eq!(places.to_string().parse::<Places>().unwrap(), places);
        clues
            .iter()
            .positions(|&clue| places.holds(clue))
            .collect_vec()
    };
    // The top, bottom, left and right counts come before the cells.
    assert_eq!(held(" Top[2] , r2c3,right"), [1, 9, 10, 11, 17]);
    assert_eq!(held("counts"), Vec::from_iter(0..12));
    assert_eq!(held("cells"), Vec::from_iter(12..21));
    assert!(held("").is_empty());
    for text in [
        "top[0]", "top[1", "top1", "r1", "r0c1", "r1c", "tpo", "top,", "é",
    ] {
        assert!(text.parse::<Places>().is_err(), "{text}");
    }
}

#[test]
fn a_clue_is_redundant_exactly_if_the_puzzle_is_unique_without_it() {
    let mut mixed_cases = 0;
    for (puzzle, grids) in oracle::partial_puzzles(5, 8) {
        let mut expected = puzzle.clues().collect_vec();
        if grids.len() == 1 {
            expected.retain(|&clue| oracle::solutions(&without(&puzzle, clue)).len() == 1);
            mixed_cases += usize::from((1..puzzle.clues().count()).contains(&expected.len()));
        }
        for engine in [Engine::Auto, Engine::Sat] {
            let outcome = Solver::default().engine(engine).redundant(&puzzle);
            match grids.len() {
                0 => assert_eq!(outcome.unwrap(), Outcome::Impossible),
                1 => assert_eq!(outcome.unwrap(), Outcome::Found(expected.clone())),
                _ => assert!(outcome.is_err()),
            }
        }
    }
    assert!(mixed_cases > 0);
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
