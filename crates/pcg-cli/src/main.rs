//! The `pcg` program.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(pcg_cli::run(env::args_os().collect()))
}
