//! Constraints in files and pictures.

use itertools::{Itertools, iproduct};
use ziggusat::towers::{self, Format, Panel, Puzzle, ReadOptions, Solver};
use ziggusat::{Entry, Error, limits};

/// These have the signs that mean something else in other lines.
const CONSTRAINTS: [&str; 4] = [
    r"r1c1 = (r1c2 + 1) \/ grid[2, 1] < 3 /\ true",
    "[grid[i, i] | i in 1..n][2] in {1, 2, 3}",
    "(top[1] - 1) * 2 != 1 + 2 + 3 + 4 + 5 + 6 + 7",
    "forall(i, j in 1..2 where i < j)(left[i] <= left[j])",
];

const FRAMED: &str =
    "    2 . 1\n  +-------+\n. | . . . | .\n3 | . . . | .\n. | . . . | .\n  +-------+\n    . . .";
const GAME_ID: &str = "3:2//1/////3////";

/// One puzzle, in the layouts that take constraints on either side.
const GRIDS: [&str; 6] = [
    FRAMED,
    "  2 . 1\n. . . . .\n3 . . . .\n. . . . .\n  . . .",
    "3x3\n  2 . 1\n. . . . .\n3 . . . .\n. . . . .\n  . . .",
    ",2,,1,\n,,,,\n3,,,,\n,,,,\n,0,,,",
    "top: 2 . 1\nleft: . 3 .",
    "3 3 3\n2 - 1\n- - -\n- 3 -\n- - -\n- - -\n- - -\n- - -",
];

/// The same puzzle, in layouts that are answered at once.
const SELF_CLOSING: [&str; 4] = [
    GAME_ID,
    "https://puzz.link/p?skyscrapers/3/3/2g1j3j",
    "tower(3, T,\n  counts([2,_,1], B, [_,3,_], R)).",
    "begin\nsize 3\nclabels\n2 - 1\n- - -\nrlabels\n- 3 -\n- - -\nend",
];

fn read(text: &str) -> Vec<Result<Entry<Puzzle>, Error>> {
    towers::read(text.as_bytes(), ReadOptions::default()).collect()
}

fn constrained(constraints: &[&str]) -> Puzzle {
    let mut puzzle: Puzzle = GAME_ID.parse().unwrap();
    for constraint in constraints {
        puzzle.constrain(constraint).unwrap();
    }
    puzzle
}

fn where_lines() -> String {
    CONSTRAINTS.map(|text| format!("where: {text}")).join("\n")
}

#[track_caller]
fn assert_read(text: &str, expected: &[Puzzle]) {
    let mut found = Vec::new();
    for entry in read(text) {
        let entry = entry.unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(entry.warnings, [""; 0], "{text}");
        found.push(entry.puzzle);
    }
    assert_eq!(found, expected, "{text}");
}

/// For each result, its number of constraints, or `E` and the line of its error.
fn outline(text: &str) -> String {
    let describe = |result: Result<Entry<Puzzle>, Error>| match result {
        Ok(entry) => entry.puzzle.constraints().count().to_string(),
        Err(error) => format!("E{}", error.place().unwrap().line),
    };
    read(text).into_iter().map(describe).join(" ")
}

#[test]
fn constraints_are_read_above_every_layout_and_below_every_grid() {
    let lines = where_lines();
    let expected = [constrained(&CONSTRAINTS)];
    for (layout, gap) in iproduct!(GRIDS.iter().chain(&SELF_CLOSING), ["\n", "\n\n"]) {
        assert_read(&format!("Monday\n{lines}{gap}{layout}\n"), &expected);
    }
    for (grid, gap) in iproduct!(GRIDS, ["\n", "\r\n\r\n", "\n# The rule\n"]) {
        assert_read(&format!("{grid}{gap}{lines}\n"), &expected);
    }
}

#[test]
fn a_constraint_is_read_in_the_middle_of_its_puzzle() {
    let lines = where_lines();
    for layout in GRIDS.iter().chain(&SELF_CLOSING[2..]) {
        let text = layout.replacen('\n', &format!("\n{lines}\n"), 1);
        assert_read(&text, &[constrained(&CONSTRAINTS)]);
    }
}

#[test]
fn in_a_batch_a_constraint_belongs_to_the_puzzle_that_it_touches() {
    let expected = [&["r1c1 = 1"][..], &["r1c1 = 2", "r1c1 = 3"], &[]].map(constrained);
    for grid in GRIDS {
        let text = format!(
            "{grid}\nwhere: r1c1 = 1\n\nwhere: r1c1 = 2\n{grid}\nwhere: r1c1 = 3\n\n{grid}\n"
        );
        assert_read(&text, &expected);
    }
}

#[test]
fn a_constraint_that_may_be_either_puzzles_is_an_error_for_both() {
    let line = "where: r1c1 = 1";
    assert_eq!(outline(&format!("{FRAMED}\n{line}\n{FRAMED}")), "E8 E8");
    assert_eq!(outline(&format!("{FRAMED}\n\n{line}\n\n{FRAMED}")), "E9 E9");
    assert_eq!(outline(&format!("{GAME_ID}\n{line}\n{GAME_ID}")), "0 E2");
}

#[test]
fn a_constraint_without_a_puzzle_is_an_error_and_never_the_next_ones() {
    let line = "where: r1c1 = 1";
    let damaged = FRAMED.replace('3', "9");
    assert_eq!(outline(line), "E1");
    assert_eq!(outline(&format!("{damaged}\n{line}\n\n{FRAMED}")), "E4 0");
    assert_eq!(outline(&format!("{line}\n{damaged}\n\n{FRAMED}")), "E5 0");
    for answered in [GAME_ID, "{\"n\":3}"] {
        assert_eq!(outline(&format!("{answered}\n{line}")), "0 E2");
        assert_eq!(
            outline(&format!("{answered}\n{line}\n\n{FRAMED}")),
            "0 E2 0"
        );
    }
}

#[test]
fn what_looks_like_a_constraint_is_warned_of() {
    for line in [
        "wehre: r1c1 < r1c2",
        "where r1c1 < r1c2",
        "constraint top[1] = 2;",
        "# where: r1c1 < r1c2",
        "where: r1c1 = 1\n  \\/ forall(i in 1..n)(top[i] > 1)",
    ] {
        let entry = read(&format!("{line}\n{FRAMED}")).remove(0).unwrap();
        assert!(entry.warnings[0].contains("\"where: ...\""), "{line}");
    }
    let batch = read(&format!("where: r1c1 = 1\n{FRAMED}\n\n{FRAMED}"));
    assert!(batch[1].as_ref().unwrap().warnings[0].contains("first puzzle alone"));
}

#[test]
fn a_spreadsheets_quotes_and_empty_cells_are_no_part_of_a_constraint() {
    let text = "grid[1, 2] in {1, 3}";
    for line in [
        format!("\"where: {text}\",,,,"),
        format!("Where:,\"{text}\",,,"),
        format!(",\"where\",\"{text}\",,"),
        format!("WHERE: {text};;;;"),
        format!("where\t{text}\t\t  # a remark"),
    ] {
        let sheet = GRIDS[3];
        assert_read(&format!("{line}\n{sheet}"), &[constrained(&[text])]);
        assert_read(&format!("{sheet}\n{line}\n,,,,"), &[constrained(&[text])]);
    }
}

#[test]
fn an_error_in_a_constraint_points_at_its_place_in_the_file() {
    let texts = [
        format!("{FRAMED}\nwhere: true\n  where:  r1c1 <\u{a0}tpo[1]"),
        r#"{"n":3,"where":"r1c1 < tpo[1]"}"#.to_owned(),
        "{\"n\":3,\n\"Where\":[\"true\",\n  \"true /\\\\\\n r1c1 \\u003c tpo[1]\"]}".to_owned(),
    ];
    for text in texts {
        let error = text.parse::<Puzzle>().unwrap_err();
        let place = error.place().unwrap();
        let line = text.lines().nth(place.line - 1).unwrap();
        let rest: String = line.chars().skip(place.column - 1).collect();
        assert!(rest.starts_with("tpo"), "{text}\n{error}");
        assert_eq!(error.hint(), Some("did you mean `top`?"));
    }
    assert_eq!(outline(&format!("where:\n{FRAMED}")), "E1");
    assert_eq!(outline(r#"{"n":3,"where":[3]}"#), "E1");
}

#[test]
fn endless_constraints_are_refused_at_a_limit() {
    let line = format!("where: true{}\n", " ".repeat(limits::LINE_BYTES / 2));
    let text = line.repeat(limits::RECORD_BYTES / line.len() + 1) + GAME_ID;
    let error = text.parse::<Puzzle>().unwrap_err();
    assert!(error.message().contains("limit"), "{error}");

    let list = r#""true","#.repeat(limits::LINE_BYTES / 4);
    let text = format!(r#"{{"n":3,"where":[{list}"true"]}}"#);
    let error = text.parse::<Puzzle>().unwrap_err();
    assert!(error.message().contains("longer than the limit"), "{error}");
}

#[test]
fn json_takes_a_list_a_single_text_or_nothing() {
    for (value, constraints) in [
        (r#"["r1c1 = 1","true"]"#, &["r1c1 = 1", "true"][..]),
        (r#""r1c1 = 1""#, &["r1c1 = 1"]),
        ("[]", &[]),
        ("null", &[]),
        (r#""""#, &[]),
    ] {
        let text = format!(r#"{{"where":{value},"top":[2,0,1],"left":[0,3,0]}}"#);
        assert_read(&text, &[constrained(constraints)]);
    }
}

#[test]
fn a_format_writes_constraints_so_that_they_read_back_or_refuses_by_name() {
    let mut puzzle = constrained(&CONSTRAINTS);
    puzzle.constrain(" constraint r1c1\r\n\t< 3 ; ").unwrap();
    for &format in Format::ALL {
        let written = format.write(&puzzle, None);
        if matches!(format, Format::Json | Format::Text) {
            let text = written.unwrap();
            let twice = [puzzle.clone(), puzzle.clone()];
            assert_read(&format!("{text}\n\n{text}"), &twice);
        } else {
            let refusal = format!("the {format} format cannot hold constraints");
            assert_eq!(written.unwrap_err().message(), refusal);
        }
    }
}

#[test]
fn pictures_print_constraints_escaped_and_wrapped() {
    let long_word = ["r1c1"; 20].join("+") + ">0";
    let constraints = [&CONSTRAINTS[..], &[&long_word]].concat();
    let panel = Panel::new("", constrained(&constraints));
    let without_spaces = |text: &str| text.split_whitespace().join("");
    let expected = without_spaces(&constraints.join(";"))
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    let svg = panel.svg();
    let mut printed = String::new();
    for element in svg.split("font-family=\"monospace\"").skip(1) {
        let line = element.split(['<', '>']).nth(1).unwrap().trim();
        let shown = line.replace("&lt;", "<").replace("&gt;", ">");
        // A panel of this size is 200 wide, and a character takes 6.
        assert!(shown.chars().count() <= 30, "{line}");
        printed += &without_spaces(line);
    }
    assert!(printed.starts_with(&expected), "{printed}");
}

#[test]
fn explaining_refuses_constraints() {
    let puzzle = constrained(&["r1c1 < r1c2"]);
    let error = Solver::default().explain(&puzzle, None).unwrap_err();
    assert!(error.message().contains("with constraints"), "{error}");
}

#[test]
fn in_a_whole_text_a_constraint_is_read_on_either_side_of_any_puzzle() {
    let object = r#"{"top":[2,0,1],"left":[0,3,0]}"#;
    let array = format!("[\n  {object}\n]");
    let lines = where_lines();
    for (puzzle, gap) in iproduct!(
        [&SELF_CLOSING[..], &[object, &array]].concat(),
        ["\n", "\r\n\r\n"]
    ) {
        for text in [[puzzle, &lines].join(gap), [&lines, puzzle].join(gap)] {
            let read: Puzzle = text
                .parse()
                .unwrap_or_else(|error| panic!("{text}\n{error}"));
            assert_eq!(read, constrained(&CONSTRAINTS), "{text}");
        }
    }
}

#[test]
fn a_constraint_at_either_end_of_a_batch_is_warned_of() {
    let object = r#"{"n":3}"#;
    let batch = read(&format!("where: r1c1 = 1\n{object}\n{object}"));
    assert!(batch[1].as_ref().unwrap().warnings[0].contains("first puzzle alone"));
    let batch = read(&format!("{FRAMED}\n\n{FRAMED}\n\nwhere: r1c1 = 1"));
    assert!(batch[1].as_ref().unwrap().warnings[0].contains("last puzzle alone"));
}

#[test]
fn the_error_for_a_constraint_without_its_label_says_how_to_write_one() {
    for line in ["r2c2 < r3c3", "r2c2 = 3", "where: r1c1 = 1\n  /\\ r2c2=2"] {
        let error = read(&format!("{line}\ntop: 2 . 1")).remove(0).unwrap_err();
        assert!(error.hint().unwrap().contains("where: ..."), "{error}");
    }
}
