//! The plain solvers whose guesses the published studies count.

use super::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
