//! Counting arguments: checks the ones that people state, and finds all that exist.

mod argument;
mod crossing;
mod linear;
mod naming;
mod patterns;
mod proof;
mod prover;
mod short;
mod stated;
mod survey;
mod trail;
mod weighting;
mod words;

use argument::{Argument, Basis};
use crossing::Crossing;
pub use proof::{GaveUp, Proof, ProveOptions, Size};
pub use prover::prove;
pub use stated::Count;
pub use survey::Round;
use weighting::Weighting;
