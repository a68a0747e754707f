//! Listo restores, runs and debugs BBC BASIC type-in listings.
//!
//! The product is the `listo` program. [`main`] is the whole public API; `docs/architecture.md` describes the rest.

// Without the window, the parts that only it calls are idle.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod basic;
mod cli;
mod debug;
mod files;
mod formats;
mod hardware;
mod host;
mod language;
mod lint;
mod machine;
mod os;
mod progress;
mod repair;
mod samples;
mod scan;
#[cfg(feature = "gui")]
mod ui;
#[cfg(feature = "workshop")]
#[doc(hidden)]
pub mod workshop;

pub use cli::main;
