//! The `pcg` command. Data goes to stdout; progress, notes and errors go to stderr.

mod commands;
mod count;
mod failure;
mod files;
mod format;
mod location;
mod options;
mod output;
mod packs;
mod parallel;
mod spawning;
mod subject;

use std::ffi::OsString;

use clap::Parser;

use crate::commands::Command;
use crate::failure::Failure;

/// Galaxies, planets, loot and levels from one seed, on demand and the same everywhere.
#[derive(Parser)]
#[command(name = "pcg", version, after_help = "Start with:\n  pcg generate --seed 42")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// Runs a command line, whose first word is the program's name, and gives the exit code.
///
/// It is a process's whole work, for the program and for the Python wheel's copy of it: help or a
/// mistake in the arguments ends the process.
pub fn run(line: Vec<OsString>) -> u8 {
    let outcome = Arguments::parse_from(line).command.run();
    packs::report_unused_options();
    outcome.map_or_else(Failure::report, |()| 0)
}
