//! Puzzles made to favour one technique or solver.

use crate::experiment::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
