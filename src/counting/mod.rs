//! Counting arguments: checks the ones that people state, and finds all that exist.

mod argument;
mod crossing;
mod naming;
mod stated;
mod weighting;
mod words;

use argument::{Argument, Basis};
use crossing::Crossing;
pub use stated::Count;
use weighting::Weighting;
