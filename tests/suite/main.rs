//! Tests by behaviour, through the public API and the program.
//!
//! Those that need another program (z3, cvc5, cadical, clasp, minisat, rate, GNU parallel) are
//! marked `ignore`, so that `cargo test` needs nothing but Rust. CI installs the programs and runs
//! them with `--ignored`.

mod benchmarks;
mod benchmarks_report;
mod command_line;
mod families;
mod faults;
mod generic_search;
mod json_input;
mod manual;
mod nothing_lost;
mod npuzzle_audit;
mod npuzzle_classroom;
mod npuzzle_commands;
mod npuzzle_formats;
mod npuzzle_formats_goals;
mod npuzzle_formats_text;
mod npuzzle_metrics;
mod npuzzle_moves;
mod npuzzle_own_heuristic;
mod npuzzle_partial_goals;
mod npuzzle_plans;
mod npuzzle_questions;
mod npuzzle_quick;
mod npuzzle_search;
mod npuzzle_stops;
mod npuzzle_tables;
mod npuzzle_trace;
mod oracle;
mod outside_endings;
mod outside_solvers;
mod program;
mod proof_checkers;
mod proofs;
mod random_constraints;
mod reading;
mod requests;
mod stored_clauses;
mod stored_files;
mod towers_candidates;
mod towers_commands;
mod towers_constraints;
mod towers_contests;
mod towers_engines;
mod towers_entries;
mod towers_formats;
mod towers_formats_loose;
mod towers_hints;
mod towers_hints_paths;
mod towers_hints_reader;
mod towers_lowering;
mod towers_minizinc;
mod towers_printing;
mod towers_projection;
mod towers_prolog;
mod towers_questions;
mod towers_review;
mod towers_setter;
mod towers_stops;
mod towers_themes;
mod towers_titles;
mod towers_where_formats;
