//! Guess counts, clue distribution and the naive methods.

use crate::experiment::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
