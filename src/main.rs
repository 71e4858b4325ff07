//! The `ziggusat` command: arguments, then the library, then text or JSON.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main(std::env::args_os()).into()
}
