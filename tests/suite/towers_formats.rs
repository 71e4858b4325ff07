//! Reading and writing Towers puzzles.

use crate::oracle::{self, EXAMPLE};
use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::io::{self, Read};
use ziggusat::towers::{self, Clue, Format, Puzzle, ReadOptions, Recipe};
use ziggusat::{Budget, Error};

/// One 4x4 puzzle, with the top counts 2 _ 1 _, a left count 3, a right count 2 and a given 2.
const SPELLINGS: [&str; 15] = [
    concat!(
        r#"{"n":4,"top":[2,0,1,null],"left":[0,3,0,0],"right":[0,0,0,2],"#,
        r#""grid":[[0,0,0,0],[0,0,0,0],[0,2,0,0],[0,0,0,0]]}"#
    ),
    "4:2//1///////3//////2,i2f",
    "2//1///////3//////2,i2f",
    "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\n\
     GAME    :6:Towers\nPARAMS  :3:4de\nDESC    :23:2//1///////3//////2,i2f\n",
    "   2   1  \n\n             \n3            \n     2       \n            2\n\n          \n",
    "https://puzz.link/p?skyscrapers/4/4/2g1l3k2o2l",
    "pzprv3\nskyscrapers\n4\n4\n\
     . 2 . 1 . .\n. . . . . .\n3 . . . . .\n. . q2 . . .\n. . . . . 2\n. . . . . .\n",
    "    2 . 1 .\n  +---------+\n. | . . . . | .\n3 | . . . . | .\n\
     . | . 2 . . | .\n. | . . . . | 2\n  +---------+\n    . . . .\n",
    "  2 . 1 .\n. . . . . .\n3 . . . . .\n. . 2 . . .\n. . . . . 2\n  . . . .\n",
    ",2,,1,,\n,,,,,\n3,,,,,\n,,2,,,\n,,,,,2\n,,,,,\n",
    "top: 2 . 1 .\nleft: . 3 . .\nright: . . . 2\n\ngrid:\n. . . .\n. . . .\n. 2 . .\n. . . .\n",
    "Week 3;;;;;\n;2;;1;;\n;;;;;\n3;;;;;\n;;2;;;\n;;;;;2\n;;;;;\n",
    "tower(4, [_,_,[_,2|Tail],_],\n  counts([2,_,1|T], B, [_,3|L], [_,_,_,2])).",
    "begin\npuzzle skyscrapers\nsize 4\nclabels\n2 - 1 -\n- - - -\nrlabels\n- 3 - -\n- - - 2\n\
     problem\n- - - -\n- - - -\n- 2 - -\n- - - -\nend\n",
    "4 4 4\n2 - 1 -\n- - - -\n- 3 - -\n- - - 2\n- - - -\n- - - -\n- 2 - -\n- - - -\n",
];

/// The same text as editors and spreadsheets save it.
pub fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let utf16 = |order: fn(u16) -> [u8; 2], mark: &str| {
        format!("{mark}{windows}")
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    let texts = [
        text.to_owned(),
        format!("```\n{text}\n```\n"),
        format!("\u{feff}{windows}"),
        format!("\n\nMonday's puzzle\n\n{text}\n\n"),
        text.to_uppercase().replace("NULL", "0"),
    ];
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain([
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
            utf16(u16::to_le_bytes, ""),
        ])
        .collect()
}

/// The text with a few bytes changed.
pub fn damaged(text: &str, random: &mut oracle::Random) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.random_range(1..5) {
        let at = random.random_range(0..=bytes.len());
        let end = bytes.len().min(at + [0, 1, 1, 9].choose(random).unwrap());
        let patch = [
            "",
            "0",
            "99",
            "-1",
            "/",
            "\n",
            ",",
            "[",
            "|",
            "é",
            "4294967295",
            "999999999999999999999999",
        ]
        .choose(random)
        .unwrap();
        bytes.splice(at..end, patch.bytes());
    }
    bytes
}

/// Each text must be refused at this line and column, with this message.
pub fn assert_refused<P: std::str::FromStr<Err = Error> + std::fmt::Debug>(
    cases: &[(&str, (usize, usize), &str)],
) {
    for &(text, place, message) in cases {
        let error = text.parse::<P>().unwrap_err();
        assert_eq!(
            (
                error.place().map(|place| (place.line, place.column)),
                error.message()
            ),
            (Some(place), message),
            "{text}"
        );
    }
}

fn read(bytes: &[u8], format: Option<Format>) -> Vec<Result<Puzzle, Error>> {
    let mut options = ReadOptions::default();
    options.format = format;
    towers::read(bytes, options)
        .map(|entry| entry.map(|entry| entry.puzzle))
        .collect()
}

#[test]
fn every_spelling_however_it_was_saved_is_the_same_puzzle() {
    let expected: Puzzle = SPELLINGS[0].parse().unwrap();
    assert_eq!(expected.clues().count(), 5);
    for bytes in SPELLINGS.into_iter().flat_map(savings) {
        let found = read(&bytes, None);
        assert!(
            matches!(&found[..], [Ok(puzzle)] if *puzzle == expected),
            "{}\n{found:?}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_batch_round_trips_through_each_format_that_can_hold_it() {
    let mut puzzles = oracle::partial_puzzles(5, 10)
        .into_iter()
        .map(|(puzzle, _)| puzzle)
        .collect_vec();
    let grid = |size| {
        Recipe::new(size)
            .grid(0, &Budget::default())
            .unwrap()
            .found()
            .unwrap()
    };
    puzzles.extend([0, 1, 2, 3, 9, 18].into_iter().flat_map(|size| {
        [
            grid(size).as_puzzle().clone(),
            grid(size).edges(),
            Puzzle::new(size).unwrap(),
        ]
    }));
    for &format in Format::ALL {
        let (held, texts): (Vec<_>, Vec<_>) = puzzles
            .iter()
            .filter_map(|puzzle| Some((puzzle.clone(), format.write(puzzle, None).ok()?)))
            .unzip();
        assert!(
            held.len() >= 10
                && (held.len() == puzzles.len() || !matches!(format, Format::Json | Format::Text))
        );
        let found = read(
            texts.join("\n\n").as_bytes(),
            matches!(format, Format::Clockwise | Format::Sides).then_some(format),
        );
        for (found, (puzzle, text)) in found.iter().zip_eq(held.iter().zip(&texts)) {
            assert_eq!(
                found.as_ref().ok(),
                Some(puzzle),
                "{format}: {text}\n{found:?}"
            );
        }
    }
}

#[test]
fn a_format_names_the_variant_that_it_cannot_hold() {
    let puzzle = Puzzle::with_rules(4, oracle::rules(1, true, false, None)).unwrap();
    assert_eq!(
        Format::Tatham.write(&puzzle, None).unwrap_err().message(),
        "the tatham format cannot hold a puzzle with parks 1, diagonals"
    );
}

#[test]
fn a_flat_list_is_read_only_in_the_order_that_is_named() {
    let (sides, clockwise) = (
        "2 3 2 1 4 3 1 3 3 2 4 1 2 5 2 2 4 2 1 2",
        "[2,3,2,1,4, 2,4,2,1,2,\n 2,3,3,1,3, 2,5,2,1,4]",
    );
    for (text, format) in [
        (sides, Format::Sides),
        (clockwise, Format::Clockwise),
        ("2 3 2 1 4\n3 1 3 3 2\n4 1 2 5 2\n2 4 2 1 2", Format::Sides),
    ] {
        assert_eq!(
            read(text.as_bytes(), Some(format))[0].as_ref().unwrap(),
            &EXAMPLE.parse::<Puzzle>().unwrap()
        );
    }
    let refusal = sides.parse::<Puzzle>().unwrap_err().to_string();
    assert!(
        refusal.contains("option `from=clockwise`") && refusal.contains("option `from=sides`"),
        "{refusal}"
    );
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    let cases = [
        (
            "\n3:1/2/7/////////",
            (2, 7),
            "top count 7 is out of range for a 3x3 grid",
        ),
        (
            "5de#123",
            (1, 1),
            "this is a random seed, which holds no puzzle",
        ),
        (
            "3:1/2/3",
            (1, 3),
            "expected 12 counts between slashes for a 3x3 grid, found 3",
        ),
        (
            "{\"n\":2,\n \"left\":[1]}",
            (2, 2),
            "expected 2 left counts, found 1",
        ),
        (
            ",1,2,\n1,,q,2\n2,,,1\n,2,1,",
            (2, 4),
            "expected a whole number, found \"q\"",
        ),
        (
            ",1,2,\nNaN,,,2\n2,,,1\n,2,1,",
            (2, 1),
            "expected a whole number, found \"NaN\"",
        ),
        (
            ",1,2,\n#N/A,,,2\n2,,,1\n,2,1,",
            (2, 1),
            "expected a whole number, found \"#N/A\"",
        ),
        (
            "counts([1,2],[2,1],[x,x],_)",
            (1, 23),
            "the name x stands twice",
        ),
        (
            "99999999999999999999:1/2",
            (1, 1),
            "99999999999999999999 is too large a number",
        ),
        ("{\"n\":33}", (1, 2), "size 33 is past the limit of 32"),
        (
            ". . 1 .\n. . . .\n. . . .\n. . . .",
            (1, 1),
            "this may be a 4x4 grid, or a 2x2 one with its counts around it",
        ),
    ];
    assert_refused::<Puzzle>(&cases);
}

#[test]
fn a_bad_puzzle_spoils_neither_neighbour() {
    let json = SPELLINGS[0];
    let batches = [
        format!("{json}\n{{\"n\":4,\"top\":[1,\n{json}"),
        format!("[{json}, 7, {json}]"),
        format!("{EXAMPLE}\nnonsense here\n{EXAMPLE}"),
        format!("{EXAMPLE}\n5:1/2\n{json}"),
    ];
    for batch in batches {
        assert_eq!(
            read(batch.as_bytes(), None)
                .iter()
                .map(Result::is_ok)
                .collect_vec(),
            [true, false, true],
            "{batch}"
        );
    }
}

#[test]
fn variants_from_the_options_apply_before_the_counts_are_checked_and_never_override_the_input() {
    let mut options = ReadOptions::default();
    options.rules.sums = true;
    let first = |text: &str| {
        towers::read(text.as_bytes(), options.clone())
            .next()
            .unwrap()
            .map(|entry| entry.puzzle)
    };
    assert_eq!(
        first("2:3///////").unwrap().clues().collect_vec(),
        [Clue::Count {
            side: towers::Side::Top,
            index: 0,
            count: 3
        }]
    );
    assert_eq!(
        first(r#"{"n":2,"sums":false}"#).unwrap_err().message(),
        "the input has sums false, but option `sums` says true"
    );
}

#[test]
fn whatever_is_read_from_a_damaged_file_can_be_written_and_read_again() {
    let mut random = oracle::random(6);
    for (text, _) in iproduct!(SPELLINGS, 0..1500) {
        for puzzle in read(&damaged(text, &mut random), None)
            .into_iter()
            .flatten()
        {
            assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap(), puzzle);
        }
    }
}

#[test]
fn a_rules_line_holds_for_the_puzzle_under_it_in_every_text_format() {
    let expected = SPELLINGS[0]
        .replacen('{', "{\"diagonals\":true,", 1)
        .parse::<Puzzle>()
        .unwrap();
    for (text, heading) in iproduct!(
        &SPELLINGS[1..],
        ["rules: diagonals", "Rule : Diagonals\n\nWeek 1"]
    ) {
        assert_eq!(
            format!("{heading}\n{text}").parse::<Puzzle>().ok().as_ref(),
            Some(&expected),
            "{heading}\n{text}"
        );
    }
    for rest in [SPELLINGS[0], "", "rules: sums\n2:///////"] {
        assert!(
            read(format!("rules: diagonals\n{rest}").as_bytes(), None)[0].is_err(),
            "{rest}"
        );
    }
}

#[test]
fn sides_with_labels_need_no_flag_and_bare_ones_are_not_taken_for_a_grid() {
    let example: Puzzle = EXAMPLE.parse().unwrap();
    let labelled = "Left: 4 1 2 5 2\nright = [2, 4, 2, 1, 2]\ntop: 2,3,2,1,4\nbottom: 3 1 3 3 2";
    for text in [labelled, &format!("Game ID: {EXAMPLE}")] {
        assert_eq!(text.parse::<Puzzle>().unwrap(), example);
    }
    let named = b"clues = (2,3,2,1,4, 2,4,2,1,2, 2,3,3,1,3, 2,5,2,1,4)";
    assert_eq!(
        read(named, Some(Format::Clockwise))[0].as_ref().unwrap(),
        &example
    );
    for bare in [
        "4 3 2 1\n1 2 2 2\n4 3 2 1\n1 2 2 2",
        "3 2 1\n1 2 2\n3 2 1\n1 2 2",
    ] {
        assert!(
            bare.parse::<Puzzle>()
                .unwrap_err()
                .to_string()
                .contains("option `from=sides`")
        );
    }
    assert_eq!(
        "1 2 3 4\n2 3 4 1\n3 4 1 2\n4 1 2 2"
            .parse::<Puzzle>()
            .unwrap()
            .cell(3, 3),
        Some(2)
    );
}

#[test]
fn a_sparse_sheet_is_never_read_as_another_puzzle() {
    let mut random = oracle::random(11);
    for _ in 0..3000 {
        let mut recipe = Recipe::new(random.random_range(2..=5));
        recipe.seed = random.random();
        let grid = recipe.grid(0, &Budget::default()).unwrap().found().unwrap();
        let clues = grid.as_puzzle().clues().filter(|_| random.random_bool(0.2));
        let puzzle = oracle::puzzle(recipe.size, recipe.rules, clues);
        let sheet = Format::Csv.write(&puzzle, None).unwrap();
        assert_eq!(
            sheet.parse::<Puzzle>().ok().as_ref(),
            Some(&puzzle),
            "{sheet}"
        );
        let bare = sheet.replace('0', "");
        assert!(
            bare.parse::<Puzzle>()
                .ok()
                .is_none_or(|found| found == puzzle),
            "{bare}"
        );
    }
}

#[test]
fn numbered_titles_are_passed_over_and_a_damaged_puzzle_is_no_title() {
    let titled = read(
        format!("Puzzle 1\n{EXAMPLE}\nPuzzle 2\n{EXAMPLE}").as_bytes(),
        None,
    );
    assert!(matches!(titled[..], [Ok(_), Ok(_)]));
    assert!(matches!(
        read(
            format!("count([1,2],[2,1],[1,2],[2,1])\n{EXAMPLE}").as_bytes(),
            None
        )[..],
        [Err(_), Ok(_)]
    ));
}

/// A pipe whose writer waits for an answer before it sends more.
pub struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited for more input");
    }
}

#[test]
fn a_puzzle_that_shows_where_it_ends_is_given_before_more_input_arrives() {
    let expected: Puzzle = SPELLINGS[0].parse().unwrap();
    // JSON, game IDs, puzz.link, Prolog and janko.at.
    for index in [0, 1, 2, 5, 6, 12, 13] {
        let text = format!("{}\n", SPELLINGS[index].trim_end());
        let mut entries = towers::read(text.as_bytes().chain(Waiting), ReadOptions::default());
        assert_eq!(entries.next().unwrap().unwrap().puzzle, expected, "{text}");
    }
}

#[test]
fn a_reader_can_be_shared_between_threads() {
    fn assert_shareable(_: impl Send + Sync + Unpin) {}
    assert_shareable(towers::read(io::empty(), ReadOptions::default()));
}

#[test]
fn the_option_that_an_ambiguous_square_names_decides_it() {
    let text = ". . 1 .\n. . . .\n. . . .\n. . . .";
    let refusal = text.parse::<Puzzle>().unwrap_err();
    assert_eq!(
        refusal.hint(),
        Some("say which with option `size=4` or option `size=2`")
    );
    let cell = Clue::Cell {
        row: 0,
        column: 2,
        height: 1,
    };
    let count = Clue::Count {
        side: towers::Side::Top,
        index: 1,
        count: 1,
    };
    for (size, clue) in [(4, cell), (2, count)] {
        let mut options = ReadOptions::default();
        options.size = Some(size);
        let entry = towers::read(text.as_bytes(), options)
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(entry.puzzle.clues().collect_vec(), [clue]);
    }
}

#[test]
fn top_counts_that_look_like_a_puzzlekit_header_are_still_counts() {
    let text = "rules: sums\n3 3 3\n. . . . .\n. . . . .\n. . . . .\n6 5 4";
    let puzzle: Puzzle = text.parse().unwrap();
    assert_eq!(puzzle.count(towers::Side::Top, 2), Some(3));
    assert_eq!(puzzle.count(towers::Side::Bottom, 0), Some(6));
}

#[test]
fn a_frame_may_be_dashes_alone() {
    let dashes = SPELLINGS[7].replace('+', "-");
    assert_eq!(
        dashes.parse::<Puzzle>().unwrap(),
        SPELLINGS[0].parse::<Puzzle>().unwrap()
    );
}

#[test]
fn stray_brackets_and_strokes_are_no_puzzle() {
    for text in [" }\n}\n", "+---+\n", "-----\n-----\n"] {
        let found = read(text.as_bytes(), None);
        assert!(
            matches!(found[..], [Err(_)] | [Err(_), Err(_)]),
            "{text}: {found:?}"
        );
    }
}

#[test]
fn a_delimiter_in_quotes_does_not_end_a_cell() {
    let sheet = ",1,2,\n1,\"1,5\",,2\n2,,,1\n,2,1,";
    assert_refused::<Puzzle>(&[(sheet, (2, 4), "expected a whole number, found \"1,5\"")]);
}

#[test]
fn a_json_key_counts_in_any_letter_case_and_only_once() {
    let puzzle: Puzzle = r#"{"n":2,"tOP":[2,0]}"#.parse().unwrap();
    assert_eq!(puzzle.count(towers::Side::Top, 0), Some(2));
    let twice = r#"{"n":2,"top":[2,0],"Top":[1,0]}"#.parse::<Puzzle>().unwrap_err();
    assert_eq!(twice.message(), "bad JSON: duplicate field `top`");
}

#[test]
fn a_saved_game_with_many_moves_is_one_puzzle() {
    let text = SPELLINGS[3].to_owned() + &"MOVE    :6:R2,0,2\n".repeat(20_000);
    assert!(matches!(read(text.as_bytes(), None)[..], [Ok(_)]));
}

#[test]
fn indented_rows_are_not_taken_for_a_copied_picture() {
    let rows = "   1 2\n   1 2 1 2\n   2 1 2 1\n   2 1\n";
    let expected =
        r#"{"top":[1,2],"bottom":[2,1],"left":[1,2],"right":[2,1],"grid":[[2,1],[1,2]]}"#;
    assert_eq!(
        rows.parse::<Puzzle>().unwrap(),
        expected.parse::<Puzzle>().unwrap()
    );
}

#[test]
fn a_line_of_dashes_takes_nothing_from_the_puzzle_under_it() {
    let expected: Puzzle = SPELLINGS[0].parse().unwrap();
    for text in SPELLINGS {
        let found = read(format!("Week 1\n------\n\n{text}").as_bytes(), None);
        let puzzles = found.into_iter().flatten().collect_vec();
        assert_eq!(puzzles, std::slice::from_ref(&expected), "{text}");
    }
}

#[test]
fn a_mistake_in_a_copied_picture_is_named() {
    let picture = "   1 2\n\n1  2 1  2\n7  1 2  1\n\n   2 1\n";
    let message = "left count 7 is out of range for a 2x2 grid";
    assert_refused::<Puzzle>(&[(picture, (4, 1), message)]);
}

#[test]
fn an_empty_row_with_another_delimiter_is_no_part_of_a_sheet() {
    let sheet =
        ",,,\n\t\t\t\t2\t\n\t\t\t\t\t\n\t\t\t\t\t1\n\t\t\t\t\t\n2\t\t\t\t\t\n\t\t\t\t2\t\n,,,";
    let expected: Puzzle = "4:///2////2////2//1//".parse().unwrap();
    assert_eq!(sheet.parse::<Puzzle>().unwrap(), expected);
}
