//! Every command in the manual and in `--help` is run.
//!
//! In a `console` block each `$` line is a command, and what follows is its output, where `...` stands for any
//! lines. An `sh` block is a script that must succeed, except that `cargo` lines must stand in `.ci`.

use crate::program::{Sandbox, root};
use itertools::Itertools;
use std::fs::read_to_string;
use std::path::PathBuf;
use ziggusat::{npuzzle, towers};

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

fn run_block(sandbox: &Sandbox, language: &str, body: &str) {
    if language == "console" {
        for exchange in format!("\n{body}").split("\n$ ").skip(1) {
            let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let actual = sandbox.run(&format!("exec 2>&1; {command}")).out;
            assert!(
                matches(
                    &expected.lines().collect_vec(),
                    &actual.lines().collect_vec()
                ),
                "$ {command}\n{actual}"
            );
        }
    } else if language == "sh" {
        let (builds, rest): (Vec<&str>, Vec<&str>) =
            body.lines().partition(|line| line.starts_with("cargo "));
        // A packaged crate has no CI script.
        if let (Ok(ci), Ok(release)) = (
            read_to_string(root().join(".ci/run")),
            read_to_string(root().join(".ci/release")),
        ) {
            builds.iter().for_each(|line| {
                assert!(
                    ci.lines()
                        .chain(release.lines())
                        .any(|step| step.trim() == *line),
                    "CI does not run {line}"
                )
            });
        }
        sandbox.expect(
            0,
            &format!("set -e; SLURM_ARRAY_TASK_ID=1\n{}", rest.join("\n")),
        );
    }
}

fn run_pages(with_other_programs: bool) {
    let mut ran = 0;
    for page in pages() {
        let (text, sandbox) = (read_to_string(&page).unwrap(), Sandbox::new());
        sandbox.expect(
            0,
            &format!("cp -r '{}' .", root().join("examples").display()),
        );
        let blocks = text
            .split("```")
            .skip(1)
            .step_by(2)
            .filter_map(|block| block.split_once('\n'))
            .collect_vec();
        if blocks.iter().any(|&(language, body)| {
            ["sh", "console"].contains(&language)
                && !body.starts_with("cargo")
                && needs_other_programs(body)
        }) == with_other_programs
        {
            blocks
                .iter()
                .for_each(|(language, body)| run_block(&sandbox, language, body));
            ran += blocks.len();
        }
    }
    assert!(ran > 0);
}

/// Runs the example of a command and of each one under it, and gives their number.
fn run_examples(command: &str, with_other_programs: bool) -> usize {
    let sandbox = Sandbox::new();
    let help = sandbox.expect(0, &format!("{command} --help")).out;
    let section = |title: &str| {
        help.split("\n\n")
            .find_map(|section| section.strip_prefix(title))
            .map(|rest| rest.split_once('\n').unwrap().1)
    };
    let example = section("Example").unwrap_or_else(|| panic!("{command} has no example"));
    let is_run = needs_other_programs(example) == with_other_programs;
    if is_run {
        sandbox.expect(0, &format!("set -e\n{example}"));
    }
    let names = section("Commands")
        .unwrap_or_default()
        .lines()
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    usize::from(is_run)
        + names
            .filter(|&name| name != "help")
            .map(|name| run_examples(&format!("{command} {name}"), with_other_programs))
            .sum::<usize>()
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
    let names = towers::Encoding::ALL
        .iter()
        .map(|encoding| format!("towers-{encoding}"))
        .chain(
            npuzzle::Encoding::ALL
                .iter()
                .map(|encoding| format!("npuzzle-{encoding}")),
        );
    names.for_each(|name| {
        assert!(
            root().join(format!("encodings/{name}.md")).exists(),
            "{name}"
        )
    });
}
