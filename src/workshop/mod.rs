//! The maintainers' tools: training, benchmarks and fuzzing. Outside the compatibility promise.

mod cpu;
mod differential;
mod fit_costs;
mod fit_layout;
mod fit_repair;
#[cfg(feature = "gui")]
mod frames;
pub mod fuzz;
mod history;
#[cfg(feature = "gui")]
mod keystroke;
mod samples;
mod train;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "listo-workshop", about = "Tools for Listo's maintainers")]
enum Tool {
    /// Run published tests of the 6502
    Cpu(cpu::Args),
    /// Compare the built-in firmware with the original ROMs on generated programs
    Differential(differential::Args),
    /// Fit the interpreter's cycle costs to timings of the real machine
    FitCosts(fit_costs::Args),
    /// Measure the share of a core that the window takes while a program runs
    #[cfg(feature = "gui")]
    Frames(frames::Args),
    /// Measure what recording a run costs, and how long going back takes
    History(history::Args),
    /// Time a keystroke in a long listing
    #[cfg(feature = "gui")]
    Keystroke(keystroke::Args),
    /// Train the weights by which misread lines are repaired
    Train(train::Args),
    /// Fit the costs by which rows are taken for lines, continuations or neither
    FitLayout(fit_layout::Args),
    /// Fit the repair's costs, and the chance that a repaired line is wrong
    FitRepair(fit_repair::Args),
}

pub fn main() -> ExitCode {
    match Tool::parse() {
        Tool::Cpu(args) => cpu::run(args),
        Tool::Differential(args) => differential::run(args),
        Tool::FitCosts(args) => fit_costs::run(&args),
        #[cfg(feature = "gui")]
        Tool::Frames(args) => frames::run(args),
        Tool::History(args) => history::run(&args),
        #[cfg(feature = "gui")]
        Tool::Keystroke(args) => keystroke::run(args),
        Tool::Train(args) => train::exit_code(train::run(&args)),
        Tool::FitLayout(args) => train::exit_code(fit_layout::run(&args)),
        Tool::FitRepair(args) => train::exit_code(fit_repair::run(&args)),
    }
}
