//! What the readers of both puzzles share: warnings, files of other tools, and small files.

use crate::program::Sandbox;
use ziggusat::npuzzle::{self, Board, Goal, Move, Notation};
use ziggusat::towers::{self, Puzzle};
use ziggusat::{Entry, Result};

const SIDES: &str = "top: 3 2 1\nleft: 3 2 1\n";
const ID: &str = "3:3/2/1/////////\n";
const ROWS: &str = "1 2 3\n4 0 5\n7 8 6\n";

pub fn puzzles(text: &str) -> Vec<Result<Entry<Puzzle>>> {
    towers::read(text.as_bytes(), towers::ReadOptions::default()).collect()
}

pub fn boards(text: &str) -> Vec<Result<Entry<Board>>> {
    npuzzle::read(text.as_bytes(), npuzzle::ReadOptions::default()).collect()
}

/// A letter for each result: `P` for a puzzle, `W` for one with a warning and `E` for an error.
pub fn outline<P>(results: &[Result<Entry<P>>]) -> String {
    let letter = |result: &Result<Entry<P>>| match result {
        Ok(entry) if entry.warnings.is_empty() => 'P',
        Ok(_) => 'W',
        Err(_) => 'E',
    };
    results.iter().map(letter).collect()
}

#[test]
fn ordinary_titles_get_no_warning() {
    let titles = [
        "Week 3",
        "Monday's puzzle, 5x5",
        "Week 3 - 5 x 5 (hard)",
        "Title: Night 2",
        "Time left: 5",
        "Target: 30 seconds",
        "Start: 10:30",
        "North: regional final",
        "Size: 3x3",
        "n = 3",
        "Puzzle 3: (easy)",
        "Dec 25, 2024",
        "# saved on 25/12/24",
        "# solution: 1 2 3",
        "import numpy as np",
    ];
    for title in titles {
        assert_eq!(outline(&puzzles(&format!("{title}\n{ID}"))), "P", "{title}");
        assert_eq!(
            outline(&boards(&format!("{title}\n{ROWS}"))),
            "P",
            "{title}"
        );
    }
}

#[test]
fn a_line_that_may_be_part_of_the_puzzle_is_warned_of() {
    let for_towers = [
        "rihgt: 1 2 2",
        "unten: 1 2 2",
        "# bottom: 1 2 2",
        "diagonls: yes",
        "Skyscrapers with parks",
        "# size: 4",
    ];
    for line in for_towers {
        let entry = puzzles(&format!("\n{line}\n{SIDES}"))
            .remove(0)
            .expect(line);
        assert_eq!(entry.warnings.len(), 1, "{line}");
        assert!(entry.warnings[0].starts_with("line 2: "), "{line}");
    }
    for line in ["# spiral goal", "gaol: blank-first", "# goal snial"] {
        assert_eq!(outline(&boards(&format!("{line}\n{ROWS}"))), "W", "{line}");
    }
    assert_eq!(outline(&boards(&format!("{ROWS}\n# goal: snail\n"))), "W");
}

#[test]
fn a_title_that_the_puzzle_bears_out_gets_no_warning() {
    let board = format!("# a snail\ngoal: snail\n{ROWS}");
    assert_eq!(outline(&boards(&board)), "P");
    let puzzle = format!("Diagonal towers\ndiagonals: yes\n{SIDES}");
    assert_eq!(outline(&puzzles(&puzzle)), "P");
}

#[test]
fn sides_are_read_under_other_names_and_inside_code() {
    let expected: Puzzle = "3:3/2/1////3/2/1///".parse().unwrap();
    let spellings = [
        "north: 3 2 1\nwest: 3 2 1",
        "Top clues: 3 2 1\nLeft clues: 3 2 1",
        "CLUES_UP = [3, 2, 1]\nCLUES_LEFT = [3, 2, 1]",
        "const topHints = [3, 2, 1];\nconst leftHints = [3, 2, 1];",
        "int top[3] = { 3, 2, 1 };\nint left[3] = { 3, 2, 1 };",
        "let top: [u8; 3] = [3, 2, 1];\nlet left: [u8; 3] = [3, 2, 1];",
    ];
    for text in spellings {
        assert_eq!(text.parse::<Puzzle>().expect(text), expected, "{text}");
    }
}

#[test]
fn another_tools_file_gives_one_error_that_says_what_is_read() {
    let files = [
        "<?xml version=\"1.0\"?>\n<game>\n<row>1 2 3</row>\n</game>\n",
        "<game>\n <rows>\n1 2\n3 0\n </rows>\n</game>\n",
        "type: towers\nclues:\n  top: [3, 2, 1]\n  left: [3, 2, 1]\nanswer: |\n  123\n  231\n",
        "top: [3, 2, 1]\nsolution: |\n  123\n  231\n  312\n",
        "size: 3\ntop:\n- 1\n- 2\n- 2\nleft:\n- 1\n- 2\n- 2\n",
        "top(1,2).\ntop(2,1).\nleft(1,2).\n",
        "---\nname: ours\nstart:\n  - [1, 2]\n  - [3, 0]\n",
        "(define (problem p)\n (:init (at t1 a)\n (at t2 b)))\n",
        "c a formula\np cnf 3 2\n1 2 0\n3 -1 0\n",
        "n = 3;\nnorth_of = [3,2,1,7,9];\nsouth_of = [1,2,2,7,9];\n",
        "letting n be 2\nletting grid be\n[[1,2],[3,0]]\n",
        "board = [[1, 2], [3, 0]]\n\ndef show(b):\n    for row in b:\n        print(row)\n",
        "#include <stdio.h>\nint main() {\n  int b[2][2] = {{1, 2}, {3, 0}};\n  return 0;\n}\n",
        "%PDF-1.7\n1 0 obj\n1 2\n3 0\n",
        "\u{89}PNG\r\n\u{1a}\n\0\0\0\rIHDR",
        "PK\u{3}\u{4}\u{14}\0\0\0",
    ];
    for file in files {
        for (results, known) in [
            (errors(puzzles(file)), "game ID"),
            (errors(boards(file)), "1 2 3/4"),
        ] {
            let [Some(hint)] = &results[..] else {
                panic!("{file:?} gave {results:?}");
            };
            assert!(hint.contains(known), "{file:?} gave {hint:?}");
        }
    }
}

/// The hint of each error, and `None` for each puzzle.
fn errors<P>(results: Vec<Result<Entry<P>>>) -> Vec<Option<String>> {
    let hint = |error: ziggusat::Error| error.hint().unwrap_or_default().to_owned();
    results
        .into_iter()
        .map(|result| result.err().map(hint))
        .collect()
}

#[test]
fn a_bad_puzzle_gives_one_error_and_spoils_no_other() {
    let bad_id = "3:3/2/9/////////\n";
    let batches = [
        (format!("{bad_id}{bad_id}{ID}"), "EEP"),
        (format!("towr(3,T,counts([1,2,3],B,L,R)).\n{ID}"), "EP"),
        (format!("{ID}not a puzzle\nnor is this\n\n{ID}"), "PEP"),
        (format!("?3?2\n1???\n??2?\n\n{ID}"), "EP"),
        (format!("{ID}}}\n ]\n{ID}"), "PEP"),
        ("}\n".to_owned(), "E"),
    ];
    for (text, expected) in batches {
        assert_eq!(outline(&puzzles(&text)), expected, "{text}");
    }
}

#[test]
fn comments_and_subtitles_among_the_sides_leave_one_puzzle() {
    let expected: Puzzle = SIDES.parse().unwrap();
    for between in ["// rows", "\n/* rows */", "\nRows", "Row clues:"] {
        let read = puzzles(&format!("top: 3 2 1\n{between}\nleft: 3 2 1\n"));
        assert_eq!(outline(&read), "P", "{between}");
        assert_eq!(read[0].as_ref().unwrap().puzzle, expected);
    }
}

#[test]
fn bare_rows_right_above_the_sides_are_their_grid() {
    let rows = ". . .\n. 3 .\n. . .\n";
    let read = puzzles(&format!("{rows}{SIDES}"));
    assert_eq!(outline(&read), "P");
    let expected: Puzzle = format!("{SIDES}grid:\n{rows}").parse().unwrap();
    assert_eq!(read[0].as_ref().unwrap().puzzle, expected);
}

#[test]
fn boards_labelled_from_and_to_are_no_two_puzzles_in_silence() {
    let goal = "1 3 2\n8 0 4\n7 5 6\n";
    let read = boards(&format!("From:\n{ROWS}\nTo:\n{goal}"));
    assert_eq!(outline(&read), "P");
    let expected: Board = format!("Start:\n{ROWS}\nGoal:\n{goal}").parse().unwrap();
    assert_eq!(read[0].as_ref().unwrap().puzzle, expected);
    let inline = "from: 1 2 3/4 0 5/7 8 6\nto: 1 3 2/8 0 4/7 5 6\n";
    assert_eq!(outline(&boards(inline)), "PW");
}

#[test]
fn a_heading_above_a_batch_is_warned_of_once() {
    let batch = format!("diagonals: yes\n{ID}{ID}{ID}");
    assert_eq!(outline(&puzzles(&batch)), "PWP");
    let repeated = format!("diagonals: yes\n{ID}diagonals: yes\n{ID}");
    assert_eq!(outline(&puzzles(&repeated)), "PP");
    let batch = format!("goal: snail\n{ROWS}\n{ROWS}\n{ROWS}");
    assert_eq!(outline(&boards(&batch)), "PWP");
}

#[test]
fn a_goals_label_with_no_start_is_a_title_with_a_warning() {
    assert_eq!(outline(&boards(&format!("Target 1\n{ROWS}"))), "W");
    let both = format!("Final state:\n{ROWS}\n{ROWS}");
    assert_eq!(outline(&boards(&both)), "WP");
}

#[test]
fn titles_that_start_like_code_cost_no_puzzle() {
    for word in ["set", "from", "for"] {
        let text = format!("{word} 1\n1 2 3/4 8 5/7 0 6\n\n{word} 2\n1 2 3/4 5 5/7 8 0\n");
        assert_eq!(outline(&boards(&text)), "PE", "{word}");
    }
}

#[test]
fn one_pasted_statement_is_not_called_a_program() {
    let read = puzzles("var clues = [3, 2, 1, 1, 2, 2, 2, 2, 1, 1, 2, 3];");
    let hint = read[0].as_ref().unwrap_err().hint().unwrap();
    assert!(hint.contains("from="), "{hint}");
    assert!(!hint.contains("program"), "{hint}");
}

#[test]
fn a_long_table_of_other_numbers_gives_few_errors() {
    let text = format!("{}\n{ID}", "1 -2 0\n2 3 0\n-7 -3 0\n\n".repeat(200));
    assert_eq!(outline(&puzzles(&text)), "EEEEEEEEEEP");
}

#[test]
fn four_rows_of_hex_digits_are_one_board() {
    let tiles = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 0, 15];
    let board: Board = "1234\n5678\n9ABC\nDE.F\n".parse().unwrap();
    assert_eq!(board.tiles(), tiles);
}

#[test]
fn parsing_a_text_succeeds_where_reading_it_warns() {
    let text = format!("# goal snial\n{ROWS}");
    assert_eq!(text.parse::<Board>().unwrap().goal(), Goal::BlankLast);
}

#[test]
fn moves_and_goals_have_lines_as_puzzles_do() {
    let board: Board = ROWS.parse().unwrap();
    for text in ["L # first\rU", "\u{feff}Ｌ１\r\n# then\r\nＵ"] {
        let moves = Notation::Direction.read(&board, text).expect(text);
        assert_eq!(moves, [Move::Left, Move::Up], "{text:?}");
    }
    let goals = [
        "# ours\rsnail # as in class\r",
        "# ours\n１ ２ ３ ８ ０ ４ ７ ６ ５\n",
        "1 2 3 8 0 4 7 6 5 # 3/4 of the class use this",
        "1 2 3\r8 0 4\r7 6 5",
    ];
    for text in goals {
        let goal: Goal = text.parse().expect(text);
        assert_eq!(
            board.with_goal(&goal).unwrap().goal(),
            Goal::Snail,
            "{text}"
        );
    }
}

#[test]
fn files_of_moves_and_goals_are_decoded_as_puzzles_are() {
    let sandbox = Sandbox::new();
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        sandbox.write("goal", encode("\u{feff}0 1 2\r\n3 4 5\r\n"));
        sandbox.write("moves", encode("\u{feff}right\r\nright\r\n"));
        let ran = sandbox.run("ziggusat npuzzle check --goal goal --moves moves '1 2 0/3 4 5'");
        assert_eq!(ran.code, 0, "{}", ran.err);
        ran.assert_prints("valid: 2 moves");
    }
}
