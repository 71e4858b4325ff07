//! A player's entries and pencil marks in files, and the commands that ignore them.

use crate::oracle;
use crate::program::Sandbox;
use itertools::{Itertools, iproduct};
use rand::prelude::*;
use serde_json::{Value, json};
use ziggusat::towers::{self, Format, PARK, Puzzle, ReadOptions, Solver};
use ziggusat::{Entry, Error};

/// A 3x3 puzzle with a given 3 at r1c2. Its one solution has the rows 231, 123 and 312.
const GAME_ID: &str = "3:2//2///2//3////,a3g";
const LABELLED: &str = "top: 2 . 2\nbottom: . . 2\nleft: . 3 .\ngrid:\n. 3 .\n. . .\n. . .";
const FRAMED: &str =
    "    2 . 2\n  +-------+\n. | . 3 . | .\n3 | . . . | .\n. | . . . | .\n  +-------+\n    . . 2";

fn read(text: &str) -> Vec<Result<Entry<Puzzle>, Error>> {
    towers::read(text.as_bytes(), ReadOptions::default()).collect()
}

/// The entries and then the marks, as in `r1c1=2 r2c2[1, 2]`.
fn play_of(puzzle: &Puzzle) -> String {
    let mut entries = Vec::new();
    let mut marks = Vec::new();
    for (row, column) in iproduct!(0..puzzle.size(), 0..puzzle.size()) {
        let name = format!("r{}c{}", row + 1, column + 1);
        if let Some(height) = puzzle.entry(row, column) {
            entries.push(format!("{name}={height}"));
        }
        let heights = puzzle.marks(row, column);
        if !heights.is_empty() {
            marks.push(format!("{name}{heights:?}"));
        }
    }
    [entries, marks].concat().join(" ")
}

/// The text is the puzzle of `GAME_ID`.
#[track_caller]
fn only_entry(text: &str) -> Entry<Puzzle> {
    let results = read(text);
    let [Ok(entry)] = &results[..] else {
        panic!("{text}\n{results:?}");
    };
    assert_eq!(entry.puzzle, GAME_ID.parse().unwrap(), "{text}");
    entry.clone()
}

#[track_caller]
fn assert_play(text: &str, expected: &str) {
    let entry = only_entry(text);
    assert_eq!(entry.warnings, [""; 0], "{text}");
    assert_eq!(play_of(&entry.puzzle), expected, "{text}");
}

/// The puzzle of `GAME_ID` with more keys, which stand on line 2.
fn object(keys: &str) -> String {
    let clues = r#""top":[2,0,2],"bottom":[0,0,2],"left":[0,3,0],"grid":[[0,3,0],null,null]"#;
    format!("{{{clues},\n {keys}}}")
}

/// The steps start on line 6.
fn saved_game(steps: &[&str], position: usize) -> String {
    let description = &GAME_ID[2..];
    let mut text = format!(
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :6:Towers\n\
         PARAMS  :3:3de\nDESC    :{}:{description}\nSTATEPOS:1:{position}\n",
        description.len()
    );
    for &step in steps {
        let (key, value) = match step {
            "restart" => ("RESTART", description),
            _ if step.starts_with('S') => ("SOLVE", step),
            _ => ("MOVE", step),
        };
        text += &format!("{key:8}:{}:{value}\n", value.len());
    }
    text
}

/// The middle row of cells is on line 7.
fn pzprv3(middle_row: &str) -> String {
    format!(
        "pzprv3\nskyscrapers\n3\n3\n. 2 . 2 .\n. . q3 . .\n3 {middle_row} .\n. . . . .\n. . . 2 ."
    )
}

#[test]
fn json_holds_entries_and_marks_under_their_keys() {
    let entries = r#""entries":[[2,0,0],null,[0,"1",null]]"#;
    assert_play(&object(entries), "r1c1=2 r3c2=1");
    for key in ["marks", "pencilMarks"] {
        let marks = format!(r#""{key}":[null,[[2,1],[],null],null]"#);
        assert_play(&object(&marks), "r2c1[1, 2]");
    }
    assert_play(&object(r#""entries":null,"marks":[]"#), "");
}

#[test]
fn a_given_cell_may_be_repeated_among_the_entries_and_marks() {
    let keys = r#""entries":[[2,3,0],null,null],"marks":[[[],[3],[1]],null,null]"#;
    assert_play(&object(keys), "r1c1=2 r1c3[1]");
}

#[test]
fn a_park_is_entered_and_marked_as_minus_one_or_x() {
    let written = json!({"entries": [[-1, 0], [0, 0]], "marks": [[[], []], [[-1, 1], []]]});
    let object =
        json!({"n": 2, "parks": 1, "entries": written["entries"], "marks": written["marks"]});
    let lines = "rules: parks 1\ntop: . .\nentries: r1c1=x\nmarks: r2c1=x1";
    for text in [&object.to_string(), lines] {
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!(puzzle.entry(0, 0), Some(PARK));
        assert_eq!(puzzle.marks(1, 0), [PARK, 1]);
        let again = serde_json::to_value(&puzzle).unwrap();
        assert_eq!(again["entries"], written["entries"]);
        assert_eq!(again["marks"], written["marks"]);
    }
}

#[test]
fn a_saved_game_is_played_up_to_the_position_on_the_screen() {
    let steps_and_positions = [
        ("R2,0,2", "r1c3=2"),
        ("R2,0,1", "r1c3=1"),
        ("P0,1,3", "r1c3=1 r2c1[3]"),
        ("P0,1,1", "r1c3=1 r2c1[1, 3]"),
        ("P0,1,3", "r1c3=1 r2c1[1]"),
        ("D-1,1", "r1c3=1 r2c1[1]"),
        ("R0,1,2", "r1c3=1 r2c1=2"),
        ("R0,1,0", "r1c3=1"),
        (
            "S231123312",
            "r1c1=2 r1c3=1 r2c1=1 r2c2=2 r2c3=3 r3c1=3 r3c2=1 r3c3=2",
        ),
        ("R2,2,0", "r1c1=2 r1c3=1 r2c1=1 r2c2=2 r2c3=3 r3c1=3 r3c2=1"),
        (
            "M",
            "r1c1=2 r1c3=1 r2c1=1 r2c2=2 r2c3=3 r3c1=3 r3c2=1 r3c3[1, 2, 3]",
        ),
        ("restart", ""),
        ("R1,2,1", "r3c2=1"),
    ];
    let steps = steps_and_positions.map(|(step, _)| step);
    assert_play(&saved_game(&steps, 1), "");
    for (index, (_, shown)) in steps_and_positions.into_iter().enumerate() {
        assert_play(&saved_game(&steps, index + 2), shown);
    }
}

#[test]
fn a_pzprv3_file_holds_entries_and_marks() {
    let file = pzprv3("1 .[,3,,2] .");
    let url = format!("https://puzz.link/p?{}", file.replace('\n', "/"));
    for text in [&file, &url.replace(' ', "%20").replace(',', "%2C")] {
        assert_play(text, "r2c1=1 r2c2[2, 3]");
    }
    let written = Format::Pzprv3.write(&file.parse().unwrap(), None).unwrap();
    assert_eq!(written, pzprv3("1 .[2,3,,] ."));
}

#[test]
fn entries_may_be_typed_above_or_below_a_puzzle_in_any_format() {
    let spellings = [
        "entries: r1c1=2 r3c2=1",
        "Entries: R1C1 = 2, R3C2: 1 # so far",
        "entries:\nr1c1=2\nr3c2=1",
        "entries: r1c1=2\nentries: r3c2=1",
        "entries: 2../.../.1.",
        "entries:\n2 . .\n. . .\n. 1 .",
        "my entries:\n23.\n# a guess\n...\n.1.",
        "entries: 2 0 0\n         0 0 0\n         0 1 0",
        "entries:,,\n2,0,0\n0,0,0\n0,1,0",
        "entries:\n┌───────┐\n│ 2 . . │\n│ . . . │\n│ . 1 . │\n└───────┘",
        "entries = [[2, 0, 0], [0, 0, 0], [0, 1, 0]]",
        "entries = [\n  [2, 0, 0],\n  [0, 0, 0],\n  [0, 1, 0],\n]",
    ];
    let puzzles = [GAME_ID, LABELLED, FRAMED, &object(r#""n":3"#)];
    for (entries, puzzle) in iproduct!(spellings, puzzles) {
        assert_play(&format!("{entries}\n\n{puzzle}"), "r1c1=2 r3c2=1");
        for gap in ["\n", "\n\n"] {
            let below: Puzzle = format!("{puzzle}{gap}{entries}").parse().unwrap();
            assert_eq!(below, GAME_ID.parse().unwrap());
            assert_eq!(play_of(&below), "r1c1=2 r3c2=1", "{puzzle}\n{entries}");
        }
    }
}

#[test]
fn marks_run_together_only_where_heights_are_single_digits() {
    for marks in [
        "marks: r1c1=12 r2c3=3",
        "pencil marks: r1c1={1,2}, r2c3={3}",
        "marks:\n12 . .\n. . 3\n. . .",
    ] {
        assert_play(&format!("{marks}\n{GAME_ID}"), "r1c1[1, 2] r2c3[3]");
    }
    let large: Puzzle = "marks: r1c1=12 r1c2=1,2\n{\"n\":12}".parse().unwrap();
    assert_eq!(play_of(&large), "r1c1[12] r1c2[1, 2]");
}

#[test]
fn a_figure_in_a_title_is_no_list_of_entries() {
    for title in ["Entries: 153", "Marks: 10/10", "Entries: by post"] {
        assert_play(&format!("{title}\n{GAME_ID}"), "");
    }
}

#[test]
fn entries_are_never_given_to_a_puzzle_that_may_not_be_theirs() {
    let batch = format!("{FRAMED}\nentries: r1c1=2\n\n{FRAMED}\n\nentries: r1c1=1\n{FRAMED}");
    let plays = read(&batch)
        .into_iter()
        .map(|entry| play_of(&entry.unwrap().puzzle));
    assert_eq!(plays.collect_vec(), ["r1c1=2", "", "r1c1=1"]);

    let between = read(&format!("{FRAMED}\n\nentries: r1c1=2\n\n{FRAMED}"));
    let error = between[0].as_ref().unwrap_err();
    assert!(error.message().contains("list of entries may belong"));
}

#[test]
fn faulty_entries_are_named_and_do_not_cost_the_puzzle() {
    let above = |lines: &str| format!("{lines}\n{GAME_ID}");
    let cases = [
        (object(r#""entries":7"#), 2, "must be a list of rows"),
        (object(r#""entries":[[1,0,0]]"#), 2, "3 rows of entries"),
        (object(r#""entries":[null,[1],null]"#), 2, "cells in row 2"),
        (object(r#""entries":[[1,0,4],null,null]"#), 2, "4 at r1c3"),
        (object(r#""entries":[[1,2,0],null,null]"#), 2, "3 at r1c2"),
        (object(r#""entries":[[1,0,-1],null,null]"#), 2, "parks"),
        (object(r#""entries":[[1,0,1.5],null,null]"#), 2, "at r1c3"),
        (object(r#""marks":[null,[[1],2,[]],null]"#), 2, "at r2c2"),
        (object(r#""marks":[null,[[0],[],[]],null]"#), 2, "at r2c1"),
        (object(r#""marks":[null,[[99],[],[]],null]"#), 2, "too tall"),
        (saved_game(&["R0,0,1", "R3,0,1"], 3), 7, "outside"),
        (saved_game(&["R1,0,1"], 2), 6, "which is given"),
        (saved_game(&["P0,0,70"], 2), 6, "a height up to 3"),
        (saved_game(&["S231"], 2), 6, "each of 9 cells"),
        (saved_game(&["Z"], 2), 6, "a move of Towers"),
        (saved_game(&["R0,0,1"], 3), 5, "positions 1 to 2"),
        (pzprv3("1 7 ."), 7, "7 at r2c2"),
        (pzprv3("1 .[9,,,] ."), 7, "9 at r2c2"),
        (above("entries:"), 1, "nothing follows"),
        (above("entries: r1c1=2 r4c1=1"), 1, "r4c1 lies outside"),
        (above("entries: r1c1=2 r1c1=1"), 1, "the entry 2 already"),
        (above("entries: r1c1=2 r2c1"), 1, "no height follows r2c1"),
        (above("entries: r1c1=2 r2c1!=1"), 1, "r2c1!"),
        (above("entries:\n2 . .\n. . ."), 1, "expected 3 rows"),
        (above("entries:\n2 . .\n. .\n. . ."), 3, "cells in row 2"),
        (above("entries: r1c1=2\nmarks: r2c1=14"), 2, "4 at r2c1"),
    ];
    for (text, line, cause) in cases {
        let entry = only_entry(&text);
        let [warning] = &entry.warnings[..] else {
            panic!("{text}\n{:?}", entry.warnings);
        };
        assert!(warning.starts_with(&format!("line {line}:")), "{warning}");
        assert!(warning.contains(cause), "{warning}");
        assert!(!entry.puzzle.has_play(), "{text}");
    }
}

#[test]
fn a_format_writes_all_that_the_player_has_or_says_that_it_does_not() {
    let mut random = oracle::random(15);
    for size in [1, 4, 5, 12] {
        let mut game = Puzzle::new(size).unwrap();
        let heights = (1..=size).collect_vec();
        for (row, column) in iproduct!(0..size, 0..size) {
            let entry = heights.choose(&mut random).copied();
            let mut marks = heights.clone();
            marks.retain(|_| random.random_bool(0.8));
            if (row + column) % 3 == 0 {
                game.set_entry(row, column, entry).unwrap();
            } else {
                game.set_marks(row, column, &marks).unwrap();
            }
        }
        for format in [Format::Json, Format::Text, Format::Pzprv3, Format::Tatham] {
            let text = format.write(&game, None).unwrap();
            let twice = read(&format!("{text}\n\n{text}"));
            assert_eq!(twice.len(), 2, "{text}");
            let warning = format.warning(&game).unwrap_or_default();
            for entry in twice {
                let is_whole = play_of(&entry.unwrap().puzzle) == play_of(&game);
                assert_eq!(is_whole, !warning.contains("pencil marks"), "{text}");
                assert!(is_whole || matches!(format, Format::Pzprv3 | Format::Tatham));
            }
        }
    }
}

#[test]
fn a_solution_has_nothing_of_the_player() {
    let game: Puzzle = format!("entries: r1c1=3\n{GAME_ID}").parse().unwrap();
    let solution = Solver::default().solve(&game).unwrap().found().unwrap();
    assert_eq!([solution.rows()], oracle::solutions(&game)[..]);
    let record = serde_json::to_value(solution.as_puzzle()).unwrap();
    assert_eq!(record["entries"], Value::Null);
}

#[test]
fn a_record_about_the_player_reads_back_without_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("game", format!("entries: r1c1=3\n{GAME_ID}"));
    for command in ["check", "hint"] {
        let piped = format!("towers {command} --json game | ziggusat towers count -");
        let counted = sandbox.ask(0, &piped);
        assert_eq!(counted[0]["warnings"], json!([]), "{command}");
        assert_eq!(counted[0]["entries"][0], json!([3, 0, 0]), "{command}");
    }
}

#[test]
fn records_repeat_the_entries_and_formulas_and_proofs_do_not() {
    let sandbox = Sandbox::new();
    let entries = json!([[3, 0, 0], [0, 0, 0], [0, 0, 0]]);
    sandbox.write("plain", object(r#""n":3"#));
    sandbox.write("played", object(&format!(r#""entries":{entries}"#)));
    let counted = sandbox.ask(0, "towers count played");
    assert_eq!(counted[0]["count"], 1);
    assert_eq!(counted[0]["entries"], entries);
    for name in ["plain", "played"] {
        let encode = format!("ziggusat towers encode {name} > {name}.cnf");
        let prove = format!("ziggusat towers unique {name} --proof {name}.d");
        let script = format!("{encode} && {prove} && cat {name}.d/*.cnf >> {name}.cnf");
        sandbox.expect(0, &script);
    }
    assert_eq!(sandbox.read("played.cnf"), sandbox.read("plain.cnf"));
}

#[test]
fn a_singular_label_counts_only_before_the_name_of_a_cell() {
    let game = only_entry(&format!("entry: r1c1=2\nMark: r2c2=12\n{LABELLED}"));
    assert_eq!(play_of(&game.puzzle), "r1c1=2 r2c2[1, 2]");
    let titled = only_entry(&format!("Entry: 12\n{LABELLED}"));
    assert_eq!(play_of(&titled.puzzle), "");
}
