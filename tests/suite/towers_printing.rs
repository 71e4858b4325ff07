//! Booklets. Their layout is read from the SVG pages, and the PDF is read back by Poppler.

use crate::program::Sandbox;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use itertools::Itertools;
use serde_json::json;
use std::ops::ControlFlow;
use ziggusat::towers::{Ink, PageSetup, Panel, Paper, Puzzle, Sheet, Solver};
use ziggusat::{Budget, api};

/// Its one solution follows from the count that sees every tower and from singles.
const EASY: &str = r#"{"id":1,"n":3,"top":[3,0,0],"grid":[[0,2,0],[0,0,0],[0,0,0]]}"#;

/// The text of each `<text>` element.
fn texts(svg: &str) -> Vec<String> {
    let mut texts = Vec::new();
    for element in svg.split("<text").skip(1) {
        let text = element.split(['<', '>']).nth(1).unwrap().trim();
        texts.push(text.replace("&lt;", "<").replace("&gt;", ">"));
    }
    texts
}

fn prose(svg: &str) -> String {
    texts(svg).join(" ")
}

fn attribute_values<'a>(svg: &'a str, name: &str) -> Vec<&'a str> {
    let opening = format!(" {name}=\"");
    let mut values = Vec::new();
    for (at, _) in svg.match_indices(&opening) {
        values.push(svg[at + opening.len()..].split('"').next().unwrap());
    }
    values
}

fn panel(title: &str, puzzle: &str) -> Panel {
    Panel::new(title, puzzle.parse().unwrap())
}

fn constrained(constraints: &[&str]) -> Panel {
    let mut puzzle = Puzzle::new(5).unwrap();
    for constraint in constraints {
        puzzle.constrain(constraint).unwrap();
    }
    Panel::new("", puzzle)
}

#[test]
fn puzzles_are_numbered_in_order_whatever_their_ids() {
    let sandbox = Sandbox::new();
    let named = EASY.replace("\"id\":1", "\"id\":\"Monday\"");
    sandbox.write("week", [EASY, &named, EASY].join("\n"));
    let ran = sandbox.expect(0, "ziggusat towers convert --to sheet week");
    let mut headings = texts(&ran.out);
    headings.retain(|text| text.starts_with("No. ") || text == "Monday" || text == "Answers");
    let expected = "No. 1|No. 2|Monday|No. 3|Answers|No. 1|No. 2|No. 3";
    assert_eq!(headings.join("|"), expected);
}

#[test]
fn only_a_unique_puzzle_without_constraints_has_a_level() {
    let sandbox = Sandbox::new();
    let with_constraint = EASY.replace("\"n\"", "\"where\":[\"r1c1 = 1\"],\"n\"");
    sandbox.write("week", [EASY, r#"{"n":3}"#, &with_constraint].join("\n"));
    let ran = sandbox.expect(0, "ziggusat towers convert --to sheet week");
    let mut levels = texts(&ran.out);
    levels.retain(|text| ["easy", "hard", "extreme", "unreasonable"].contains(&text.as_str()));
    assert_eq!(levels, ["easy"]);
}

#[test]
fn a_booklet_states_the_rules_of_its_own_variants_only() {
    let variants = [
        (r#"{"n":4,"parks":1}"#, "hides nothing"),
        (r#"{"n":4,"diagonals":true}"#, "marked diagonals"),
        (r#"{"n":4,"sums":true}"#, "adds up the heights"),
        (r#"{"n":4,"boxes":[2,2]}"#, "thick border"),
        (r#"{"n":4,"where":["r1c1 < r1c2"]}"#, "r2c3 is the height"),
    ];
    for (puzzle, its_rule) in variants {
        let text = prose(&Sheet::new("", &[panel("", EASY), panel("", puzzle)]).svg());
        assert!(text.contains("each row and each column"));
        for (_, rule) in variants {
            assert_eq!(text.contains(rule), rule == its_rule, "{puzzle}: {rule}");
        }
    }
}

#[test]
fn pages_are_numbered_and_hold_as_many_puzzles_as_asked() {
    let panels = vec![panel("Title", EASY); 13];
    for per_page in 1..=12 {
        let mut setup = PageSetup::default();
        setup.per_page = Some(per_page);
        let sheet = Sheet::with_setup("", &panels, setup).unwrap();
        let mut counts = Vec::new();
        for (page, number) in sheet.pages().zip(1..) {
            assert!(texts(&page).contains(&format!("Page {number}")));
            counts.push(page.matches("Title").count());
        }
        let mut expected = panels.chunks(per_page).map(<[Panel]>::len).collect_vec();
        // The answers are twelve to a page.
        expected.extend([12, 1]);
        assert_eq!(counts, expected);
    }
}

#[test]
fn a_long_list_of_constraints_runs_on_and_stays_on_the_paper() {
    let constraints = (100..250)
        .map(|bound| format!("r1c1 < {bound}"))
        .collect_vec();
    let long = constrained(&constraints.iter().map(String::as_str).collect_vec());
    let panels = [
        panel(&"long ".repeat(500), r#"{"n":32}"#),
        long,
        panel("", EASY),
    ];
    let mut setup = PageSetup::default();
    setup.paper = Paper::Letter;
    setup.per_page = Some(12);
    let sheet = Sheet::with_setup(&"W".repeat(500), &panels, setup).unwrap();
    assert_eq!(sheet.svg().matches("r1c1 is less than").count(), 150);
    for page in sheet.pages() {
        // A Letter page is 816 by 1056 pixels.
        for (name, limit) in [("x", 816.0), ("x2", 816.0), ("y", 1056.0), ("y2", 1056.0)] {
            for value in attribute_values(&page, name) {
                assert!(
                    (0.0..limit).contains(&value.parse().unwrap()),
                    "{name} {value}"
                );
            }
        }
    }
}

#[test]
fn a_title_is_broken_by_the_widths_of_its_letters() {
    // In bold Helvetica a W is 0.944 of the font size wide, and an i is 0.278.
    let first_line = |letter: &str| {
        let sheet = Sheet::new(&letter.repeat(2000), &[panel("", EASY)]);
        texts(&sheet.svg())[0].len() as f64
    };
    let ratio = first_line("i") / first_line("W");
    assert!((ratio - 0.944 / 0.278).abs() < 0.1, "{ratio}");
}

#[test]
fn black_ink_has_no_colour_and_no_grey() {
    let puzzle: Puzzle = r#"{"n":5,"diagonals":true,"parks":1}"#.parse().unwrap();
    let solution = Solver::default().solve(&puzzle).unwrap().found().unwrap();
    let panel = Panel::new("", puzzle).with_solution(&solution).unwrap();
    for (ink, is_black) in [(Ink::Black, true), (Ink::Colour, false)] {
        let mut setup = PageSetup::default();
        setup.ink = ink;
        let sheet = Sheet::with_setup("", std::slice::from_ref(&panel), setup).unwrap();
        for svg in [sheet.svg(), panel.svg_in(ink)] {
            let fills = attribute_values(&svg, "fill");
            let has_tint = fills
                .iter()
                .any(|fill| !["white", "#000000"].contains(fill));
            assert_eq!(has_tint, !is_black);
        }
    }
}

#[test]
fn constraints_are_printed_in_words() {
    let cases = [
        ("r2c2 > grid[3, n - 3]", "r2c2 is greater than r3c2."),
        ("r1c2 mod 2 = 1", "r1c2 is odd."),
        (
            "abs(top[2] - 4) = 1",
            "The count above column 2 differs from 4 by 1.",
        ),
        (
            "left[4] = 2 \\/ r4c1 = 2",
            "The count left of row 4 is 2, or r4c1 is 2, or both.",
        ),
        (
            "all_different([r1c1, r1c2, r2c1])",
            "r1c1, r1c2 and r2c1 are all different.",
        ),
        (
            "(r1c1 + r1c2) * 2 <= r1c3 - 1",
            "(r1c1 + r1c2) × 2 is at most r1c3 − 1.",
        ),
        (
            "r1c1 = 1 -> not (r2c2 in {2, 3})",
            "If r1c1 is 1, then (it is not true that r2c2 is 2 or 3).",
        ),
        (
            "r3c2 = seen([grid[3, c] | c in 3..n])",
            "r3c2 is the number of towers seen along the line (r3c3, r3c4, r3c5).",
        ),
        (
            "product(p in 1..n)(if visible(col(grid, 4), p) then grid[p, 4] else 1 endif) = 10",
            "The product of the heights seen from the top of column 4 is 10.",
        ),
        (
            "exists(p in 1..n)(grid[2, 6 - p] = 3 /\\ visible(reverse(row(grid, 2)), p))",
            "A tower of height 3 is seen from the right of row 2.",
        ),
        (
            "forall(i in 2..n)(grid[i, 1] != grid[i - 1, 2])",
            "For each i from 2 to 5, the height in row i and column 1 is not \
             the height in row (i − 1) and column 2.",
        ),
    ];
    for (constraint, sentence) in cases {
        let text = prose(&Sheet::new("", &[constrained(&[constraint])]).svg());
        assert!(text.contains(sentence), "{constraint}: {text}");
    }
}

#[test]
fn a_constraint_that_only_resembles_a_known_one_is_printed_as_written() {
    for constraint in [
        // The remainder of an odd difference may be -1.
        "(r1c1 - r1c2) mod 2 = 1",
        // The heights are another column's.
        "product(p in 1..n)(if visible(col(grid, 4), p) then grid[p, 3] else 1 endif) = 10",
        // A hidden tower counts for something.
        "sum(p in 1..n)(if visible(col(grid, 4), p) then grid[p, 4] else 1 endif) = 10",
        // The first tower is left out.
        "exists(p in 2..n)(grid[2, p] = 3 /\\ visible(row(grid, 2), p))",
    ] {
        let text = prose(&Sheet::new("", &[constrained(&[constraint])]).svg());
        assert!(text.contains(constraint), "{text}");
    }
}

#[test]
fn spare_pages_are_removed_whatever_their_paper() {
    let sandbox = Sandbox::new();
    sandbox.write("week", [EASY, EASY].join("\n"));
    let print = "ziggusat towers convert --to sheet week --out-dir pages";
    sandbox.expect(0, &format!("{print} --paper letter --per-page 1"));
    // The first line of each page that the first release wrote.
    sandbox.write(
        "pages/page-04.svg",
        "<svg font-family=\"Helvetica, Arial, sans-serif\" height=\"297mm\" \
         text-anchor=\"middle\" viewBox=\"0 0 794 1123\" width=\"210mm\" \
         xmlns=\"http://www.w3.org/2000/svg\">\n",
    );
    sandbox.expect(0, print);
    assert_eq!(sandbox.list("pages"), ["page-01.svg", "page-02.svg"]);
}

#[test]
fn a_pdf_is_the_same_in_a_file_a_folder_a_pipe_and_a_record() {
    let sandbox = Sandbox::new();
    sandbox.write("week", EASY);
    let print = "ziggusat towers convert --to pdf week";
    let script = format!("{print} -o a.PDF && {print} --out-dir b && {print} | cat > c");
    assert_eq!(sandbox.expect(0, &script).err, "");

    let request = json!({"puzzle": "towers", "command": "convert", "to": "pdf", "input": EASY});
    let request: api::Request = serde_json::from_value(request).unwrap();
    let mut records = Vec::new();
    let ran = api::run(&request, &Budget::default(), |record| {
        records.push(serde_json::to_value(record).unwrap());
        ControlFlow::Continue(())
    });
    ran.unwrap();
    let encoded = records[0]["base64"].as_str().unwrap();
    let bytes = BASE64_STANDARD.decode(encoded).unwrap();
    assert!(bytes.starts_with(b"%PDF-"));
    for name in ["a.PDF", "b/booklet.pdf", "c"] {
        assert!(
            std::fs::read(sandbox.path(name)).unwrap() == bytes,
            "{name}"
        );
    }
}

#[test]
fn a_booklet_with_a_bad_puzzle_or_option_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("good", EASY);
    sandbox.write("bad", [EASY, r#"{"top":[1,1]}"#].join("\n"));
    sandbox.write("old", "kept");
    for (arguments, message) in [
        ("--to pdf bad", "no solution"),
        (
            "--to pdf good --per-page 0",
            "--per-page must be from 1 to 12",
        ),
        (
            "--to pdf good --per-page 13",
            "--per-page must be from 1 to 12",
        ),
        ("--to svg good --paper letter", "are for --to sheet"),
        ("--to text good --ink black", "are for --to svg"),
    ] {
        let command = format!("ziggusat towers convert {arguments} -o old");
        sandbox.expect(2, &command).assert_says(message);
        assert_eq!(sandbox.read("old"), "kept");
    }
}

#[test]
fn characters_that_a_pdf_cannot_show_are_named() {
    let sandbox = Sandbox::new();
    sandbox.write("week", EASY);
    let command = "ziggusat towers convert --to pdf week -o week.pdf --title 'Łódź 塔 Ж'";
    sandbox.expect(0, command).assert_says("lack 'Ж' '塔', so");
}

#[test]
#[ignore = "needs pdftotext and pdfinfo"]
fn poppler_reads_the_words_of_the_svg_pages_from_the_pdf() {
    let sandbox = Sandbox::new();
    let title = "Wo\u{308}che (12) \\ Łódź, Șiret, Győr, İğdır, Říp, Ąžuolas – “5 €”";
    let panels = [
        panel("Crème brûlée", EASY),
        constrained(&["r1c1 * 2 < r1c2 - 1"]),
    ];
    for (paper, name) in [(Paper::A4, "(A4)"), (Paper::Letter, "(letter)")] {
        let mut setup = PageSetup::default();
        setup.paper = paper;
        let sheet = Sheet::with_setup(title, &panels, setup).unwrap();
        sandbox.write("week.pdf", sheet.pdf().bytes);
        sandbox.expect(0, "pdfinfo week.pdf").assert_prints(name);
        let read = sandbox.expect(0, "pdftotext -raw week.pdf -");
        assert_eq!(read.err, "");
        read.assert_prints("Wöche (12)");
        let squeezed = |text: &str| text.split_whitespace().join("");
        assert_eq!(squeezed(&read.out), squeezed(&prose(&sheet.svg())));
    }
}
