//! Reading and writing partial goals, and scrambles given as moves.

use itertools::Itertools;
use ziggusat::npuzzle::{self, Board, Format, Goal, ReadOptions};

const START: &str = "4 1 3/7 2 6/0 5 8";
const START_ROWS: &str = "4 1 3\n7 2 6\n0 5 8";

/// Spellings of `1 2 3/* * */* * 0`.
const SPELLINGS: [&str; 11] = [
    "1 2 3/* * */* * 0",
    "1 2 3 / ? ? ? / ? ? _",
    "1,2,3,*,*,*,*,*,9",
    "1 2 3|* * *|* * x",
    "[1 2 3; * * *; * * 0]",
    "[[1, 2, 3], [None, None, None], [None, None, 0]]",
    "[[1, 2, 3],\n ['*', '*', '*'],\n ['*', '*', 0]]",
    "[\n [1, 2, 3],\n [null, null, null],\n [null, null, 0]\n]",
    "1 2 3\n* * *\n* * .",
    "1,2,3\n*,*,*\n*,*,0",
    "+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| * | * | * |\n| * | * | 0 |\n+---+---+---+",
];

fn start() -> Board {
    START.parse().unwrap()
}

fn expected() -> Board {
    let mut entries = vec![None; 9];
    for (cell, tile) in [(0, 1), (1, 2), (2, 3), (8, 0)] {
        entries[cell] = Some(tile);
    }
    start().with_goal(&Goal::Partial(entries)).unwrap()
}

fn with_goal(text: &str) -> ziggusat::Result<Board> {
    start().with_goal(&text.parse()?)
}

#[track_caller]
fn read_without_warnings(text: &str) -> Vec<Board> {
    let mut boards = Vec::new();
    for entry in npuzzle::read(text.as_bytes(), ReadOptions::default()) {
        let entry = entry.unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(entry.warnings, [""; 0], "{text}");
        boards.push(entry.puzzle);
    }
    boards
}

#[test]
fn each_spelling_is_read_alone_and_above_or_below_a_board() {
    for goal in SPELLINGS {
        assert_eq!(with_goal(goal).unwrap(), expected(), "{goal}");
        for text in [
            format!("goal: {goal}\n{START}"),
            format!("Goal:\n{goal}\n\n{START_ROWS}"),
            format!("Goal:\n{goal}\n{START_ROWS}"),
            format!("Start:\n{START_ROWS}\nGoal:\n{goal}\n"),
        ] {
            assert_eq!(read_without_warnings(&text), [expected()], "{text}");
        }
    }
}

#[test]
fn boards_that_follow_a_goal_without_a_gap_are_no_part_of_it() {
    let flat = START.replace('/', " ");
    let text = format!("goal: 1 2 3 * * * * * 0\n{flat}\n{flat}");
    let entries = npuzzle::read(text.as_bytes(), ReadOptions::default());
    let boards = entries.map(|entry| entry.unwrap().puzzle).collect_vec();
    assert_eq!(boards, [expected(), start()]);

    let whole = "Goal:\n* 1 2\n3 4 5\n6 7 8\n4 1 3\n7 2 6\n* 5 8";
    let blank_first = start().with_goal(&Goal::BlankFirst).unwrap();
    assert_eq!(read_without_warnings(whole), [blank_first]);
}

#[test]
fn json_takes_null_and_a_star_for_any_tile() {
    for goal in [
        "[1,2,3,null,null,null,null,null,0]",
        "[[1,2,3],[null,null,null],[null,null,-1]]",
        r#"[1,2,3,"*","*","*","*","*",9]"#,
        r#""1 2 3/* * */* * 0""#,
    ] {
        for key in ["goal", "target"] {
            let text = format!(r#"{{"tiles":"{START}","{key}":{goal}}}"#);
            assert_eq!(read_without_warnings(&text), [expected()]);
        }
    }
}

#[test]
fn a_goal_is_written_by_its_name_or_with_its_open_cells() {
    for (goal, in_json, as_text) in [
        ("1 2 3/* * */* * *", r#""first-row""#, "first-row"),
        ("1 2 3/4 * */7 * *", r#""fringe""#, "fringe"),
        (
            "* * 5 * * * * 0 *",
            "[null,null,5,null,null,null,null,0,null]",
            "* * 5/* * */* 0 *",
        ),
    ] {
        let board = with_goal(goal).unwrap();
        let json = Format::Json.write(&board, None).unwrap();
        assert!(json.contains(&format!(r#""goal":{in_json}"#)), "{json}");
        assert_eq!(json.parse::<Board>().unwrap(), board);
        assert_eq!(board.goal_text(), as_text);
        assert_eq!(with_goal(as_text).unwrap(), board);
    }
}

#[test]
fn a_goal_with_one_open_cell_is_whole() {
    for goal in ["1 2 3/4 5 6/7 8 *", "1 2 3/4 * 6/7 8 0"] {
        assert_eq!(with_goal(goal).unwrap(), start(), "{goal}");
    }
    let smallest = Board::solved(2, 2, &Goal::Fringe).unwrap();
    assert_eq!(smallest.goal(), Goal::BlankLast);
}

#[test]
fn a_bad_partial_goal_is_refused_with_its_fault() {
    for (goal, fault) in [
        ("1 2 2/* * */* * *", "tile 2 twice"),
        ("0 2 _/* * */* * *", "the blank twice"),
        ("1 2 12/* * */* * *", "tile 12 though its tiles run to 8"),
        ("1 2 3/* */* * *", "row 2 of the goal has 2 tiles"),
        ("1 2 3/* * *", "the goal is 3x2, but the board is 3x3"),
        ("1 2 3 * * *", "the goal has 6 tiles"),
    ] {
        let in_file = format!("goal: {goal}\n{START}").parse::<Board>();
        for error in [with_goal(goal).unwrap_err(), in_file.unwrap_err()] {
            assert!(error.message().contains(fault), "{goal}: {error}");
        }
    }
}

#[test]
fn a_start_has_no_open_cells() {
    for text in [
        "1 2 3/* * */* * *",
        r#"{"tiles":"1 2/* *"}"#,
        r#"{"tiles":[1,2,null,null]}"#,
    ] {
        let error = text.parse::<Board>().unwrap_err();
        assert!(error.message().contains("the blank twice"), "{error}");
    }
}

#[test]
fn a_scramble_in_json_is_played_from_the_goal() {
    let text = r#"{"width":3,"height":2,"scramble":"D R2"}"#;
    assert_eq!(read_without_warnings(text)[0].tiles(), [0, 1, 2, 4, 5, 3]);
    let text = r#"{"width":2,"height":2,"goal":"blank-first","scramble":"LU"}"#;
    let board = text.parse::<Board>().unwrap();
    assert_eq!(board.tiles(), [1, 3, 2, 0]);
    assert_eq!(board.goal(), Goal::BlankFirst);

    for (text, fault) in [
        (
            r#"{"width":3,"height":2,"scramble":"D2"}"#,
            "move 2 is impossible",
        ),
        (r#"{"width":3,"scramble":"D"}"#, "\"height\""),
    ] {
        let error = text.parse::<Board>().unwrap_err();
        assert!(error.message().contains(fault), "{error}");
    }
}
