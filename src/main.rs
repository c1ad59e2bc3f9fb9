//! The `ninefold` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(ninefold::cli::run(std::env::args_os(), ninefold::cli::this_program()))
}
