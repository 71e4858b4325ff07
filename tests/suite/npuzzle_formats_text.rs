//! Boards as people and other programs write them: labels, goals, frames, code and saved games.

use crate::towers_formats::savings;
use itertools::Itertools;
use ziggusat::npuzzle::{self, Board, Format, Goal, ReadOptions};
use ziggusat::{Entry, Error};

/// `4 1 3/0 2 6/7 5 8`.
const SQUARE: [usize; 9] = [4, 1, 3, 0, 2, 6, 7, 5, 8];

/// `1 2 3 4/5 10 0 7/9 6 11 8`.
const WIDE: [usize; 12] = [1, 2, 3, 4, 5, 10, 0, 7, 9, 6, 11, 8];

fn read_with(text: &str, options: ReadOptions) -> Vec<Result<Entry<Board>, Error>> {
    npuzzle::read(text.as_bytes(), options).collect()
}

/// The entries of a text that has no error.
fn read(text: &str) -> Vec<Entry<Board>> {
    let entries: Result<_, _> = read_with(text, ReadOptions::default())
        .into_iter()
        .collect();
    entries.unwrap_or_else(|error| panic!("{text}\n{error:?}"))
}

/// The text is this board without a warning, however it is saved, and also twice over in a batch.
fn assert_reads_as(text: &str, expected: &Board) {
    for bytes in savings(text) {
        let found = npuzzle::read(&bytes[..], ReadOptions::default()).collect_vec();
        assert!(
            matches!(&found[..], [Ok(one)] if one.puzzle == *expected && one.warnings.is_empty()),
            "{text}\n{found:?}"
        );
    }
    let batch = read(&format!("{text}\n\n{text}"));
    let boards = batch.iter().map(|entry| &entry.puzzle).collect_vec();
    assert_eq!(boards, [expected, expected], "{text}");
}

fn square() -> Board {
    Board::new(3, 3, &SQUARE).unwrap()
}

fn wide() -> Board {
    Board::new(4, 3, &WIDE).unwrap()
}

#[test]
fn rows_are_read_whatever_parts_or_frames_them() {
    for text in [
        "1,2,3,4;5,10,0,7;9,6,11,8",
        "1 2 3 4 | 5 10 0 7 | 9 6 11 8",
        "1 2 3 4 - 5 10 0 7 - 9 6 11 8",
        "1-2-3-4\n5-10-_-7\n9-6-11-8",
        "1 - 2 - 3 - 4\n5 - 10 - 0 - 7\n9 - 6 - 11 - 8",
        "1-2-3-4\n5-10--7\n9-6-11-8",
        "1-2-3-4/5-10-0-7/9-6-11-8",
        "1 2 3 4\n5 10 - 7\n9 6 11 8",
        "1 | 2 | 3 | 4\n--+---+---+--\n5 | 10 |  | 7\n--+---+---+--\n9 | 6 | 11 | 8",
        "\n╔══╦══╦══╦══╗\n║ 1║ 2║ 3║ 4║\n║ 5║10║  ║ 7║\n║ 9║ 6║11║ 8║\n╚══╩══╩══╩══╝",
        "=====\n|  |  |  |  |\n| 1| 2| 3| 4|\n| 5|10|  | 7|\n| 9| 6|11| 8|\n|__|__|__|__|",
        "+-------------+\n|  1  2  3  4 |\n|  5 10     7 |\n|  9  6 11  8 |\n+-------------+",
        "[ 1][ 2][ 3][ 4]\n[ 5][10][  ][ 7]\n[ 9][ 6][11][ 8]",
        " 1  2  3  4\n 5 10     7\n 9  6 11  8",
        "1 2 3 4\n5 10   7\n9 6 11 8",
    ] {
        assert_reads_as(text, &wide());
    }
}

#[test]
fn pasted_code_and_labelled_boards_are_read() {
    for text in [
        "[1, 2, 3, 4]\n[5, 10, 0, 7]\n[9, 6, 11, 8]",
        "(1, 2, 3, 4),\n(5, 10, None, 7),\n(9, 6, 11, 8),",
        "['1', '2', '3', '4']\n['5', '10', ' ', '7']\n['9', '6', '11', '8']",
        "[['1', '2', '3', '4'], ['5', '10', ' ', '7'], ['9', '6', '11', '8']]",
        "easy = np.array([[1, 2, 3, 4],\n  [5, 10, 0, 7],\n  [9, 6, 11, 8]])",
        "int a[3][4] = { {1, 2, 3, 4}, {5, 10, 0, 7}, {9, 6, 11, 8} };",
        "A = [1 2 3 4; 5 10 0 7; 9 6 11 8];",
        "[1 2 3 4;\n 5 10 0 7;\n 9 6 11 8]",
        "Scramble 12: 1 2 3 4/5 10 0 7/9 6 11 8",
        "n = 4\nboard = [[1, 2, 3, 4], [5, 10, -1, 7], [9, 6, 11, 8]]",
        "Scramble: 1 2 3 4/5 10 0 7/9 6 11 8",
        "Start: 1 2 3 4\n       5 10 0 7\n       9 6 11 8",
        "4x3:1,2,3,4,5,10,0,7,9,6,11,8",
        "Game ID: 4x3:1,2,3,4,5,10,0,7,9,6,11,8",
        "https://example.org/fifteen.html#4x3:1,2,3,4,5,10,0,7,9,6,11,8",
    ] {
        assert_reads_as(text, &wide());
    }
}

#[test]
fn a_call_that_may_change_its_list_is_refused() {
    for text in [
        "board = reversed([4, 1, 3, 0, 2, 6, 7, 5, 8])",
        "board = list(reversed([4, 1, 3, 0, 2, 6, 7, 5, 8]))",
        "np.transpose([[4, 1, 3], [0, 2, 6], [7, 5, 8]])",
    ] {
        let entries = read_with(text, ReadOptions::default());
        assert!(matches!(entries[..], [Err(_)]), "{text}");
    }
    assert_reads_as("Board([[4, 1, 3], [0, 2, 6], [7, 5, 8]])", &square());
}

#[test]
fn the_blank_may_be_the_highest_number() {
    for text in [
        "4 1 3 9 2 6 7 5 8",
        "(4, 1, 3, 9, 2, 6, 7, 5, 8)",
        "4 1 3\n9 2 6\n7 5 8",
        "413926758",
    ] {
        assert_reads_as(text, &square());
    }
}

#[test]
fn a_blank_left_as_a_space_is_found_in_every_cell() {
    for (width, height) in [(2, 3), (3, 3), (4, 4), (5, 2), (11, 10)] {
        let cells = width * height;
        let digits = (cells - 1).to_string().len();
        for blank in 0..cells {
            let mut tiles = (1..cells).rev().collect_vec();
            tiles.insert(blank, 0);
            let cell = |tile: &usize| match tile {
                0 => " ".repeat(digits),
                _ => format!("{tile:digits$}"),
            };
            let rows = tiles.chunks(width);
            let text = rows.map(|row| row.iter().map(cell).join(" ")).join("\n");
            assert_reads_as(&text, &Board::new(width, height, &tiles).unwrap());
        }
    }
}

#[test]
fn a_labelled_goal_above_or_below_a_board_makes_one_puzzle_with_it() {
    let expected = square().with_goal(&Goal::Snail).unwrap();
    let rows = "4 1 3\n0 2 6\n7 5 8";
    let snail = "1 2 3\n8 0 4\n7 6 5";
    for text in [
        format!("Initial state:\n{rows}\n\nGoal state:\n{snail}"),
        format!("Enter the start (3x3):\n{rows}\nEnter the goal (3x3):\n{snail}"),
        format!("START\n{rows}\nTARGET\n{snail}"),
        format!("Start 1:\n{rows}\nFinal 1:\n{snail}"),
        format!("{rows}\n\nGoal:\n{snail}"),
        format!("{rows}\ngoal: snail"),
        format!("Goal:\n{snail}\n\nMonday's puzzle\n{rows}"),
        format!("Goal: {snail}\nStart: {rows}"),
        format!("goal snail\n{rows}"),
        "start: 4 1 3/0 2 6/7 5 8\ngoal: 1 2 3 8 0 4 7 6 5".to_owned(),
        "board = [[4,1,3],[0,2,6],[7,5,8]]\nend = [[1,2,3],\n  [8,0,4],\n  [7,6,5]]".to_owned(),
        "3 3\nstarting positions for each tile:\n3\n1\n4\n2\n0\n7\n5\n6\n8\n\
         goal positions:\n4\n0\n1\n2\n5\n8\n7\n6\n3"
            .to_owned(),
    ] {
        assert_reads_as(&text, &expected);
    }
}

#[test]
fn a_goal_between_two_boards_holds_for_the_nearer_and_else_for_the_lower() {
    let rows = "4 1 3\n0 2 6\n7 5 8";
    for (between, goals) in [
        ("\ngoal: snail\n\n", [Goal::Snail, Goal::BlankLast]),
        ("\n\ngoal: snail\n", [Goal::BlankLast, Goal::Snail]),
        ("\ngoal: snail\n", [Goal::BlankLast, Goal::Snail]),
    ] {
        let entries = read(&format!("Start\n{rows}{between}{rows}"));
        let found = entries.iter().map(|entry| entry.puzzle.goal());
        assert_eq!(found.collect_vec(), goals, "{between:?}");
    }
}

#[test]
fn titles_that_sound_like_labels_leave_each_board_a_puzzle() {
    for text in [
        "Solved:\n1 2\n3 0\n\nEasy:\n1 2\n0 3",
        "First puzzle\n0 2\n1 3\n\nFinal puzzle\n1 2\n0 3",
        "Board: 2 x 2\n0 2\n1 3\n\nTarget: 30 seconds\n1 2\n0 3",
    ] {
        let entries = read(text);
        assert_eq!(entries.len(), 2, "{text}");
        assert_eq!(entries[1].puzzle.tiles(), [1, 2, 0, 3], "{text}");
    }
}

#[test]
fn a_goal_file_may_carry_its_label() {
    for text in ["Goal:\n1 2 3\n8 0 4\n7 6 5\n", "goal = [1,2,3,8,9,4,7,6,5]"] {
        let goal = text.parse().unwrap();
        assert_eq!(square().with_goal(&goal).unwrap().goal(), Goal::Snail);
    }
}

/// A saved 3x2 game that starts from `1 2 3/0 4 5`.
fn saved_game(position: usize, steps: &str) -> String {
    format!(
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\n\
         GAME    :7:Fifteen\nPARAMS  :3:4x4\nCPARAMS :3:3x2\nDESC    :11:1,2,3,0,4,5\n\
         STATEPOS:1:{position}\n{steps}"
    )
}

#[test]
fn a_saved_game_is_the_position_on_the_screen() {
    let steps = "MOVE    :4:M2,1\nMOVE    :4:M2,0\nRESTART :11:1,2,3,0,4,5\nSOLVE   :1:S";
    let positions = [
        [1, 2, 3, 0, 4, 5],
        [1, 2, 3, 4, 5, 0],
        [1, 2, 0, 4, 5, 3],
        [1, 2, 3, 0, 4, 5],
        [1, 2, 3, 4, 5, 0],
    ];
    for (number, tiles) in (1..).zip(positions) {
        let entry = &read(&saved_game(number, steps))[0];
        assert_eq!(entry.puzzle, Board::new(3, 2, &tiles).unwrap());
        let has_undone_moves = number < positions.len();
        assert_eq!(entry.warnings.len(), usize::from(has_undone_moves));
    }
}

#[test]
fn a_doubtful_reading_gets_a_warning_that_names_its_line_and_the_way_out() {
    for (text, line, way_out) in [
        (
            "4 1 3\n0 2 6\n7 5 8\n\n0 1 2\n3 4 5\n6 7 8",
            5,
            "`goal=blank-first`",
        ),
        ("4 1 3/0 2 6/7 5 8\n1 2 3/8 0 4/7 6 5", 2, "`goal=snail`"),
        ("# a spiral\n4 1 3/0 2 6/7 5 8", 1, "`goal=snail`"),
        ("goal: snail\nsize: 4\n4 1 3/0 2 6/7 5 8", 2, "`size"),
        ("1 2\n0 3\n\n# goal\n2 0\n1 3", 4, "\"goal: ...\""),
        ("1 2\n0 3\ngoal: snail\n\n2 0\n1 3", 3, "right above"),
        ("gaol = [[1,2],[0,3]]", 1, "label it"),
        ("(3x2)1 2 3 0 4 5 ", 1, "`goal=blank-first`"),
        ("4 1 3\n2 6\n7 5 8", 2, "write the blank as 0"),
        ("4 1 3\n5 2 6", 1, "write the blank as 0"),
        (
            "2 3\nstarting positions:\n1 0 2 3 4 5\ngoal positions:\n0 1 2 3 4 5",
            1,
            "`size=2x3`",
        ),
    ] {
        let entries = read(text);
        let warnings = entries.iter().flat_map(|it| &it.warnings).collect_vec();
        let start = format!("line {line}: ");
        assert!(
            matches!(warnings[..], [one] if one.starts_with(&start) && one.contains(way_out)),
            "{text}\n{warnings:?}"
        );
    }
}

#[test]
fn a_bad_puzzle_gives_one_error_that_names_the_cause() {
    for (text, cause) in [
        ("Start:\n1 2\n0 3\nGoal:\n1 2\n2 0", "tile 2 twice"),
        ("Start:\n1 1\n0 3\nGoal:\n1 2\n3 0", "tile 1 twice"),
        ("Start:\n1 2\n0 3\nGoal:\n1 2 3\n4 5 0", "the goal is 3x2"),
        ("goal: snail", "no puzzle in text follows"),
        ("[4, 1, 3]\n[0, 2, 6]\n[7, 5, 5]", "tile 5 twice"),
        ("1 2 3\n- - -\n4 5 0", "the blank twice"),
        ("1   2   3\n4 5 6 7", "tiles"),
        ("4 1 3/  2 6/7 5 8", "there is no blank"),
        ("4 1 3   2 6 7 5 8", "there is no blank"),
        (&"-----\n".repeat(5000), "no rows of tiles follow"),
        (&"goal: ".repeat(50_000), "is no goal"),
        ("| 4 | 1 | 3 |", "a list of 3"),
        ("2x2:1,2,3,4", "lacks the blank"),
        ("3x3:1,2,3,0", "4 tiles do not fill"),
        ("4x4#8814", "random seed"),
        ("1 2 3 4 5 0", "option `size=WxH`"),
        ("123450", "option `size=WxH`"),
        (
            "2 2\nstarting positions:\n1\n0\n2\ngoal positions:\n0\n1\n2\n3",
            "3 positions",
        ),
        (
            &saved_game(2, "MOVE    :4:M1,0"),
            "the blank's row or column",
        ),
        (&saved_game(3, "MOVE    :4:M0,0"), "holds positions 1 to 2"),
        (
            &saved_game(1, "").replace("Fifteen", "Sixteen"),
            "of Fifteen",
        ),
    ] {
        let found = read_with(text, ReadOptions::default());
        let says = |error: &Error| format!("{error} {:?}", error.hint()).contains(cause);
        assert!(
            matches!(&found[..], [Err(error)] if says(error)),
            "{text}\n{found:?}"
        );
    }
}

#[test]
fn a_format_that_does_not_fit_the_board_is_never_ignored() {
    for &written in Format::ALL {
        for &asked in Format::ALL {
            if written == Format::Positions || asked == Format::Positions {
                continue;
            }
            let mut options = ReadOptions::default();
            options.format = Some(asked);
            let text = written.write(&square(), None).unwrap();
            match read_with(&text, options).remove(0) {
                Ok(entry) => {
                    assert_eq!(entry.puzzle, square());
                    assert_eq!(
                        entry.warnings.is_empty(),
                        asked == written,
                        "{asked}: {text}"
                    );
                }
                Err(error) => assert_ne!(asked, written, "{error}"),
            }
        }
    }
    let mut options = ReadOptions::default();
    options.format = Some(Format::Positions);
    assert!(read_with("2x2:1,2,0,3", options)[0].is_err());
}
