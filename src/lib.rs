//! Sudoku as SAT and as exact cover.

// Modules are listed by layer: each imports only from those above it. See `docs/architecture.md`.

mod bits;
mod budget;
mod error;
pub mod model;
mod os;
mod parallel;
mod rng;
mod spreadsheet;
mod stats;

pub mod certificate;
pub mod data;
pub mod encode;
mod figure;
pub mod format;

pub mod solve;

pub mod deduce;
pub mod reduction;

pub mod counting;
pub mod dataset;
pub mod generate;
pub mod rate;

mod compare;
pub mod experiment;

pub mod report;

#[doc(hidden)]
pub mod cli;
#[cfg(feature = "python")]
mod python;

pub use budget::Budget;
pub use error::{Error, Result};
pub use model::{Puzzle, Solution, Structure};
