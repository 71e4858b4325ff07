//! The MiniZinc model, run by MiniZinc itself.

use crate::oracle::{self, Rows};
use crate::program::Sandbox;
use itertools::Itertools;
use ziggusat::towers::{self, Clue, Puzzle, Rules};

/// Between them these have every form of the language, and each place where it is looser than
/// MiniZinc's.
const CONSTRAINTS: &[&str] = &[
    r"r1c1 + 2 * r1c2 - r2c1 > 6 \/ r3c3 = 1 /\ r4c4 == 2 <-> top[1] <= 2",
    r"(r1c1 = 1 \/ r1c2 = 1) /\ (r2c1 - (r2c2 - r2c3)) * 2 >= - -4",
    "r1c1 = 1 -> r2c2 = 2 -> r3c3 = 3",
    "r1c1 = 1 -> (r2c2 = 2 -> not (bottom[1] in 2..n - 1))",
    r"(r1c1 - r1c2) div 2 = -1 /\ -(r2c1 + 1) mod 3 != -1",
    "(r1c1 < r1c2) = (r2c1 in {1, 3})",
    "max([r1c1, r2c2, r3c3]) - min(r1c4, r4c1) = abs(right[2] - 3)",
    "product(p in 1..n)(if visible(row(grid, 1), p) then grid[1, p] else 1 endif) = 8",
    "if r1c1 = 1 then r2c2 = 2 elseif r1c1 = 2 then false else left[2] > 1 endif",
    "seen(reverse([grid[i, i] - 2 | i in 1..n])) + bool2int(r1c2 > 2) = 2",
    "forall(int, _, var in {3, 1, 2} where int < _ + var - 3)(grid[int, _] != var)",
    "exists(x in row(grid, 1), i in 2..3 where x > 2)(x = grid[i, i] + left[i] + 1)",
    "sum(i in 1..n where top[i] = 2)(left[i]) = 4",
    "forall(r in 1..3)(r > 1 -> grid[r - 1, 1] < grid[r, 2])",
    "alldifferent([r1c1, r2c2] ++ [r3c3] ++ (4..5) ++ {9})",
    "seen(grid) + sum(1..2) + max({1, 2}) = 8",
    r"r1c1 in {r2c2, 4} /\ r1c2 in r3c3..r4c4",
    "r1c1 in [top[i] + 1 | i in 1..2]",
    "(top ++ left)[5] + (2..4)[2] = reverse(col(grid, 2))[1] + [1, 2][2]",
    "sum(i in 1..seen([1, 3, 2]) where i in [2, 4])(grid[i, 1 + visible([1, 2], 2)]) = 2",
    "sum([r1c1 > 2, true]) + sum([]) + (r1c2 > 2) * (r2c2 > 2) = 2",
];

/// The grids that `minizinc -a` prints, with any repeats, in sorted order.
fn minizinc_solutions(puzzle: &Puzzle) -> Vec<Rows> {
    let sandbox = Sandbox::new();
    sandbox.write("model.mzn", puzzle.minizinc().unwrap());
    let ran = sandbox.run("minizinc -a --non-unique model.mzn");
    let mut answers = ran.out.split("----------\n").collect_vec();
    let ending = answers.pop().unwrap().trim();
    let has_finished = ["==========", "=====UNSATISFIABLE====="].contains(&ending);
    assert!(has_finished, "{puzzle}\n{}{}", ran.out, ran.err);
    let heights = |row: &str| row.split(' ').map(|it| it.parse().unwrap()).collect_vec();
    let rows = |answer: &str| answer.trim().lines().map(heights).collect_vec();
    answers.into_iter().map(rows).sorted().collect()
}

/// The grids that our checker accepts, in sorted order.
fn accepted_grids(puzzle: &Puzzle) -> Vec<Rows> {
    let mut grids = oracle::solutions(puzzle);
    grids.retain(|grid| {
        let mut filled = puzzle.clone();
        for clue in oracle::clues(grid, puzzle.rules().sums) {
            if matches!(clue, Clue::Cell { .. }) {
                filled.add(clue).unwrap();
            }
        }
        towers::check(&filled).is_empty()
    });
    grids
}

#[test]
#[ignore = "needs minizinc"]
fn minizinc_finds_each_solution_once_under_every_variant() {
    for (puzzle, solutions) in oracle::partial_puzzles(12, 2) {
        assert_eq!(minizinc_solutions(&puzzle), solutions, "{puzzle}");
    }
    for size in 0..3 {
        let puzzle = Puzzle::new(size).unwrap();
        assert_eq!(minizinc_solutions(&puzzle), oracle::solutions(&puzzle));
    }
}

#[test]
#[ignore = "needs minizinc"]
fn minizinc_has_boxes_the_right_way_round() {
    // The two 1s share a box that is three wide, but none that is two wide.
    let grid = "1 . . . . .\n. . 1 . . .\n".to_owned() + &". . . . . .\n".repeat(4);
    for (boxes, ending) in [("3x2", "UNSATISFIABLE"), ("2x3", "----------")] {
        let puzzle: Puzzle = format!("boxes: {boxes}\n{grid}").parse().unwrap();
        let sandbox = Sandbox::new();
        sandbox.write("model.mzn", puzzle.minizinc().unwrap());
        sandbox
            .expect(0, "minizinc model.mzn")
            .assert_prints(ending);
    }
}

#[test]
#[ignore = "needs minizinc"]
fn minizinc_and_the_checker_agree_on_what_constraints_mean() {
    let with_parks_and_sums = oracle::rules(1, false, true, None);
    let mut cases = CONSTRAINTS
        .iter()
        .map(|&text| (Rules::default(), text))
        .collect_vec();
    cases.push((with_parks_and_sums, "top[1] = seen(row(grid, 2)) + 2"));
    cases.push((with_parks_and_sums, r"r1c1 = 0 \/ visible(col(grid, 2), 1)"));
    for (rules, text) in cases {
        let mut puzzle = Puzzle::with_rules(4, rules).unwrap();
        puzzle.constrain(text).unwrap();
        let accepted = accepted_grids(&puzzle);
        assert!((1..576).contains(&accepted.len()), "{text} decides nothing");
        assert!(minizinc_solutions(&puzzle) == accepted, "{text}");
    }
}
