//! Generating to a theme, and the evenness of the grids.

use crate::oracle::{self, Rows, without};
use itertools::{Itertools, iproduct};
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use ziggusat::towers::{
    Clue, Count, Engine, Generated, Level, Puzzle, Recipe, Rules, Side, Solver, Symmetry,
};
use ziggusat::{Budget, Outcome, Stop};

fn recipe(size: usize, change: impl FnOnce(&mut Recipe)) -> Recipe {
    let mut recipe = Recipe::new(size);
    change(&mut recipe);
    recipe
}

fn starting_from(text: &str) -> Recipe {
    Recipe::starting_from(text.parse().unwrap())
}

fn outcome(recipe: &Recipe) -> Outcome<Generated> {
    recipe.generate(0, &Budget::default()).unwrap()
}

/// It asks SAT, which the generator does not use.
fn is_unique(puzzle: &Puzzle) -> bool {
    let mut solver = Solver::default().engine(Engine::Sat);
    solver.count(puzzle, Some(2)).unwrap() == Count::Exactly(1)
}

/// The puzzle's clue at the image of this one's place.
fn image_in(puzzle: &Puzzle, clue: Clue, symmetry: Symmetry) -> Option<Clue> {
    let last = puzzle.size() - 1;
    let is_turned = symmetry == Symmetry::Rotate;
    let (row, column) = position(clue, last);
    let image_row = if is_turned { last + 2 - row } else { row };
    let image = (image_row, last + 2 - column);
    puzzle.clues().find(|&other| position(other, last) == image)
}

/// The row and column of a clue in a picture that has the counts around the grid.
fn position(clue: Clue, last: usize) -> (usize, usize) {
    match clue {
        Clue::Cell { row, column, .. } => (row + 1, column + 1),
        Clue::Count { side, index, .. } => match side {
            Side::Top => (0, index + 1),
            Side::Bottom => (last + 2, index + 1),
            Side::Left => (index + 1, 0),
            Side::Right => (index + 1, last + 2),
        },
        _ => unreachable!(),
    }
}

/// Generates a puzzle, and holds it to every part of the recipe.
fn assert_followed(recipe: &Recipe) {
    let Outcome::Found(made) = outcome(recipe) else {
        panic!("nothing came of {recipe:?}");
    };
    let puzzle = &made.puzzle;
    let context = format!("{recipe:?}\n{puzzle}");
    assert!(is_unique(puzzle), "{context}");
    assert_eq!(puzzle.rules(), recipe.rules);

    let grade = Solver::default().grade(puzzle).unwrap().found().unwrap();
    assert_eq!(grade.rating.level, made.level, "{context}");
    assert_eq!(grade.rating.score, made.score, "{context}");
    if let Some(level) = recipe.level {
        assert_eq!(made.level, level, "{context}");
    }
    if let Some(range) = &recipe.score {
        assert!(range.contains(&made.score), "{context}");
    }

    let kept = recipe.start.iter().flat_map(Puzzle::clues).collect_vec();
    for clue in &kept {
        assert!(puzzle.clues().contains(clue), "{context}");
    }
    for clue in puzzle.clues() {
        let mut image = clue;
        if let Some(symmetry) = recipe.symmetry {
            image = image_in(puzzle, clue, symmetry).expect(&context);
        }
        if !kept.contains(&clue) {
            assert!(is_allowed(clue, recipe), "{clue} in {context}");
        }
        if recipe.minimal && !kept.contains(&clue) && !kept.contains(&image) {
            let fewer = without(&without(puzzle, clue), image);
            assert!(!is_unique(&fewer), "{clue} in {context}");
        }
    }
}

fn is_allowed(clue: Clue, recipe: &Recipe) -> bool {
    if let Some(places) = &recipe.places
        && !places.holds(clue)
    {
        return false;
    }
    match (clue, &recipe.counts) {
        (Clue::Count { count, .. }, Some(counts)) => counts.contains(&count),
        (Clue::Count { .. }, None) => true,
        _ => !recipe.edges_only,
    }
}

#[test]
fn symmetric_puzzles_are_made_at_every_level() {
    for (size, &symmetry, &level) in iproduct!([5, 6], Symmetry::ALL, Level::ALL) {
        assert_followed(&recipe(size, |recipe| {
            recipe.symmetry = Some(symmetry);
            recipe.level = Some(level);
        }));
    }
}

#[test]
fn the_parts_of_a_theme_combine_under_every_variant() {
    for (seed, rules) in (0..).zip(oracle::variants()) {
        let grid = &oracle::grids(4, rules)[7];
        let first_count = oracle::counts(grid, rules.sums)[0];
        for minimal in [false, true] {
            let mut recipe = Recipe::starting_from(oracle::puzzle(4, rules, [first_count]));
            recipe.seed = seed;
            recipe.minimal = minimal;
            recipe.symmetry = Some(Symmetry::Mirror);
            recipe.places = Some("top,cells".parse().unwrap());
            recipe.counts = Some(vec![2 + 2 * usize::from(rules.sums && rules.parks < 2)]);
            assert_followed(&recipe);
        }
    }
}

#[test]
fn themes_that_few_grids_suit_are_searched_for() {
    assert_followed(&recipe(6, |recipe| {
        recipe.counts = Some(vec![2, 3]);
        recipe.edges_only = true;
    }));
    assert_followed(&recipe(5, |recipe| {
        recipe.places = Some("top,left,r3c3".parse().unwrap());
    }));
}

#[test]
fn a_rare_count_is_shown_and_not_replaced_by_givens() {
    let recipe = recipe(7, |recipe| recipe.counts = Some(vec![7]));
    assert_followed(&recipe);
    let puzzle = outcome(&recipe).found().unwrap().puzzle;
    let is_seven = |clue| matches!(clue, Clue::Count { count: 7, .. });
    assert!(puzzle.clues().any(is_seven), "{puzzle}");
}

#[test]
fn starting_clues_stay_whatever_the_rest_of_the_theme_allows() {
    let mut recipe = starting_from(r#"{"top": [0, 4, 4, 0, 0, 0, 0]}"#);
    recipe.counts = Some(vec![2, 3]);
    recipe.symmetry = Some(Symmetry::Rotate);
    assert_followed(&recipe);
}

#[test]
fn a_single_score_is_reached_within_each_level() {
    for &level in Level::ALL {
        // Another seed's puzzle shows that the score can be had.
        let mut recipe = recipe(5, |recipe| recipe.level = Some(level));
        let score = outcome(&recipe).found().unwrap().score;
        recipe.seed = 1;
        recipe.score = Some(score..=score);
        assert_followed(&recipe);
    }
}

#[test]
fn scores_beyond_those_of_thirty_plain_puzzles_are_reached() {
    let mut recipe = recipe(5, |recipe| recipe.level = Some(Level::Hard));
    let mut scores = Vec::new();
    for index in 0..30 {
        let outcome = recipe.generate(index, &Budget::default()).unwrap();
        scores.push(outcome.found().unwrap().score);
    }
    scores.sort();
    for range in [0..=scores[0] - 1, scores[29] + 1..=u32::MAX] {
        recipe.score = Some(range);
        assert_followed(&recipe);
    }
}

#[test]
fn a_theme_is_impossible_exactly_if_no_grid_has_its_own_clues_there() {
    let grids = oracle::grids(4, Rules::default());
    let mut verdicts = Vec::new();
    for places in ["top", "top[1],left[2]", "r1c1,r2c2,r3c3", "top[1],left", ""] {
        let mut recipe = recipe(4, |recipe| recipe.minimal = true);
        recipe.places = Some(places.parse().unwrap());
        let shown = |grid: &Rows| {
            let mut clues = oracle::clues(grid, false);
            clues.retain(|&clue| is_allowed(clue, &recipe));
            clues
        };
        let is_possible = grids.iter().map(shown).counts().values().contains(&1);
        if is_possible {
            assert_followed(&recipe);
        } else {
            assert!(matches!(outcome(&recipe), Outcome::Impossible), "{places}");
        }
        verdicts.push(is_possible);
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

#[test]
fn a_start_that_contradicts_itself_or_the_theme_is_impossible() {
    let contradictory = starting_from(r#"{"top": [1, 1, 0, 0, 0, 0, 0]}"#);
    assert!(matches!(outcome(&contradictory), Outcome::Impossible));

    let mut lopsided = starting_from(r#"{"top": [2, 0, 0, 0, 0, 0, 0]}"#);
    lopsided.symmetry = Some(Symmetry::Rotate);
    lopsided.places = Some("top,cells".parse().unwrap());
    assert!(matches!(outcome(&lopsided), Outcome::Impossible));
}

#[test]
fn a_theme_without_a_place_for_the_clues_that_it_needs_is_impossible_at_any_size() {
    let at = |places: &str| recipe(9, |recipe| recipe.places = Some(places.parse().unwrap()));
    let mut unmatched = at("top");
    unmatched.symmetry = Some(Symmetry::Rotate);
    let mut barred = at("cells");
    barred.edges_only = true;
    let mut countless = at("cells");
    countless.counts = Some(vec![2]);
    for recipe in [unmatched, barred, countless] {
        assert!(
            matches!(outcome(&recipe), Outcome::Impossible),
            "{recipe:?}"
        );
    }
    let single = recipe(1, |recipe| recipe.places = Some("".parse().unwrap()));
    assert!(matches!(outcome(&single), Outcome::Found(_)));
}

#[test]
fn a_level_that_the_starting_clues_rule_out_ends_as_unknown() {
    let mut recipe = starting_from(oracle::EXAMPLE);
    recipe.level = Some(Level::Unreasonable);
    assert!(matches!(outcome(&recipe), Outcome::Unknown(Stop::Attempts)));
}

#[test]
fn an_interrupt_is_never_reported_as_the_end_of_the_attempts() {
    let recipe = recipe(4, |recipe| recipe.places = Some("r1c1".parse().unwrap()));
    for allowed_checks in [0, 10, 100, 1500] {
        let checks = AtomicUsize::new(0);
        let is_due = move || checks.fetch_add(1, Ordering::Relaxed) >= allowed_checks;
        let outcome = recipe.generate(0, &Budget::default().stop_when(is_due));
        assert!(matches!(outcome, Ok(Outcome::Unknown(Stop::Interrupt))));
    }
}

#[test]
fn a_theme_that_does_not_fit_the_grid_is_refused() {
    let refusal = |recipe: Recipe| recipe.validate().unwrap_err().message().to_owned();
    let too_many = recipe(5, |recipe| recipe.counts = Some(vec![2, 6]));
    assert!(refusal(too_many).contains("count 6"));
    let none = recipe(5, |recipe| recipe.counts = Some(Vec::new()));
    assert!(refusal(none).contains("option `counts`"));
    let outside = recipe(5, |recipe| recipe.places = Some("r6c1".parse().unwrap()));
    assert!(refusal(outside).contains("r6c1"));
    let (high, low) = (90, 40);
    let backwards = recipe(5, |recipe| recipe.score = Some(high..=low));
    assert!(refusal(backwards).contains("90..40"));
    let smaller = recipe(5, |recipe| recipe.start = Some(Puzzle::new(4).unwrap()));
    assert!(refusal(smaller).contains("another size"));
    let constrained = starting_from(r#"{"n": 4, "where": ["r1c1 < r1c2"]}"#);
    assert!(refusal(constrained).contains("constraints"));
}

/// Draws six times as many grids as there are, and applies a chi-squared test.
fn assert_even(grids: Vec<Rows>, draw: impl Fn(u64) -> Rows) {
    const DRAWS_PER_GRID: usize = 6;
    let mut times: HashMap<Rows, usize> = grids.into_iter().map(|grid| (grid, 0)).collect();
    for index in 0..DRAWS_PER_GRID * times.len() {
        *times.get_mut(&draw(index as u64)).unwrap() += 1;
    }
    let expected = DRAWS_PER_GRID as f64;
    let deviation = |&times: &usize| (times as f64 - expected).powi(2) / expected;
    let statistic: f64 = times.values().map(deviation).sum();
    let freedom = (times.len() - 1) as f64;
    let allowed = freedom + 4.0 * (2.0 * freedom).sqrt();
    assert!(statistic < allowed, "{statistic} is past {allowed}");
}

#[test]
fn the_576_grids_of_order_4_are_equally_often_the_solution() {
    let recipe = Recipe::new(4);
    assert_even(oracle::grids(4, Rules::default()), |index| {
        let outcome = recipe.generate(index, &Budget::default()).unwrap();
        outcome.found().unwrap().solution.rows()
    });
}

#[test]
fn the_grids_that_keep_the_starting_clues_are_drawn_evenly() {
    for text in [r#"{"top": [2, 0, 0, 0]}"#, r#"{"top": [3, 0, 2, 0]}"#] {
        let recipe = starting_from(text);
        assert_even(oracle::solutions(&text.parse().unwrap()), |index| {
            let outcome = recipe.grid(index, &Budget::default()).unwrap();
            outcome.found().unwrap().rows()
        });
    }
}

#[test]
fn larger_grids_keep_the_rules_of_every_variant_and_differ() {
    let variants = [
        Rules::default(),
        oracle::rules(1, false, true, None),
        oracle::rules(3, false, false, None),
        oracle::rules(0, true, false, Some((4, 2))),
    ];
    for rules in variants {
        let recipe = recipe(8, |recipe| recipe.rules = rules);
        let draw = |index| recipe.grid(index, &Budget::default()).unwrap().found();
        assert!((0..4).map(|index| draw(index).unwrap()).all_unique());
    }
}
