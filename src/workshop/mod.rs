//! The maintainers' tools: training, benchmarks and fuzzing. Outside the compatibility promise.

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "listo-workshop", about = "Tools for Listo's maintainers")]
enum Tool {}

pub fn main() -> ExitCode {
    match Tool::parse() {}
}
