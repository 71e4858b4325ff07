//! Telling a grid that is right so far from one that is wrong.

use crate::oracle::{self, Rows};
use itertools::iproduct;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use ziggusat::towers::{Puzzle, Review, Solver, Standing, Violation};
use ziggusat::{Budget, Outcome, Stop};

fn review(text: &str) -> Review {
    Solver::default().review(&text.parse().unwrap()).unwrap()
}

fn has_entries_of(grid: &Rows, game: &Puzzle) -> bool {
    let mut cells = iproduct!(0..game.size(), 0..game.size());
    cells.all(|(row, column)| {
        game.entry(row, column)
            .is_none_or(|it| it == grid[row][column])
    })
}

#[test]
fn entries_are_right_so_far_exactly_if_some_solution_has_them_all() {
    let mut random = oracle::random(15);
    let mut verdicts = Vec::new();
    for (mut game, solutions) in oracle::partial_puzzles(15, 12) {
        let Some(aim) = solutions.choose(&mut random) else {
            continue;
        };
        let share = *[0.3, 1.0].choose(&mut random).unwrap();
        let mut is_full = true;
        for (row, column) in iproduct!(0..4, 0..4) {
            if game.cell(row, column).is_some() {
                continue;
            }
            let mut height = aim[row][column];
            if random.random_bool(0.06) {
                height = *aim[row].choose(&mut random).unwrap();
            }
            if random.random_bool(share) {
                game.set_entry(row, column, Some(height)).unwrap();
            } else {
                is_full = false;
            }
        }
        let expected = if !solutions.iter().any(|grid| has_entries_of(grid, &game)) {
            Standing::Wrong
        } else if is_full {
            Standing::Solved
        } else {
            Standing::RightSoFar
        };
        let review = Solver::default().review(&game).unwrap();
        assert_eq!(review.standing, Outcome::Found(expected), "{game:?}");
        assert_eq!(review.violations.is_empty(), expected == Standing::Solved);
        assert_eq!(review.mistakes.is_empty(), expected != Standing::Wrong);
        verdicts.push(expected);
    }
    for standing in [Standing::Solved, Standing::RightSoFar, Standing::Wrong] {
        assert!(verdicts.contains(&standing), "{standing:?}");
    }
}

#[test]
fn an_entry_may_be_wrong_before_it_breaks_a_rule() {
    let review = review("top: 3 . .\nentries: r1c1=2");
    assert_eq!(review.standing, Outcome::Found(Standing::Wrong));
    assert!(!review.violations.iter().any(Violation::breaks_rule));
    assert_eq!((review.mistakes[0].row, review.mistakes[0].column), (0, 0));
}

#[test]
fn heights_that_are_written_as_given_cells_are_judged_too() {
    let with_row = |row: &str| review(&format!("top: 3 . .\ngrid:\n{row}\n. . .\n. . .")).standing;
    assert_eq!(with_row("1 . ."), Outcome::Found(Standing::RightSoFar));
    assert_eq!(with_row("1 1 ."), Outcome::Found(Standing::Wrong));
    assert_eq!(with_row("2 . ."), Outcome::Impossible);
}

#[test]
fn a_stopped_search_never_says_right_so_far() {
    let budget = Budget::default().cancel_flag(Arc::new(AtomicBool::new(true)));
    let mut solver = Solver::default().budget(budget);
    let mut game = Puzzle::new(9).unwrap();
    game.set_entry(0, 0, Some(1)).unwrap();
    let standing = solver.review(&game).unwrap().standing;
    assert_eq!(standing, Outcome::Unknown(Stop::Interrupt));

    game.set_entry(0, 5, Some(1)).unwrap();
    let standing = solver.review(&game).unwrap().standing;
    assert_eq!(standing, Outcome::Found(Standing::Wrong));
}
