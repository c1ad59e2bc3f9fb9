//! New puzzles from a seed.

pub(crate) mod scatter;
