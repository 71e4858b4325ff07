//! Towers puzzles as they are pasted from programs, drawn by hand and saved by games.

use itertools::{Itertools, iproduct};
use ziggusat::towers::{self, Format, Puzzle, ReadOptions};
use ziggusat::{Entry, Error};

/// The counts of the grid 1 3 2 / 3 2 1 / 2 1 3, less the second on the left.
const COUNTS: &str = r#"{"top":[2,1,2],"bottom":[2,3,1],"left":[2,0,2],"right":[2,3,1]}"#;

/// The same with a given 3.
const WITH_CELL: &str = concat!(
    r#"{"top":[2,1,2],"bottom":[2,3,1],"left":[2,0,2],"right":[2,3,1],"#,
    r#""grid":[[0,3,0],[0,0,0],[0,0,0]]}"#
);

const GRID: &str = r#"{"grid":[[1,3,2],[3,2,1],[2,1,3]]}"#;

fn read(text: &str, format: Option<Format>) -> Vec<Result<Entry<Puzzle>, Error>> {
    let mut options = ReadOptions::default();
    options.format = format;
    towers::read(text.as_bytes(), options).collect()
}

/// Each text must be this puzzle without a warning, alone and twice in a file, with any line ends.
fn assert_read(expected: &str, format: Option<Format>, texts: &[&str]) {
    let expected: Puzzle = expected.parse().unwrap();
    for (text, times, line_end) in iproduct!(texts, [1, 2], ["\n", "\r\n"]) {
        let file = vec![*text; times].join("\n\n").replace('\n', line_end);
        let found = read(&file, format);
        assert_eq!(found.len(), times, "{file}\n{found:?}");
        for entry in found {
            let entry = entry.unwrap_or_else(|error| panic!("{file}\n{error}"));
            assert_eq!(entry.puzzle, expected, "{file}");
            assert_eq!(entry.warnings, [""; 0], "{file}");
        }
    }
}

#[test]
fn sides_are_read_under_any_of_their_names() {
    let texts = [
        "up: 2 1 2\ndown: 2 3 1\nleft: 2 * 2\nright: 2 3 1",
        "West = [2, -1, 2]\nEast = [2, 3, 1]\nNorth = [2, 1, 2]\nSouth = [2, 3, 1]",
        "int CLUES_TOP[3] = { 2, 1, 2 };\nint CLUES_BOTTOM[3] = {2, 3, 1};\n\
         int CLUES_LEFT[3] = {2,\n  0, 2};\nint CLUES_RIGHT[3] = {2, 3, 1};",
        "Top:\n2 1 2\nBottom:\n2 3 1\nLeft:\n2 x 2\nRight:\n2 3 1",
        "up: 212\ndown: 231\nleft: 2.2\nright: 231",
        "top 2 1 2\nbottom 2 3 1\nleft 2 . 2\nright 2 3 1",
        "n = 3\ntop,2,1,2\nbottom,2,3,1\nleft,2,0,2\nright,2,3,1",
    ];
    assert_read(COUNTS, None, &texts);
}

#[test]
fn counts_and_a_grid_in_either_order_are_one_puzzle() {
    let sides = "top: 2 1 2\nbottom: 2 3 1\nleft: 2 0 2\nright: 2 3 1";
    let counts = "C = counts([2,1,2],[2,3,1],\n  [2,_,2],[2,3,1])";
    let grid = "[[0,3,0],\n [0,0,0],\n [0,0,0]]";
    let texts = [
        &format!("board = np.array({grid}, dtype=int)\n{sides}"),
        &format!("{sides}\ngrid = {grid};"),
        &format!("{sides}\n{grid}"),
        &format!("{sides}\ngrid: 0 3 0 0 0 0 0 0 0"),
        &format!("Grid:\n. 3 .\n. . .\n. . .\n\nClues:\n{sides}"),
        &format!("{counts}\nN = 3\nT = {grid} ? ;"),
        &format!("T = {grid},\n{counts}.\n\n(4 ms) yes"),
    ];
    assert_read(WITH_CELL, None, &texts.map(String::as_str));
    let listed = format!("clues = (2,1,2, 2,3,1, 1,3,2, 2,0,2)\ngrid = {grid}");
    assert_read(WITH_CELL, Some(Format::Clockwise), &[&listed]);
}

#[test]
fn a_question_mark_ends_a_prolog_answer() {
    let text = "C = counts([2,1,2],[2,3,1],[2,_,2],[2,3,1]) ?\nT = [[1,3,2],[3,2,1],[2,1,3]] ?";
    let found = read(text, None).into_iter();
    let puzzles = found.map(|entry| entry.unwrap().puzzle).collect_vec();
    assert_eq!(puzzles, [COUNTS, GRID].map(|json| json.parse().unwrap()));
}

#[test]
fn a_nested_list_is_a_grid() {
    let texts = [
        "[[1, 3, 2], [3, 2, 1], [2, 1, 3]]",
        "[[1 3 2]\n [3 2 1]\n [2 1 3]]",
        "[1, 3, 2]\n[3, 2, 1]\n[2, 1, 3]",
        "let grid = vec![vec![1, 3, 2], vec![3, 2, 1], vec![2, 1, 3]];",
        "T = [[1,3,2],\n     [3,2,1],\n     [2,1,3]] ?",
        "3\n132\n321\n213",
    ];
    assert_read(GRID, None, &texts);
}

#[test]
fn a_list_of_counts_is_read_in_code_as_digits_and_under_its_size() {
    let texts = [
        "std::array<int, 12> c = {2, 1, 2, 2, 3, 1, 2, 0, 2, 2, 3, 1};",
        "[[2,1,2],[2,3,1],[2,0,2],[2,3,1]]",
        "clues: 2 1 2 2 3 1 2 0 2 2 3 1",
        "212231202231",
        "212 231 202 231",
        "3\n2 1 2 2 3 1 2 0 2 2 3 1",
        "3x3\n212\n231\n2.2\n231",
    ];
    assert_read(COUNTS, Some(Format::Sides), &texts);
    for text in texts {
        let error = text.parse::<Puzzle>().unwrap_err().to_string();
        assert!(error.contains("option `from=sides`"), "{text}\n{error}");
    }
}

#[test]
fn a_sheet_may_hold_the_cells_alone() {
    let padded = [
        "1,3,2,\n3,2,1,\n2,1,3,\n,,,",
        "Week 3;;\n;;\n1;3;2\n3;2;1\n2;1;3\n;;",
    ];
    assert_read(GRID, None, &padded);
    assert_read(
        r#"{"grid":[[1,0,2],[0,0,0],[0,1,3]]}"#,
        None,
        &["1,,2\n,,\n,1,3"],
    );
}

#[test]
fn a_picture_may_be_hollow() {
    let texts = [
        " 2 1 2\n2     2\n*     3\n2     1\n 2 3 1",
        "2 1 2\n2 2\n0 3\n2 1\n2 3 1",
        "    2 1 2\n  +-------+\n2 |       | 2\n  |       | 3\n\
         2 |       | 1\n  +-------+\n    2 3 1",
    ];
    assert_read(COUNTS, None, &texts);
}

#[test]
fn a_frame_may_be_drawn_in_any_common_way() {
    let pictures = [
        "     2   1   2
  -+---+---+---+-
2  |   | 3 |   |  2
  -+---+---+---+-
   |   |   |   |  3
  -+---+---+---+-
2  |   |   |   |  1
  -+---+---+---+-
     2   3   1",
        "    [2] [1] [2]
    +---+---+---+
[2] |   | 3 |   | [2]
[ ] |   |   |   | [3]
[2] |   |   |   | [1]
    +---+---+---+
    [2] [3] [1]",
        "    2 1 2
  ╔═══════╗
2 ║   3   ║ 2
  ║       ║ 3
2 ║       ║ 1
  ╚═══════╝
    2 3 1",
        "  | 2 1 2 |
==+=======+==
2 | . 3 . | 2
. | . . . | 3
2 | . . . | 1
==+=======+==
  | 2 3 1 |",
        "|   | 2 | 1 | 2 |   |
|---|---|---|---|---|
| 2 |   | 3 |   | 2 |
|   |   |   |   | 3 |
| 2 |   |   |   | 1 |
|   | 2 | 3 | 1 |   |",
        "  2 1 2\n  -----\n2 . 3 . 2\n* . . . 3\n2 . . . 1\n  -----\n  2 3 1",
        "*212*\n2.3.2\n*...3\n2...1\n*231*",
    ];
    assert_read(WITH_CELL, None, &pictures);
}

#[test]
fn a_variant_among_or_after_the_sides_holds_for_them() {
    let expected = COUNTS.replacen('{', "{\"diagonals\":true,", 1);
    let texts = [
        "diagonals: yes\ntop: 2 1 2\nbottom: 2 3 1\nleft: 2 0 2\nright: 2 3 1",
        "top: 2 1 2\nbottom: 2 3 1\nDiagonal = true\nleft: 2 0 2\nright: 2 3 1",
        "top: 2 1 2\nbottom: 2 3 1\nleft: 2 0 2\nright: 2 3 1\nrules: diagonals\nsums: no",
    ];
    assert_read(&expected, None, &texts);

    let batch = read("top: 2 1 2\nrules: diagonals\ntop: 2 1 2", None).into_iter();
    let has_diagonals = batch.map(|entry| entry.unwrap().puzzle.rules().diagonals);
    assert_eq!(has_diagonals.collect_vec(), [false, true]);
}

/// The rows of a `pzprv3` file, with `cell` in the middle of the grid.
fn pzprv3(cell: &str) -> String {
    format!(
        "pzprv3\nskyscrapers\n3\n3\n. 2 1 2 . \n2 . q3 . 2 \n. . {cell} . 3 \n2 . . . 1 \n\
         . 2 3 1 . \n"
    )
}

#[test]
fn a_pzprv3_file_may_have_metadata_or_history_and_be_on_one_line() {
    let file = pzprv3(".");
    let one_line = file.replace('\n', "/");
    let texts = [
        &format!("{file}\ninfo:{{\n \"metadata\": {{\n  \"author\": \"No. #1 \\\" }}\"\n }}\n}}"),
        &format!("{file}history:{{\n \"datas\": [\n  [\n   \"EN,3,-1,-1,1\"\n  ]\n ]\n}}"),
        &format!("https://puzz.link/p?{}", one_line.replace(' ', "%20")),
        &one_line,
    ];
    assert_read(WITH_CELL, None, &texts.map(String::as_str));
}

#[test]
fn a_copied_picture_needs_no_top_counts() {
    let rows = [
        "",
        "2         2",
        "     2    3",
        "2          ",
        "",
        "   2 3 1",
    ];
    let expected = concat!(
        r#"{"bottom":[2,3,1],"left":[2,0,2],"right":[2,3,0],"#,
        r#""grid":[[0,0,0],[0,2,0],[0,0,0]]}"#
    );
    let trimmed = rows.map(str::trim_end).join("\n");
    assert_read(expected, None, &[&rows.join("\n")]);
    assert_eq!(
        trimmed.parse::<Puzzle>().unwrap(),
        expected.parse().unwrap()
    );

    // Only the spaces of the last row show that the first is the one that was lost.
    let padded = "        \n\n           \n3          \n           \n\n        \n";
    assert_read(r#"{"left":[0,3,0]}"#, None, &[padded]);
}

#[test]
fn what_could_mean_something_else_is_read_with_a_warning() {
    let cases = [
        (
            "https://puzz.link/p?skyscrapers/v:/3/3/2122312g2231",
            COUNTS,
            "line 1: the URL's `v:`",
        ),
        (
            "1 2 2 3\n1 2 3 3\n3 2 1 2\n4 2 2 1",
            r#"{"grid":[[1,2,2,3],[1,2,3,3],[3,2,1,2],[4,2,2,1]]}"#,
            "line 1: these four rows",
        ),
        (
            "1 -1\n-1 -1",
            r#"{"grid":[[1,0],[0,0]]}"#,
            "line 1: -1 is read as an unknown",
        ),
        (
            "top = [2, 1]\nexpected = [[1, 2], [2, 1]]",
            r#"{"top":[2,1],"grid":[[1,2],[2,1]]}"#,
            "line 2: \"expected\" is read as the given cells",
        ),
        (
            "1\n2         1\n",
            r#"{"left":[0,1,2],"right":[0,0,1]}"#,
            "line 1: the picture's empty",
        ),
    ];
    for (text, expected, warning) in cases {
        let found = read(text, None);
        let [Ok(entry)] = &found[..] else {
            panic!("{text}\n{found:?}");
        };
        assert_eq!(entry.puzzle, expected.parse().unwrap(), "{text}");
        assert!(
            matches!(&entry.warnings[..], [only] if only.starts_with(warning)),
            "{entry:?}"
        );
    }
}

#[test]
fn a_list_that_is_left_open_is_still_read() {
    let sides = "top = [2, 1, 2\nbottom = [2, 3, 1]\nleft = [2, 0, 2]\nright = [2, 3, 1";
    assert_read(COUNTS, None, &[sides]);
    let entry = read("[[2,1,2],[2,3,1],[2,0,2],[2,3,1]", Some(Format::Sides))
        .remove(0)
        .unwrap();
    assert_eq!(entry.puzzle, COUNTS.parse().unwrap());
    assert!(entry.warnings[0].starts_with("line 1: the list's brackets"));
}

#[test]
fn a_title_that_names_a_part_takes_nothing_from_the_puzzle_under_it() {
    for title in ["Grid:", "Clues:", "Hints: 2 3", "Top 10", "Size: 7"] {
        let text = format!("{title}\ntop: 2 1 2\nbottom: 2 3 1\nleft: 2 0 2\nright: 2 3 1");
        assert_eq!(
            text.parse::<Puzzle>().unwrap(),
            COUNTS.parse().unwrap(),
            "{title}"
        );
    }
}

#[test]
fn a_warning_goes_when_its_doubt_is_settled() {
    let url = "rules: sums\nhttps://puzz.link/p?skyscrapers/v:/2/2/3m";
    assert_read(r#"{"top":[3,0],"sums":true}"#, None, &[url]);
    let sparse = r#"{"grid":[[0,0,0,1],[0,0,0,0],[0,0,0,0],[2,0,0,0]]}"#;
    assert_read(
        sparse,
        Some(Format::Text),
        &["0 0 0 1\n0 0 0 0\n0 0 0 0\n2 0 0 0"],
    );
    assert_read(
        sparse,
        None,
        &["grid = [[0,0,0,1],[0,0,0,0],[0,0,0,0],[2,0,0,0]]"],
    );
}

#[test]
fn a_doubtful_puzzle_gives_one_error_and_no_answer() {
    let cases = [
        ("top: 2 1 2\nbotom: 2 3 1\nleft: 2 1 2", "found \"botom\""),
        ("top: 2,,2\nleft: 2,,2", "expected a top count"),
        ("top:\nleft: 2 1 2", "expected the top counts"),
        ("4\ntop: 2 1 2", "the size is given as 4"),
        ("2 1 2\n2 1 2\n2 3 1\n2 3 1", "two orders"),
        ("top: 2 1 2\ngrid = [[0,3,0],[0,0,0]]", "expected 3 rows"),
        ("u.1.\nd2.1\nl2.2\nr23.", "found \"u.1.\""),
        ("top 2 1 2\nbotom 2 3 1\nleft 2 1 2", "found \"botom\""),
        ("top,2,NaN,2,3\nleft,2,1,2,3", "found \"NaN\""),
        ("1 3 2\n3 2\n2 1 3", "their lengths are 3, 2, 3"),
        (" 2 1 2\n2 1\n1     3\n2   3\n 2 3 1", "no grid"),
        (
            "+-------+\n| 1 3 2 |\n| 3 1 |\n| 2 1 3 |\n+-------+",
            "expected 3 cells in row 2",
        ),
    ];
    for (text, cause) in cases {
        let found = read(text, None);
        let is_named = matches!(&found[..], [Err(error)] if error.message().contains(cause));
        assert!(is_named, "{text}\n{found:?}");
    }
}

#[test]
fn only_a_size_that_tathams_game_cannot_open_gets_a_warning() {
    let is_warned = |format: Format, size| format.warning(&Puzzle::new(size).unwrap()).is_some();
    let sizes = (1..=11).filter(|&size| is_warned(Format::Tatham, size));
    assert_eq!(sizes.collect_vec(), [1, 2, 10, 11]);
    assert!(!is_warned(Format::Puzzlink, 11));
}
