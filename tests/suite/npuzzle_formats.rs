//! Reading and writing boards and moves.

use crate::oracle;
use crate::towers_formats::{Waiting, assert_refused, damaged, savings};
use itertools::{Itertools, iproduct};
use std::io::Read;
use ziggusat::npuzzle::{self, Board, Format, Goal, Notation, ReadOptions};
use ziggusat::{Error, Id};

const TILES: [usize; 9] = [4, 1, 3, 0, 2, 6, 7, 5, 8];
const SPELLINGS: [&str; 17] = [
    r#"{"width":3,"height":3,"tiles":[4,1,3,0,2,6,7,5,8]}"#,
    "3\n 4 1 3\n 0 2 6\n 7 5 8\n",
    "# made by hand\n3 # size\n4 1 3\n0 2 6 # middle\n7 5 8\n",
    "3x3\n4 1 3\n\n_ 2 6\n\n7 5 8\n",
    "4 1 3/0 2 6/7 5 8",
    "4,1,3,0,2,6,7,5,8",
    "4 1 3 x 2 6 7 5 8",
    "12  4 1 3 0 2 6 7 5 8",
    "[[4,1,3],\n [blank,2,6],\n [7,5,8]]",
    "4\t1\t3\n\t2\t6\n7\t5\t8\n",
    ";;;;\n;4;1;3;\n;;2;6;\n;7;5;8;\n",
    "\"4\",\"1\",\"3\"\n\"\",\"2\",\"6\"\n\"7\",\"5\",\"8\"\n",
    "413026758",
    "[[4,1,3],[None,2,6],[7,5,8]]",
    "+---+---+---+\n| 4 | 1 | 3 |\n+---+---+---+\n| . | 2 | 6 |\n\
     +---+---+---+\n| 7 | 5 | 8 |\n+---+---+---+\n",
    "| 4 | 1 | 3 |\n|---|---|---|\n| 0 | 2 | 6 |\n| 7 | 5 | 8 |\n",
    "4E+00,１,3.0\n,2,6\n7,5,8",
];

fn read(bytes: &[u8], format: Option<Format>) -> Vec<Result<Board, Error>> {
    let mut options = ReadOptions::default();
    options.format = format;
    npuzzle::read(bytes, options)
        .map(|entry| entry.map(|entry| entry.puzzle))
        .collect()
}

#[test]
fn every_spelling_however_it_was_saved_is_the_same_board() {
    for bytes in SPELLINGS.into_iter().flat_map(savings) {
        let found = read(&bytes, None);
        assert!(
            matches!(&found[..], [Ok(board)] if board.tiles() == TILES && board.width() == 3),
            "{}\n{found:?}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_batch_of_every_shape_round_trips_through_each_format_that_can_hold_it() {
    let mut random = oracle::random(7);
    let shapes = iproduct!(2..=5, 2..=5, 0..20)
        .map(|(width, height, _)| (width, height))
        .chain([(9, 2), (16, 3), (2, 30), (11, 11)]);
    let boards = shapes
        .map(|(width, height)| {
            Board::new(
                width,
                height,
                &oracle::shuffled(width * height, &mut random),
            )
            .unwrap()
        })
        .collect_vec();
    for (&format, gap) in iproduct!(Format::ALL, ["\n", "\n\n"]) {
        let (held, texts): (Vec<_>, Vec<_>) = boards
            .iter()
            .filter_map(|board| Some((board.clone(), format.write(board, None).ok()?)))
            .unzip();
        let gap = if texts[0].contains('\n') { "\n\n" } else { gap };
        let found = read(
            texts.join(gap).as_bytes(),
            (format == Format::Positions).then_some(format),
        );
        for (found, (board, text)) in found.iter().zip_eq(held.iter().zip(&texts)) {
            assert_eq!(
                found.as_ref().ok(),
                Some(board),
                "{format}: {text}\n{found:?}"
            );
        }
    }
}

#[test]
fn a_board_whose_top_is_whole_by_chance_is_not_cut_short() {
    for (text, shape) in [
        ("1 2 3\n4 5 0\n6 7 8", (3, 3)),
        ("0 1 2 3\n\n4 5 6 7\n\n8 9 10 11", (4, 3)),
        ("1 2\n3 0\n4 5", (2, 3)),
    ] {
        let board: Board = text.parse().unwrap();
        assert_eq!((board.width(), board.height()), shape);
    }
}

#[test]
fn a_running_number_is_the_id_and_a_bad_line_spoils_no_other() {
    let text =
        "15 1 2 3 4 5 6 7 8 0\n9 1 2 3 4 5 6 7 0 8\n16 1 1 3 4 5 6 7 8 0\n17 0 1 2 3 4 5 6 7 8\n";
    let ids = npuzzle::read(text.as_bytes(), ReadOptions::default())
        .map(|entry| entry.ok().and_then(|entry| entry.id))
        .collect_vec();
    assert_eq!(
        ids,
        [
            Some(Id::Number(15)),
            Some(Id::Number(9)),
            None,
            Some(Id::Number(17))
        ]
    );
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    let cases = [
        (
            "1 2 3\n4 5 5\n7 8 0",
            (2, 5),
            "the 3x3 board has tile 5 twice, and lacks tile 6",
        ),
        (
            "1 2 3/4 5 6/7 8 10",
            (1, 17),
            "the 3x3 board has tile 10 though its tiles run to 8, and lacks the blank",
        ),
        (
            "1 2 3/4 5 6/7 0",
            (1, 13),
            "row 3 has 2 tiles, but row 1 has 3",
        ),
        ("1 2 3 4 5 0", (1, 1), "a list of 6 makes no square board"),
        (
            "1 2 3 4 5 6 7 8 0 9",
            (1, 1),
            "a list of 10 makes no square board",
        ),
        (
            "4\n1 2 3\n4 5 6\n7 8 0",
            (1, 1),
            "the size line says 4x4, but 3 rows follow, the first with 3 tiles",
        ),
        ("[[1,2],[3,0]", (1, 13), "expected \"]\", found nothing"),
    ];
    assert_refused::<Board>(&cases);
}

#[test]
fn the_snail_goal_spirals_in() {
    assert_eq!(
        Board::solved(3, 3, &Goal::Snail).unwrap().tiles(),
        [1, 2, 3, 8, 0, 4, 7, 6, 5]
    );
    assert_eq!(
        Board::solved(4, 4, &Goal::Snail).unwrap().tiles(),
        [1, 2, 3, 4, 12, 13, 14, 5, 11, 0, 15, 6, 10, 9, 8, 7]
    );
    assert_eq!(
        Board::solved(2, 3, &Goal::Snail).unwrap().tiles(),
        [1, 2, 0, 3, 5, 4]
    );
}

#[test]
fn moves_are_read_in_each_notation() {
    let board: Board = "1 2 3/4 5 6/0 7 8".parse().unwrap();
    for (notation, right, wrong) in [
        (Notation::Direction, "L2", "LLL"),
        (Notation::Direction, "left, Left", "l"),
        (Notation::Blank, "Right Right", "ll"),
        (Notation::Tiles, "7 8", "8 7"),
    ] {
        assert_eq!(
            (
                notation.check(&board, right).unwrap().len(),
                notation.check(&board, wrong).unwrap().len()
            ),
            (0, 1),
            "{right}"
        );
    }
    assert!(
        Notation::Direction
            .check(&board, "7 8")
            .unwrap_err()
            .to_string()
            .contains("option `notation=tiles`")
    );
}

#[test]
fn whatever_is_read_from_a_damaged_file_can_be_written_and_read_again() {
    let mut random = oracle::random(8);
    for (text, _) in iproduct!(SPELLINGS, 0..1500) {
        for board in read(&damaged(text, &mut random), None)
            .into_iter()
            .flatten()
        {
            assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
        }
    }
}

#[test]
fn a_goal_line_holds_for_the_board_under_it() {
    for text in &SPELLINGS[1..] {
        assert_eq!(
            format!("Goal: snail\n{text}")
                .parse::<Board>()
                .unwrap()
                .goal(),
            Goal::Snail,
            "{text}"
        );
    }
    assert!("goal: win\n1 2/3 0".parse::<Board>().is_err());
}

#[test]
fn positions_are_read_as_such_however_they_are_parted() {
    for text in ["1 2 0 3", "1 2/0 3", "[[1,2],[0,3]]"] {
        assert_eq!(
            read(text.as_bytes(), Some(Format::Positions))[0]
                .as_ref()
                .unwrap()
                .tiles(),
            [2, 0, 1, 3]
        );
    }
}

#[test]
fn a_spoilt_cell_is_named_and_gives_one_error() {
    for (cell, at) in iproduct!(["n/a", "#DIV/0!", "NaN"], ["8", "1", "3"]) {
        let found = read("8,2,6\n4,1,5\n,7,3".replace(at, cell).as_bytes(), None);
        assert!(
            matches!(&found[..], [Err(error)] if error.message().contains(cell)),
            "{cell} for {at}: {found:?}"
        );
    }
}

#[test]
fn a_board_that_shows_where_it_ends_is_given_before_more_input_arrives() {
    for (text, format) in [
        (SPELLINGS[0], None),
        ("4 1 3/0 2 6/7 5 8", None),
        ("[[4,1,3],\n[0,2,6],\n[7,5,8]]", None),
        ("413026758", None),
        ("4 1 3 0 2 6 7 5 8", Some(Format::Flat)),
    ] {
        let mut options = ReadOptions::default();
        options.format = format;
        let text = format!("{text}\n");
        let mut entries = npuzzle::read(text.as_bytes().chain(Waiting), options);
        assert_eq!(
            entries.next().unwrap().unwrap().puzzle.tiles(),
            TILES,
            "{text}"
        );
    }
}

#[test]
fn a_file_of_moves_is_the_same_text_however_it_was_saved() {
    for bytes in savings("L2 U\nR") {
        let text = ziggusat::read_text(&bytes[..]).unwrap();
        assert!(text.contains("L2 U\nR\n"), "{text:?}");
    }
}
