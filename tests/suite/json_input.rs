//! JSON as other programs write it: synonyms, nesting, line breaks and keys that are not read.

use crate::program::Sandbox;
use crate::reading::{boards, outline, puzzles};
use ziggusat::npuzzle::{Board, Goal};
use ziggusat::towers::{self, Format, Puzzle, ReadOptions};

/// The top counts 3 _ 1, the bottom counts _ 2 _, a left count 2 and a given 1 in the middle.
const TOWERS: &str = "3:3//1//2///2////,d1d";

#[test]
fn synonyms_and_nested_sides_give_the_same_towers_puzzle() {
    let expected: Puzzle = TOWERS.parse().unwrap();
    let grid = "[[0,0,0],[0,1,0],[0,0,0]]";
    let spellings = [
        r#"{"north":[3,0,1],"south":[0,2,0],"west":[0,2,0],"board":GRID}"#,
        r#"{"topClues":[3,null,1],"HINT_BOTTOM":[0,2,0],"left_counts":[0,2,0],"givens":GRID}"#,
        r#"{"size":3,"clues":{"up":[3,0,1],"bottom":[0,2,0],"left":[0,2,0]},"grid":GRID}"#,
        r#"{"n":"3","top":["3","","1"],"bottom":[".","2","."],"left":[0,"2",0],"grid":GRID}"#,
        r#"{"top":[3,-1,1],"bottom":[-1,2,-1],"left":[-1,2,-1],"initial_grid":GRID}"#,
        r#"{"top":[3,-1,1],"down":[0,2,0],"left":[0,2,0],"grid":[null,[-1,1,-1],null]}"#,
    ];
    for spelling in spellings {
        let text = spelling.replace("GRID", grid);
        let entry = puzzles(&text).remove(0).expect(&text);
        assert_eq!(entry.puzzle, expected, "{text}");
        assert_eq!(entry.warnings, [""; 0], "{text}");
    }
}

#[test]
fn synonyms_and_nested_rows_give_the_same_board() {
    let start = Board::new(3, 2, &[1, 0, 2, 3, 4, 5]).unwrap();
    let expected = start.with_goal(&Goal::BlankFirst).unwrap();
    let spellings = [
        r#"{"tiles":[[1,0,2],[3,4,5]],"goal":[[0,1,2],[3,4,5]]}"#,
        r#"{"start":[[1,null,2],[3,4,5]],"goal_state":[0,1,2,3,4,5]}"#,
        r#"{"initialState":[["1","x","2"],["3","4","5"]],"target":"blank-first"}"#,
        r#"{"board":[1,6,2,3,4,5],"rows":2,"cols":3,"goal":[6,1,2,3,4,5]}"#,
        r#"{"scramble":"1 0 2/3 4 5","goal":"blank-first"}"#,
        r#"{"size":"3x2","state":[1,-1,2,3,4,5],"goal":"blank-first"}"#,
        r#"{"n":5,"width":"3","tiles":[1,0,2,3,4,5],"goal":"blank-first"}"#,
    ];
    for text in spellings {
        let entry = boards(text).remove(0).expect(text);
        assert_eq!(entry.puzzle, expected, "{text}");
        assert_eq!(entry.warnings, [""; 0], "{text}");
    }
}

#[test]
fn the_highest_number_is_the_blank_only_under_another_key_than_tiles() {
    assert_eq!(outline(&boards(r#"{"tiles":[1,2,4,3]}"#)), "E");
    assert_eq!(outline(&boards(r#"{"start":[1,2,4,3]}"#)), "P");
}

#[test]
fn rows_that_contradict_the_shape_are_an_error() {
    for text in [
        r#"{"width":2,"tiles":[[1,0,2],[3,4,5]]}"#,
        r#"{"tiles":[[1,0,2],[3,4],[5]]}"#,
        r#"{"tiles":[[1,0,2],[3,4,5]],"goal":[[0,1],[2,3],[4,5]]}"#,
    ] {
        assert_eq!(outline(&boards(text)), "E", "{text}");
    }
}

#[test]
fn a_flat_list_of_clues_needs_its_order() {
    let text = r#"{"n":3,"clues":[3,0,1, 0,0,2, 0,0,1, 0,0,0]}"#;
    let error = puzzles(text).remove(0).unwrap_err();
    assert!(error.hint().unwrap().contains("`from=clockwise`"));
    for (order, id) in [
        (Format::Sides, "3:3//1///2///1///"),
        (Format::Clockwise, "3:3//1/1////////2"),
    ] {
        let mut options = ReadOptions::default();
        options.format = Some(order);
        let entry = towers::read(text.as_bytes(), options).next().unwrap();
        assert_eq!(entry.unwrap().puzzle, id.parse().unwrap(), "{order}");
    }
}

#[test]
fn a_key_that_may_be_part_of_the_puzzle_is_warned_of_once_and_changes_nothing() {
    let expected: Puzzle = "3:3//1/////////".parse().unwrap();
    let keys = [
        ("botom", "[1,2,3]"),
        ("up", "[1,2,3]"),
        ("down", "[1,2]"),
        ("diagonls", "true"),
        ("variant", r#""sums""#),
        ("wehre", r#"["r1c1 < r1c2"]"#),
        ("constraints", r#"["top[1] = left[1]"]"#),
        ("size", "5"),
        ("clues", "[1,2,3,1,2,3,1,2,3,1,2,3]"),
        ("oben", "[1,2,3]"),
        ("extra", r#"{"left":[1,2,3]}"#),
    ];
    for (key, value) in keys {
        let line = format!("{{\"top\":[3,0,1],\"{key}\":{value}}}\n");
        let entries: Vec<_> = puzzles(&line.repeat(2)).into_iter().flatten().collect();
        assert_eq!(entries[0].puzzle, expected, "{line}");
        assert_eq!(entries[0].warnings.len(), 1, "{line}");
        let start = format!("line 1: the key \"{key}\"");
        assert!(entries[0].warnings[0].starts_with(&start), "{line}");
        assert_eq!(entries[1].warnings, [""; 0], "{line}");
    }
}

#[test]
fn parts_in_text_or_under_loose_names_are_warned_of() {
    for extra in [
        r#""goal_name":"snail""#,
        r#""options":{"goal":"snail"}"#,
        r#""shape":[2,8]"#,
        r#""w":2"#,
    ] {
        let text = format!(r#"{{"tiles":[1,2,3,4,0,5,7,8,6],{extra}}}"#);
        assert_eq!(outline(&boards(&text)), "W", "{extra}");
    }
    for extra in [
        r#""puzzle":"4:2//1///////3//////2""#,
        r#""underneath":"2 3 1 2""#,
        r#""prefilled":[{"row":1,"col":1,"value":1}]"#,
        r#""hints":[1,2,3,4]"#,
    ] {
        let text = format!(r#"{{"n":4,{extra}}}"#);
        assert_eq!(outline(&puzzles(&text)), "W", "{extra}");
    }
}

#[test]
fn metadata_gets_no_warning() {
    let towers = r#"{"top":[3,0,1],"source":"sums.example","seed":7,"solutions":1,"size":3,
        "published_solution":[[1,2,3],[2,3,1],[3,1,2]],"time_left":30,"title":"Parks","sum":18,
        "board":7,"meta":{"week":3},"variant":"classic","huge":1e999,"odd":"\ud800"}"#;
    assert_eq!(outline(&puzzles(towers)), "P");
    let board = r#"{"tiles":[1,2,0,3],"n":3,"optimal":1,"target":30,"is_solved":false,
        "image_width":300,"start":"2024-05-01","solution":[1,2,3,0],"weight":2}"#;
    assert_eq!(outline(&boards(board)), "P");
}

#[test]
fn our_own_records_are_read_without_a_warning() {
    let sandbox = Sandbox::new();
    for command in ["solve", "unique", "count", "grade", "explain", "minimize"] {
        let script = format!("ziggusat towers {command} --json 3:3/2/1/1/2/2/3/2/1/1/2/2");
        let records = sandbox.run(&script).out;
        assert_eq!(outline(&puzzles(&records)), "P", "{records}");
    }
    let records = sandbox.run("ziggusat npuzzle solve --json '1 2/0 3'").out;
    assert_eq!(outline(&boards(&records)), "P", "{records}");
}

#[test]
fn valid_json_is_read_wherever_its_lines_break() {
    let tokens = r#"[ { "n" : 3 , "log" : [ { "a" : { } } , { } ] , "top" : [ 3 , 0 , 1 ] } ]"#;
    let expected: Puzzle = "3:3//1/////////".parse().unwrap();
    for array_or_object in [tokens, &tokens[2..tokens.len() - 2]] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = array_or_object.replace(' ', line_end);
            let read: Vec<_> = puzzles(&text).into_iter().map(Result::unwrap).collect();
            assert_eq!(read.len(), 1, "{text:?}");
            assert_eq!(read[0].puzzle, expected, "{text:?}");
        }
    }
}

#[test]
fn an_object_that_is_cut_off_anywhere_spoils_only_itself() {
    let line = r#"{"id":"a, b","meta":{"week":3},"top":[3,0,1]}"#;
    for length in 1..line.len() {
        let cut = &line[..length];
        for (text, expected) in [
            (format!("{line}\n{cut}\n{line}\n{line}\n"), "PEPP"),
            (format!("{cut}\n{cut}\n{line}"), "EEP"),
            (format!("[\n{cut}\n{line},\n{line}\n]"), "EPP"),
        ] {
            assert_eq!(outline(&puzzles(&text)), expected, "{text}");
        }
    }
}
