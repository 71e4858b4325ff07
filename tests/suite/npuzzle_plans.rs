//! Planners' plans for the PDDL domain.

use ziggusat::npuzzle::{Board, Move, Notation};

fn board() -> Board {
    "1 2 3/4 0 6/7 5 8".parse().unwrap()
}

#[test]
fn each_planners_spelling_is_read_in_every_notation() {
    let plans = [
        "(slide t5 r3c2 r2c2)\n(slide t8 r3c3 r3c2)\n; cost = 2 (unit cost)\n",
        "(slide t5 r3c2 r2c2) (slide t8 r3c3 r3c2 )",
        "slide t5 r3c2 r2c2 (1)\r\nslide t8 r3c3 r3c2 (1)\r\n",
        "; Time 0.01\n\n0: (SLIDE T5 R3C2 R2C2) [1]\n1: (SLIDE T8 R3C3 R3C2) [1]\n",
        "0.000: (slide t5 r3c2 r2c2)  [1.000]\n1.001: (slide t8 r3c3 r3c2)  [1.000]\n",
        "0:   (SLIDE T5 R3C2 R2C2) [D:1.00; C:1.00]\n1:(SLIDE T8 R3C3 R3C2) [D:1.00; C:1.00]\n",
        "1. (slide t5 r3c2 r2c2)\n2. (slide t8 r3c3 r3c2)\n",
        "STEP 0: slide(t5,r3c2,r2c2)\nSTEP 1: slide(t8,r3c3,r3c2)\n",
        "step    0: SLIDE T5 R3C2 R2C2\n        1: SLIDE T8 R3C3 R3C2\n",
        "ff: parsing domain file\n\
         domain 'SLIDING-TILES' defined\n\
         Cueing down from goal distance:    2 into depth [1]\n\
         \x20                                  1            [1]\n\n\
         ff: found legal plan as follows\n\n\
         step    0: SLIDE T5 R3C2 R2C2\n\
         \x20       1: SLIDE T8 R3C3 R3C2\n     \n\n\
         time spent:    0.00 seconds instantiating 192 easy, 0 hard action templates\n\
         \x20              0.00 seconds total time\n",
    ];
    for plan in plans {
        for notation in Notation::ALL {
            let moves = notation.read(&board(), plan).unwrap();
            assert_eq!(moves, [Move::Up, Move::Left], "{plan}");
        }
    }
}

#[test]
fn an_empty_plan_has_no_moves() {
    for plan in [
        "; cost = 0 (unit cost)\n",
        "ff: parsing domain file\nff: goal can be simplified to TRUE. The empty plan solves it\n",
    ] {
        assert_eq!(Notation::default().read(&board(), plan).unwrap(), []);
    }
}

#[test]
fn a_plan_that_slides_a_far_tile_or_stops_short_is_invalid() {
    let cases = [
        ("(slide t1 r3c2 r2c2)", "tile 1 is not next to the blank"),
        ("(slide t5 r3c2 r2c2)", "1 tile out of place"),
    ];
    for (plan, complaint) in cases {
        let faults = Notation::default().check(&board(), plan).unwrap();
        assert!(faults[0].contains(complaint), "{faults:?}");
    }
}

#[test]
fn nothing_in_a_plan_is_passed_over() {
    let cases = [
        ("(slide t8 r3c1 r3c2)", 11, "tile 8 is at r3c3"),
        ("(slide t8 r3c3 r2c3)", 16, "the blank at r3c2"),
        ("(slide t8 r3c2 r3c3)", 11, "does not fit"),
        ("(slide 8 r3c3 r3c2)", 8, "a tile such as"),
        ("(slide t8 r3c3)", 2, "two cells"),
        ("(slide t8 r3c3 r3c2 7)", 21, "an action"),
        ("(move t8 r3c3 r3c2)", 2, "an action"),
        ("(slide t8 r3c3 r3c2) [1] L", 23, "an action"),
        ("L", 1, "an action"),
        ("8", 2, "an action"),
        ("0: (slide t8 r3c3 r3c2)", 1, "out of order"),
    ];
    for (second, column, complaint) in cases {
        let plan = format!("1: (slide t5 r3c2 r2c2)\n{second}\n");
        let error = Notation::default().check(&board(), &plan).unwrap_err();
        assert!(error.message().contains(complaint), "{second}: {error}");
        let place = error.place().unwrap();
        assert_eq!((place.line, place.column), (2, column), "{second}");
    }
}

#[test]
fn a_comment_does_not_make_a_list_of_moves_a_plan() {
    let moves = Notation::default().read(&board(), "UL # slide 5 first");
    assert_eq!(moves.unwrap(), [Move::Up, Move::Left]);
}
