//! The techniques of Sudoku Explainer, with its scores.

use super::RuleEntry;

pub(crate) const ENTRIES: &[RuleEntry] = &[];
