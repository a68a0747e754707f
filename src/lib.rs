//! Listo restores, runs and debugs BBC BASIC type-in listings.
//!
//! The product is the `listo` program. [`main`] is the whole public API; `docs/architecture.md` describes the rest.

// Without the window, the parts that only it calls are idle.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod bbc;
mod cli;
mod emulator;
mod files;
mod fitted;
mod formats;
#[cfg(feature = "gui")]
mod gui;
mod ide;
mod language;
mod lint;
mod logging;
mod ocr;
mod progress;
mod repair;
mod restore;
mod samples;
#[cfg(feature = "workshop")]
#[doc(hidden)]
pub mod workshop;

pub use cli::main;
