//! Every command in the manual and in `--help` is run.
//!
//! In a `console` block each `$` line is a command, and what follows is its output, where `...`
//! stands for any lines. An `sh` block is a script that must succeed, except that `cargo` lines
//! must stand in `.ci`.

use crate::program::{Sandbox, root};
use itertools::Itertools;
use std::fs::read_to_string;
use std::ops::ControlFlow;
use std::path::PathBuf;
use ziggusat::{Budget, api, npuzzle, towers};

fn pages() -> Vec<PathBuf> {
    let within = |folder: &str| {
        root()
            .join(folder)
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let pages = within("docs")
        .chain(within("encodings"))
        .chain([root().join("README.md")]);
    pages
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

fn needs_other_programs(script: &str) -> bool {
    let starts = script
        .split(['\n', '|'])
        .map(|command| command.trim_start_matches(['$', ' ']));
    script.contains("--solver-cmd")
        || script.contains("z3")
        || starts
            .cartesian_product(["cadical", "minisat", "rate", "parallel"])
            .any(|(command, name)| command.starts_with(name))
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => {
            actual
                .first()
                .is_some_and(|first| first.trim_end() == *line)
                && matches(rest, &actual[1..])
        }
    }
}

fn run_console_block(sandbox: &Sandbox, body: &str) {
    for exchange in format!("\n{body}").split("\n$ ").skip(1) {
        let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
        let actual = sandbox.run(&format!("exec 2>&1; {command}")).out;
        let expected_lines = expected.lines().collect_vec();
        let actual_lines = actual.lines().collect_vec();
        assert!(
            matches(&expected_lines, &actual_lines),
            "$ {command}\n{actual}"
        );
    }
}

fn run_script_block(sandbox: &Sandbox, body: &str) {
    let (builds, rest): (Vec<&str>, Vec<&str>) =
        body.lines().partition(|line| line.starts_with("cargo "));
    // A packaged crate has no CI scripts.
    if root().join(".ci").exists() {
        let read = |name: &str| read_to_string(root().join(name)).unwrap();
        let steps = read(".ci/run") + &read(".ci/release");
        for build in builds {
            assert!(
                steps.lines().any(|step| step.trim() == build),
                "CI does not run {build}"
            );
        }
    }
    sandbox.expect(
        0,
        &format!("set -e; SLURM_ARRAY_TASK_ID=1\n{}", rest.join("\n")),
    );
}

/// The language and the body of each fenced block that holds commands.
fn command_blocks(page: &str) -> Vec<(&str, &str)> {
    let fenced = page.split("```").skip(1).step_by(2);
    let blocks = fenced.filter_map(|block| block.split_once('\n'));
    blocks
        .filter(|(language, _)| ["sh", "console"].contains(language))
        .collect()
}

/// Runs the pages that need other programs, or those that do not.
fn run_pages(with_other_programs: bool) {
    let mut blocks_run = 0;
    for page in pages() {
        let text = read_to_string(&page).unwrap();
        let blocks = command_blocks(&text);
        let is_demanding = |body: &str| !body.starts_with("cargo") && needs_other_programs(body);
        if blocks.iter().any(|(_, body)| is_demanding(body)) != with_other_programs {
            continue;
        }
        let sandbox = Sandbox::new();
        sandbox.expect(
            0,
            &format!("cp -r '{}' .", root().join("examples").display()),
        );
        for (language, body) in blocks {
            if language == "console" {
                run_console_block(&sandbox, body);
            } else {
                run_script_block(&sandbox, body);
            }
            blocks_run += 1;
        }
    }
    assert!(blocks_run > 0);
}

/// The lines under a heading of the help.
fn section<'a>(help: &'a str, heading: &str) -> Option<&'a str> {
    let found = help
        .split("\n\n")
        .find(|section| section.starts_with(heading))?;
    Some(found.split_once('\n')?.1)
}

/// Runs the example of a command and of each one under it, and gives their number.
fn run_examples(command: &str, with_other_programs: bool) -> usize {
    let sandbox = Sandbox::new();
    let help = sandbox.expect(0, &format!("{command} --help")).out;
    let example = section(&help, "Example").unwrap_or_else(|| panic!("{command} has no example"));
    let mut examples_run = 0;
    if needs_other_programs(example) == with_other_programs {
        sandbox.expect(0, &format!("set -e\n{example}"));
        examples_run += 1;
    }
    for line in section(&help, "Commands").unwrap_or_default().lines() {
        let continues_a_description = line.starts_with("   ");
        let name = line.split_whitespace().next().unwrap();
        if !continues_a_description && name != "help" {
            examples_run += run_examples(&format!("{command} {name}"), with_other_programs);
        }
    }
    examples_run
}

#[test]
fn the_manual_is_true() {
    run_pages(false);
}

#[test]
fn every_command_has_an_example_that_works() {
    assert!(run_examples("ziggusat", false) > 30);
}

#[test]
#[ignore = "needs cadical, minisat, rate, z3 and GNU parallel"]
fn the_manual_is_true_where_it_uses_other_programs() {
    run_pages(true);
    assert!(run_examples("ziggusat", true) > 0);
}

#[test]
fn every_encoding_has_its_page() {
    let has_page = |name: String| root().join(format!("encodings/{name}.md")).exists();
    for encoding in towers::Encoding::ALL {
        assert!(has_page(format!("towers-{encoding}")), "{encoding}");
    }
    for encoding in npuzzle::Encoding::ALL {
        assert!(has_page(format!("npuzzle-{encoding}")), "{encoding}");
    }
}

#[test]
fn the_requests_in_the_manual_are_answered() {
    let page = read_to_string(root().join("docs/library.md")).unwrap();
    let requests = page.lines().filter(|line| line.starts_with("{\"puzzle\""));
    let mut verdicts = Vec::new();
    for request in requests {
        api::run(&request.parse().unwrap(), &Budget::default(), |record| {
            verdicts.push(record.verdict());
            ControlFlow::Continue(())
        })
        .unwrap();
    }
    assert_eq!(verdicts, [api::Verdict::Yes; 4]);
}
