//! A puzzle's title, from the input to records and pages.

use crate::program::{Sandbox, column};
use serde_json::json;

const BATCH: &str = r#"{"id":"a","title":"Monday","top":[1,0]}
{"id":"b","top":[1,0]}

Title: Week #3: Wöche # a comment
top: 1 .

Just a heading
2:1///////
title: Friday,,,
,1,,
1,,,
,,,1
,2,,
"#;

#[test]
fn records_repeat_a_stated_title_so_that_it_passes_through_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write("week", BATCH);
    let piped = "towers convert --to json week | ziggusat towers solve -";
    assert_eq!(
        column(&sandbox.ask(0, piped), "title"),
        json!(["Monday", null, "Week #3: Wöche", null, "Friday"])
    );
}

#[test]
fn a_booklet_prints_a_title_in_place_of_the_id() {
    let sandbox = Sandbox::new();
    sandbox.write("week", BATCH.replace("\"a\"", "\"unprinted\""));
    let pages = sandbox.expect(0, "ziggusat towers convert --to sheet week");
    for title in ["Monday", "Week #3: Wöche", "Friday"] {
        assert!(pages.out.contains(title), "{title}");
    }
    assert!(!pages.out.contains("unprinted"));
}
