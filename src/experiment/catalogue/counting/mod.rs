//! What counting arguments dent and solve.

use crate::experiment::Entry;

pub(super) const ENTRIES: &[Entry] = &[];
