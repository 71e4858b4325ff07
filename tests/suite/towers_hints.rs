//! Hints and mistakes.

use crate::oracle::{self, EXAMPLE, EXAMPLE_ROWS, Random, Rows};
use crate::towers_hints_reader::{
    assert_candidates_are_the_readers, assert_follows, assert_true_of, generated, variants,
};
use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::sync::atomic::{AtomicUsize, Ordering};
use ziggusat::towers::{Hint, Level, Mistake, MistakeKind, Puzzle, Rules, Solver, Step, Technique};
use ziggusat::{Budget, Outcome, Stop};

fn hint(game: &Puzzle) -> Hint {
    Solver::default().hint(game).unwrap().found().unwrap()
}

fn steps(game: &Puzzle) -> Vec<Step> {
    match hint(game) {
        Hint::Steps(steps) => steps,
        other => panic!("{game}\n{other:?}"),
    }
}

fn mistakes(game: &Puzzle) -> Vec<Mistake> {
    Solver::default().mistakes(game).unwrap().found().unwrap()
}

fn game(json: &str, entries: &[(usize, usize, usize)]) -> Puzzle {
    let mut game: Puzzle = json.parse().unwrap();
    for &(row, column, height) in entries {
        game.set_entry(row, column, Some(height)).unwrap();
    }
    game
}

/// Whether the grid fits what the player wrote in a cell.
fn fits(game: &Puzzle, grid: &Rows, (row, column): (usize, usize)) -> bool {
    let marks = game.marks(row, column);
    match game.entry(row, column) {
        Some(height) => grid[row][column] == height,
        None => marks.is_empty() || marks.contains(&grid[row][column]),
    }
}

/// Writes entries and marks that are each taken from some solution, or now and then at random.
fn play_carelessly(puzzle: &Puzzle, grids: &[Rows], random: &mut Random) -> Puzzle {
    let mut game = puzzle.clone();
    let heights = grids[0][0].clone();
    for (row, column) in iproduct!(0..4, 0..4) {
        if puzzle.cell(row, column).is_some() || random.random_bool(0.7) {
            continue;
        }
        let other = *heights.choose(random).unwrap();
        let mut height = grids.choose(random).unwrap()[row][column];
        if random.random_bool(0.1) {
            height = other;
        }
        if random.random_bool(0.5) {
            game.set_entry(row, column, Some(height)).unwrap();
        } else {
            game.set_marks(row, column, &[height, other]).unwrap();
        }
    }
    game
}

#[test]
fn mistakes_and_hints_agree_with_brute_force_under_every_variant() {
    let mut random = oracle::random(15);
    let cells = iproduct!(0..4, 0..4).collect_vec();
    let mut conflicts = 0;
    for (puzzle, grids) in oracle::partial_puzzles(15, 40) {
        if grids.is_empty() {
            let outcome = Solver::default().hint(&puzzle).unwrap();
            assert!(matches!(outcome, Outcome::Impossible));
            continue;
        }
        let game = play_carelessly(&puzzle, &grids, &mut random);
        let fitting = |cells: &[(usize, usize)]| {
            let fits_all = |grid: &&Rows| cells.iter().all(|&cell| fits(&game, grid, cell));
            grids.iter().filter(fits_all).collect_vec()
        };
        let mut wrong = cells.clone();
        wrong.retain(|&cell| fitting(&[cell]).is_empty());
        let found = mistakes(&game);
        let named = found.iter().map(|at| (at.row, at.column)).collect_vec();

        let left = fitting(&cells);
        if !left.is_empty() {
            assert_eq!(found, []);
            let steps = steps(&game);
            if steps[0].technique == Technique::Choice {
                assert!(left.len() > 1);
                continue;
            }
            for grid in left {
                assert_true_of(&steps, grid);
            }
        } else if wrong.is_empty() {
            conflicts += 1;
            assert!(found.iter().all(|at| at.kind == MistakeKind::Conflict));
            assert!(fitting(&named).is_empty());
            for fewer in named.iter().copied().combinations(named.len() - 1) {
                assert!(!fitting(&fewer).is_empty());
            }
        } else {
            assert_eq!(named, wrong);
            assert!(matches!(hint(&game), Hint::Mistakes(same) if same == found));
        }
    }
    assert!(conflicts > 5);
}

/// Every exclusion of a hint is in a cell that a later step rests on, and that step cites it.
fn assert_nothing_is_spare(steps: &[Step]) {
    let (last, earlier) = steps.split_last().unwrap();
    assert!(!last.placed.is_empty());
    for (index, step) in earlier.iter().enumerate() {
        assert!(step.placed.is_empty() && !step.removed.is_empty());
        for mark in &step.removed {
            let rests_on_it = |later: &Step| later.cells.contains(&(mark.row, mark.column));
            assert!(steps[index + 1..].iter().any(rests_on_it), "{}", step.text);
        }
    }
}

#[test]
fn hints_alone_solve_a_puzzle_of_any_level_and_each_follows_from_what_it_shows() {
    let mut trials = 0;
    for (rules, &level) in iproduct!(variants(), Level::ALL) {
        let made = generated(6, rules, level, 0);
        let mut game = made.puzzle;
        while let Hint::Steps(steps) = hint(&game) {
            assert_true_of(&steps, &made.solution.rows());
            assert_nothing_is_spare(&steps);
            assert_candidates_are_the_readers(&game, &steps);
            for step in &steps {
                // A direct rule counts as hard, and is taken wherever it is the shorter way.
                assert!(step.technique.level() <= level.max(Level::Hard));
                trials += usize::from(!step.trial.is_empty());
                if step.technique.effort() > 1 {
                    assert_follows(&game, step);
                }
            }
            for mark in &steps[steps.len() - 1].placed {
                assert_eq!(game.entry(mark.row, mark.column), None);
                game.set_entry(mark.row, mark.column, Some(mark.height))
                    .unwrap();
            }
        }
        assert!(matches!(hint(&game), Hint::Solved));
    }
    assert!(trials > 0);
}

#[test]
fn a_1_beside_a_count_of_2_takes_one_step() {
    let steps = steps(&game(r#"{"left": [0, 2, 0, 0, 0, 0]}"#, &[(1, 0, 1)]));
    assert_eq!(steps.len(), 1);
    assert_eq!(steps[0].technique, Technique::CountOfTwo);
    assert_eq!(steps[0].cells, [(1, 0), (1, 1)]);
    assert!(
        steps[0].text.ends_with("so r2c2 is 6."),
        "{}",
        steps[0].text
    );
}

#[test]
fn a_hint_starts_from_the_players_marks_and_says_so() {
    let mut game = Puzzle::new(4).unwrap();
    game.set_entry(0, 0, Some(2)).unwrap();
    game.set_marks(0, 3, &[2, 3]).unwrap();
    let steps = steps(&game);
    assert_eq!(steps.len(), 1);
    assert!(steps[0].text.contains("your marks"), "{}", steps[0].text);
    assert!(
        steps[0].text.ends_with("so r1c4 is 3."),
        "{}",
        steps[0].text
    );
}

#[test]
fn few_arrangements_are_listed() {
    // Only the 2 and the 5 make 7, and only the 1 can hide between them.
    let game = game(r#"{"left": [7, 0, 0, 0, 0], "sums": true}"#, &[]);
    let text = &steps(&game)[0].text;
    assert!(
        text.contains("[2 1 5 ...] or [2 5 ...]") && text.ends_with("so r1c1 is 2."),
        "{text}"
    );
}

#[test]
fn a_count_that_cannot_be_met_is_shown_the_arrangements_that_it_would_take() {
    let game: Puzzle = "sums: yes\ntop: 8 . . 9 .\nbottom: . 9 . . .\nleft: . . . . 11\n\
                        right: . . 9 . 8\nentries: 3..4./5.1../...../...../2...3"
        .parse()
        .unwrap();
    // With the 4 of row 3 hidden, only the 1, 3 and 5 make 9, and only the 2 can hide among them.
    let expected = "(it would take [1 3 2 5 ...] or [1 3 5 ...], but r3c3 rules that out)";
    let steps = steps(&game);
    let text = &steps[1].trial.last().unwrap().text;
    assert!(text.contains(expected), "{text}");
}

#[test]
fn an_edge_limit_names_the_hidden_tower_that_causes_it() {
    let puzzle: Puzzle = "5://////////3/////////,c5_4t".parse().unwrap();
    let path = Solver::default().explain(&puzzle, None).unwrap();
    let text = &path.found().unwrap().steps[0].text;
    assert!(
        text.contains("the 4 at r1c5 is hidden behind the 5 at r1c4"),
        "{text}"
    );
}

#[test]
fn a_wrong_entry_is_named_alone_and_its_true_height_is_not() {
    let mut game = game(
        EXAMPLE,
        &[(0, 0, EXAMPLE_ROWS[0][0]), (0, 2, EXAMPLE_ROWS[0][0])],
    );
    game.set_marks(0, 0, &[5]).unwrap();
    game.set_marks(4, 4, &[1, 2]).unwrap();
    let texts = mistakes(&game).into_iter().map(|mistake| mistake.text);
    let expected = [
        "The 2 at r1c3 is wrong: row 1 has its 2 at r1c1.",
        "The marks at r5c5 (1 or 2) have lost the true height.",
    ];
    assert_eq!(texts.collect_vec(), expected);
}

#[test]
fn a_height_entered_twice_is_called_that_though_either_entry_could_be_right() {
    let game = game(r#"{"size": 3}"#, &[(0, 1, 2), (2, 1, 2)]);
    let expected = "Column 2 cannot have both the 2 at r1c2 and the 2 at r3c2.";
    assert_eq!(mistakes(&game)[0].text, expected);
}

#[test]
fn constraints_find_mistakes_and_decide_what_is_revealed() {
    let mut game = Puzzle::new(2).unwrap();
    game.constrain("r1c1 > r1c2").unwrap();
    let steps = steps(&game);
    assert_eq!(steps[0].technique, Technique::Reveal);
    assert_true_of(&steps, &vec![vec![2, 1], vec![1, 2]]);
    game.set_entry(1, 1, Some(1)).unwrap();
    assert_eq!(mistakes(&game)[0].kind, MistakeKind::Entry);
}

#[test]
fn the_smallest_and_the_largest_grids_have_hints() {
    assert!(matches!(hint(&Puzzle::new(0).unwrap()), Hint::Solved));
    assert_true_of(&steps(&Puzzle::new(1).unwrap()), &vec![vec![1]]);
    let grid: Rows = (0..32)
        .map(|row| (0..32).map(|at| (row + at) % 32 + 1).collect())
        .collect();
    let mut clues = oracle::clues(&grid, false);
    clues.pop();
    let steps = steps(&oracle::puzzle(32, Rules::default(), clues));
    assert_true_of(&steps, &grid);
}

#[test]
fn a_stopped_hint_is_unknown_wherever_it_stops() {
    let puzzle = generated(5, Rules::default(), Level::Unreasonable, 0).puzzle;
    let stuck = Solver::default().explain(&puzzle, None).unwrap();
    let game = stuck.found().unwrap().reached;
    for allowed_checks in (0..).step_by(11) {
        let checks = AtomicUsize::new(0);
        let is_due = move || checks.fetch_add(1, Ordering::Relaxed) >= allowed_checks;
        let mut solver = Solver::default().budget(Budget::default().stop_when(is_due));
        match solver.hint(&game).unwrap() {
            Outcome::Unknown(Stop::Interrupt) => {}
            Outcome::Found(Hint::Steps(_)) if allowed_checks > 0 => break,
            other => panic!("{other:?}"),
        }
    }
}
