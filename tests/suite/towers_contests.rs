//! The contest variants in `examples/contests`. Each rule is stated again here in plain Rust, and
//! tried on every grid of the size.

use crate::oracle::{self, Rows};
use crate::program::root;
use itertools::{Itertools, iproduct};
use std::fs::File;
use std::sync::LazyLock;
use ziggusat::Outcome;
use ziggusat::towers::Side::{self, Bottom, Left, Right, Top};
use ziggusat::towers::{self, Clue, ReadOptions, Rules, Solver, Uniqueness};

const SIZE: usize = 5;

static GRIDS: LazyLock<Vec<Rows>> = LazyLock::new(|| oracle::grids(SIZE, Rules::default()));

/// The height of a cell. Rows, columns and places count from 1 here, as they do in the files.
fn at(grid: &Rows, (row, column): (usize, usize)) -> usize {
    grid[row - 1][column - 1]
}

/// The heights from a place on the edge, nearest first.
fn line(grid: &Rows, side: Side, place: usize) -> Vec<usize> {
    let cell = |step| match side {
        Top => (step, place),
        Bottom => (SIZE + 1 - step, place),
        Left => (place, step),
        Right => (place, SIZE + 1 - step),
    };
    (1..=SIZE).map(|step| at(grid, cell(step))).collect()
}

/// The heights that no tower before them hides.
fn seen(heights: &[usize]) -> Vec<usize> {
    let mut seen = Vec::new();
    for &height in heights {
        if seen.last() < Some(&height) {
            seen.push(height);
        }
    }
    seen
}

fn fits(grid: &Rows, clue: Clue) -> bool {
    match clue {
        Clue::Count { side, index, count } => seen(&line(grid, side, index + 1)).len() == count,
        _ => panic!("the examples have no clues but counts"),
    }
}

/// The file's counts leave many grids, the rule leaves one of those, and the solver finds it.
fn assert_rule_decides(name: &str, rule: impl Fn(&Rows) -> bool) {
    let file = File::open(root().join(format!("examples/contests/{name}.txt"))).unwrap();
    let entries = towers::read(file, ReadOptions::default());
    let entry = entries.map(Result::unwrap).exactly_one().ok().unwrap();
    assert_eq!(entry.warnings, [""; 0]);

    let clues = entry.puzzle.clues().collect_vec();
    let fits_counts = |grid: &&Rows| clues.iter().all(|&clue| fits(grid, clue));
    let mut grids = GRIDS.iter().filter(fits_counts).collect_vec();
    assert!(grids.len() > 1, "the counts are enough by themselves");
    grids.retain(|grid| rule(grid));

    let outcome = Solver::default().unique(&entry.puzzle).unwrap();
    let Outcome::Found(Uniqueness::Unique(solution)) = outcome else {
        panic!("{outcome:?}");
    };
    assert_eq!(grids, [&solution.rows()]);
}

/// The same for a rule that tests a line against the number at its start.
fn assert_edge_rule_decides(
    name: &str,
    clues: &[(Side, usize, usize)],
    rule: impl Fn(&[usize], usize) -> bool,
) {
    assert_rule_decides(name, |grid| {
        clues
            .iter()
            .all(|&(side, place, number)| rule(&line(grid, side, place), number))
    });
}

#[test]
fn a_product_clue_multiplies_the_heights_seen() {
    let clues = [(Top, 3, 120), (Top, 4, 10), (Top, 5, 15), (Left, 5, 5)];
    assert_edge_rule_decides("products", &clues, |line, number| {
        seen(line).iter().product::<usize>() == number
    });
}

#[test]
fn a_haido_clue_is_a_height_that_is_seen() {
    let clues = [
        (Top, 2, 1),
        (Top, 3, 3),
        (Top, 4, 2),
        (Left, 2, 1),
        (Left, 5, 2),
    ];
    assert_edge_rule_decides("haido", &clues, |line, number| seen(line).contains(&number));
}

#[test]
fn a_first_or_count_clue_is_one_of_the_two() {
    let clues = [
        (Top, 4, 2),
        (Bottom, 2, 2),
        (Left, 1, 4),
        (Left, 3, 1),
        (Left, 4, 5),
        (Right, 3, 3),
        (Right, 4, 5),
    ];
    assert_edge_rule_decides("first-or-count", &clues, |line, number| {
        line[0] == number || seen(line).len() == number
    });
}

#[test]
fn an_off_by_one_clue_just_misses_the_count() {
    let clues = [
        (Top, 2, 4),
        (Top, 4, 3),
        (Bottom, 5, 3),
        (Left, 5, 5),
        (Right, 1, 5),
        (Right, 2, 4),
    ];
    assert_edge_rule_decides("off-by-one", &clues, |line, number| {
        seen(line).len().abs_diff(number) == 1
    });
}

#[test]
fn odd_and_even_cells_have_their_parity() {
    assert_rule_decides("odd-and-even", |grid| {
        let is_even = |cell| at(grid, cell).is_multiple_of(2);
        let even_cells = [(1, 2), (1, 5), (4, 2), (4, 4), (5, 4)];
        even_cells.into_iter().all(is_even) && !is_even((2, 3))
    });
}

#[test]
fn an_inside_clue_counts_the_towers_beyond_it() {
    // The side that a clue looks away from, its line, and its position in that line.
    let clues = [(Top, 1, 1), (Top, 3, 2), (Left, 3, 2), (Left, 5, 2)];
    assert_rule_decides("inside-clues", |grid| {
        clues.into_iter().all(|(side, place, position)| {
            let line = line(grid, side, place);
            line[position - 1] == seen(&line[position..]).len()
        })
    });
}

#[test]
fn a_greater_than_sign_orders_two_neighbours() {
    let signs = [
        ((2, 2), (3, 2)),
        ((2, 4), (3, 4)),
        ((3, 2), (3, 1)),
        ((3, 4), (3, 5)),
        ((3, 5), (4, 5)),
        ((4, 5), (5, 5)),
    ];
    assert_rule_decides("greater-than", |grid| {
        signs
            .into_iter()
            .all(|(taller, lower)| at(grid, taller) > at(grid, lower))
    });
}

#[test]
fn an_irregular_region_holds_each_height_once() {
    let regions = ["AAABB", "AACBB", "DCCCB", "DDCEE", "DDEEE"].concat();
    assert_rule_decides("irregular-regions", |grid| {
        regions.chars().zip(grid.concat()).all_unique()
    });
}

#[test]
fn equal_heights_do_not_touch() {
    assert_rule_decides("non-touching", |grid| {
        iproduct!(1..SIZE, 1..SIZE).all(|(row, column)| {
            let block = iproduct!([row, row + 1], [column, column + 1]);
            block.map(|cell| at(grid, cell)).all_unique()
        })
    });
}

#[test]
fn a_corner_clue_counts_along_its_diagonal() {
    assert_rule_decides("diagonal-sight", |grid| {
        let from_both_ends = |mut heights: Vec<usize>| {
            let from_top = seen(&heights).len();
            heights.reverse();
            (from_top, seen(&heights).len())
        };
        let falling = (1..=SIZE).map(|row| at(grid, (row, row)));
        let rising = (1..=SIZE).map(|row| at(grid, (row, SIZE + 1 - row)));
        from_both_ends(falling.collect()) == (1, 3) && from_both_ends(rising.collect()) == (3, 2)
    });
}
