//! What players and setters of Towers read: the records and the text of their commands.

use crate::oracle::{self, EXAMPLE, EXAMPLE_ROWS};
use crate::program::{Sandbox, column};
use serde_json::{Value, json};

/// The example's counts, with these entries.
fn game(entries: [[usize; 5]; 5]) -> Value {
    json!({
        "top": [2, 3, 2, 1, 4], "bottom": [3, 1, 3, 3, 2],
        "left": [4, 1, 2, 5, 2], "right": [2, 4, 2, 1, 2],
        "entries": entries,
    })
}

/// The example with nothing but this in the first cell, where a 2 belongs.
fn begun_with(height: usize) -> Value {
    let mut entries = [[0; 5]; 5];
    entries[0][0] = height;
    game(entries)
}

/// The words between the walls of each row of a picture.
fn cells(text: &str) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for line in text.lines() {
        if let Some(inside) = line.split('|').nth(1) {
            let spaced = inside.replace('[', " [").replace(']', "] ");
            rows.push(spaced.split_whitespace().map(str::to_owned).collect());
        }
    }
    rows
}

#[test]
fn solve_says_in_text_whether_there_are_other_solutions() {
    let sandbox = Sandbox::new();
    // A busy machine may leave the question open, but it must never give the wrong word.
    let open = "a solution, not proved to be the only one";
    let first_line = |arguments: &str| {
        let ran = sandbox.expect(0, &format!("ziggusat towers solve {arguments}"));
        ran.out.lines().next().unwrap().to_owned()
    };
    let several = first_line("--size 3");
    assert!(
        several == "one of several solutions" || several == open,
        "{several}"
    );
    let only = first_line("--top 3,2,1");
    assert!(only.trim() == "3 2 1" || only == open, "{only}");
    assert_eq!(
        sandbox.ask(0, "towers solve --size 3")[0].get("second"),
        None
    );
}

#[test]
fn two_solutions_are_drawn_within_the_given_counts_alone() {
    let ran = Sandbox::new().expect(1, "ziggusat towers unique --top 2,_,3,_");
    let lines: Vec<String> = ran.out.lines().map(|line| line.replace(' ', "")).collect();
    assert_eq!(lines[1], "2.3.2.3.");
    for row in &lines[3..7] {
        assert!(
            row.starts_with(".|") && row.contains("|..|") && row.ends_with("|."),
            "{row}"
        );
    }
    assert_eq!(lines[8], "........");
}

#[test]
fn a_suggestion_that_is_said_to_make_the_puzzle_unique_does() {
    let sandbox = Sandbox::new();
    let arguments = "towers unique --top 1,_,_ --left 1,_,_";
    let record = sandbox.ask(1, arguments).remove(0);
    assert_eq!(record["makes_unique"], true);
    let clue = &record["suggestion"];
    let mut mended = record.clone();
    let index = clue["index"].as_u64().unwrap() as usize - 1;
    mended[clue["side"].as_str().unwrap()][index] = clue["count"].clone();
    let solutions = oracle::solutions(&mended.to_string().parse().unwrap());
    assert_eq!(json!(solutions), json!([record["grids"][0]]));
    sandbox
        .expect(1, &format!("ziggusat {arguments}"))
        .assert_prints("makes the first the only solution");
}

#[test]
fn the_flags_about_sat_are_in_the_long_help_only() {
    let sandbox = Sandbox::new();
    for command in [
        "solve",
        "count",
        "unique",
        "candidates",
        "sample",
        "minimize",
    ] {
        let short = sandbox.expect(0, &format!("ziggusat towers {command} -h"));
        let long = sandbox.expect(0, &format!("ziggusat towers {command} --help"));
        short.assert_prints("--parks");
        for flag in ["--encoding", "--amo", "--solver-cmd"] {
            assert!(!short.out.contains(flag), "{command} {flag}");
            long.assert_prints(flag);
        }
    }
}

#[test]
fn a_hint_stars_a_true_tower_and_brackets_the_cells_of_its_record() {
    let sandbox = Sandbox::new();
    let arguments = format!("towers hint '{}'", begun_with(2));
    let record = sandbox.ask(0, &arguments).remove(0);
    assert_eq!(
        (&record["status"], &record["mistakes"]),
        (&json!("hint"), &json!([]))
    );
    assert_eq!(record["entries"], begun_with(2)["entries"]);

    let mut expected = vec![vec![".".to_owned(); 5]; 5];
    expected[0][0] = "2".to_owned();
    let steps = record["steps"].as_array().unwrap();
    let position = |cell: &Value| [0, 1].map(|at| cell[at].as_u64().unwrap() as usize - 1);
    for step in steps {
        for [row, column] in step["cells"].as_array().unwrap().iter().map(position) {
            let bare = expected[row][column].trim_matches(['[', ']']);
            expected[row][column] = format!("[{bare}]");
        }
    }
    let placed = steps.last().unwrap()["placed"].as_array().unwrap();
    assert!(!placed.is_empty());
    for [row, column] in placed.iter().map(position) {
        expected[row][column] = format!("{}*", EXAMPLE_ROWS[row][column]);
    }
    let ran = sandbox.expect(0, &format!("ziggusat {arguments}"));
    assert_eq!(cells(&ran.out), expected);
}

#[test]
fn a_mistake_is_starred_and_exits_with_1() {
    let sandbox = Sandbox::new();
    let mut lost_mark = begun_with(0);
    lost_mark["marks"] = json!(vec![vec![json!([]); 5]; 5]);
    lost_mark["marks"][0][0] = json!([1, 3]);
    for (game, drawn) in [(begun_with(1), "1*"), (lost_mark, "13*")] {
        let arguments = format!("towers hint '{game}'");
        let record = sandbox.ask(1, &arguments).remove(0);
        assert_eq!(record["status"], "mistake");
        assert_eq!(record["mistakes"], json!([[1, 1]]));
        let ran = sandbox.expect(1, &format!("ziggusat {arguments}"));
        ran.assert_prints(record["reasons"][0].as_str().unwrap());
        assert_eq!(cells(&ran.out)[0][0], drawn);
    }
}

#[test]
fn a_finished_game_and_a_puzzle_without_a_solution_get_no_hint() {
    let sandbox = Sandbox::new();
    let finished = sandbox.ask(0, &format!("towers hint '{}'", game(EXAMPLE_ROWS)));
    assert_eq!(column(&finished, "status"), json!(["solved"]));
    let broken = sandbox.ask(1, "towers hint --top 1,1,_");
    assert_eq!(column(&broken, "status"), json!(["impossible"]));
}

#[test]
fn check_tells_right_so_far_from_wrong() {
    let sandbox = Sandbox::new();
    let cases = [
        (game(EXAMPLE_ROWS), 0, "solved", "valid"),
        (begun_with(2), 1, "right-so-far", "right so far"),
        // A 1 there breaks no rule yet.
        (begun_with(1), 1, "wrong", "wrong"),
        (json!({"grid": [[1, 1], [0, 0]]}), 1, "wrong", "wrong"),
        (json!({"top": [1, 1]}), 1, "wrong", "wrong"),
    ];
    for (game, code, standing, words) in cases {
        let arguments = format!("towers check '{game}'");
        assert_eq!(
            sandbox.ask(code, &arguments)[0]["standing"],
            standing,
            "{game}"
        );
        let ran = sandbox.expect(code, &format!("ziggusat {arguments}"));
        assert!(ran.out.starts_with(words), "{}", ran.out);
    }
}

#[test]
fn entries_out_of_range_are_refused_only_where_they_matter() {
    let sandbox = Sandbox::new();
    for (command, code) in [("hint", 2), ("check", 2), ("solve", 0)] {
        sandbox.expect(
            code,
            &format!("ziggusat towers {command} '{}'", begun_with(9)),
        );
    }
}

#[test]
fn candidates_come_with_just_the_steps_that_are_named() {
    let sandbox = Sandbox::new();
    let explain = |flags: &str| {
        sandbox
            .ask(0, &format!("towers explain {EXAMPLE} {flags}"))
            .remove(0)
    };
    let record = explain("--candidates-at 2,999");
    for (step, number) in record["steps"].as_array().unwrap().iter().zip(1..) {
        assert_eq!(step.get("candidates").is_some(), number == 2);
    }
    assert!(
        record["warnings"][0]
            .as_str()
            .unwrap()
            .contains("--candidates-at names step 999")
    );

    let record = explain("--candidates");
    assert_eq!(
        record["steps"][0]["candidates"][2][2],
        json!([1, 2, 3, 4, 5])
    );
    let solution = EXAMPLE_ROWS.map(|row| row.map(|height| [height]));
    assert_eq!(record["final_candidates"], json!(solution));
    sandbox.expect(
        2,
        &format!("ziggusat towers explain {EXAMPLE} --candidates-at 0"),
    );
}

#[test]
fn a_short_path_has_fewer_steps_and_marks_one_as_the_hardest() {
    let sandbox = Sandbox::new();
    let text = |flags: &str| {
        sandbox
            .expect(0, &format!("ziggusat towers explain {EXAMPLE} {flags}"))
            .out
    };
    let short = text("--short");
    assert!(short.lines().count() < text("").lines().count());
    assert_eq!(short.matches("the hardest step").count(), 1);
}

#[test]
fn a_generated_score_is_in_its_range_and_is_the_one_that_grade_gives() {
    let sandbox = Sandbox::new();
    let free = sandbox.ask(0, "towers generate --size 5 --level hard --seed 1");
    let least = free[0]["score"].as_u64().unwrap() + 1;
    let generate =
        format!("towers generate --size 5 --level hard --seed 1 --count 2 --score {least}..");
    let made = sandbox.ask(0, &generate);
    let graded = sandbox.ask(0, &format!("towers grade <(ziggusat {generate} --json)"));
    assert_eq!(column(&made, "score"), column(&graded, "score"));
    for record in graded {
        assert!(record["score"].as_u64().unwrap() >= least);
        let uses = record["uses"].as_object().unwrap();
        assert_eq!(uses.len(), record["rules"].as_array().unwrap().len());
    }
    for bad in ["..", "a..b", "9..1"] {
        sandbox.expect(
            2,
            &format!("ziggusat towers generate --size 5 --score {bad}"),
        );
    }
}

#[test]
fn generate_adds_to_each_puzzle_and_reads_standard_input_only_if_told() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "starts",
        "{\"top\":[3,0,0,0]}\n{\"top\":[9,0,0]}\n{\"top\":[0,2,0,0,0]}",
    );
    let made = sandbox.ask(2, "towers generate --count 2 --seed 1 - < starts");
    assert_eq!(column(&made, "n"), json!([4, 4, null, 5, 5]));
    assert_eq!(column(&made, "id"), json!([1, 2, 3, 4, 5]));
    assert_eq!(
        (&made[1]["top"][0], &made[4]["top"][1]),
        (&json!(3), &json!(2))
    );
    assert_ne!(made[3]["solution"], made[4]["solution"]);

    let made = sandbox.ask(0, "towers generate --size 3 < starts");
    assert_eq!(column(&made, "n"), json!([3]));
    sandbox
        .expect(2, "ziggusat towers generate < starts")
        .assert_says("--size");
}

#[test]
fn a_theme_that_cannot_work_is_impossible() {
    let record = Sandbox::new()
        .ask(1, "towers generate --top 1,1,_,_")
        .remove(0);
    assert_eq!(record["status"], "impossible");
    assert!(record["reason"].is_string());
}

#[test]
fn the_new_records_feed_back_in_without_a_warning() {
    let sandbox = Sandbox::new();
    let commands = [
        format!("hint --candidates '{}'", begun_with(2)),
        format!("hint '{}'", begun_with(1)),
        format!("check '{}'", begun_with(1)),
        format!("grade {EXAMPLE}"),
        format!("explain --candidates {EXAMPLE}"),
        "generate --size 4 --seed 1".to_owned(),
        "unique --top 1,_,_ --left 1,_,_".to_owned(),
    ];
    for command in commands {
        let again = sandbox.ask(
            0,
            &format!("towers solve <(ziggusat towers {command} --json)"),
        );
        assert_eq!(column(&again, "warnings"), json!([[]]), "{command}");
    }
    for command in ["generate --size 4 --seed 1", "solve --size 3"] {
        let again = sandbox.ask(0, &format!("towers solve <(ziggusat towers {command})"));
        assert_eq!(column(&again, "warnings"), json!([[]]), "{command}");
    }
}

#[test]
fn grade_says_once_that_the_score_is_a_model() {
    let ran = Sandbox::new().expect(0, &format!("ziggusat towers grade {EXAMPLE} {EXAMPLE}"));
    assert_eq!(ran.err.matches("our own model").count(), 1, "{}", ran.err);
}

#[test]
fn a_booklet_warns_of_a_puzzle_by_its_line_since_ids_may_repeat() {
    let sandbox = Sandbox::new();
    let unique = json!({"id": 1, "top": [2, 1]});
    let ambiguous = json!({"id": 1, "size": 2});
    sandbox.write("week", format!("{unique}\n{ambiguous}\n"));
    let ran = sandbox.expect(0, "ziggusat towers convert --to pdf week -o week.pdf");
    ran.assert_says("line 2: puzzle 1 has other solutions");
}
