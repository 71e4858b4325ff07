//! Moves, costs and violations as a library user meets them.

use ziggusat::npuzzle::{self, Board, Costs, Move, Notation, Violation};

fn two_moves_from_the_goal() -> Board {
    Board::new(3, 3, &[1, 2, 3, 4, 5, 6, 0, 7, 8]).unwrap()
}

#[test]
fn a_move_is_read_from_its_letter_or_its_name() {
    for (text, step) in [
        ("U", Move::Up),
        ("down", Move::Down),
        (" l ", Move::Left),
        ("RIGHT", Move::Right),
    ] {
        assert_eq!(text.parse::<Move>().unwrap(), step);
    }
    for text in ["", "LL", "le", "L2", "é"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

#[test]
fn each_notation_reads_and_writes_the_same_moves() {
    let board = two_moves_from_the_goal();
    let moves = [Move::Left, Move::Left, Move::Down, Move::Right];
    for (notation, text) in [
        (Notation::Direction, "LLDR"),
        (Notation::Blank, "RRUL"),
        (Notation::Tiles, "7 8 6 5"),
        (Notation::Runs, "L2DR"),
    ] {
        assert_eq!(notation.read(&board, text).unwrap(), moves);
        assert_eq!(notation.write(&board, &moves), text);
    }
    let in_words = Notation::Direction.read(&board, "left2,\nDownR");
    assert_eq!(in_words.unwrap(), moves);
}

#[test]
fn text_that_names_no_moves_is_an_error() {
    let board = two_moves_from_the_goal();
    let message = |notation: Notation, text| notation.read(&board, text).unwrap_err().to_string();
    assert!(message(Notation::Tiles, "7 1").contains("tile 1 is not next to the blank"));
    assert!(message(Notation::Direction, "Lé").contains("expected a move"));
    assert!(message(Notation::Direction, "L L100000000").contains("past the limit"));
}

#[test]
fn a_violation_says_which_move_or_how_many_tiles() {
    let board = two_moves_from_the_goal();
    assert_eq!(npuzzle::violations(&board, &[Move::Left; 2]), []);
    assert!(matches!(
        npuzzle::violations(&board, &[Move::Left; 3])[..],
        [Violation::IllegalMove {
            number: 3,
            step: Move::Left,
            ..
        }]
    ));
    assert!(matches!(
        npuzzle::violations(&board, &[Move::Down])[..],
        [Violation::Unsolved { misplaced: 3, .. }]
    ));
    assert!(matches!(
        Notation::Tiles.violations(&board, "7 1").unwrap()[..],
        [Violation::IllegalTile {
            number: 2,
            tile: 1,
            ..
        }]
    ));
    assert_eq!(
        npuzzle::check(&board, &[Move::Left]),
        ["the moves leave 1 tile out of place"]
    );
}

#[test]
fn costs_are_read_back_as_they_are_written() {
    for cost in [0.001, 0.1, 0.5, 1.005, 7.0, 999_999.999, 1_000_000.0] {
        let costs = Costs::default().with(Move::Down, cost).unwrap();
        assert_eq!(costs.of(Move::Down), cost);
        assert_eq!(costs.of(Move::Up), 1.0);
        assert_eq!(costs.to_string().parse::<Costs>().unwrap(), costs);
    }
    let rounded = Costs::default().with(Move::Up, 0.1 + 0.2).unwrap();
    assert_eq!(rounded.of(Move::Up), 0.3);
}

#[test]
fn a_cost_out_of_range_or_too_fine_is_refused() {
    for cost in [
        0.0,
        -1.0,
        0.0005,
        1.0005,
        1_000_000.001,
        f64::NAN,
        f64::INFINITY,
    ] {
        assert!(Costs::default().with(Move::Left, cost).is_err(), "{cost}");
        assert!(format!("left={cost}").parse::<Costs>().is_err(), "{cost}");
    }
}
