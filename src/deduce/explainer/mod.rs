//! The techniques of Sudoku Explainer, with its scores.

pub(crate) mod grid;

use super::RuleEntry;

pub(crate) const ENTRIES: &[RuleEntry] = &[];
